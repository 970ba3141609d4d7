import { expect, test } from '@jest/globals';
import { hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { notebookWith } from '../../test/support/notebook.ts';

const DIVIDE = 'int x = 2;\nprint(6 / x);';
const folder = scratchFolder({
  'divide.hncp': DIVIDE,
  'call.ir': '.global y\n.start\nPUSH -3\nCALL f\nHALT\n.function f x\nADDRESS x\nLOAD\nRET\n',
});

test('a trace shows the return address on R and the frame in H', () => {
  expect(hncp(['trace', 'call.ir', '--input', '{"y": 7}'], folder).stdout).toBe(
    `step  counter  instruction  S     R    H
   1        0  PUSH -3      [-3]  []   [7]
   2        1  CALL f       []    [2]  [7 -3]
   3        3  ADDRESS x    [1]   [2]  [7 -3]
   4        4  LOAD         [-3]  [2]  [7 -3]
   5        5  RET          [-3]  []   [7]
   6        2  HALT         [-3]  []   [7]
`,
  );
});

test('a run that faults is traced up to its fault', () => {
  const { status, stdout } = hncp(
    ['trace', 'divide.hncp', '--input', '{"x": 0}', '--json'],
    folder,
  );
  const { listing, steps, fault } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(fault).toMatchObject({ message: 'division by zero', line: 2 });
  expect(steps.at(-1).S).toEqual([0, 6]);
  expect(listing[steps.at(-1).counter + 1]).toEqual({ labels: [], text: '/', line: 2 });
});

test('both engines report a run alike', () => {
  const [exact, dense] = ['exact', 'dense'].map(
    (engine) => hncp(['run', 'divide.hncp', '--engine', engine, '--json'], folder).stdout,
  );
  expect(JSON.parse(dense).printed).toBe('3\n');
  expect(dense).toBe(exact);
});

test('a notebook runs on the dense engine, and draws a trace', async () => {
  const { run } = await notebookWith(`%%hncp divide\n${DIVIDE}`);
  expect((await run('%run --engine dense')).stdout).toBe('3\n{"x":2}\n');
  expect((await run('%run --engine dense --input {"x": 9999}')).error).toContain('does not fit');
  expect((await run('%trace')).displays).toMatchObject([{ text: expect.stringContaining('HALT') }]);
});
