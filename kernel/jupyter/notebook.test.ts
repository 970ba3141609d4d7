import { expect, test } from '@jest/globals';
import { notebookWith, PAIRS, recordingCell, SORT } from '../../test/support/notebook.ts';

const { notebook } = await notebookWith(
  '#define SIZE 2\nint total = 3, table[SIZE]; int twice(int n) { return 2 * n; }',
  `%%hncp sort\n${SORT}`,
  `%%examples pairs\n${PAIRS}`,
);

test('a user expression has a value and no lasting effect', () => {
  const valueOf = (code: string) =>
    notebook.evaluate(code, recordingCell().cell).data['text/plain'];
  expect(valueOf('twice(++total)')).toBe('8');
  expect(valueOf('total')).toBe('3');
  expect(() => valueOf('total;')).toThrow('gives no value');
});

test.each([
  ['1 + t', ['table', 'total', 'twice'], 4],
  ['1 %to', ['total'], 3],
  ['%tr', ['%train'], 0],
  ['%%', ['%%examples', '%%hncp'], 0],
  ['%run\n%train sort --data=p', ['pairs'], 24],
])('%j is completed', async (code, matches, start) => {
  const completions = await notebook.complete(code, code.length);
  expect(completions).toMatchObject({ start, end: code.length });
  expect(completions.matches).toEqual(expect.arrayContaining(matches));
  expect(completions.matches.every((match) => match.startsWith(code.slice(start)))).toBe(true);
});

test.each([
  ['tab|le[0]', 'int table[2] = [0, 0]'],
  ['twice|(1)', 'return 2 * n;'],
  ['|SIZE', '#define SIZE 2'],
  ['%tr|ain sort', '--data'],
  ['%%examples|', 'JSON Lines'],
  ['%run so|rt', 'observe('],
  ['%eval --data pairs|', '16 examples'],
])('%j has help', async (marked, help) => {
  const display = await notebook.inspect(marked.replace('|', ''), marked.indexOf('|'));
  expect(display?.data['text/plain']).toContain(help);
});

test('an unknown name has no help', async () => {
  expect(await notebook.inspect('other', 2)).toBeUndefined();
});

test.each([
  ['complete', ['', '1 + 1', 'int x;', 'f() {\n}', '%run sort', '%%hncp x\nint a;\n']],
  ['incomplete', ['1 +', 'int x = 1', 'f() {\n', '/* so', '#if 1', '%run \\', '%%hncp x\nint a;']],
  ['invalid', ['1 + )', 'float x;', '}', "'a", 'int x = 1\n']],
])('a console is told what is %s', (status, samples) => {
  const answers = samples.map((code) => [code, notebook.isComplete(code).status]);
  expect(answers).toEqual(samples.map((code) => [code, status]));
});

test('a console indents by the open braces', () => {
  expect(notebook.isComplete('f() { if (1) {')).toHaveProperty('indent', ' '.repeat(8));
});
