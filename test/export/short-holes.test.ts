// A filled `??` does what it does in `run`: in the filled sketch, under gcc, and in the exports.
import { expect, test } from '@jest/globals';
import { explain, parse } from '../../kernel/index.ts';
import {
  describeProcessors,
  describeTargets,
  endingsOf,
  expectedEnding,
  runAllNative,
  runC,
} from '../support/exports.ts';
import { modelOf, rule, table } from '../support/models.ts';
import { describeWith } from '../support/programs.ts';

const HEAD = '#include <stdint.h>\n#include <stdio.h>\n';

/** `shown` are parts of the filled sketch. */
function filled(text: string, fillings, shown: string[]) {
  const program = parse(HEAD + text);
  const made = fillings.map((each) => (typeof each === 'string' ? rule(each) : each));
  return { program, model: modelOf(program, ...made), shown };
}

const constant = (value: number) => ({ kind: 'rule', rule: { kind: 'number', value } });

const CASES = {
  'holes among operators, in tests and in initialisers': filled(
    `int a[4] = {3, 1, 4, 1};
    int main(void) {
      static int base = ??;
      int w[2] = {??, ??(base)}, i = 0;
      while (i < 3 && ??(a[i], a[i + 1])) i++;
      for (int j = 0; ??(j); j++) printf("%d ", 2 * ??(j + 1, w[1]) -??);
      printf("%d %d\\n", i, w[0]);
      return??;
    }`,
    [
      '7',
      constant(-2),
      'p * 3',
      'p > q || q == 4',
      'p < 2',
      'max(q, 0) - 2 * p',
      constant(-3),
      '9',
    ],
    ['base = 7;', '{-2, base * 3}', '&& (a[i] > a[i + 1] ||', '; j < 2; ', '* (j + 1)) -(-3)'],
  ),
  'holes in macros': filled(
    `#define K ??
    #define LESS(x, y) ??(x, y)
    #define TWICE(x) x + x
    #define ASK ??
    #define SHOW(e) printf("%d ", e)
    int main(void) {
      int a = 5, b = 6; unsigned u = 4000000000u;
      SHOW(K * -K); SHOW(LESS(a | 8, b) + 2 * LESS(a, b + 1)); SHOW(TWICE(??(a)) * 2);
      SHOW(ASK(a, b)); SHOW(ASK(u, b));
    }`,
    [constant(-4), 'p < q', 'p - 1', 'p - q', '(unsigned) p / q'],
    ['#define K (-4)', '#define LESS(x, y) ((x) < (y))', 'SHOW(K * -K)'],
  ),
  'wide constants': filled(
    `int main(void) {
      const uint16_t mask = ??;
      uint32_t h = ??, g = 7;
      int low = ??;
      g = g * ?? + (h >> ??);
      h ^= ??;
      printf("%u %u %d %d %d\\n", h, g, low / 3, low & ??, (low ^ mask) + ??(-5..2000000000) > 0);
    }`,
    [
      '0xa55a',
      '0xdeadbeef',
      '0x80000000',
      '0xfffffff1',
      '12',
      '0x80000001',
      '0xfffffff0',
      '1999999999',
    ],
    ['mask = 0xa55a', 'h = 0xdeadbeefu', 'g * 4294967281u', '>> 12', 'low & ~0xf'],
  ),
  'unsigned and narrow values': filled(
    `uint32_t u = 4000000000u; int n = -7; uint8_t byte = 200;
    int8_t narrow(void) { return ??(byte); }
    int main(void) {
      uint8_t sum = ??(byte, byte);
      uint32_t third = ??(u), big = ??(n, 5..4294967295u);
      printf("%d %d %u %u ", narrow(), sum, third, big);
      printf("%d %d %d %d", ??(u, n), ??(n) < 0, ??(u) < 0, ??(u) / 2);
    }`,
    [
      ...['p + 1', 'p + q', '(unsigned) p / 3', 'p - 1'],
      ...['p < q', '(unsigned) p >> 1', 'p + 1', 'abs(p)'],
    ],
    ['sum = byte + byte', 'third = u / 3', '(int) u < n', '(unsigned) n >> 1', '(int) (u + 1) < 0'],
  ),
  'characters and names': filled(
    `typedef enum { IDLE, BUSY } mode;
    int main(void) {
      char c = '\\''; mode m = IDLE;
      mode next = ??(m, c);
      { int BUSY = 9; mode other = ??; printf("%d", other + BUSY); }
      printf("%d %d", next, c == ??);
    }`,
    ['p == 0 && q == 39 ? 1 : 0', '1', '120'],
    ["m == IDLE && c == '\\'' ? BUSY : IDLE", "c == 'x'"],
  ),
  'observed values with effects, and tables': filled(
    `int calls;
    int next(void) { return ++calls; }
    int main(void) {
      const char *p = "abc"; uint32_t u = 4000000000u;
      int x = ??(*p++), y = ??(next(), 3);
      uint32_t v = ??(u, ??(calls));
      printf("%d %d %d %c %u", x, y, calls, *p, v);
    }`,
    ['p * p', 'q', 'p + 1', table([4000000000 | 0, 2, -9], [1, 1, 1])],
    ['hole1(*p++)', 'hole4(u, calls + 1)'],
  ),
};

