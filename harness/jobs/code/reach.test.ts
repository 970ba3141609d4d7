import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../test/support/folders.ts';
import { reachOf } from './reach.ts';

const PROGRAM = {
  'main.js': `
    import { twice, TABLE, counter } from './index.js';
    import * as all from './all.js';
    import { old } from './old.cjs';
    import { sum } from 'library';
    import { LIST } from './list.js';
    export const main = async () =>
      [twice(1), TABLE, counter, all, old, sum, LIST, await import('./late.js')];`,
  'index.js': `export { double as twice } from './sums.js';
    export * from './table.js';
    export { spare } from './spare.js';`,
  'sums.js': `const [TWO, THREE] = [2, 3];
    export function double(x) { return x * TWO + 'a'.length; }
    export function half(x) { return x / 2; }`,
  'table.js': `export const TABLE = [];
    export let counter = 0;
    export const enter = (name) => TABLE.push(name);
    export const next = () => counter++;
    export const put = (list, name) => list.push(name);`,
  'spare.js': `import { TABLE, enter, next, put } from './table.js';
    export const spare = TABLE.map((name) => name);
    const ONE = enter('one');
    const OTHER = enter('other');`,
  'all.js': `export default class { size = 1; }`,
  'old.cjs': `exports.old = () => require('library');`,
  'late.js': `export const late = /a/;`,
  'list.js': `const first = 1; const second = 2; export const LIST = [first, second];`,
};

function hashOf(edits: string[][], version = '1.0.0') {
  const files = { ...PROGRAM };
  for (const [name, before, after] of edits) {
    expect(files[name] ?? '').toContain(before);
    files[name] = (files[name] ?? '').replace(before, after);
  }
  const folder = scratchFolder(files);
  mkdirSync(join(folder, 'node_modules/library'), { recursive: true });
  writeFileSync(join(folder, 'node_modules/library/package.json'), JSON.stringify({ version }));
  const choice = { path: join(folder, 'list.js'), name: 'LIST', index: 0 };
  return reachOf([{ path: join(folder, 'main.js'), name: 'main' }], [choice]).hash;
}

const original = hashOf([]);
const added = (text) => [['spare.js', 'const ONE', `${text}; const ONE`]];

test.each(
  Object.entries({
    'comments and layout': [['sums.js', "x * TWO + 'a'", '/* Twice. */ (x\n*TWO) + "a"']],
    'a function that is not used': [['sums.js', 'x / 2', 'x / 3']],
    'a declaration that only reads what is used': [['spare.js', '=> name', '=> name + 1']],
    'a method that is never called': added('const unused = Object.freeze({ go() { next(); } })'),
    'an item that is not chosen': [['list.js', 'second = 2', 'second = 3']],
    'a function that is moved to another file': [
      ['index.js', './sums.js', './moved/double.js'],
      [
        'moved/double.js',
        '',
        `import { TWO } from '../sums.js'; ${PROGRAM['sums.js'].split('\n')[1]}`,
      ],
      ['sums.js', 'const [', 'export const ['],
    ],
    'a moved file that is loaded late': [
      ['main.js', './late.js', './later.js'],
      ['later.js', '', PROGRAM['late.js']],
    ],
  }),
)('the hash does not see %s', (_, edits) => {
  expect(hashOf(edits)).toBe(original);
});

test.each(
  Object.entries({
    'an operator': [['sums.js', 'x * TWO', 'x + TWO']],
    'a line break that ends a statement': [['sums.js', 'return x *', 'return\nx *']],
    'a constant': [['sums.js', '[2, 3]', '[4, 3]']],
    'the type of a literal': [['sums.js', '[2, 3]', "['2', 3]"]],
    'which function a name stands for': [['index.js', 'double as', 'half as']],
    'which name is taken from a package': [['main.js', '{ sum }', '{ mean as sum }']],
    'a module that is taken whole': [['all.js', '1', '2']],
    'a CommonJS module': [['old.cjs', '() =>', '() => !']],
    'a module that is loaded late': [['late.js', '/a/', '/a/i']],
    'the chosen item': [['list.js', '[first, second]', '[second, first]']],
    'a statement that is there for its effect': added('Math.floor = Math.ceil'),
    'an import that is there for its effect': added("import 'library'"),
    'an unused declaration that fills a table': [['spare.js', "'one'", "'uno'"]],
    'the order of such declarations': [
      ['spare.js', "const OTHER = enter('other');", ''],
      ['spare.js', 'const ONE', "const OTHER = enter('other'); const ONE"],
    ],
    'one that hands the table to a function': added("const unused = put(TABLE, 'x')"),
    'one that counts in a callback': added('const unused = [1, 2].map(next)'),
  }),
)('the hash sees %s', (_, edits) => {
  expect(hashOf(edits)).not.toBe(original);
});

test("the hash sees a package's version", () => {
  expect(hashOf([], '1.0.1')).not.toBe(original);
});
