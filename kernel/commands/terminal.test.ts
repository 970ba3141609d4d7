import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { hncp, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { examplesOf, TASKS } from '../../test/support/sketches.ts';

const sort = TASKS['a bare swap and nop'];
const jsonLines = (examples) => examples.map((example) => `${JSON.stringify(example)}\n`).join('');

const folder = scratchFolder({
  'sort.hncp': sort.sketch,
  'train.jsonl': jsonLines(examplesOf(sort, 300, 2)),
  'test.jsonl': jsonLines(examplesOf(sort, 10, 30, 2)),
  'impossible.jsonl': `${jsonLines(examplesOf(sort, 40, 2))}\n{"input": {"a": [1, 2]}, "output": {"a": [7, 7]}}\n`,
  'fraction.csv': 'input.a,output.a\n2 1,1 2\n2.5 1,1 2\n',
  'hello.hncp': 'int x = 1;\nint main() { print(x, 2); putchar(65); return 7; }',
  'wide.hncp': Buffer.from('\ufeffprint(16);\r\n', 'utf16le'),
  'fault.hncp': 'int a[2];\nprint(1);\na[2] = 0;',
  'typo.hncp': 'int total;\ntotl = 1;',
  'chatter.hncp': 'while (1) print(1);',
});
const run = (line) => hncp(line.split(' '), folder);
const contentOf = (name) => readFileSync(join(folder, name), 'utf8');

beforeAll(() => {
  expect(run('train sort.hncp --data train.jsonl --out model.json')).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('a trained sketch evaluates and runs at other lengths', () => {
  expect(run('eval sort.hncp --data test.jsonl --model model.json').stdout).toBe(
    '10 of 10 examples right (100%)\n',
  );
  expect(run('run sort.hncp --model model.json --input {"a":[3,1,2]} --print-globals').stdout).toBe(
    '{"a":[1,2,3]}\n',
  );
});

test('run prints only what the program prints, and then the globals on a line of their own', () => {
  expect(run('run hello.hncp')).toMatchObject({ status: 0, stdout: '1 2\nA', stderr: '' });
  expect(run('run hello.hncp --print-globals').stdout).toBe('1 2\nA\n{"x":1}\n');
  expect(run('run wide.hncp').stdout).toBe('16\n');
});

test('--json prints one value and nothing else', () => {
  const json = (line) => JSON.parse(run(`${line} --json`).stdout);
  const seconds = expect.any(Number);
  expect(json('run hello.hncp --input {"x":5}')).toMatchObject({
    result: 7,
    globals: { x: 5 },
    printed: '5 2\nA',
  });
  expect(json('train sort.hncp --data train.jsonl --out again.json')).toMatchObject({
    examples: 300,
    explained: 300,
    seconds,
  });
  expect(contentOf('again.json')).toBe(contentOf('model.json'));
  expect(json('eval sort.hncp --data test.jsonl --model model.json')).toMatchObject({
    examples: 10,
    correct: 10,
    accuracy: 1,
    seconds,
  });
  expect(json('compile hello.hncp --emit ir').text).toContain('CALL main');
  expect(json('run fault.hncp').error).toMatchObject({ file: 'fault.hncp', line: 3, column: 1 });
});

test.each([
  ['syntax', 'call\n'],
  ['ir', 'CALL main\n'],
  ['blocks', '; block 0'],
  ['steps', '= call main'],
])('compile prints the stage %s', (stage, part) => {
  expect(run(`compile hello.hncp --emit ${stage}`).stdout).toContain(part);
});

test.each([
  [
    'run typo.hncp',
    1,
    "typo.hncp:2:1: error: 'totl' is not declared\n  2 | totl = 1;\n    | ^^^^\n  hint: did you mean 'total'?",
  ],
  ['run fault.hncp', 1, "fault.hncp:3:1: error: index 2 is out of bounds for 'a'"],
  ['run absent.hncp', 1, 'cannot read absent.hncp: no such file'],
  ['run .', 1, 'cannot read .:'],
  ['run sort.hncp', 1, 'there is no model'],
  ['run hello.hncp --model model.json', 1, 'model.json is for another sketch'],
  ['run sort.hncp --model train.jsonl', 1, 'train.jsonl is not a model'],
  ['run hello.hncp --input {"x":1.5}', 1, '--input:1:6: error'],
  ['run hello.hncp --input {"y":1}', 1, "'y' is not a global variable"],
  ['eval sort.hncp --data fraction.csv --model model.json', 1, 'fraction.csv:3:'],
  [
    'train sort.hncp --data train.jsonl --out absent/model.json',
    1,
    'cannot write absent/model.json',
  ],
  ['trian sort.hncp', 2, "did you mean 'train'?"],
  ['run', 2, 'name the file'],
  ['run hello.hncp extra', 2, 'extra'],
  ['run hello.hncp --inptu {}', 2, "did you mean '--input'?"],
  ['run hello.hncp --input', 2, 'input'],
  ['train sort.hncp --out x.json', 2, '--data'],
  ['train sort.hncp --data train.jsonl', 2, '--out'],
  ['train sort.hncp --data train.jsonl --out x.json --seed soon', 2, '--seed'],
  ['train sort.hncp --data train.jsonl --out x.json --seed ', 2, '--seed needs a value'],
  ['train sort.hncp --data train.jsonl --seed=\t --out x.json', 2, '--seed needs a value'],
  ['install --prefix ', 2, '--prefix needs a value'],
  ['train sort.hncp --data train.jsonl --out x.json --learner oracle', 2, 'network'],
])('%s ends with status %i, a cause and no stack trace', (line, status, cause) => {
  const done = run(line);
  expect(done.stderr).toContain(cause);
  expect(done.stderr).not.toMatch(/^\s+at /m);
  expect(done.status).toBe(status);
});

test.each(['hncp', 'harness'])('the built %s runs by itself', (name) => {
  expect(spawnSync(scriptOf(name), ['--version']).status).toBe(0);
});

test('--help lists the commands and their flags', () => {
  expect(run('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('hncp train') });
  expect(run('train --help')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('--seed'),
  });
});

test.each(['--help', 'train --help', '--version'])('%s is JSON under --json', (line) => {
  expect(JSON.parse(run(`${line} --json`).stdout)).toEqual({
    version: run('--version').stdout.trim(),
    text: run(line).stdout,
  });
});

test('an example that cannot be explained is listed by line, and the best model is kept', () => {
  const done = run('train sort.hncp --data impossible.jsonl --out partial.json --budget 0.1');
  expect(done).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('1 example unexplained: line 42 of impossible.jsonl'),
  });
  expect(run('run sort.hncp --model partial.json --input {"a":[2]}').stderr).toContain(
    'explains only 40 of the 41 examples',
  );
});

test('a failed training gives its causes, and a sure fault is an error that writes no model', () => {
  const folder = scratchFolder({
    'fee.hncp': 'int size, rush, fee;\n<% fee = observe(size); decoder(id) %>;',
    'past.hncp': 'int size, rush, fee, a[1];\n<% fee = observe(a[size]); decoder(id) %>;',
    'fee.csv': 'input.size,input.rush,output.fee\n1,0,5\n1,1,9\n3,0,6\n3,1,10\n',
  });
  const train = (...words) => hncp(['train', '--data', 'fee.csv', ...words], folder);
  expect(train('past.hncp', '--out', 'past.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("past.hncp:2:18: error: 'a[size]' fails"),
  });
  expect(readdirSync(folder)).not.toContain('past.json');
  const { stdout, status } = train('fee.hncp', '--out', 'fee.json', '--budget', '0.02', '--json');
  expect(status).toBe(3);
  expect(JSON.parse(stdout).causes).toMatchObject([
    { kind: 'observation', file: 'fee.hncp', line: 2, column: 1 },
  ]);
});

test('a program ends quietly when its reader goes away', () => {
  const line = '"$0" "$1" run chatter.hncp | head -n 1';
  const done = spawnSync('sh', ['-c', line, process.execPath, scriptOf('hncp')], {
    cwd: folder,
    encoding: 'utf8',
    timeout: 30_000,
  });
  expect(done).toMatchObject({ status: 0, stdout: '1\n', stderr: '' });
});

describe('no file is damaged by a training', () => {
  const snapshot = () => readdirSync(folder).map((name) => [name, contentOf(name)]);
  const slow = 'train sort.hncp --data impossible.jsonl --out model.json --learner network';

  test.each([
    'train sort.hncp --data fraction.csv --out model.json',
    'train sort.hncp --data train.jsonl --out train.jsonl',
    'train sort.hncp --data train.jsonl --out ./sort.hncp',
  ])('that is refused: %s', (line) => {
    const before = snapshot();
    expect(run(line).status).toBe(1);
    expect(snapshot()).toEqual(before);
  });

  test.each(['SIGINT', 'SIGKILL'])('that gets %s', async (signal) => {
    const before = snapshot();
    const child = spawn(
      process.execPath,
      [scriptOf('hncp'), ...slow.split(' '), '--budget', '1000'],
      { cwd: folder },
    );
    setTimeout(() => child.kill(signal), 700);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expect(snapshot()).toEqual(before);
  });
});

describeWith('python3', 'on a terminal', () => {
  function shownBy(line: string, cwd = folder) {
    const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath];
    const words = [...onTerminal, scriptOf('hncp'), ...line.split(' ')];
    return spawnSync('python3', words, { cwd, encoding: 'utf8' }).stdout;
  }

  test('train shows its progress', () => {
    const line =
      'train sort.hncp --data impossible.jsonl --out slow.json --learner network --budget 0.3';
    expect(shownBy(line)).toMatch(/\d+% of the budget, loss \d/);
  });

  test('a run that shows nothing says how to see its variables', () => {
    const cwd = scratchFolder({ 'quiet.hncp': 'int x = 1;', 'loud.hncp': 'print(1);' });
    expect(shownBy('run quiet.hncp', cwd)).toContain('--print-globals');
    expect(shownBy('run loud.hncp', cwd)).toBe('1\r\n');
  });
});