const REFUSALS = {
  'a value outside a narrow range': filled('int x = 259; uint8_t y = ??(x, 0..9);', ['p'], []),
  'one outside a wide range': filled('int x = 4096; int y = 1 + ??(x, 1..4095);', ['p'], []),
  'an index that the rule skips': filled('int a[2], i = 2; int y = ??(i, a[i]);', ['p'], []),
  'the same in the full form': filled(
    'int x = 259; uint8_t y; <% y = observe(x, ??); decoder(id(0..9)) %>;',
    ['3', 'p'],
    [],
  ),
};

const ALL = Object.entries({ ...CASES, ...REFUSALS });
const outcomeOf = ({ printed, status }) => ({ printed, status });

test.each(ALL)('the filled sketch has %s', (name, { program, model, shown }) => {
  const { sketch } = explain(program, { model });
  for (const part of shown) expect(sketch).toContain(part);
  const expected = expectedEnding(program, { model });
  expect(expected.error !== '').toBe(name in REFUSALS);
  expect(outcomeOf(expectedEnding(sketch))).toEqual(outcomeOf(expected));
});

test('explain shows a rule, and a table, in the types of the hole', () => {
  const shown = ({ program, model }) => explain(program, { model }).holes;
  expect(shown(CASES['wide constants']).map(({ rule }) => rule)).toEqual(
    expect.arrayContaining(['h = 0xdeadbeefu;', '4294967281u']),
  );
  expect(shown(CASES['observed values with effects, and tables'])[3].entries[1]).toEqual({
    observed: [4000000000, 2],
    outcome: 4294967287,
    reached: true,
  });
});

describeWith('gcc', 'under gcc', () => {
  test.each(Object.entries(CASES))('%s', async (_, { program, model }) => {
    const flags = ['-fwrapv', '-Werror=implicit-function-declaration'];
    expect(outcomeOf(await runC(explain(program, { model }).sketch, flags))).toEqual(
      outcomeOf(expectedEnding(program, { model, printGlobals: false })),
    );
  });
});

describeTargets('an export', (to) => {
  test.each(ALL)('has %s', async (_, { program, model }) => {
    const expected = outcomeOf(expectedEnding(program, { model }));
    for (const ending of await endingsOf(program, { to, model })) {
      expect(outcomeOf(ending)).toEqual(expected);
    }
  });
});

describeProcessors('an export', (to) => {
  test('has them all', async () => {
    const runs = ALL.map(([, { program, model }]) => ({ program, model }));
    expect((await runAllNative(to, runs)).map(outcomeOf)).toEqual(
      runs.map(({ program, model }) => outcomeOf(expectedEnding(program, { model }))),
    );
  });
});
