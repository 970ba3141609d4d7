# The paper's experiments and claims, which `harness reproduce` runs. docs/protocol.md gives the reasons.
title: Reproducing the HNCP paper
paper: >-
  Zhou Peng, Wu Yanjun and Zhao Chen, “A Programming Paradigm Combining Programmer and Neural Network to Promote
  Automated Program Generation”, Journal of Computer Research and Development 58(3), 2021
pages: [../../docs/protocol.md, ../../docs/departures.md]
committed: ../..

summary:
  text: >-
    The paper's recipe learns to sort and to add at length 2 from about as few examples as it says, and on most seeds
    is then right on far longer inputs, while every baseline fails on equal data. But once NPI is trained on longer
    examples, as it most likely was in the paper, it is right on those inputs too.
  restsOn:
    sort-hncp-samples: reproduced
    add-hncp-samples: inconclusive
    sort-hncp-accuracy: inconclusive
    add-hncp-accuracy: inconclusive
    sort-hncp-most-accurate: inconclusive
    add-hncp-most-accurate: reproduced
    sort-npi-gen: not reproduced
    sort-hncp-ahead-of-2016: not reproduced
    add-hncp-ahead-of-2016: not reproduced

terms:
  hncp-paper: The paper's recipe. Its claims about HNCP are judged on this.
  hncp: Our default learner, on the same sketches and examples.
  npi: 'A baseline: a Neural Programmer-Interpreter, which learns from traces of a program. We have strengthened it.'
  seq2seq: 'A baseline: an LSTM, which learns from inputs and outputs.'
  npi-2016: NPI with the size and the data that Reed and de Freitas gave it, which the paper most likely used.
  seq2seq-2016: Their LSTM, likewise.
  structural: Coq's program, translated to Python as that paper does it.
  remedy: The leaner translation that it plans.
  hncp-extract: Our own translation, which is meant to avoid the costs that it reports.
  memory's exponent: It is 1 if memory grows in step with the input, and 2 if it grows with its square.
  Gen: The longest length up to which 95% of the outputs are right, divided by the training length.

# The paper's own numbers of examples.
tasks:
  sort: { train: { lengths: 2, examples: 272 } }
  add: { train: { lengths: 2, examples: 320 } }

# Every ladder takes its sizes from the E6 series of preferred numbers, which has six to a power of ten.
ladder: [10, 15, 22, 33, 47, 68, 100, 150, 220, 330, 470, 680, 1000, 1500, 2200]
test: { lengths: [2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 48, 64, 96, 128], examples: 100 }
seeds: 5
quick: { seeds: 3 }

