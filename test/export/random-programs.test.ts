// Random programs, full of effects and of values near the ends of the integers, in every export.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { describeTargets, endingsOf, expectedEnding } from '../support/exports.ts';

type Text = fc.Arbitrary<string>;

/** A template whose gaps are drawn at random. */
function drawn(fixed: TemplateStringsArray, ...gaps: Text[]): Text {
  return fc.tuple(...gaps).map((values) => String.raw({ raw: fixed }, ...values));
}

const oneOf = (words: string) => fc.constantFrom(...words.split(' '));
const literal = oneOf('0 1 2 3 7 31 33 (-1) (-5) n 65536 2147483647 (-2147483647-1)');
const scalar = oneOf('a b c g');
const operator = oneOf('+ - * & | ^ << >>');
const comparison = oneOf('< <= > >= == !=');

const { expression, place } = fc.letrec<{ expression: string; place: string }>((tie) => {
  const [inner, target] = [tie('expression'), tie('place')];
  return {
    place: fc.oneof(
      { maxDepth: 4, depthIdentifier: 'expression' },
      { weight: 3, arbitrary: scalar },
      drawn`row[${inner} & 3]`,
      drawn`grid[${inner} & 1][${inner} & 1]`,
    ),
    expression: fc.oneof(
      { maxDepth: 4, depthIdentifier: 'expression', depthSize: 'large' },
      { weight: 4, arbitrary: fc.oneof(literal, scalar, fc.constant('i')) },
      target,
      {
        weight: 3,
        arbitrary: drawn`(${inner} ${fc.oneof(operator, comparison, oneOf('&& || ,'))} ${inner})`,
      },
      drawn`(${oneOf('- ~ ! abs bump noisy')}(${inner}))`,
      drawn`(${inner} ${oneOf('/ %')} (${inner} | 1))`,
      drawn`(${inner} ? ${inner} : ${inner})`,
      drawn`${oneOf('min max mix')}(${inner}, ${inner})`,
      drawn`(${target} ${fc.oneof(fc.constant(''), operator)}= ${inner})`,
      fc.oneof(drawn`(${target}${oneOf('++ --')})`, drawn`(${oneOf('++ --')}${target})`),
    ),
  };
});

const condition = fc.oneof(
  drawn`${scalar} ${oneOf('+ -')} ${oneOf('0 1 2')} ${comparison} ${fc.oneof(literal, scalar)}`,
  expression,
);

const simple = fc.oneof(
  drawn`${expression};`,
  drawn`${place} ${fc.oneof(fc.constant(''), operator)}= ${expression};`,
  drawn`${scalar} = ${literal};`,
  drawn`swap(${place}, ${place});`,
  drawn`print(row, ${expression}, grid[${expression} & 1]);`,
  drawn`if (${condition}) ${oneOf('break continue')};`,
);

/** `@` marks a place for a label of the innermost switch. */
function withLabels(subject: string, body: string) {
  const labels = ['case 2:', 'default:', 'case 0:', 'case 3:', 'case 5:'];
  return `switch (${subject} & 7) { ${body.replace(/@/g, () => labels.shift() ?? '')} }`;
}

const { statement } = fc.letrec<{ statement: string }>((tie) => {
  const marked = drawn`${fc.constantFrom('', '@')} ${tie('statement')}`;
  const body = drawn`{ ${marked} ${marked} }`;
  return {
    statement: fc.oneof(
      { maxDepth: 3, depthSize: 'large' },
      { weight: 5, arbitrary: simple },
      drawn`if (${condition}) ${body} else if (${condition}) ${body} else ${body}`,
      drawn`for (int i = 0; i ${oneOf('< <=')} n; i++) ${body}`,
      drawn`for (; ${condition} && fuel-- > 0; ${expression}) ${body}`,
      drawn`do ${body} while (fuel-- > 0 && ${condition});`,
      drawn`{ int c = ${expression}; ${body} }`,
      {
        weight: 2,
        arbitrary: fc
          .tuple(expression, drawn`@ ${marked} ${body} ${marked}`)
          .map(([subject, inside]) => withLabels(subject, inside)),
      },
    ),
  };
});

/** One program, in which the output of each body follows its number. */
function batchOf(bodies: string[]) {
  const routines = bodies.map(
    (body, at) => `void case${at}(int a, int b) {
      int c = 2, i = 1, fuel = 6, grid[2][2] = {{4, -9}, {6}};
      ${body.replaceAll('@', '')}
      print(${at}, a, b, c, g, row, grid);
    }`,
  );
  return `#define n 2
    int g = -5, row[4] = {3, -1, 2147483647}, sized[n];
    int mix(int x, int y) { return x * 31 - y; }
    int bump(int x) { row[g & 3] ^= x; return g += 3; }
    int noisy(int x) { print(x); return x + 1; }
    ${routines.join('\n')}
    ${bodies.map((_, at) => `case${at}(${at % 9}, ${[2147483647, -77, -2147483648][at % 3]});`).join('\n')}`;
}

const BATCHES = {
  expressions: fc.sample(drawn`print(${expression}, ${expression});`, 150),
  statements: fc.sample(drawn`for (int i = 0; i < 3; i++) { ${statement} ${statement} }`, 25),
};

describeTargets('the export agrees with the exact engine', (to) => {
  test.concurrent.each(Object.entries(BATCHES))('on random %s', async (_, bodies) => {
    const text = batchOf(bodies);
    const expected = expectedEnding(text);
    expect(expected.error).toBe('');
    for (const ending of await endingsOf(text, { to })) expect(ending).toEqual(expected);
  });
});
