import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../test/support/folders.ts';
import { notebookWith, PAIRS, SORT } from '../../../test/support/notebook.ts';
import { DECODERS } from '../../language/checker/decoders.ts';
import { GLOSSARY } from './glossary.ts';

const { notebook } = await notebookWith(
  '#define SIZE 2\nint total = 3, table[SIZE]; int twice(int n) { return 2 * n; }',
  'typedef unsigned char byte; enum colour { RED = 2 }; byte bits = 300; char motto[] = "hi";',
  `%%hncp sort\n${SORT}`,
  `%%examples pairs\n${PAIRS}`,
  '%train sort --data pairs --out good --json',
  '%%ts\nconst point = { across: 1 }; function shift(by: number) { return by; }',
);
const folder = scratchFolder({ 'my data/one.csv': '', 'model.json': '', '.hidden': '' });

/** The cursor is at the bar, or else at the end. */
function marked(text: string): [string, number] {
  return [text.replace('|', ''), text.includes('|') ? text.indexOf('|') : text.length];
}

test.each([
  ['1 + t', ['table', 'total', 'twice', 'typedef']],
  ['1 %to', ['total']],
  ['x = 1\n%to', ['total']],
  ['whi', ['while']],
  ['pu', ['putchar', 'puts']],
  ['uns', ['unsigned']],
  ['by', ['byte']],
  ['enum col', ['colour']],
  ['enum { RAW, RIPE = 2 }; R', ['RAW', 'RED', 'RIPE']],
  [
    'f(byte *key, const char *kind, byte k2) { byte *kept = key, k3; k',
    ['k2', 'k3', 'kept', 'key', 'kind'],
  ],
  ['typedef enum { NO } quest; int y = total * quite; qu', ['quest']],
  ['%%hncp other\n#include <stdint.h>\nuint1', ['uint16_t']],
  ['puts("tw', []],
  ['puts("tw|")', []],
  ['int top; int y = ??(to', ['top']],
  [
    'f(int left) { int low = max(1, lost), last[2] = {1, lone}; l| int later; }',
    ['last', 'left', 'len', 'low'],
  ],
  ['f(int gone) { for (int going;;) { } } g(int given) { g', ['g', 'given']],
  ['#define WIDE 1\nW', ['WIDE']],
  ['ah|(); ahead() {}', ['ahead']],
  ['%%hncp other\nint tally; t', ['tally', 'typedef']],
  ['<% ob', ['observe']],
  ['int top; <% observe(t', ['top']],
  [
    '<% observe(x); transform(linear(2), |) %>;',
    ['conv', 'linear', 'pool', 'relu', 'sigmoid', 'tanh'],
  ],
  ['(% observe(x); decoder(', ['choose', 'id', 'manipulate', 'permute']],
  ['<% observe(x); decoder(choose(swap(x, y), no', ['noop', 'nop']],
  ['<% observe(x); decoder(id) %>; de', ['default']],
  ['%tra', expect.arrayContaining(['%train'])],
  ['%%', ['%%coq', '%%examples', '%%hncp', '%%ts']],
  ['%%hncp s', ['sort']],
  ['%%examples x\nt', []],
  ['%help per', ['permute']],
  ['%run so', ['sort']],
  ['%run\n%train sort --data=pai', ['pairs']],
  ['%train sort\n  --se', ['--seed']],
  ['%train --learner n', ['network']],
  ['%train --seed ', []],
  ['%run --json so', ['sort']],
  ['%eval --model go', ['good']],
  [`%run ${folder}/`, [`${folder}/model.json`, `${folder}/my\\ data/`]],
  [`%eval --data ${folder}/my\\ data/o`, [`${folder}/my\\ data/one.csv`]],
  [`%eval --data "${folder}/my d`, [`${folder}/my data/`]],
  ['%train --seed $t', ['$table', '$total']],
  ['%run nowhere/', []],
  ['%%ts\npoi', ['point']],
  ['%%ts\npoint.', ['across']],
  ['%%ts\nexamples.p', ['pairs']],
  ['%%ts\nMath.flo', ['floor']],
  ['%%ts\nconst fresh = 1; fre', ['fresh']],
])('%j is completed', async (text, expected) => {
  const [code, cursor] = marked(text);
  const { matches, start, end } = await notebook.complete(code, cursor);
  expect(matches).toEqual(expected);
  expect(matches.filter((match) => !match.startsWith(code.slice(start, end)))).toEqual([]);
});

test("the notebook's names come before flags, and flags before files", async () => {
  const kindsAfter = async (code: string) => [
    ...new Set((await notebook.complete(code, code.length)).kinds),
  ];
  expect(await kindsAfter('%train --data ')).toEqual(['examples', 'path']);
  expect(await kindsAfter('%run --model ')).toEqual(['model', 'path']);
  expect(await kindsAfter('%run ')).toEqual(['sketch', 'flag', 'path']);
});

test.each([
  ['tab|le[0]', 'int table[2] = [0, 0]'],
  ['twice|(1)', 'return 2 * n;'],
  ['twice(1 + ', 'return 2 * n;'],
  ['|SIZE', '#define SIZE 2'],
  ['int total = 0; total', 'int total = 3'],
  ['f() {\n  int total = 9;\n  total', 'int total = 9;'],
  ['%%hncp other\nint total[4];\ntotal', 'int total[4];'],
  ['byte', 'typedef unsigned char byte;'],
  ['RED', 'RED = 2'],
  ['bits', 'byte bits = 44'],
  ['motto', 'char motto[3] = "hi"'],
  ['printf("total|', 'zero padding'],
  ['y = ?|?', 'An unknown constant'],
  ['y = ??(1, ', 'An unknown constant'],
  ['pri|nt(1)', 'print(x, …)'],
  ['<% observe(x); decoder(manip|ulate(x)) %>;', 'a learned value'],
  ['<% ', 'A hole: <%'],
  ['%tr|ain sort', '--data'],
  ['%train --se|ed', '--seed'],
  ['%%examples', 'JSON Lines'],
  ['%run so|rt', 'hole 1'],
  ['%eval --data pairs', '16 examples'],
  ['%eval --model good', 'explained 16 of 16'],
  ['%%ts\npoi|nt.across', '{ across: 1 }'],
  ['%%ts\nshift(', 'function shift(by)'],
])('%j has help', async (text, help) => {
  expect((await notebook.inspect(...marked(text)))?.data['text/plain']).toContain(help);
});

test.each(['other', '', 'constructor', '%%hncp other\ntotal', '%%ts\nother'])(
  '%j has none',
  async (text) => {
    expect(await notebook.inspect(...marked(text))).toBeUndefined();
  },
);

test('the glossary has every decoder', () => {
  expect(Object.keys(GLOSSARY.decoder)).toEqual([...DECODERS.keys()]);
});

test.each(['{', 'int a; {}', 'f(]', ' \t'])(
  'completion gets past a long run of %s',
  async (piece) => {
    const code = `${piece.repeat(50_000)} tw`;
    expect((await notebook.complete(code, code.length)).matches).toEqual(['twice']);
  },
);
