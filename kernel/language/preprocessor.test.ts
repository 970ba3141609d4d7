import { spawnSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { testMistakes } from '../../test/support/behaviour.ts';
import { describeWith } from '../../test/support/programs.ts';
import { fail, HncpError } from '../diagnostics/diagnostics.ts';
import { textOf, wholeOf } from '../diagnostics/source.ts';
import { preprocessText } from './parse.ts';
import { spanOfTokens, type Token, tokenize } from './tokens.ts';

const whole = (text: string) => wholeOf({ name: 'sketch', text });
const read = (text: string) => preprocessText([whole(text)]);
const spell = (tokens: Token[]) => tokens.map(({ text }) => text).join(' ');
const gcc = (input: string, ...flags: string[]) =>
  spawnSync('gcc', [...flags, '-w', '-x', 'c', '-'], { input, encoding: 'utf8' });

const TOOLS = `#define S(...) #__VA_ARGS__
#define XS(...) S(__VA_ARGS__)
#define C(a, b) a ## b
#define XC(a, b) C(a, b)
#define ID(x) x
#define TWICE(x) x + x
#define APPLY(f, ...) f(__VA_ARGS__)
#define E
#define N 4
`;

describeWith('gcc', 'macros expand as under gcc', () => {
  test.each([
    'TWICE(TWICE(N)) ID((a, b)) ID() ID ID (\n1\n) ID(ID)(2)',
    'C(N, 1) XC(N, 1) C(, N) C(N, ) C(,) C(a b, c d) C(<, <=) C(0x, 1F) C(I, D)(3)',
    String.raw`S( a  +b /**/c ) S() S("q\n" '"' '\\') XS(N,N) XS(a E+b) XS(-TWICE( 1 )-) S(\n)`,
    'S(a\nb) S(a\\\n+) S("x\\\ny")',
    '#define me me + ID(me)\nme ID(me) XC(me, )',
    '#define ping(x) pong(x) ping\n#define pong(x) ping(x) pong\nping(1)(2)(3)',
    '#define OPEN ID(OPEN\nOPEN 1) 2',
    '#define LATER ID\nLATER(5) LATER E (6) ID(LATER E (7))',
    '#define P(f, ...) p(f, ## __VA_ARGS__)\nP(1) P(1,) P(1, N, 3) P(1, E) P(1, P(2))',
    '#define P(...) p(0, ## __VA_ARGS__)\n#define Q(rest...) [rest]\nP() P(1) Q() Q(1, 2)',
    '#define T(a, b, c) [a ## b ## c]\nT(,,) T(1,,3) T(,2,) T(,,3) T(x,y,z)',
    '#define J a ## b # c\n#define Z() z\nJ Z() Z( ) Z',
    '#define F\\\n(x) x \\  \n + 1\n#define G (x) x\n#define H/**/(x)\nF(2) G(2) H(2)',
    '#define HERE(x) __LINE__ x\n__LINE__ XC(v, __LINE__)\nHERE(\n__LINE__\n)',
    'TWICE(\n#ifdef N\n1\n#else\n2)\n#endif\n)',
    '#if TWICE(N) == 8L && defined ID && !ID && defined(__LINE__)\nyes\n#endif',
    '#define OP(o, p) 1 o 2 p 3\nOP(%, %) APPLY(OP, *, %)',
  ])('%j', (text) => {
    const { stdout, status } = gcc(TOOLS + text, '-E', '-P');
    expect(status).toBe(0);
    expect(spell(read(TOOLS + text).tokens)).toBe(spell(tokenize(whole(stdout))));
  });

  test('in random programs', () => {
    const atom = fc.constantFrom(...'A B F G V F G V x y x y 1 +'.split(' '), '');
    const { phrase } = fc.letrec<{ phrase: string; part: string }>((tie) => ({
      phrase: fc.array(tie('part'), { maxLength: 3 }).map((parts) => parts.join(' ')),
      part: fc.oneof(
        { maxDepth: 3 },
        { weight: 4, arbitrary: atom },
        tie('phrase').map((inside) => `(${inside})`),
        tie('phrase').map((inside) => `F(${inside})`),
        fc
          .tuple(fc.constantFrom('G', 'V', ''), tie('phrase'), tie('phrase'))
          .map(([name, a, b]) => `${name}(${a}, ${b})`),
      ),
    }));
    const body = (...extras: string[]) =>
      fc
        .array(fc.oneof({ weight: 3, arbitrary: phrase }, fc.constantFrom(...extras)), {
          maxLength: 3,
        })
        .map((parts) => parts.join(' '));
    const macros = {
      A: body('F (', 'x ## y'),
      B: body(')', ','),
      'F(x)': body('#x', 'x ## 1', 'x'),
      'G(x, y)': body('x ## y', '#y', 'y x'),
      'V(x, ...)': body('__VA_ARGS__', '#__VA_ARGS__', '(x, ## __VA_ARGS__)'),
    };
    const programs = fc
      .sample(fc.tuple(fc.record(macros), phrase, phrase), 2000)
      .map(([bodies, ...uses]) => {
        const lines = Object.entries(bodies).map(([head, text]) => `#define ${head} ${text}\n`);
        return `${lines.join('')}${uses.join(' ')} ;\n#undef A\n#undef B\n#undef F\n#undef G\n#undef V\n`;
      });
    // C leaves open where a string gets spaces around what expands to nothing.
    const loosely = (tokens: Token[]) =>
      tokens.map(({ text }) => text.replaceAll(' ', '')).join(' ');
    const accepted: [string, string][] = [];
    const refused: string[] = [];
    for (const program of programs) {
      try {
        accepted.push([program, loosely(read(program).tokens)]);
      } catch (error) {
        if (!(error instanceof HncpError)) throw error;
        refused.push(program);
      }
    }
    expect(accepted.length).toBeGreaterThan(1000);
    const { stdout, stderr } = gcc(accepted.map(([program]) => program).join('@\n'), '-E', '-P');
    expect(stderr).toBe('');
    stdout.split('@').forEach((output, at) => {
      expect(accepted[at]).toEqual([accepted[at][0], loosely(tokenize(whole(output)))]);
    });
    expect(refused.slice(0, 30).filter((program) => gcc(program, '-E').status === 0)).toEqual([]);
  });

  test("the headers' integer types and limits are those of gcc", () => {
    const includes = '#include <inttypes.h>\n#include <limits.h>\n#include <stdbool.h>\n';
    const names = ['8', '16', '32', '_LEAST8', '_LEAST16', '_LEAST32', '_FAST8']
      .flatMap((family) => [`INT${family}_MIN`, `INT${family}_MAX`, `UINT${family}_MAX`])
      .concat(['INT', 'SHRT', 'SCHAR'].flatMap((type) => [`${type}_MIN`, `${type}_MAX`]))
      .concat(
        'UINT_MAX USHRT_MAX UCHAR_MAX CHAR_MIN CHAR_MAX CHAR_BIT UINT32_C(1) UINT8_C(1) true'.split(
          ' ',
        ),
      );
    const [typedefs, ...values] = spell(read(`${includes}@${names.join('@')}`).tokens).split('@');
    const checks = names.map(
      (name, at) =>
        `_Static_assert(_Generic(${name}, typeof(${values[at]}): ${name} == ${values[at]}), "");`,
    );
    // C lets a typedef be repeated only with the same type.
    expect(gcc(includes + typedefs + checks.join('\n'), '-fsyntax-only').stderr).toBe('');
  });
});

describe('places', () => {
  const { tokens } = read(`${TOOLS}TWICE(y * N) - 1`);

  test("errors point at an argument's own text, and otherwise at the use", () => {
    const spans = tokens.map(({ span }) => textOf(span));
    expect(spans).toEqual(['y', '*', 'N', 'TWICE(y * N)', 'y', '*', 'N', '-', '1']);
  });

  test('copies of a token have one origin, where it is written', () => {
    expect(tokens.map(({ origin }) => textOf(origin)).join(' ')).toBe(spell(tokens));
    expect(tokens[4].origin).toEqual(tokens[0].origin);
  });

  test.each([
    [0, 2, 'y * N'],
    [0, 3, 'TWICE(y * N)'],
    [4, 8, 'TWICE(y * N) - 1'],
  ])('tokens %i to %i are %s', (first, last, text) => {
    expect(textOf(spanOfTokens(tokens[first], tokens[last]))).toBe(text);
  });
});

describe('uses of macros without parameters', () => {
  test.each([
    ['TWICE(N)', ['N: 4', 'N: 4'], []],
    ['#define M (TWICE(N))\nAPPLY(ID, M)', ['N: 4', 'N: 4', 'M: ( 4 + 4 )'], []],
    ['S(N) C(N, x)', [], []],
    ['XC(N + a, b)', ['N: 4'], []],
    ['XS(N)', [], ['N']],
    ['XC(N, 0)', [], ['N']],
    ['XC(a, N)', [], ['N']],
    ['#define M a, b\nAPPLY(C, M)', [], ['M']],
    ['#define M ID\nM(N)', ['N: 4'], ['M']],
    ['#if ID(N)\n#endif', [], ['N']],
  ])('in %j are recorded or else fixed', (text, recorded, fixed) => {
    const { tokens, expansions, macros } = read(TOOLS + text);
    const runs = expansions.map(
      ({ definition, first, end }) => `${definition.name}: ${spell(tokens.slice(first, end))}`,
    );
    expect(runs).toEqual(recorded);
    expect(
      macros.filter((macro) => macro.fixedBy && !macro.parameters).map(({ name }) => name),
    ).toEqual(fixed);
    expect(macros.filter((macro) => !macro.fixedBy && macro.parameters)).toEqual([]);
  });
});

describe('headers', () => {
  test('give their names once, and only after the #include', () => {
    const { tokens } = read(
      'NULL\n#include <stdio.h>\n#include <string.h>\n#include <stdio.h>\nEOF',
    );
    expect(spell(tokens)).toBe('NULL typedef unsigned size_t ; ( - 1 )');
    expect(tokens[1].span.source.isHeader).toBe(true);
  });

  test('list and record only the macros that an input may name', () => {
    const { macros, expansions } = read('#include <limits.h>\nUINT_MAX INT_MAX');
    expect(macros).toMatchObject(
      ['INT_MAX', 'INT_MIN'].map((name) => ({ name, isStandard: true })),
    );
    expect(expansions.map(({ definition }) => definition.name)).toEqual(['INT_MAX']);
  });

  test.each([
    '#include <limits.h>\n#define UINT_MAX 7\nUINT_MAX',
    '#define UINT_MAX 7\n#include <limits.h>\nUINT_MAX',
    '#include <limits.h>\n#define INT_MAX 7\nINT_MAX',
  ])("yield to the program's own macro in %j", (text) => {
    const { tokens, expansions } = read(text);
    expect(spell(tokens)).toBe('7');
    expect(expansions[0].definition.fixedBy).toBeUndefined();
  });
});

describe('mistakes', () => {
  testMistakes(
    [
      ['«C(1)»', "'C' takes 2 arguments, not 1"],
      ['«ID(1, 2)»', "'ID' takes 1 argument, not 2"],
      ['#define F(a, b, ...)\n«F(1)»', 'takes at least 2 arguments, not 1'],
      ['«ID»((1);', "expected the ')'"],
      ['«C(+, -)»', 'cannot make one token'],
      ['«C(/, /)»', 'cannot make one token'],
      ['#define F(x) «#»y', 'before a parameter'],
      ['#define F(x) x «##»', 'a token on each side'],
      ['#define F «##» x', 'a token on each side'],
      ['#define F(x, «x»)', 'two parameters'],
      ['#define F(«1»)', 'expected a name', 'a space'],
      ['#define F(...«,» x)', "expected ')'"],
      ['#define F(x«»', "expected ',' or ')'"],
      ['#define F(x«，»y)', 'U+FF0C'],
      ['a «#» b', 'cannot stand here'],
      ['ID(a «##» b)', 'cannot stand here'],
    ].map(([text, ...rest]) => [TOOLS + text, ...rest] as [string, string]),
    (text) => {
      for (const { problem, span } of read(text).tokens) if (problem) fail(span, problem.message);
    },
  );

  test.each([
    ['TWICE', 60, '1,048,576 tokens'],
    ['DOUBLE', 60, '8,388,608 characters'],
    ['ID', 501, 'nest more than 500 deep'],
    ['ID', 20_000, '1,048,576 tokens'],
  ])('%s nested %i deep is refused', (name, depth, message) => {
    const text = `${TOOLS}#define DOUBLE(x) XC(x, x)\n${`${name}(`.repeat(depth)}a${')'.repeat(depth)}`;
    expect(() => read(text)).toThrow(message);
  });
});
