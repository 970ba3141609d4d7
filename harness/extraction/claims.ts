// What section 4 of Yamamoto and Munakata's paper says.
//
// Tolerances: memory is linear or quadratic if its exponent rounds to 1 or 2. "Ten times" may be off by a
// factor of 2, and "slower" is a factor of 1.5.
import type { Claim, Party } from '../claims/claim.ts';
import { atLeast, atMost, type Bounds } from '../measures/bounds.ts';
import { AGREEMENT, BYTES_AN_ITEM, COMPLAINTS, EXPOSURES, GROWTH, SLOWDOWN } from './measures.ts';
import { type ProgramName, TASK, type Trial } from './trial.ts';

const withOurs = (method: ProgramName): Party[] => [{ method }, { method: 'hncp-extract' }];
const roundsTo = (value: number): Bounds => ({ low: value - 0.5, high: value + 0.5 });

const CLAIMS: Omit<Claim<Trial>, 'task'>[] = [
  {
    id: 'extraction-flake8',
    statement: 'The extracted Python passes flake8',
    section: '4.1.1',
    paper: 'no complaints',
    subjects: withOurs('structural'),
    measure: COMPLAINTS,
    accepts: atMost(0),
  },
  {
    id: 'extraction-same-results',
    statement: 'It gives the same results as the hand-written program',
    section: '4.1.2',
    paper: '100%',
    subjects: withOurs('structural'),
    measure: AGREEMENT,
    accepts: atLeast(1),
  },
  {
    id: 'extraction-structural-quadratic',
    statement: 'A structural extraction needs quadratic memory',
    section: '4.1.3',
    paper: 'exponent 2',
    subjects: withOurs('structural'),
    measure: GROWTH,
    accepts: roundsTo(2),
  },
  {
    id: 'extraction-hand-written-linear',
    statement: 'The hand-written program needs linear memory',
    section: '4.1.3',
    paper: 'exponent 1',
    subjects: [{ method: 'hand-written' }],
    measure: GROWTH,
    accepts: roundsTo(1),
  },
  {
    id: 'extraction-remedy-linear',
    statement: 'With the remedy, memory is linear',
    section: '4.1.3',
    paper: 'exponent 1',
    subjects: withOurs('remedy'),
    measure: GROWTH,
    accepts: roundsTo(1),
  },
  {
    id: 'extraction-remedy-tenfold',
    statement: "The remedy needs about ten times the hand-written program's memory",
    section: '4.1.3',
    paper: '10',
    subjects: withOurs('remedy'),
    measure: BYTES_AN_ITEM,
    versus: { by: 'ratio', rivals: [{ method: 'hand-written' }] },
    accepts: { low: 5, high: 20 },
  },
  {
    id: 'extraction-structural-slower',
    statement: 'A structural extraction is slower than the hand-written program',
    section: '4.2.1',
    paper: 'slower',
    subjects: [{ method: 'structural' }],
    measure: SLOWDOWN,
    accepts: atLeast(1.5),
  },
  {
    id: 'extraction-exposes-bug',
    statement: 'Comparing with the proved program exposes a dropped item',
    section: '4.2.2',
    paper: 'on XS1',
    subjects: withOurs('structural'),
    measure: EXPOSURES,
    accepts: atLeast(1),
  },
];

export const EXTRACTION_CLAIMS = CLAIMS.map((claim): Claim<Trial> => ({ ...claim, task: TASK }));
