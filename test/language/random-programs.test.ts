// Random C, compared with gcc. Nothing drawn here depends on what C leaves open.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { printIr } from '../../kernel/dvm/ir/print-ir.ts';
import { parse } from '../../kernel/language/parse.ts';
import { behaviourAsWasm, behaviourOf, parseIr } from '../support/behaviour.ts';
import { runWithGcc } from '../support/gcc.ts';
import { describeWith } from '../support/programs.ts';

type Text = fc.Arbitrary<string>;

/** A template whose gaps are drawn at random. */
function drawn(fixed: TemplateStringsArray, ...gaps: Text[]): Text {
  return fc.tuple(...gaps).map((values) => String.raw({ raw: fixed }, ...values));
}

const oneOf = (words: string) => fc.constantFrom(...words.split(' '));
const literal = fc.oneof(fc.nat(9), fc.nat(2 ** 31 - 1)).map(String);
const scalar = oneOf('a b c g');

// Operators are strung together without parentheses, so that precedence is tested too.
const { expression, place } = fc.letrec<{ expression: string; place: string }>((tie) => {
  const inner = tie('expression');
  return {
    place: fc.oneof(
      { maxDepth: 4, depthIdentifier: 'expression' },
      scalar,
      drawn`row[(${inner}) & 3]`,
      drawn`grid[(${inner}) & 1][(${inner}) & 1]`,
    ),
    expression: fc.oneof(
      { maxDepth: 4, depthIdentifier: 'expression', depthSize: 'large' },
      fc.oneof(literal, scalar, fc.constant('i')),
      tie('place'),
      {
        weight: 5,
        arbitrary: drawn`${inner} ${oneOf('+ - * & | ^ < <= > >= == != && ||')} ${inner}`,
      },
      drawn`${oneOf('- ~ ! +')} ${inner}`,
      drawn`(${inner} ? ${inner} : ${inner})`,
      drawn`((${inner}) ${oneOf('/ %')} ${oneOf('+ -')}(((${inner}) & 255) + 2))`,
      drawn`((${inner}) ${oneOf('<< >>')} ((${inner}) & 31))`,
      drawn`mix(${inner}, ${inner})`,
    ),
  };
});

const simple = fc.oneof(
  drawn`${place} ${oneOf('= += -= *= &= |= ^=')} ${expression};`,
  drawn`${place}${oneOf('++ --')};`,
  drawn`t = ${oneOf('++ --')}${place}; a += t;`,
  drawn`t = ${place}${oneOf('++ --')}; b ^= t;`,
  drawn`(${expression}) ${oneOf('&& ||')} (${place} = ${expression});`,
  drawn`if (${expression}) ${oneOf('break continue')};`,
);

const { statement } = fc.letrec<{ statement: string }>((tie) => {
  const body = drawn`{ ${tie('statement')} ${tie('statement')} }`;
  return {
    statement: fc.oneof(
      { maxDepth: 2, depthSize: 'large' },
      simple,
      drawn`if (${expression}) ${body} else if (${expression}) ${body} else ${body}`,
      drawn`for (int i = 0; i < 3; i++) ${body}`,
      drawn`{ int i = 3; do ${body} while (--i); }`,
      drawn`{ int i = 0; while (i++ < 2) ${body} }`,
      drawn`{ t = ${expression}; int c = t; ${body} }`,
      drawn`switch ((${expression}) & 3) { case 0: ${body} default: ${body} break; case 2: ${body} }`,
    ),
  };
});

/** One program, so one call of gcc, in which each body prints one line. */
function batchOf(bodies: string[]) {
  return `int g = -5, row[4] = {3, -1, 2147483647};
    int mix(int x, int y) { return x * 31 - y; }
    ${bodies.map((body, index) => `void case${index}(int a, int b, int c) { int i = 1, t, grid[2][2] = {{4, -9}, {6}}; ${body} }`).join('\n')}
    int main(void) { ${bodies.map((_, index) => `case${index}(${index}, -77, 1 << 30);`).join('\n')} }`;
}

async function expectAgreement(bodies: string[]) {
  const text = batchOf(bodies);
  const beside = (printed: string) =>
    printed.split('\n').map((line, index) => [bodies[index], line]);
  const program = parse(text);
  const { printed } = await runWithGcc(text);
  expect(printed.split('\n')).toHaveLength(bodies.length + 1);
  expect(beside(behaviourOf(program).printed)).toEqual(beside(printed));
  expect(beside(behaviourAsWasm(program).printed)).toEqual(beside(printed));
  expect(behaviourOf(parseIr(printIr(program.executable.ir))).printed).toBe(printed);
}

describeWith('gcc', 'gcc -fwrapv agrees', () => {
  test('on random expressions', async () => {
    await expectAgreement(fc.sample(drawn`print(${expression});`, 400));
  });

  test('on random statements', async () => {
    const state = 'a, b, c, g, row[0], row[1], row[2], row[3], grid[0][1], grid[1][0]';
    const loops = fc.sample(drawn`for (int i = 0; i < 2; i++) { ${statement} ${statement} }`, 30);
    await expectAgreement(loops.map((loop) => `${loop} print(${state});`));
  });
});
