import { expect, test } from '@jest/globals';
import { judge } from '../claims/claim.ts';
import { figureExtraction } from '../experiments/figure-extraction.ts';
import { changedVerdicts } from '../results/measured.ts';
import { INPUTS } from './inputs.ts';
import { TASK } from './trial.ts';

/** Made up: `kibibytes` gives its memory by the number of items, and past a gigabyte it is stopped. */
function trial(method, kibibytes, fields = {}) {
  const runs = INPUTS.map((input) => {
    const peak = 8000 + kibibytes(input.left + input.right);
    if (peak > 2 ** 20) return { ...input, exceeded: 'memory' };
    return { ...input, idle: 8000, peak, seconds: 1, outputHash: input.input };
  });
  return { task: TASK, method, seed: 1, runs, ...fields };
}

const HAND_WRITTEN = trial('hand-written', (items) => items / 8);

function judged(id, ...trials) {
  const claim = figureExtraction.claims.find((each) => each.id === `extraction-${id}`);
  return judge(claim, [HAND_WRITTEN, ...trials]).map(({ value, verdict }) => [value, verdict]);
}

test.each([
  [(items) => 300 + items ** 2 / 50, '2', 'reproduced'],
  [(items) => 5000 + 3 * items, '1', 'not reproduced'],
  [(items) => items ** 3 / 50_000, '3', 'not reproduced'],
])('the exponent of %s is fitted to the runs that finish', (kibibytes, ...judgement) => {
  expect(judged('structural-quadratic', trial('structural', kibibytes))).toEqual([judgement]);
});

test('three finished runs are too few for a fit', () => {
  expect(
    judged(
      'structural-quadratic',
      trial('structural', (items) => items ** 2 / 2),
    ),
  ).toEqual([]);
});

test('memory is compared by its slope, whatever the fixed cost', () => {
  const remedy = trial('remedy', (items) => 1.25 * items);
  const ours = trial('hncp-extract', (items) => 50_000 + items / 4);
  expect(judged('remedy-tenfold', remedy, ours)).toEqual([
    ['10', 'reproduced'],
    ['2', 'not reproduced'],
  ]);
});

test('one wrong output counts, and a stopped run does not', () => {
  const structural = trial('structural', (items) => items ** 2 / 50);
  expect(judged('same-results', structural)).toEqual([['100%', 'reproduced']]);
  expect(judged('exposes-bug', structural, trial('faulty', Number))).toEqual([
    ['0', 'not reproduced'],
  ]);
  structural.runs[0].outputHash = 'another';
  expect(judged('same-results', structural)).toEqual([['80%', 'not reproduced']]);
});

test('a rerun may change the numbers and lack flake8, but may not change a verdict', () => {
  const measured = (...words) => ({ samples: [HAND_WRITTEN, trial('structural', ...words)] });
  const before = measured((items) => items ** 2 / 50, { complaints: 0 });
  const changes = (kibibytes) => changedVerdicts(figureExtraction, before, measured(kibibytes));
  expect(changes((items) => items ** 2.2 / 90)).toEqual([]);
  expect(changes((items) => items)).toEqual([
    'extraction-structural-quadratic is now not reproduced for structural, at 1, and was reproduced, at 2',
  ]);
});