# The baselines' settings were chosen on seeds from 1000 up, which no experiment uses.
# `seconds` is about how long a job takes on one core with the wasm backend.
methods:
  hncp-paper:
    seeds: 10
    seconds: 0.6
    quick: &every-other { ladder: [10, 22, 47, 100, 220, 470, 1000, 2200] }
    regimens:
      - tasks: sort
      - { tasks: add, seconds: 3 }

  hncp: { seeds: 10, seconds: 0.4, quick: *every-other }

  # Only the figure of the learners has this one.
  hncp-network: { tasks: [] }

  npi:
    ladder: []
    seconds: 14
    regimens:
      - tasks: sort
        seeds: 10
        seconds: 5
        # Testing a sort costs as the square of the units, and more of them sort no better.
        settings: &npi-sort
          encoder: 64
          units: 16
          decay: 3e-4
          cellPenalty: 0.05
          steps: 400
          rate: 0.03
          rounds: 3
          batch: 64
          loopEvery: 3
      - tasks: sort
        seconds: 20
        # Longest first, so that even the smallest training set has the longest length.
        train: { lengths: &longest-first [8, 7, 6, 5, 4, 3, 2], examples: 150 }
        ladder: [15, 22, 33, 47, 68, 100, 150]
        quick: { ladder: [15, 33, 68, 150] }
        settings: *npi-sort
      - tasks: add
        seeds: 10
        # At length 2 a smaller network fits the traces, and what it lacks is the columns never shown.
        settings: &npi-add
          encoder: 96
          units: 32
          decay: 1e-4
          cellPenalty: 0.03
          steps: 600
          rate: 0.03
          rounds: 3
          batch: 96
          loopEvery: 5
      - tasks: add
        train: { lengths: *longest-first, examples: 1500 }
        ladder: [100, 150, 220, 330, 470, 680, 1000, 1500]
        quick: { ladder: [150, 330, 680, 1500] }
        settings: { <<: *npi-add, encoder: 128, decay: 3e-5, steps: 750, rate: 0.02, batch: 160 }

  seq2seq:
    ladder: []
    seconds: 4
    settings: { layout: encoder-decoder, encoding: both, units: 64, batch: 64, steps: 1500 }
    regimens:
      - tasks: sort
        seeds: 10
        settings: { steps: 400, rate: 0.02, tolerance: 0.001 }
      - tasks: sort
        seconds: 25
        train: { lengths: 2..8 }
        quick:
          train: { examples: 4700 }
          ladder: [150, 470, 1500, 4700]
          settings: { rate: 0.03, tolerance: 0.001 }
        full:
          train: { examples: 22000 }
          ladder: [1000, 1500, 2200, 3300, 4700, 6800, 10000, 15000, 22000]
          settings: { units: 48, steps: 2500, rate: 0.04, tolerance: 0.00005 }
      - tasks: add
        seeds: 10
        settings: { encoding: number, units: 24, rate: 0.06, tolerance: 0.01 }
      - tasks: add
        only: full
        seconds: 400
        train: { lengths: 2..8, examples: 330000 }
        # These are the longest of our jobs, so it takes only every sixth size.
        ladder: [3300, 33000, 330000]
        settings: { units: 128, batch: 128, steps: 6000, rate: 0.02, tolerance: 0.0005 }
      - tasks: add
        seeds: 10
        settings: { layout: aligned, encoding: number, units: 16, rate: 0.06, tolerance: 0.03 }
      - tasks: add
        train: { lengths: 2..8, examples: 4700 }
        ladder: [470, 680, 1000, 1500, 2200, 3300, 4700]
        quick: { ladder: [470, 1000, 2200, 4700] }
        settings: { layout: aligned, encoding: one-hot, units: 32, rate: 0.04, tolerance: 0.002 }

  # Reed and de Freitas (2016). docs/protocol.md says what is scaled down, and what is ours.
  npi-2016:
    uses: npi
    seeds: 3
    ladder: []
    test: &test-2016
      lengths: [2, 4, 8, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128]
    settings:
      layers: 2
      units: 256
      decay: 0
      cellPenalty: 0
      distinct: false
      batch: 32
      loopEvery: 4
    regimens:
      - tasks: sort
        only: full
        seconds: 2000
        train: &sort-2016 { lengths: 2..20, examples: 1216 }
        # One sort of 128 digits takes this network five seconds.
        test: { examples: 20 }
        settings: { rate: 0.0001, steps: 12000, rounds: 2 }
      - tasks: add
        only: full
        seconds: 800
        train: { lengths: 1..20, examples: 640 }
        settings: { rate: 0.002, steps: 3000, rounds: 3 }

  seq2seq-2016:
    uses: seq2seq
    seeds: 3
    ladder: []
    seconds: 700
    test: *test-2016
    settings:
      layout: encoder-decoder
      layers: 2
      units: 256
      encoding: one-hot
      batch: 16
      rate: 0.002
      steps: 4000
      tolerance: 0.0001
    regimens:
      - { tasks: sort, only: full, train: *sort-2016 }
      - { tasks: add, only: full, train: &add-2016 { lengths: 1..20, examples: 1280 } }
      - { tasks: add, only: full, seconds: 400, train: *add-2016, settings: { layout: aligned } }

figures:
  8: { shows: gen }
  9: { shows: examples-needed, quick: { seeds: 2 } }
  10: { shows: accuracy-by-length, title: Accuracy on ADD by test length, tasks: add, length: 64 }
  11: { shows: accuracy-by-length, title: Accuracy on SORT by test length, tasks: sort, length: 64 }
  2: { shows: table-2, quick: { seeds: 2 } }
  B1: { shows: dvm-trace }
  learners:
    methods: [hncp-paper, hncp-network, hncp]
    seeds: 5
    seconds: 6
    quick: { seeds: 1 }
  extraction:

published:
  - { name: HNCP, task: sort, measure: gen, value: 32, beside: hncp-paper }
  - { name: NPI, task: sort, measure: gen, value: 3, beside: npi-2016 }
  - { name: Seq2seq, task: sort, measure: gen, value: 1, beside: seq2seq-2016 }
  - { name: HNCP, task: sort, measure: examples, value: 272, beside: hncp-paper }
  - { name: HNCP, task: add, measure: examples, value: 320, beside: hncp-paper }

