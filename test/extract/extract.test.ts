// Extracted modules against Coq's own evaluation, flake8, and long inputs.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from '@jest/globals';
import { LIBRARY } from '../../kernel/coq/extract/library.ts';
import { findCoq } from '../../kernel/coq/installation.ts';
import { hncp } from '../support/command.ts';
import { scratchFolder } from '../support/folders.ts';
import { describeWith } from '../support/programs.ts';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const folder = scratchFolder();
const textOf = (name) => readFileSync(join(folder, name), 'utf8');

function run(program, words, input?) {
  const env = { ...process.env, PYTHONPATH: folder };
  const options = { cwd: folder, env, input, encoding: 'utf8', timeout: 120_000 } as const;
  const { status, stdout, stderr } = spawnSync(program, words, options);
  expect({ status, said: status === 0 ? stderr : stdout + stderr }).toEqual({
    status: 0,
    said: '',
  });
  return stdout;
}

function coqc(name, text) {
  writeFileSync(join(folder, `${name}.v`), text);
  const [program, ...words] = findCoq()!.compiler;
  return run(program, [...words, '-w', '-all', `${name}.v`]);
}

/** Each replaced function under a name of its own, to be tried on a grid of its type. */
function libraryFile() {
  const opening = 'Require Import Arith NArith ZArith. Require Bool List Ascii String.\n';
  const names = [...LIBRARY.keys()].filter((name) => !name.startsWith('List.'));
  const checks = names.map((name) => `Check ${name}.`).join('\n');
  const types = coqc('types', opening + checks)
    .split(/^\S+\n\s+:/m)
    .slice(1);
  const cases = names.map((name, at) => {
    const signature = types[at]
      .replace(/\w+\.(?=ascii|string)/g, '')
      .replace(/forall ([\w ]+) : (\w+),/, (_, all, type) =>
        `${type} -> `.repeat(all.split(' ').length),
      )
      .replace(/(\w+) \* \1/, 'Pair($1, $1)')
      .replace(/\bbool\b/g, 'boolean')
      .replace(/(\{.*?\}\s*\+\s*){2}\{.*\}/s, 'Data(inleft=(sumbool,), inright=())')
      .replace(/\{.*\}/s, 'sumbool')
      .replaceAll('->', ',');
    if (signature.includes('inleft')) {
      const ranked = `match ${name} a b with inleft (left _) => 0 | inleft _ => 1 | _ => 2 end`;
      return `(*: f${at} ${signature.replace(/Data.*/s, 'nat')} *) Definition f${at} a b := ${ranked}.`;
    }
    // 12 ^ 12 is too large for Coq's own nat.
    const grid =
      name === 'Nat.pow'
        ? signature.replaceAll('nat', 'numbers("nat", [0, 1, 2, 3, 4])')
        : signature;
    return `(*: f${at} ${grid.replaceAll('nat ,', name === 'Nat.shiftl' ? 'numbers("nat", [0, 1, 5]),' : 'nat,')} *) Definition f${at} := ${name}.`;
  });
  return opening + cases.join('\n');
}

/** Deeper than Python allows its blocks, brackets and calls to be. */
function nestedFile() {
  const nest = (count, wrap, start) =>
    Array.from({ length: count }).reduce((inner, _, at) => wrap(inner, at), start);
  const chain = Array.from({ length: 70 }, (_, at) => {
    const [next, last] = [`link${at + 1}`, `link${at}`];
    return `Fixpoint ${next} n := match n with 0 => ${last} 1 | S m => S (${next} m) end.`;
  });
  return `Require Import List Arith. Import ListNotations.
(*: matches List(nat), nat *)
Definition matches (l : list nat) := ${nest(110, (inner, at) => `2 * ${at % 2} + match l with x :: l => x + ${inner} | _ => ${at} end`, '0')}.
(*: calls nat, nat *)
Definition calls n := ${nest(220, (inner) => `Nat.max 1 (${inner} + n)`, 'n')}.
(*: literal nat, nat *)
Definition literal n := nth n [${Array.from({ length: 1500 }, (_, at) => at % 3).join('; ')}] 0.
(*: link70 nat, nat *)
Definition link0 (n : nat) := n.
${chain.join('\n')}`;
}

describeWith('coqc', 'extracted Python', () => {
  const MODULES = ['lists', 'data', 'difference', 'readable', 'library', 'nested'];

  beforeAll(() => {
    const made = { library: libraryFile, nested: nestedFile };
    for (const name of MODULES) {
      writeFileSync(join(folder, `${name}.v`), made[name]?.() ?? readFileSync(here(`${name}.v`)));
      const ending = hncp(['extract', `${name}.v`, '--out', `${name}.py`], folder);
      expect(ending).toMatchObject({ status: 0, stderr: expect.not.stringContaining('left out') });
    }
  });

  test.each(MODULES)('of %s.v agrees with Coq', (name) => {
    const source = textOf(`${name}.v`);
    const goals = run('python3', ['-W', 'error', here('compare.py'), name], source);
    expect(goals.match(/^Goal/gm)).toHaveLength(source.split('(*:').length - 1);
    coqc('goals', `${source}\n${goals}`);
  });

  test('has operators in place of the library', () => {
    const ownCode = textOf('library.py').split('# The rest is support')[0];
    expect(ownCode).toContain('return n + m');
    expect(ownCode).not.toMatch(/while|yield|_(add|mul|sub|compare|eqb|eq_dec)\w*\(/);
  });

  test('takes long and deep values', () => {
    run('python3', [here('long_inputs.py'), '30000']);
  });

  test('converts and checks at the boundary', () => {
    run('python3', [here('boundary.py')]);
  });

  test('starts with the definitions, under their own names and comments', () => {
    run('python3', ['-W', 'error', here('reading.py')]);
  });

  describeWith('flake8', 'its style', () => {
    test('passes', () => {
      run('flake8', ['--isolated', '--jobs=1', ...MODULES.map((name) => `${name}.py`)]);
    });
  });

  test("comes from Coq's own JSON without Coq, and names what it leaves out", () => {
    coqc(
      'plain',
      `Require Import Extraction. Extraction Language JSON.
      Definition add a b := a + b + 1. Definition add1 a := add a 1. Definition add3 a := add a.
      Axiom oracle : nat. Definition asks := S oracle.
      CoInductive colist := stop | more (n : nat) (r : colist). CoFixpoint from n := more n (from (S n)).
      Extraction "plain" add add1 add3 asks from.`,
    );
    const { status, stderr } = hncp(['extract', 'plain.json', '--out', 'plain.py'], folder);
    expect(status).toBe(0);
    expect(stderr).toContain(
      "'asks' is left out: it needs 'oracle', where an axiom is not supported",
    );
    expect(stderr).toContain("'from' is left out: a cofixpoint is not supported");
    expect(run('python3', ['-c', 'import plain; print(plain.add(10**9, 2))'])).toBe('1000000003\n');
  });
});

test.each([
  ['{"declarations": [', "bad.json is not Coq's JSON extraction"],
  [
    '{"declarations": [{"what": "decl:term", "name": "f"}]}',
    '"type" of "decl:term" should be an object',
  ],
  ['{"declarations": [{"what": "decl:term", "name": "(+)"}]}', 'in place of a Coq name'],
  ['{"declarations": []}', 'defines nothing that can be extracted'],
])('%s is refused', (text, message) => {
  writeFileSync(join(folder, 'bad.json'), text);
  const ending = hncp(['extract', 'bad.json'], folder);
  expect(ending).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(message) });
});
