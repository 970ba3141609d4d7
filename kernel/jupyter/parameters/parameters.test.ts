import { expect, test } from '@jest/globals';
import { notebookWith } from '../../../test/support/notebook.ts';

const ECHO = '%%hncp echo\n#define N 1\nint n, a[N];';

test.each([
  ['-2147483648', '-2147483648'],
  ['3.0', '3'],
  ['true', '1'],
  ['Seq()', '[]'],
  ['Seq(3, -1) // a comment', '[3, -1]'],
  ['Seq(Seq(1, 2),\n  Seq(3, 4))', '[[1, 2], [3, 4]]'],
])('val x = %s replaces a variable', async (value, shown) => {
  const { run } = await notebookWith('int x = 7;', `// Parameters\nval x = ${value}\n`);
  expect((await run('x')).result).toBe(shown);
});

test.each(['2.5', '2147483648L', '"7"', 'None', 'Seq(Seq(1), 2)', 'Seq(Seq(Seq(1)))', 'Map()'])(
  'val x = %s leaves no old value behind, and a cell that wants one is told why',
  async (value) => {
    const { run } = await notebookWith('int x = 7;', `val x = ${value}`);
    expect((await run('x + 1')).error).toContain('only magics and %%ts cells can use it');
  },
);

test('a macro stays a macro', async () => {
  const { run } = await notebookWith('#define N 2\n#define M 1', 'val N = 3\nval M = -2');
  expect((await run('int a[N] = {1 - M}; a')).result).toBe('[3, 0, 0]');
});

test("a magic reads a name's latest value, from a parameter or from a plain cell", async () => {
  const { run } = await notebookWith(ECHO, 'val n = "old"\nval a = Seq(4, 5)\nval long = "echo"');
  await run('#define n (2 * 3)\na[0]++;');
  expect((await run('%run $long --input {"n": $n, "a": $a}')).stdout).toBe('{"n":6,"a":[5,5]}\n');
  await run('val input = Map("n" -> -1, "a" -> Seq(2))\nval quiet = true');
  expect(JSON.parse((await run('%run --input $input --json=$quiet')).stdout)).toMatchObject({
    globals: { n: -1, a: [2] },
  });
});

test.each([
  ['val learning-rate = 1', ":1:13: error: expected '='"],
  ['val x = 1\nint y;', ":2:1: error: expected 'val'"],
  ['val x = 1\nval y = Seq(1', ":2:14: error: expected ')'"],
  ['val x = "open', ':1:9: error: expected a value'],
  ['val x = nan', ':1:9: error: expected a value'],
  ['val x = Map(1 -> 2)', ':1:13: error: a key must be a text'],
  ['val x = 9007199254740993L', ':1:9: error: this number is too large'],
  [`val x = ${'Seq('.repeat(101)}1`, 'nested too deeply'],
  ['%run --model $none', '$none is None'],
  ['%run --model $nonw', "did you mean 'none'?"],
  ['%run price$list.hncp', 'single quotes'],
])('%j is refused, and changes nothing', async (code, message) => {
  const { run } = await notebookWith('val x = 7\nval none = None');
  expect((await run(code)).error).toContain(message);
  expect((await run('x')).result).toBe('7');
});