# A claim about a baseline alone is judged on the setting of 2016, with ours beside it. HNCP's lead is judged on
# equal data, and again, as a claim of our own, against the baselines that had longer examples.
#
# Tolerances: a baseline's Gen that the paper names may be off by a factor of 1.5, and a number of examples by a
# factor of 2. "Clearly" is a factor of 1.5, or ten points of accuracy. "100%" is 99 of 100, and "much longer" is
# 32 times. A "quick fall" ends by twice the training length.
claims:
  sort-hncp-gen: &gen
    statement: HNCP sorts lists 32 times as long as those it was trained on
    section: '3.1'
    paper: ≥ 32
    task: sort
    subject: &hncp [hncp-paper, hncp]
    measure: gen
    accepts: { atLeast: 32 }
  sort-npi-gen:
    <<: *gen
    statement: NPI sorts lists up to 3 times as long as those it was trained on
    paper: '3'
    subject: &both-npis [npi-2016, &npi { method: npi, trainingLength: 8 }]
    accepts: { atLeast: 2, atMost: 4.5 }
  sort-seq2seq-gen:
    <<: *gen
    statement: seq2seq's Gen on SORT is about 1
    paper: '1'
    subject: &both-lstms
      - { method: seq2seq-2016, layout: encoder-decoder }
      - &seq2seq { method: seq2seq, layout: encoder-decoder, trainingLength: 8 }
    accepts: { atLeast: 2/3, atMost: 1.5 }
  sort-hncp-best-gen: &best
    <<: *gen
    statement: On equal data, HNCP generalizes best on SORT
    paper: best
    rivals: &on-equal-data
      - { method: npi, trainingLength: 2 }
      - { method: seq2seq, trainingLength: 2 }
    by: lead
    accepts: { atLeast: 0 }
  add-hncp-best-gen:
    <<: *best
    statement: On equal data, HNCP generalizes best on ADD
    task: add
  add-npi-gen:
    <<: *gen
    statement: NPI generalizes well on ADD
    paper: good
    task: add
    subject: *both-npis
    # Table 2 calls its Gen on SORT good.
    accepts: { atLeast: 3 }
  add-seq2seq-encoder-decoder-gen:
    <<: *gen
    statement: seq2seq generalizes poorly on ADD
    paper: poor
    task: add
    subject: *both-lstms
    accepts: { atMost: 1.5 }

  sort-hncp-samples: &samples
    statement: About 272 examples are enough for HNCP's best Gen on SORT
    section: '3.2'
    paper: '272'
    task: sort
    subject: *hncp
    measure: samples
    accepts: { atMost: 544 }
  sort-hncp-fewer-than-npi: &fewer
    <<: *samples
    statement: HNCP needs clearly fewer samples than NPI for SORT
    paper: clearly fewer
    rivals: *npi
    accepts: { atMost: 2/3 }
  sort-hncp-fewer-than-seq2seq:
    <<: *fewer
    statement: HNCP needs clearly fewer samples than seq2seq for SORT
    rivals: *seq2seq
  add-hncp-samples:
    <<: *samples
    statement: About 320 examples are enough for HNCP's best Gen on ADD
    paper: '320'
    task: add
    accepts: { atMost: 640 }
  add-hncp-fewer-than-npi:
    <<: *fewer
    statement: HNCP needs clearly fewer samples than NPI for ADD
    task: add
  add-hncp-fewer-than-seq2seq:
    <<: *fewer
    statement: HNCP needs clearly fewer samples than seq2seq for ADD
    task: add
    rivals: *seq2seq

  add-hncp-accuracy: &accuracy
    statement: Trained at length 2, HNCP is always right on much longer ADD
    section: '3.3'
    paper: 100%
    figure: 10
    task: add
    subject: *hncp
    measure: accuracy
    length: 64
    accepts: { atLeast: 99% }
  add-hncp-most-accurate: &most-accurate
    <<: *accuracy
    statement: On equal data, HNCP is clearly more accurate than both baselines on long ADD
    paper: clearly better
    rivals: *on-equal-data
    accepts: { atLeast: 10% }
  sort-hncp-accuracy:
    <<: *accuracy
    statement: Trained at length 2, HNCP is always right on much longer SORT
    figure: 11
    task: sort
  sort-hncp-most-accurate:
    <<: *most-accurate
    statement: On equal data, HNCP is clearly more accurate than both baselines on long SORT
    figure: 11
    task: sort
  sort-seq2seq-falls:
    statement: seq2seq's accuracy on SORT collapses soon after its training length
    section: '3.3'
    paper: falls quickly
    figure: 11
    task: sort
    subject: *both-lstms
    measure: collapse
    accepts: { atMost: 2 }

  # The paper makes none of these.
  add-aligned-lstm-gen:
    statement: An LSTM that writes each digit as it reads its column generalizes well on ADD
    own: true
    task: add
    subject:
      - &aligned { method: seq2seq, layout: aligned, trainingLength: 8 }
      - { method: seq2seq-2016, layout: aligned }
    measure: gen
    accepts: { atLeast: 3 }
  add-hncp-fewer-than-aligned:
    statement: HNCP needs clearly fewer samples than that aligned LSTM for ADD
    own: true
    task: add
    subject: *hncp
    rivals: *aligned
    measure: samples
    accepts: { atMost: 2/3 }
  add-hncp-ahead-of-ours: &ahead
    statement: HNCP is clearly more accurate on long ADD than our baselines trained up to length 8
    own: true
    figure: 10
    task: add
    subject: *hncp
    rivals: [*npi, { method: seq2seq, trainingLength: 8 }]
    length: 64
    accepts: { atLeast: 10% }
  add-hncp-ahead-of-2016: &ahead-of-2016
    <<: *ahead
    statement: HNCP is clearly more accurate on long ADD than the baselines of 2016, trained up to length 20
    rivals: [npi-2016, seq2seq-2016]
  sort-hncp-ahead-of-ours:
    <<: *ahead
    statement: HNCP is clearly more accurate on long SORT than our baselines trained up to length 8
    figure: 11
    task: sort
  sort-hncp-ahead-of-2016:
    <<: *ahead-of-2016
    statement: HNCP is clearly more accurate on long SORT than the baselines of 2016, trained up to length 20
    figure: 11
    task: sort
