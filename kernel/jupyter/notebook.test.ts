import { expect, test } from '@jest/globals';
import { notebookWith, recordingCell } from '../../test/support/notebook.ts';

const { notebook, run } = await notebookWith(
  '#define SIZE 2\nint total = 3, table[SIZE]; int twice(int n) { return 2 * n; }',
  'typedef char byte;\n#define EACH(i) for (int i = 0; i < 2; i++)',
);

test('a user expression has a value and no lasting effect', () => {
  const valueOf = (code: string) =>
    notebook.evaluate(code, recordingCell().cell).data['text/plain'];
  expect(valueOf('twice(++total)')).toBe('8');
  expect(valueOf('total')).toBe('3');
  expect(() => valueOf('total;')).toThrow('gives no value');
});

test.each([
  ['complete', ['', '1 + 1', 'int x;', 'f() {\n}', '%run sort', '%%hncp x\nint a;\n']],
  ['incomplete', ['1 +', 'int x = 1', 'f() {\n', '/* so', '#if 1', '%run \\', '%%hncp x\nint a;']],
  ['invalid', ['1 + )', 'double x;', '}', "'a", 'int x = 1\n']],
])('a console is told what is %s', (status, samples) => {
  const answers = samples.map((code) => [code, notebook.isComplete(code).status]);
  expect(answers).toEqual(samples.map((code) => [code, status]));
});

test.each([
  ['complete', ['byte b;', 'puts("{");', 'int y = ??;', 'total?', 'EACH(i) total++;']],
  ['incomplete', ['byte f(byte *p) {', 'EACH(i) {', 'EACH(', 'enum { A,', 'int y = ??(total,']],
  ['invalid', ['puts("a', 'word w;']],
])('of everyday C it is told what is %s', (status, samples) => {
  const answers = samples.map((code) => [code, notebook.isComplete(code).status]);
  expect(answers).toEqual(samples.map((code) => [code, status]));
});

test.each([
  ['total?', 'int total = 3'],
  ['??twice', 'return 2 * n;'],
  ['?printf', 'zero padding'],
  ['%train?', '--data'],
])('%s asks for help', async (code, help) => {
  expect((await run(code)).stdout).toContain(help);
});

test('a console indents by the open braces', () => {
  expect(notebook.isComplete('f() { if (1) {')).toHaveProperty('indent', ' '.repeat(8));
});
