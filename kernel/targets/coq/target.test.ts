// Coq accepts each export without a warning, and computes from it what the exact engine does.
import { expect, test } from '@jest/globals';
import { execute, inFolder } from '../../../harness/difftest/outside/process.ts';
import { CORNERS, INPUTS, SIZED, SOLVED } from '../../../test/support/corners.ts';
import { FILLED_HOLES } from '../../../test/support/filled-holes.ts';
import { LANGUAGE_SUITE } from '../../../test/support/language-suite.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { TYPED_CORNERS } from '../../../test/support/typed-corners.ts';
import { findCoq } from '../../coq/installation.ts';
import { publicGlobals } from '../../core/queries.ts';
import { buildInput } from '../../dvm/built-input.ts';
import { exportProgram, HncpError, parse, run } from '../../index.ts';
import { SUPPORT } from './support.ts';

/** Their arrays have millions of cells, and here an array is a list. */
const TOO_LARGE = ['faults/local-arrays-overflow.hncp', 'a local array beyond the usual stack'];

const FAULTS = Object.entries({
  DivisionByZero: /by zero/,
  HoleRefused: /has no answer|is not one of its actions/,
  IndexOutOfBounds: /out of bounds/,
  AssertionFailed: /assertion/,
  UnrelatedPointers: /one array/,
  StackOverflow: /stack overflow/,
  BadInput: /./,
});

const listed = (value) => (Array.isArray(value) ? `[${value.map(listed).join('; ')}]` : `${value}`);
const bare = (text: string) => text.replace(/[\s()]|%\w+|\b(Scalar|Vector|Matrix)\b/g, '');

function bindingsOf(values) {
  const kindOf = (value) =>
    !Array.isArray(value) ? 'Scalar' : Array.isArray(value[0]) ? 'Matrix' : 'Vector';
  return listed(
    Object.entries(values).map(([name, value]) => `${kindOf(value)} "${name}" (${listed(value)})`),
  );
}

/** Coq reports a text as its cells. */
function withoutTexts(program, { input = {} }, globals) {
  const built = buildInput(program.executable, input, undefined);
  const cellsOf = (value, variable) => {
    if (typeof value !== 'string') return value.map?.((each) => cellsOf(each, variable)) ?? value;
    const length = built.length(variable, variable.dimensions.length - 1);
    const bytes = Buffer.from(value);
    return Array.from({ length }, (_, at) => ((bytes[at] ?? 0) << 24) >> 24);
  };
  return Object.fromEntries(
    publicGlobals(program.core).map((each) => [each.name, cellsOf(globals[each.name], each)]),
  );
}

function expectedReport(program, options) {
  const bytes: number[] = [];
  try {
    const write = (chunk) => chunk.forEach((byte) => bytes.push(byte));
    const { result, globals } = run(program, { ...options, write });
    return bare(
      `Ended ${result ?? 0} ${bindingsOf(withoutTexts(program, options, globals))} ${listed(bytes)}`,
    );
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    return bare(
      `Stopped ${FAULTS.find(([, words]) => words.test(error.message))![0]} ${listed(bytes)}`,
    );
  }
}

/** The values that the files compute. They share one start of Coq. */
async function computed(...texts: string[]) {
  const text = texts.map((each, at) => `Module File${at}.\n${each}End File${at}.\n`).join('');
  const [program, ...words] = findCoq()!.compiler;
  // Rocq would have `From Stdlib`, which Coq does not know.
  const quiet = '-require-in-module,-deprecated-from-Coq,-deprecated-dirpath-Coq,-unknown-warning';
  const { stdout, stderr, status } = await inFolder({ 'Batch.v': text }, (folder) =>
    execute(program, [...words, '-w', quiet, 'Batch.v'], folder),
  );
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
  return [...stdout.matchAll(/^ += ([^]*?)^ +: /gm)].map(([, value]) => bare(value));
}

async function expectAgreement(cases: { name: string; text: string; input?: object }[]) {
  const programs = cases.map(({ name, text }) => parse({ name, text }));
  const reports = await computed(
    ...cases.map(
      ({ input }, at) => exportProgram(programs[at], { to: 'coq', input, printGlobals: true }).text,
    ),
  );
  expect(cases.map(({ name }, at) => [name, reports[at]])).toEqual(
    cases.map(({ name, input }, at) => [name, expectedReport(programs[at], { input })]),
  );
}

/** One export of each program takes all its inputs. */
async function expectAgreementOnInputs(cases: { program; model?; inputs: object[] }[]) {
  const texts = cases.map(({ program, model, inputs }) => {
    const runs = inputs.map((input) => `Compute report_of (run 99 ${bindingsOf(input)}).\n`);
    return exportProgram(program, { to: 'coq', model }).text + runs.join('');
  });
  expect(await computed(...texts)).toEqual(
    cases.flatMap(({ program, model, inputs }) =>
      inputs.map((input) => expectedReport(program, { model, input })),
    ),
  );
}

const named = (texts: Record<string, string>) =>
  Object.entries(texts).map(([name, text]) => ({ name, text }));
const each = (count: number, piece: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => piece(at)).join('\n');

