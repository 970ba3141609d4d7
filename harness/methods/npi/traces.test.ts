import { describe, expect, test } from '@jest/globals';
import { add } from '../../tasks/add.ts';
import { sort } from '../../tasks/sort.ts';
import { drawExamples } from '../../tasks/task.ts';
import { addition } from './addition.ts';
import { ACT } from './domain.ts';
import { BACK, BLANK, FORWARD, move, ScratchPad, swap, write } from './scratch-pad.ts';
import { sorting } from './sorting.ts';
import { distinctSequences, trace } from './traces.ts';

describe.each([
  { task: sort, domain: sorting },
  { task: add, domain: addition },
])("$task.name's teacher", ({ task, domain }) => {
  test('leaves the answer on the pad, within its bound on steps', () => {
    const sample = { examples: 40, lengths: [1, 2, 5, 12] };
    for (const { input, output } of drawExamples(task, 'train', 1000, sample)) {
      const before = JSON.stringify(input);
      const pad = domain.padFor(input);
      const steps = trace(domain, pad).flatMap(({ steps }) => steps);
      expect(domain.answerOn(pad)).toEqual(output);
      expect(steps.length).toBeLessThanOrEqual(domain.mostSteps(pad.rows[0].length));
      expect(JSON.stringify(input)).toBe(before);
    }
  });
});

test('a column that carries is traced as in the NPI paper', () => {
  const names = ['ACT', 'ADD', 'ADD1', 'CARRY', 'LSHIFT'];
  const calls = trace(addition, addition.padFor({ x: [7], y: [5] }));
  expect(calls.map(({ program }) => names[program]).join(' ')).toBe(
    'ADD ADD1 ACT CARRY ACT ACT ACT LSHIFT ACT ACT ACT ACT',
  );
  expect(calls[1].steps[0]).toEqual({
    observation: [7, 5, 0, 0],
    next: { program: ACT, arguments: write(3, 2) },
  });
});

test('an example met twice adds no sequence', () => {
  const [one, other] = drawExamples(sort, 'train', 1000, { examples: 2, lengths: [4] });
  const once = distinctSequences(sorting, [one]);
  expect(distinctSequences(sorting, [one, one])).toEqual(once);
  expect(distinctSequences(sorting, [one, other]).length).toBeGreaterThan(once.length);
});

test('the pad ignores actions that make no sense', () => {
  const row = [3, 1];
  const pad = new ScratchPad([row, row]);
  pad.act(move(0, BACK));
  for (const action of [write(0, 9), swap(0, 1), swap(1, 7), move(5, FORWARD), move(1, 4)]) {
    pad.act(action);
  }
  expect(row).toEqual([3, 1]);
  expect(pad.observe()).toEqual([BLANK, 3]);
});
