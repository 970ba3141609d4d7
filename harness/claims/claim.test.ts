import { expect, test } from '@jest/globals';
import { PAPER } from '../../test/support/paper.ts';
import { madeUpRun, runReaching } from '../../test/support/results.ts';
import { accuracyAt } from '../measures/accuracy.ts';
import { judge } from './claim.ts';
import { printVerdicts } from './verdict-table.ts';

const CLAIMS = PAPER.experiments.flatMap(({ claims }) => claims);
const judged = (id: string, runs) =>
  judge(
    CLAIMS.find((claim) => claim.id === id)!,
    runs,
  );
const seeds = (reaches: number[], fields = {}) =>
  reaches.map((reach, index) => runReaching(reach, { seed: index + 1, ...fields }));
const NPI = { method: 'npi' };
const SEQ2SEQ = { method: 'seq2seq' };
const LONGER = { trainingLength: 8 };

test('each claim has its own id', () => {
  expect(new Set(CLAIMS.map(({ id }) => id)).size).toBe(CLAIMS.length);
});

test.each([
  ['reproduced', [64, 128], '32 and ≥ 64'],
  ['inconclusive', [64, 32], '16 and 32'],
  ['not reproduced', [32, 32], '16'],
])('a claim is %s when its seeds reach %j', (verdict, reaches, value) => {
  expect(judged('sort-hncp-gen', seeds(reaches))).toMatchObject([
    { verdict, value, seeds: 2, test: 'Gen is at least 32', judgesPaper: true },
  ]);
});

test('doing better than the paper says does not reproduce its value', () => {
  const runs = [
    ...seeds([64, 64], { method: 'npi-2016', trainingLength: 20 }),
    ...seeds([64, 128], { ...NPI, ...LONGER }),
  ];
  expect(judged('sort-npi-gen', runs)).toMatchObject([
    { method: 'npi-2016', judgesPaper: true, verdict: 'reproduced' },
    { method: 'npi', judgesPaper: false, verdict: 'not reproduced' },
  ]);
});

test('our default learner stands beside the verdict, and cannot change it', () => {
  const runs = [...seeds([4, 4]), ...seeds([128, 128], { method: 'hncp' })];
  expect(judged('sort-hncp-gen', runs)).toMatchObject([
    { method: 'hncp-paper', judgesPaper: true, verdict: 'not reproduced' },
    { method: 'hncp', judgesPaper: false, verdict: 'reproduced' },
  ]);
});

test.each([
  ['reproduced', 128, 64],
  ['not reproduced', 8, 128],
  // Neither was tested to its limit, so either may be the better.
  ['inconclusive', 128, 128],
])('a comparison is %s when HNCP reaches %i and the best baseline %i', (verdict, ours, theirs) => {
  const runs = [
    ...seeds([ours, ours, 0]),
    ...seeds([theirs, theirs], NPI),
    ...seeds([8, 8], SEQ2SEQ),
  ];
  expect(judged('sort-hncp-best-gen', runs)).toMatchObject([{ verdict, seeds: 2 }]);
});

test('a lead of exactly the tolerance passes', () => {
  const runs = [madeUpRun({ 64: 1 }), madeUpRun({ 64: 0.9 }, NPI), madeUpRun({ 64: 0 }, SEQ2SEQ)];
  expect(judged('sort-hncp-most-accurate', runs)).toMatchObject([{ passed: 1, value: '10%' }]);
});

test("the paper's lead is judged on equal data, and that over longer training is a claim of our own", () => {
  const runs = [
    madeUpRun({ 64: 1 }),
    ...[NPI, SEQ2SEQ].flatMap((baseline) => [
      madeUpRun({ 64: 0 }, baseline),
      madeUpRun({ 64: 1 }, { ...baseline, ...LONGER }),
    ]),
  ];
  const all = ['sort-hncp-most-accurate', 'sort-hncp-ahead-of-ours'].flatMap((id) =>
    judged(id, runs),
  );
  expect(all.map(({ value, isOwn }) => [value, isOwn])).toEqual([
    ['100%', undefined],
    ['0%', true],
  ]);
  expect(printVerdicts(all).filter((line) => /^\S/.test(line))).toEqual([
    expect.stringMatching(/^reproduced: On equal data.*\(section 3\.3\)$/),
    expect.stringMatching(/^does not hold: .*\(not a claim of the paper\)$/),
  ]);
});

test('of several regimens the best counts, which for a cost is the least', () => {
  const ladder = (examples, fields) =>
    [0, 128].map((reach, step) => runReaching(reach, { examples: examples * step, ...fields }));
  const runs = [...ladder(500, {}), ...ladder(900, LONGER)];
  expect(judged('sort-hncp-samples', runs)).toMatchObject([{ value: '500', passed: 1 }]);
});

test('accuracies on the longest test are compared only if that is the same', () => {
  const claim = {
    ...CLAIMS.find(({ id }) => id === 'sort-hncp-most-accurate'),
    measure: accuracyAt(),
  };
  const against = (theirs) =>
    judge(claim, [madeUpRun({ 8: 1 }), madeUpRun(theirs, NPI), madeUpRun({ 8: 0 }, SEQ2SEQ)]);
  expect(against({ 8: 1 })).toMatchObject([{ failed: 1 }]);
  expect(against({ 8: 1, 64: 0 })).toEqual([]);
});

test('a claim is not judged without all its parties, nor on another task', () => {
  expect(judged('sort-hncp-best-gen', [...seeds([128]), ...seeds([8], SEQ2SEQ)])).toEqual([]);
  expect(judged('sort-hncp-gen', seeds([128], { task: 'add' }))).toEqual([]);
});
