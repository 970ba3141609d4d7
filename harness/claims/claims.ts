// What the paper's section 3 says, by the figure that it says it about.
//
// Tolerances: a baseline's Gen that the paper names may be off by a factor of 1.5, which is one step of the
// tested lengths, and a number of examples by a factor of 2, which is one step of the ladder. "Clearly"
// is a factor of 1.5, or ten points of accuracy. "100%" is 99 of 100, and "much longer" is 32 times.
import { accuracyAt } from '../measures/accuracy.ts';
import { atLeast, atMost, type Bounds } from '../measures/bounds.ts';
import { SAMPLES_NEEDED } from '../measures/examples-needed.ts';
import { GEN } from '../measures/generalization.ts';
import type { Claim, Party } from './claim.ts';

const HNCP: Party[] = [{ method: 'hncp-paper' }, { method: 'hncp' }];

// The paper does not say what its baselines were trained on, so they get the lengths that suit them.
const NPI: Party = { method: 'npi', trainingLength: 8 };
const SEQ2SEQ: Party = { method: 'seq2seq', trainingLength: 8 };
const EVERY_BASELINE: Party[] = [{ method: 'npi' }, { method: 'seq2seq' }];

/** The values that the text gives, for the charts to mark too. */
export const PAPER_GEN = { seq2seq: 1, npi: 3, hncp: 32 };
export const PAPER_SAMPLES = { sort: 272, add: 320 };

const TASK_NAMES = ['sort', 'add'] as const;
type TaskName = (typeof TASK_NAMES)[number];

const about = (value: number): Bounds => ({ low: value / 1.5, high: value * 1.5 });

function generalizesBest(task: TaskName): Claim {
  return {
    id: `${task}-hncp-best-gen`,
    statement: `HNCP generalizes best on ${task.toUpperCase()}`,
    section: '3.1',
    paper: 'best',
    task,
    subjects: HNCP,
    measure: GEN,
    versus: { by: 'ratio', rivals: EVERY_BASELINE },
    accepts: atLeast(1),
  };
}

function addsPoorly(layout: string): Claim {
  return {
    id: `add-seq2seq-${layout}-gen`,
    statement: `As ${layout === 'aligned' ? 'an aligned LSTM' : 'an encoder-decoder'}, seq2seq generalizes poorly on ADD`,
    section: '3.1',
    paper: 'poor',
    task: 'add',
    subjects: [{ ...SEQ2SEQ, layout }],
    measure: GEN,
    accepts: atMost(about(PAPER_GEN.seq2seq).high),
  };
}

export const GEN_CLAIMS: readonly Claim[] = [
  {
    id: 'sort-hncp-gen',
    statement: 'HNCP sorts lists 32 times as long as those it was trained on',
    section: '3.1',
    paper: `≥ ${PAPER_GEN.hncp}`,
    task: 'sort',
    subjects: HNCP,
    measure: GEN,
    accepts: atLeast(PAPER_GEN.hncp),
  },
  {
    id: 'sort-npi-gen',
    statement: 'NPI sorts lists up to 3 times as long as those it was trained on',
    section: '3.1',
    paper: `${PAPER_GEN.npi}`,
    task: 'sort',
    subjects: [NPI],
    measure: GEN,
    accepts: about(PAPER_GEN.npi),
  },
  {
    id: 'sort-seq2seq-gen',
    statement: "seq2seq's Gen on SORT is about 1",
    section: '3.1',
    paper: `${PAPER_GEN.seq2seq}`,
    task: 'sort',
    subjects: [SEQ2SEQ],
    measure: GEN,
    accepts: about(PAPER_GEN.seq2seq),
  },
  ...TASK_NAMES.map(generalizesBest),
  {
    id: 'add-npi-gen',
    statement: 'NPI generalizes well on ADD',
    section: '3.1',
    paper: 'good',
    task: 'add',
    subjects: [NPI],
    measure: GEN,
    // Table 2 calls its Gen on SORT good.
    accepts: atLeast(PAPER_GEN.npi),
  },
  ...['encoder-decoder', 'aligned'].map(addsPoorly),
];

export const SAMPLE_CLAIMS: readonly Claim[] = TASK_NAMES.flatMap((task) => {
  const shared = { section: '3.2', task, subjects: HNCP, measure: SAMPLES_NEEDED };
  const fewerThan = (rival: Party, name: string): Claim => ({
    ...shared,
    id: `${task}-hncp-fewer-than-${rival.method}`,
    statement: `HNCP needs clearly fewer samples than ${name} for ${task.toUpperCase()}`,
    paper: 'clearly fewer',
    versus: { by: 'ratio', rivals: [rival] },
    accepts: atMost(1 / 1.5),
  });
  return [
    {
      ...shared,
      id: `${task}-hncp-samples`,
      statement: `About ${PAPER_SAMPLES[task]} examples are enough for HNCP's best Gen on ${task.toUpperCase()}`,
      paper: `${PAPER_SAMPLES[task]}`,
      accepts: atMost(2 * PAPER_SAMPLES[task]),
    },
    fewerThan(NPI, 'NPI'),
    fewerThan(SEQ2SEQ, task === 'add' ? 'aligned seq2seq' : 'seq2seq'),
  ];
});

export const MUCH_LONGER = 64;

function accuracyClaims(task: TaskName): Claim[] {
  const shared = { section: '3.3', task, subjects: HNCP, measure: accuracyAt(MUCH_LONGER) };
  return [
    {
      ...shared,
      id: `${task}-hncp-accuracy`,
      statement: `Trained at length 2, HNCP is always right on much longer ${task.toUpperCase()}`,
      paper: '100%',
      accepts: atLeast(0.99),
    },
    {
      ...shared,
      id: `${task}-hncp-most-accurate`,
      statement: `HNCP is clearly more accurate than both baselines on long ${task.toUpperCase()}`,
      paper: 'clearly better',
      versus: { by: 'lead', rivals: EVERY_BASELINE },
      accepts: atLeast(0.1),
    },
  ];
}

export const ADD_ACCURACY_CLAIMS: readonly Claim[] = accuracyClaims('add');

export const SORT_ACCURACY_CLAIMS: readonly Claim[] = [
  ...accuracyClaims('sort'),
  {
    id: 'sort-seq2seq-falls',
    statement: "seq2seq's accuracy on SORT collapses just past its training length",
    section: '3.3',
    paper: 'falls at once',
    task: 'sort',
    subjects: [SEQ2SEQ],
    // Half as long again as its longest training example.
    measure: accuracyAt(12),
    accepts: atMost(0.5),
  },
];
