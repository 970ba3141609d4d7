import { expect, test } from '@jest/globals';
import { CellOutput } from './cell-output.ts';
import type { StreamName } from './evaluator.ts';

function published(writes: [StreamName, string][]) {
  const runs: { name: StreamName; text: string }[] = [];
  const cell = new CellOutput((_, content) => runs.push(content as (typeof runs)[0]), 1);
  for (const [name, text] of writes) cell.add({ kind: 'stream', name, text }, () => undefined);
  cell.finish();
  const textOf = (name: StreamName) =>
    runs.flatMap((run) => (run.name === name ? [run.text] : [])).join('');
  return { count: runs.length, stdout: textOf('stdout'), stderr: textOf('stderr') };
}

test('two streams that alternate quickly still make few messages, and each keeps its order', () => {
  const lines = Array.from({ length: 10_000 }, (_, n) => `${n}\n`);
  const { count, stdout, stderr } = published(
    lines.flatMap((line) => [
      ['stdout', line],
      ['stderr', line],
    ]),
  );
  expect([stdout, stderr]).toEqual([lines.join(''), lines.join('')]);
  expect(count).toBeLessThan(50);
});

test('what is left out is counted exactly, and no character is cut in two', () => {
  const piece = `${'😀'.repeat(4000)}.`;
  const { stdout, stderr } = published(
    Array(600)
      .fill(['stdout', piece])
      .concat([['stdout', '.']]),
  );
  const omitted = Number(/(\d+) characters left out/.exec(stderr)?.[1]);
  expect(stdout.length + omitted).toBe(600 * piece.length + 1);
  expect(/\p{Surrogate}/u.test(stdout)).toBe(false);
});
