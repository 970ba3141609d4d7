import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { hncp, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { writeFolder } from '../commands/folders.ts';
import { checkReplaceable } from '../commands/replacing.ts';
import { TARGET_NAMES } from '../targets/export.ts';
import { writeText } from './writing.ts';

const HOLE = 'int x, y;\n<% y = observe(x); decoder(id) %>;\n';
const FILES = {
  'plain.hncp': `int a[4] = {4, 3, 2, 1};\n${'print(a[a[3]]);\n'.repeat(100)}`,
  'hole.hncp': HOLE,
  'data.csv': 'input.x,output.y\n1,1\n2,2\n5,5\n',
};

const contentsOf = (folder) =>
  Object.fromEntries(
    fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]),
  );

test.each([
  [1, 'export plain.hncp --to c --out old.txt'],
  [0, 'train hole.hncp --data data.csv --out old.txt'],
  [1, 'prove plain.hncp --out . --force'],
])('with room for %i blocks, %s fails and changes nothing', (blocks, line) => {
  const folder = scratchFolder({ ...FILES, 'old.txt': 'good', 'Learned.v': 'good' });
  const before = contentsOf(folder);
  const script = `trap '' XFSZ; ulimit -f ${blocks}; exec "$0" "$1" ${line}`;
  const words = ['-c', script, process.execPath, scriptOf('hncp')];
  const { status, stderr } = spawnSync('sh', words, { cwd: folder, encoding: 'utf8' });
  expect(stderr).toMatch(/^error: cannot write \S+: file too large\n$/);
  expect(status).toBe(1);
  expect(contentsOf(folder)).toEqual(before);
});

test('a file that is replaced keeps its permissions, and a link to it stays a link', () => {
  const folder = scratchFolder({ real: 'old' });
  const [real, link] = [join(folder, 'real'), join(folder, 'link')];
  fs.chmodSync(real, 0o760);
  fs.symlinkSync(real, link);
  writeText(link, 'new');
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  expect(fs.statSync(real).mode & 0o777).toBe(0o760);
  expect(contentsOf(folder)).toEqual({ link: 'new', real: 'new' });
});

test("a killed process's draft is hidden, and a later write removes it once it is old", () => {
  const folder = scratchFolder({
    ...FILES,
    'kill.cjs': "require('node:fs').fsyncSync = () => process.kill(process.pid, 'SIGKILL');",
  });
  const before = fs.readdirSync(folder);
  const added = () => fs.readdirSync(folder).filter((name) => !before.includes(name));
  const line = 'export plain.hncp --to c --out out.c'.split(' ');
  spawnSync(process.execPath, ['-r', './kill.cjs', scriptOf('hncp'), ...line], { cwd: folder });
  const [draft] = added();
  expect(draft).toMatch(/^\./);
  hncp(line, folder);
  expect(added()).toEqual([draft, 'out.c']);
  for (const name of fs.readdirSync(folder)) fs.utimesSync(join(folder, name), 0, 0);
  hncp(line, folder);
  expect(fs.readdirSync(folder)).toEqual([...before, 'out.c'].sort());
});

test('a file may have the longest name that the file system allows', () => {
  const [folder, name] = [scratchFolder(), 'x'.repeat(255)];
  writeText(join(folder, name), 'new');
  expect(contentsOf(folder)).toEqual({ [name]: 'new' });
});

