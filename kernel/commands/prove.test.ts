import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { hncp, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { notebookWith } from '../../test/support/notebook.ts';
import { describeWith } from '../../test/support/programs.ts';
import { findCoq } from '../coq/installation.ts';

jest.setTimeout(120_000);

const SKETCH = 'int x, y;\n<% y = observe(x); decoder(choose(0..9)) %>;';
const PLAIN = 'int main() { return 6 * 7; }';

const answer = (value: number) => `Require Import Learned ZArith.
Theorem answer : exists g, run 0 nil = Done ${value}%Z g.
Proof. eexists. vm_compute. reflexivity. Qed.
Lemma aside : wrap 1 = 1%Z. Proof. reflexivity. Qed.`;

describeWith('coqc', 'prove', () => {
  test('lists what is proved, and leaves nothing beside the files', () => {
    const folder = scratchFolder({ 'a.hncp': PLAIN, 'my-proof.v': answer(42) });
    const { status, stdout } = hncp(['prove', 'a.hncp', '--theorem', 'my-proof.v'], folder);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^answer:\n {4}exists g : globals, run 0 /);
    expect(stdout).toContain('aside (does not mention the program):');
    expect(stdout).toContain('Coq proved 2 theorems, 1 of them about the program');
    expect(readdirSync(folder).sort()).toEqual(['a.hncp', 'my-proof.v']);
  });

  test('fails at the line of a false theorem, and still gives a project that builds', () => {
    const folder = scratchFolder({ 'a.hncp': PLAIN, 'T.v': answer(41) });
    const words = ['prove', 'a.hncp', '--theorem', 'T.v', '--out', 'work', '--json'];
    const { status, stdout } = hncp(words, folder);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).error).toMatchObject({ file: 'T.v', line: 3, column: 29 });
    const compiler = findCoq()!.compiler.join(' ');
    const sorter = compiler === 'coqc' ? 'coqdep' : 'rocq dep';
    const build = `${sorter} -f _CoqProject -sort && ${compiler} Learned.v`;
    expect(
      spawnSync('sh', ['-c', build], { cwd: join(folder, 'work'), encoding: 'utf8' }),
    ).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Learned\.v .*Hncp\.v/),
    });
  });

  test('finds Rocq, which has one program for all its tools', () => {
    const { compiler, checker } = findCoq()!;
    // The stand-in has Rocq's command line, and hands the work to whichever prover is installed.
    const rocq = `#!/bin/sh
      PATH='${process.env.PATH}' tool=$1; shift
      case $tool in
        compile) exec ${compiler.join(' ')} "$@" ;;
        check) exec ${checker.join(' ')} "$@" ;;
        *) exit 1 ;;
      esac`;
    const cwd = scratchFolder({ 'a.hncp': PLAIN, 'T.v': answer(42), rocq });
    chmodSync(join(cwd, 'rocq'), 0o755);
    const words = [scriptOf('hncp'), 'prove', 'a.hncp', '--theorem', 'T.v'];
    const env = { ...process.env, PATH: cwd };
    expect(spawnSync(process.execPath, words, { cwd, env, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Coq proved 2 theorems'),
    });
  });

  test('takes a cell, with errors at its lines', async () => {
    const { run } = await notebookWith(`%%hncp a\n${PLAIN}`, `%%coq wrong\n${answer(41)}`);
    const { error, displays } = await run('%prove --theorem wrong');
    expect(error).toMatch(/^In\[2\]:4:29: error: in the proof of 'answer': Unable/);
    expect(displays[0].text).toBe('Coq is compiling Learned.v');
    expect(displays.at(-1)!.text).toMatch(/^Coq worked for/);
    expect((await run('%prove --theorem wrnog')).error).toContain("did you mean 'wrong'?");
  });
});

test('a model that left examples unexplained says so', () => {
  const clash = [1, 2].map((y) => JSON.stringify({ input: { x: 0 }, output: { y } })).join('\n');
  const folder = scratchFolder({ 'a.hncp': SKETCH, 'a.jsonl': clash });
  expect(hncp(['train', 'a.hncp', '--data', 'a.jsonl', '--out', 'm'], folder).status).toBe(3);
  expect(hncp(['prove', 'a.hncp', '--model', 'm', '--out', 'work'], folder)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('explains only 1 of the 2'),
  });
});

test('without Coq it says how to get it', () => {
  const cwd = scratchFolder({ 'a.hncp': PLAIN, 'T.v': answer(42) });
  const words = [scriptOf('hncp'), 'prove', 'a.hncp', '--theorem', 'T.v'];
  expect(
    spawnSync(process.execPath, words, { cwd, env: { PATH: cwd }, encoding: 'utf8' }),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining('apt-get install coq') });
});

test.each([
  [['a.hncp'], 2, '--theorem'],
  [['a.hncp', '--theorem', 'Hncp.v', '--seconds', '0'], 2, '--seconds takes'],
  [['a.hncp', '--theorem', 'none.v'], 1, 'cannot read none.v'],
  [['a.hncp', '--theorem', 'Hncp.v', '--out', '.'], 1, 'would destroy it'],
  [['holes.hncp', '--theorem', 'Hncp.v'], 1, 'model'],
])('a mistake gets a message: %j', (words, status, message) => {
  const folder = scratchFolder({ 'a.hncp': PLAIN, 'holes.hncp': SKETCH, 'Hncp.v': '' });
  expect(hncp(['prove', ...words], folder)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});

test('completion and help know the theorems of a notebook', async () => {
  const { notebook, run } = await notebookWith('%%coq facts\nCheck 1.');
  const typed = '%prove --theorem fa';
  expect((await notebook.complete(typed, typed.length)).matches).toEqual(['facts']);
  expect(await notebook.inspect(`${typed}cts`, typed.length)).toEqual({
    data: { 'text/plain': 'Check 1.' },
  });
  expect((await run('%help')).stdout).toMatch(/%%coq NAME[^]*%prove \[NAME\]/);
});
