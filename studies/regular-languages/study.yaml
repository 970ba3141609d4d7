title: Four regular languages, from one sketch
paper: Delétang et al., “Neural Networks and the Chomsky Hierarchy”, arXiv:2207.02098, 2022
pages: README.md

terms:
  hncp: Our default learner, which fills in one automaton sketch for each task.
  lstm: One LSTM layer, which reads the word and then gives the label.
  transformer: A Transformer encoder with relative positions.

tasks:
  even-pairs: &task { sketch: automaton.hncp, draw: tasks.mjs }
  modular-arithmetic: *task
  parity-check: *task
  cycle-navigation: *task

# A network learns first from short words, so most lengths are short.
train: { lengths: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40], examples: 16000 }
test: { lengths: [10, 40, 50, 100, 250, 500], examples: 100 }
seeds: 5
quick: { seeds: 2 }

# The settings were chosen on seed 1000, which the study does not use.
methods:
  hncp: { seconds: 2 }
  lstm:
    uses: seq2seq
    seconds: 25
    settings: { layout: aligned, encoding: one-hot, units: 48, steps: 6000, tolerance: 0.0002 }
    quick: { seconds: 10, settings: { steps: 1500 } }
  transformer:
    seconds: 65
    settings: { layout: aligned, encoding: one-hot, steps: 3000, rate: 0.005 }
    quick: { seconds: 15, settings: { steps: 600 }, test: { lengths: [10, 40, 50, 100, 250] } }

figures:
  accuracy: { shows: accuracy-by-length, length: 250 }

# To solve a task is to get 90% right. The paper averages over lengths 41 to 500, and 250 is near their middle.
claims:
  lstm-solves:
    statement: An LSTM solves the task on longer words
    section: '5.1'
    paper: solved
    subject: lstm
    length: 250
    accepts: { atLeast: 90% }
  transformer-solves-even-pairs:
    statement: A Transformer solves even pairs on longer words
    section: '5.4'
    paper: solved
    task: even-pairs
    subject: transformer
    length: 250
    accepts: { atLeast: 90% }
  transformer-fails-modular-arithmetic: &fails
    statement: A Transformer does not solve modular arithmetic on longer words
    section: '5.4'
    paper: not solved
    task: modular-arithmetic
    subject: transformer
    length: 250
    accepts: { atMost: 89% }
  transformer-fails-parity-check:
    <<: *fails
    statement: A Transformer does not solve parity check on longer words
    task: parity-check
  transformer-fails-cycle-navigation:
    <<: *fails
    statement: A Transformer does not solve cycle navigation on longer words
    task: cycle-navigation
  hncp-is-exact:
    statement: The sketch learns the task, and gets every word of length 500 right
    own: true
    subject: hncp
    length: 500
    accepts: { atLeast: 100% }
