import { expect, test } from '@jest/globals';
import { parseSketch } from '../../language/parse.ts';
import { compile } from './compile.ts';
import { printBlocks, printIr } from './print-ir.ts';

const irOf = (text: string) => compile(parseSketch({ name: 'sketch', text }));

test('sizes stay symbolic, and each variable gets its own name', () => {
  const listing = printIr(
    irOf('#define N 2\nint a[N + 1], b[len(a)]; void f(int a) { static int b; }'),
  );
  expect(listing).toContain('.define N 2\n.global a (+ N 1)\n.global b (len a 0)\n.static b.2\n');
  expect(listing).toContain('.function f a.2\n');
});

test.each([
  ['for (int i = 0; i < n; i++) g += i;', true],
  ['for (int i = 0; i < n; i++) i += g;', false],
  ['for (int i = 0; i < n; i++) swap(g, n);', false],
  ['for (int i = 0; i < n; i++) <% n = observe(i); decoder(id) %>;', false],
  ['for (int i = 0; i < g; i++);', false],
  ['while (n) n--;', false],
])('whether %s becomes DO … LOOP', (loop, isCounted) => {
  expect(printIr(irOf(`int g; void f(int n) { ${loop} }`)).includes('ENDLOOP')).toBe(isCounted);
});

test('code is cut into blocks at branches and holes', () => {
  const listing = printBlocks(irOf('int x; if (x) <% x = observe(x); decoder(id) %>;'));
  expect(listing.match(/; block.*/g)).toEqual([
    '; block 0 → 1, 3',
    '; block 1 → 2',
    '; block 2 → 3',
    '; block 3',
  ]);
});

test('a frame does not grow with the statements that need temporaries', () => {
  const [start] = irOf('print(1, 2); switch (3) { default: print(4); }'.repeat(50)).routines;
  expect(start.locals).toHaveLength(2);
});
