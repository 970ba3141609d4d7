import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { CellOutput } from './cell-output.ts';
import type { Output } from './errands.ts';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

const print = (text, name = 'stdout') => ({ kind: 'stream', name, text });
const show = (text, kind = 'display', displayId?) => {
  return { kind, display: { data: { 'text/plain': text } }, displayId };
};
const CHART = { kind: 'display', display: { data: { 'text/plain': '', 'image/png': '' } } };
const CLEAR = { kind: 'clear', wait: true };
const times = (length, make) => Array.from({ length }, (_, n) => make(n)).flat();

/** Plays a cell that waits when it is held back. A number is a pause in milliseconds. */
function published(outputs: (Output | number)[]) {
  const messages = [];
  const start = performance.now();
  const cell = new CellOutput((type, content) => {
    messages.push({ type, at: performance.now() - start, ...content });
  }, 1);
  for (const output of outputs) {
    let isHeld = typeof output !== 'number';
    if (isHeld) cell.add(output, () => (isHeld = false));
    else jest.advanceTimersByTime(output);
    while (isHeld) jest.advanceTimersByTime(10);
  }
  cell.finish();
  const textOf = (name) =>
    messages.flatMap((each) => (each.name === name ? each.text : [])).join('');
  return {
    messages,
    stdout: textOf('stdout'),
    stderr: textOf('stderr'),
    displays: messages.flatMap(({ data }) => data?.['text/plain'] ?? []),
    milliseconds: performance.now() - start,
  };
}

test('two streams that alternate quickly still make few messages, and each keeps its order', () => {
  const lines = times(2500, (n) => `${n}\n`);
  const { messages, stdout, stderr } = published(
    lines.flatMap((line) => [print(line), print(line, 'stderr')]),
  );
  expect([stdout, stderr]).toEqual([lines.join(''), lines.join('')]);
  expect(messages.length).toBeLessThan(10);
});

test('two streams that alternate slowly make a bounded number of outputs', () => {
  const { messages, stdout } = published(
    times(2000, (n) => [print(`${n}\n`), print('!\n', 'stderr'), 100]),
  );
  expect(messages.length).toBeLessThan(220);
  expect(stdout).toMatch(/^0\n.*\n1999\n$/s);
});

test.each([1, 7, 20_000])('of short lines, written %i at a time, the ends are shown', (batch) => {
  const lines = times(21_000, (n) => `${n}\n`);
  const { stdout, stderr } = published(
    times(Math.ceil(lines.length / batch), (n) =>
      print(lines.slice(n * batch, (n + 1) * batch).join('')),
    ),
  );
  expect(stdout).toBe([...lines.slice(0, 5000), ...lines.slice(-100)].join(''));
  expect(stderr).toContain(`[${lines.slice(5000, -100).join('').length} characters left out.]`);
});

test('of one long line, what is left out is counted exactly, and no character is cut in two', () => {
  const piece = `${'😀'.repeat(4000)}.`;
  const { stdout, stderr } = published([
    print('..'),
    ...times(600, () => print(piece)),
    print('.'),
  ]);
  const omitted = Number(/(\d+) characters left out/.exec(stderr)?.[1]);
  expect(stdout.length).toBeLessThanOrEqual(210_000);
  expect(stdout.length + omitted).toBe(600 * piece.length + 3);
  expect(/\p{Surrogate}/u.test(stdout)).toBe(false);
});

test('of a flood of displays the first and the last are shown, and then the result', () => {
  const { displays, stderr } = published([
    ...times(3000, (n) => show(`${n}`)),
    show('result', 'result'),
  ]);
  expect(displays).toEqual([...times(200, String), '2999', 'result']);
  expect(stderr).toContain('[2799 displays left out.]');
});

test("the lines of displays count towards the cell's", () => {
  const { displays } = published(times(100, () => show('line\n'.repeat(1000))));
  expect(displays).toHaveLength(6);
});

test('a display that came after the limit is shown as it was last updated', () => {
  const { messages } = published([
    print('\n'.repeat(5000)),
    show('begun', 'display', 'id'),
    show('done', 'update', 'id'),
  ]);
  expect(messages.filter(({ data }) => data)).toMatchObject([
    { type: 'display_data', data: { 'text/plain': 'done' } },
  ]);
});

test.each(['display', 'result'])('a huge %s keeps its start and its end', (kind) => {
  const [text] = published([show(`${'line\n'.repeat(100_000)}end`, kind)]).displays;
  expect(text).toBe(
    `${'line\n'.repeat(5000)}[${5 * 94_901} characters left out.]\n${'line\n'.repeat(99)}end`,
  );
});

test('charts are held back, so that few are on their way at any moment', () => {
  const { messages } = published(times(40, () => CHART));
  expect(messages).toHaveLength(40);
  for (const [n, { at }] of messages.entries()) expect(at).toBeGreaterThanOrEqual(500 * (n - 5));
});

test.each([
  ['before', (n) => [CLEAR, print(`${n}\n`), 1]],
  ['after', (n) => [print(`${n}\n`), CLEAR, 1]],
])('a loop that clears %s it prints runs freely, and shows some of its frames', (_, frame) => {
  const { messages, stdout, milliseconds } = published(times(10_000, frame));
  expect(milliseconds).toBe(10_000);
  expect(messages.length).toBeLessThan(120);
  expect(stdout.split('\n').length).toBeGreaterThan(30);
  expect(stdout).toMatch(/\n9999\n$/);
});

test('clearing makes room again', () => {
  const { stdout } = published([print('\n'.repeat(6000)), CLEAR, print('again'), 100, print('!')]);
  expect(stdout.trimStart()).toBe('again!');
});
