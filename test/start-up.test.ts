// What keeps a start quick. `harness bench` measures it.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { build } from 'esbuild';
import { PACKAGE_FOLDER } from '../kernel/index.ts';
import { scriptOf } from './support/command.ts';
import { scratchFolder } from './support/folders.ts';

const DIST = join(PACKAGE_FOLDER, 'dist');
const HEAVY = /tensorflow|vega|zeromq|jupyterlab|pdfkit|resvg|sucrase/;

const folder = scratchFolder({
  'trivial.hncp': 'print(42);',
  'pasted.hncp': 'print(42)；',
  'list-builtins.cjs': `
    const { length } = process.moduleLoadList;
    process.on('exit', () => console.error(process.moduleLoadList.slice(length).join('\\n')));`,
  'list-imports.mjs': `
    import { register } from 'node:module';
    register('./hooks.mjs', import.meta.url);`,
  'hooks.mjs': `
    import { writeSync } from 'node:fs';
    export const resolve = (name, context, next) => (writeSync(2, name + '\\n'), next(name, context));`,
});

const node = (...words: string[]) =>
  spawnSync(process.execPath, words, { cwd: folder, encoding: 'utf8' });

test.each(['run', 'whole'])("V8 accepts the bytecode '%s'", (bytecode) => {
  const script = `
    const { compile, fileOf } = require(process.argv[1]);
    compile(fs.readFileSync(fileOf('${bytecode}'))).cachedDataRejected`;
  expect(node('--print', script, join(DIST, 'kernel', 'launch.cjs')).stdout).toBe('false\n');
});

test("a run loads none of Node's slow modules", () => {
  const done = node('--require', './list-builtins.cjs', scriptOf('hncp'), 'run', 'trivial.hncp');
  expect(done.stdout).toBe('42\n');
  expect(done.stderr).toContain('NativeModule');
  expect(done.stderr).not.toMatch(/ (stream|net|crypto|child_process|worker_threads)$/m);
});

test.each(['run', 'eval', 'explain', 'export', 'compile'])(
  'hncp %s starts neither the learners nor the solver',
  async (name) => {
    const file = `kernel/commands/${name === 'eval' ? 'evaluate' : name}.ts`;
    const reached = new Set([file, 'kernel/bin.ts']);
    const { metafile } = await build({
      entryPoints: [...reached],
      absWorkingDir: PACKAGE_FOLDER,
      outdir: folder,
      bundle: true,
      packages: 'external',
      platform: 'node',
      format: 'esm',
      metafile: true,
      write: false,
    });
    for (const each of reached) {
      for (const { path, kind, external } of metafile.inputs[each].imports) {
        if (kind === 'import-statement' && !external) reached.add(path);
      }
    }
    expect(reached).toContain('kernel/language/parse.ts');
    expect([...reached].filter((path) => /\/solver\/|\/learning\/train/.test(path))).toEqual([]);
  },
);

test.each([
  ['the library', [join(DIST, 'kernel', 'index.js')]],
  ['harness list', [scriptOf('harness'), 'list']],
])('%s imports no heavy package', (_, words) => {
  const { status, stderr } = node('--import', './list-imports.mjs', ...words);
  const packages = stderr.split('\n').filter((name) => !/^(\.|file:)/.test(name));
  expect(status).toBe(0);
  expect(packages).toContain('node:fs');
  expect(packages.filter((name) => HEAVY.test(name))).toEqual([]);
});

test('hncp runs without its bytecode, and under flags for which V8 refuses it', () => {
  expect(node('--no-opt', scriptOf('hncp'), 'run', 'trivial.hncp').stdout).toBe('42\n');

  const copy = scratchFolder();
  for (const path of [
    'package.json',
    'dist/bundle',
    'dist/kernel/bin.cjs',
    'dist/kernel/launch.cjs',
  ]) {
    cpSync(join(PACKAGE_FOLDER, path), join(copy, path), { recursive: true });
  }
  symlinkSync(join(PACKAGE_FOLDER, 'node_modules'), join(copy, 'node_modules'));
  const bundle = join(copy, 'dist', 'bundle');
  const bytecode = readdirSync(bundle).filter((name) => name.includes(process.version));
  expect(bytecode).toHaveLength(2);
  for (const name of bytecode) rmSync(join(bundle, name));
  expect(node(join(copy, 'dist/kernel/bin.cjs'), 'run', 'trivial.hncp').stdout).toBe('42\n');
});

test('characters beyond ASCII survive bundling', () => {
  expect(node(scriptOf('hncp'), 'run', 'pasted.hncp').stderr).toContain(
    'hint: type ; in its place',
  );
});

test('an older kernelspec, which names main.js, still starts the kernel', () => {
  const { status, stderr } = node(join(DIST, 'kernel', 'jupyter', 'main.js'), 'absent.json');
  expect(status).toBe(1);
  expect(stderr).toMatch(/connection file/i);
});