const C_WORDS = /^(if|else|return|for|struct|int|print|putchar|swap|len|min|max|abs|do|main)$/;
const WORDS = [
  ...new Set(
    `${SUPPORT.replace(/\(\*[^]*?\*\)/g, '')} _ as at by cofix exists fix forall Prop Set Eval left I Lt pair
    fuel room input run example prepare blank bindings Support Build_globals set_x start`.match(
      /\b[A-Za-z_]\w*/g,
    ),
  ),
].filter((word) => !C_WORDS.test(word));
const EVERY_CONSTRUCT = `int cube[2][2], line[2]; line[1] = cube[1][0] = -7 / (len(cube[0]) << 1);
  while (line[0] < 2 && !cube[0][0]) { if (line[0]++) break; putchar(65); } print(line, cube);`;

const OWN_CORNERS = {
  'globals named like all that the export says': `int ${WORDS}; ${WORDS.join('++; ')}++;
    int again(int k) { return k ? again(k - 1) : 1; } ${EVERY_CONSTRUCT} again(2);`,
  'locals named so': `int again(int k) { ${WORDS.map((word) => `int ${word} = k;`).join(' ')}
    ${EVERY_CONSTRUCT} return k ? again(k - 1) : left + S + g; } print(again(1));`,
  'names like those of the memory': `int memory[2], with_row, in_rows[1][1], value, g, set_memory, cells;
    int UnrelatedPointers(int *body, int (*result)[1]) { int own; int *p = &own; return *body + result[0][0] + (p != body); }
    print(UnrelatedPointers(memory, in_rows), UnrelatedPointers(&value, in_rows), UnrelatedPointers(&g, in_rows));`,
  'comments that would end or nest': '// *) (* "\nint x; /* "(*" (*) ( */\nx = 1; // say "*)',
  'calls up to the limit, and one more': `int leaf() { return 1; }
    int down(int n) { return n ? down(n - 1) : leaf(); }
    void main() { print(down(249997)); print(down(249998)); }`,
  'the same from the top level': `int even(int n) { return n ? odd(n - 1) : 1; }
    int odd(int n) { return n ? even(n - 1) : 0; } print(even(249999)); print(even(250000));`,
  'recursion that no run reaches': `int f() { return 1; return f(); }
    int p(int k) { return k ? q() : 2; } int q() { return 3; p(0); } print(f(), p(1));`,
  'long blocks with jumps': `int total; int f(int k) { int t = 0, early = k * 7;
    ${each(60, (at) => `for (int i = 0; i < k; i++) { if (i == ${at} % 3) continue; if (t++ > 90) return t; } total++;`)}
    return early; } print(f(1), f(4));`,
};

test('an unchecked export is refused', () => {
  expect(() => exportProgram(parse(''), { to: 'coq', unchecked: true })).toThrow(/--unchecked/);
});

describeWith('coqc', 'an export to Coq', () => {
  const isSmall = ({ name }) => !TOO_LARGE.includes(name);

  test("runs the language's suite", () => expectAgreement(LANGUAGE_SUITE.filter(isSmall)));

  test('runs corner cases', () =>
    expectAgreement(named({ ...CORNERS, ...OWN_CORNERS }).filter(isSmall)));

  test('runs types and pointers', () => expectAgreement(named(TYPED_CORNERS)));

  test('builds an input in', () =>
    expectAgreement(INPUTS.map((input) => ({ name: 'sized', text: SIZED, input }))));

  test('runs every form of hole', () => expectAgreementOnInputs(Object.values(FILLED_HOLES)));

  test('takes and refuses the inputs that a run does', () => {
    const program = parse(`#define n 2
      #define FIXED 1
      #if FIXED
      int x[n], y[n], grid[n][2], k = 3;
      #endif
      print(n, len(grid[0]), k);`);
    const inputs = [
      ...[
        { x: [1, 2, 3] },
        { x: [], k: -1 },
        { x: [1], y: [1, 2], n: 4 },
        { grid: [[1, 2, 3]], FIXED: 1 },
      ],
      ...[
        { x: [1], y: [1, 2] },
        { n: -1 },
        { FIXED: 2 },
        { other: 1 },
        { k: [1] },
        { k: 2 ** 31 },
        { grid: [[1], [2, 3]] },
      ],
    ];
    return expectAgreementOnInputs([{ program, inputs }]);
  });

  test('takes the values of an input’s type, and no others', () => {
    const program = parse(`#define BIG 0xffffffff
      #define BYTE ((unsigned char) 3)
      unsigned u[2]; signed char c; int k; void halve(unsigned *p) { *p /= 2; } halve(u); print(BIG, BYTE);`);
    const inputs = [
      { u: [2 ** 32 - 1, 2 ** 31], c: -128, k: -1 },
      { u: [-1, 0] },
      { c: 128 },
      { k: 2 ** 31 },
      { BIG: 2 ** 31, BYTE: 255 },
      { BYTE: 256 },
    ];
    return expectAgreementOnInputs([{ program, inputs }]);
  });

  test('solves sizes as a run does', () => expectAgreementOnInputs([SOLVED]));

  test('needs fuel for each turn of a loop that is not counted, and assumes nothing', async () => {
    const program = parse('int t; for (int i = 9; i >= 0; i--) t++; while (t > 7) t--;');
    const runs = [2, 3].map((fuel) => `Compute report_of (run ${fuel} []).\n`);
    const { text } = exportProgram(program, { to: 'coq' });
    expect(await computed(text + runs.join(''))).toEqual(['Unfinished', 'Ended0["t"7][]']);
    expect(text).not.toMatch(/Axiom|Parameter|Admitted|Unset/);
  });
});