describe('--out', () => {
  const model = fs.readFileSync('test/released/kinds.model', 'utf8');
  function check(name, content, options = {}) {
    const path = join(scratchFolder({ [name]: content }), name);
    return () => checkReplaceable(path, { inputs: [], force: false, ...options });
  }

  test.each([
    ['a notebook', 'keep.ipynb', '{}'],
    ['a notebook', 'keep.json', fs.readFileSync('notebooks/1-first-sketch.ipynb')],
    ['a notebook', 'paired.c', '// ---\n// jupyter:\n//   jupytext:\n//     formats: ipynb\n'],
    ['examples', 'data', FILES['data.csv']],
    ['examples', 'titled.txt', 'Trials\r\nid;Input.x;Output.y\r\n1;2.5;oops\r\n'],
    ['examples', 'data.json', '[\n  {\n    "input": {"x": 1},\n    "output": {"y": 1}'],
    ['examples', 'flat.json', '{"input.x":1,"output.y":1}'],
    ['examples', 'wide.txt', Buffer.from('\ufeffinput.x\toutput.y\n1\t1', 'utf16le')],
    ['examples', 'data.csv.gz', gzipSync(FILES['data.csv'])],
    ['a sketch with holes', 'sketch.c', HOLE],
    ['a sketch with holes', 'draft.hncp', 'int x y; (% y = observe(x) %);'],
    ['a sketch with holes', 'sketch.ir', '.hole "x"\n.value "y"\n'],
    ['a sketch with holes', 'short.c', 'int x, y = x * ?? + 1;'],
    ['a sketch with holes', 'macro.c', '#define K ??\nint y = K;'],
    ['a sketch with holes', 'short.ir', '.short\n.value "y"\n'],
    ['a model', 'model.json', model],
    ['a model', 'model.jsonl', JSON.stringify(JSON.parse(model), null, 2)],
  ])('does not replace %s in %s, unless forced', (what, name, content) => {
    expect(check(name, content)).toThrow(`holds ${what}, which would be lost`);
    expect(check(name, content, { force: true })).not.toThrow();
    const byModel = expect(check(name, content, { by: 'a model' }));
    (what === 'a model' ? byModel.not : byModel).toThrow();
  });

  test.each([
    ['notes.txt', 'input and output'],
    ['notes.md', 'Why ?? Nobody knows.'],
    ['empty.ipynb', ''],
    ['filled.hncp', '// was <% y = observe(x) %>\nint x, y = x;'],
    ['code.py', 'def f(output):\n    return g(1, output.head, 2)\n'],
  ])('replaces %s', (name, content) => {
    expect(check(name, content)).not.toThrow();
  });

  test.each(TARGET_NAMES)('replaces an earlier export to %s', (to) => {
    const folder = scratchFolder({ ...FILES, 'p.hncp': `int input[2], output[2];\n${HOLE}` });
    hncp('train p.hncp --data data.csv --out m'.split(' '), folder);
    const line = `export p.hncp --model m --to ${to} --print-globals --out exported`.split(' ');
    expect([hncp(line, folder).status, hncp(line, folder).stderr]).toEqual([0, '']);
  });

  test('replaces a write-protected file only by force, and an input not even so', () => {
    const folder = scratchFolder({ ...FILES, 'locked.c': 'mine' });
    const exportTo = (rest) => hncp(`export plain.hncp --to c --out ${rest}`.split(' '), folder);
    fs.chmodSync(join(folder, 'locked.c'), 0o444);
    const before = contentsOf(folder);
    expect(exportTo('locked.c').stderr).toContain('locked.c is write-protected');
    expect(exportTo('plain.hncp --force').status).toBe(1);
    expect(contentsOf(folder)).toEqual(before);
    expect(exportTo('locked.c --force').status).toBe(0);
    expect(contentsOf(folder)['locked.c']).toContain('int main');
  });
});

describe('among files whose names we chose', () => {
  const write = (folder, files, options?) =>
    writeFolder(folder, new Map(Object.entries(files)), options);

  test("ours are renewed or removed, and the user's are kept each time", () => {
    const folder = scratchFolder({ made: 'mine' });
    write(folder, { made: '1', edited: '1', ours: '1', stale: '1', locked: '1' });
    fs.writeFileSync(join(folder, 'edited'), 'mine');
    fs.chmodSync(join(folder, 'locked'), 0o444);
    for (const next of ['2', '3']) {
      const files = { made: next, edited: undefined, ours: next, stale: undefined, locked: next };
      expect(write(folder, files)).toMatchObject({
        written: [join(folder, 'ours')],
        kept: ['made', 'edited', 'locked'].map((name) => join(folder, name)),
      });
      expect(contentsOf(folder)).toMatchObject({ made: 'mine', edited: 'mine', ours: next });
      expect(fs.existsSync(join(folder, 'stale'))).toBe(false);
    }
  });

  test("prove keeps a user's _CoqProject, and renews its own export", () => {
    const folder = scratchFolder({ 'p.hncp': 'int x = 1;', 'proof/_CoqProject': 'Mine.v\n' });
    const prove = (...more) => hncp(['prove', 'p.hncp', '--out', 'proof', ...more], folder);
    prove();
    fs.writeFileSync(join(folder, 'p.hncp'), 'int renamed = 1;');
    expect(prove()).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('kept proof/_CoqProject, '),
    });
    expect(contentsOf(join(folder, 'proof'))).toMatchObject({
      _CoqProject: 'Mine.v\n',
      'Learned.v': expect.stringContaining('renamed'),
    });
    fs.writeFileSync(join(folder, 'wrong.v'), 'Not Coq.');
    expect(prove('--theorem', 'wrong.v')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('kept proof/_CoqProject, '),
    });
    prove('--force');
    expect(contentsOf(join(folder, 'proof'))._CoqProject).toContain('Learned.v');
  });
});
