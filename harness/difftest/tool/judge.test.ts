import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { harness } from '../../../test/support/command.ts';
import { scratchFolder } from '../../../test/support/folders.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { execute, inFolder } from '../outside/process.ts';
import { mark, type Tested } from './answers.ts';
import { WRAPPERS } from './trial.ts';

const DIFFERENCES = join(WRAPPERS, 'finite-differences.sh');

/** The two tools are wrong as the paper's was. */
const FILES = {
  'ints.spec': '(program (func (type int) (input (int 1))))',
  'large.spec': '(program (func (type int) (input (int 1))) (option large-ints))',
  'cancelling.spec': '(program (func (input (double* 1))) (option cancelling-calls))',
  // Sums and products that are kept in an int are right modulo 2^32.
  'keeps-ints.sh': String.raw`sh '${DIFFERENCES}' "$1" |
    awk '/^d / { $NF = sprintf("%.0f", ($NF + 2^31 + 2^40) % 2^32 - 2^31) } { print }'`,
  // The second call of a pair keeps its first value, so its derivative is lost.
  'drops-a-call.sh': String.raw`
    sed -i -E 's/\) - (f1\(.*\));/) - ({ static double kept; if (!kept) kept = \1; kept; });/' "$1"
    sh '${DIFFERENCES}' "$1"`,
};

function judged(tool: string, words: string) {
  const folder = scratchFolder(FILES);
  const done = harness(['difftest', ...words.split(' '), '--tool', tool, '--json'], folder);
  const report = JSON.parse(done.stdout || 'null');
  const saved = (name: string) =>
    readFileSync(join(folder, report.disagreements[0].folder, name), 'utf8');
  return { ...done, report, saved };
}

const TESTED: Tested[] = [
  {
    name: 'f',
    inputs: [
      { name: 'f.x', type: 'double', value: 1 },
      { name: 'f.n', type: 'int', value: 2 },
    ],
    outputs: [{ name: 'f.y', type: 'double' }],
  },
];
const RIGHT = 'f.y = 0.5\nd f.y / d f.x = 0\nd f.y / d f.n = 3\n';

test.each([
  ['right, among other lines', `hello\n${RIGHT}`.replaceAll('\n', '\r\n'), undefined, 0],
  ['nothing', '', 'missing', 0],
  ['a blank for 0', RIGHT.replace('x = 0', 'x ='), 'missing', 0],
  ['NaN', RIGHT.replace('3', 'nan'), 'derivative', 0],
  ['nearly right', RIGHT.replace('3', '3.000001'), 'derivative', 0],
  ['a wrong value', RIGHT.replace('0.5', '0.6'), 'value', 0],
  ['a skip', RIGHT.replace('3', 'skipped'), undefined, 1],
  ['passive ints', 'ints = passive\nf.y = 0.5\nd f.y / d f.x = 0', undefined, 1],
  ['passive ints, and no more', 'ints = passive\nf.y = 0.5', 'missing', 1],
])('marks an answer that is %s', (_, printed, kind, skipped) => {
  const marks = mark(TESTED, RIGHT, printed);
  expect([marks.fault?.kind, marks.skipped]).toEqual([kind, skipped]);
});

describeWith('gcc', 'difftest --tool', () => {
  test('derivative.c agrees with finite differences of program.c', () => {
    const { status, report } = judged('finite-differences', '--count 12');
    expect([status, report.agreed, report.derivatives.skipped]).toEqual([0, 12, 0]);
  });

  test('finite differences skip a branch point', async () => {
    const text = `int main(void) {
      double x = 0.5; INPUT("x", x);
      double jump = x > 0.5, square = x * x; OUTPUT("jump", jump); OUTPUT("square", square);
      return 0; }`;
    const { stdout } = await inFolder({ 'program.c': text }, (folder) =>
      execute('sh', [DIFFERENCES, join(folder, 'program.c')], folder),
    );
    expect(stdout).toContain('d square / d x = 1\nd jump / d x = skipped\n');
  });

  test('large ints show up a tool that keeps derivatives in ints', () => {
    expect(judged('sh keeps-ints.sh', 'ints.spec --count 2').status).toBe(0);
    const { status, report, saved } = judged('sh keeps-ints.sh', 'large.spec --count 1');
    expect(status).toBe(1);
    expect(report.disagreements).toMatchObject([{ seed: 1, kind: 'derivative', isShrunk: true }]);
    expect(saved('program.c')).toContain('wrap(20 * wrap(');
  });

  test('cancelling calls show up a tool that drops one, and are what shrinking leaves', () => {
    const { status, saved } = judged('sh drops-a-call.sh', 'cancelling.spec --count 1');
    expect(status).toBe(1);
    expect(saved('program.c')).toContain('f1(x1) - f1(x1)');
    expect(saved('program.c').match(/^ +\w+ \+?= /gm).length).toBeLessThanOrEqual(4);
  });

  test.each([
    [
      'sees only its two files, and crashes',
      'f() { ls "${1%/*}" | xargs >&2; exit 3; }; f',
      /3: interface.json program.c$/,
    ],
    ['does not end', 'sleep 100; :', /within 1 s/],
  ])('a tool that %s is not right', (_, tool, words) => {
    const { status, report } = judged(tool, 'ints.spec --count 1 --seconds 1');
    expect([status, report.agreed]).toEqual([1, 0]);
    expect(report.disagreements[0].difference).toMatch(words);
  });

  test('a tool that skips everything is not right', () => {
    const { status, report } = judged(
      `echo ints = passive; sh '${DIFFERENCES}'`,
      'ints.spec --count 1',
    );
    expect([status, report.agreed, report.disagreements]).toEqual([1, 0, []]);
  });

  test('a tool that is not there is an error', () => {
    const { status, stdout, stderr } = judged('./no-such-tool', 'ints.spec');
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('cannot run the tool')]);
  });
});

describeWith('ADOL-C', 'difftest --tool adol-c', () => {
  test('agrees in reverse mode', () => {
    const { status, report } = judged('adol-c', '--count 3');
    expect([status, report.agreed, report.derivatives.skipped]).toEqual([0, 3, 0]);
  });
});
