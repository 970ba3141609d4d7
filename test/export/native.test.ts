// Assembly for each processor ends as the exact engine does, and gets on with C, the linker and gdb.
import { expect, test } from '@jest/globals';
import { MACHINES } from '../../harness/difftest/outside/assembly.ts';
import { HOST } from '../../harness/difftest/outside/build.ts';
import { execute, inFolder } from '../../harness/difftest/outside/process.ts';
import { asExportsSayIt } from '../../harness/difftest/ways/whole-programs.ts';
import { exportProgram, parse } from '../../kernel/index.ts';
import { CORNERS, INPUTS, SIZED } from '../support/corners.ts';
import { describeProcessors, expectedEnding, runAllNative, runNative } from '../support/exports.ts';
import { FILLED_HOLES } from '../support/filled-holes.ts';
import { LANGUAGE_SUITE } from '../support/language-suite.ts';
import { modelOf, table } from '../support/models.ts';
import { describeWith } from '../support/programs.ts';
import { STRAINS } from '../support/strains.ts';
import { TYPED_CORNERS } from '../support/typed-corners.ts';

const casesOf = (texts, options = {}) =>
  Object.entries(texts).map(([name, text]) => ({ name, program: parse(text), ...options }));

const GROUPS = {
  'the language’s suite': LANGUAGE_SUITE.map(({ name, text, input }) => {
    return { name, program: parse({ name, text }), input, printGlobals: !name.startsWith('c/') };
  }),
  corners: [...casesOf(CORNERS), ...INPUTS.flatMap((input) => casesOf({ SIZED }, { input }))],
  'types and pointers': casesOf(TYPED_CORNERS),
  holes: Object.entries(FILLED_HOLES).flatMap(([name, { program, model, inputs }]) =>
    inputs.map((input) => ({ name, program, model, input })),
  ),
  strains: casesOf(STRAINS, { printGlobals: false }),
};

for (const each of Object.values(GROUPS).flat()) {
  const { error, ...ending } = expectedEnding(each.program, each);
  each.expected = { ...ending, error: asExportsSayIt(error) };
}

test('no strain is cut short by a fault', () => {
  expect(GROUPS.strains.filter(({ expected }) => expected.error)).toEqual([]);
});

describeProcessors('an export', (to) => {
  const exported = (text, options = {}) => exportProgram(parse(text), { to, ...options }).text;

  async function expectAgreement(cases, unchecked) {
    const endings = await runAllNative(
      to,
      cases.map((each) => ({ ...each, unchecked })),
    );
    cases.forEach(({ name, expected }, at) => {
      expect({ name, ...endings[at] }).toEqual({ name, ...expected });
    });
  }

  test.each(Object.entries(GROUPS))('ends as the run does: %s', (_, cases) =>
    expectAgreement(cases, false),
  );

  test.each(Object.entries(GROUPS))('does so unchecked, where there is no fault: %s', (_, cases) =>
    expectAgreement(
      cases.filter(({ expected }) => !expected.error),
      true,
    ),
  );

  test.each(['-pie', '-no-pie', '-static'])('links with %s', async (flag) => {
    const text = `int a[3] = {4, 5}, none[9];
      int down(int n) { return n ? down(n - 1) + a[n % 3] : 0; }
      print(down(100000), a, none[8]); a[down(1)] = 1;`;
    const ending = await runNative(to, { 'program.s': exported(text) }, [flag]);
    expect(ending).toEqual(expectedEnding(text));
  });

  test('keeps the user’s text as text', async () => {
    const name = 'back\\slash/é %s%n "\n.abort #.hncp';
    const text = `// 1 "other.s"\n/* NO_APP\n.abort \\\n*/ int a[1]; /* \0 ; .abort */ // /* "\n a[1] = 0; // :`;
    const exit = await runNative(to, { 'program.s': exported({ name, text }) });
    expect(Buffer.from(exit.error, 'latin1').toString()).toMatch(
      /^é %s%n ".*:5: error: index 1 is/s,
    );
  });

  test('calls C on an aligned stack, which C can unwind', async () => {
    const text = `int down(int n, int a, int b, int c, int d, int e, int f, int g, int h) {
      int cells[1001];
      if (n == 0) return putchar(h);
      cells[n] = down(n - 1, b, c, d, e, f, g, h, a);
      return putchar(cells[n] + a);
    }`;
    const caller = `#include <execinfo.h>
      int printf(const char *, ...), down(int, int, int, int, int, int, int, int, int), outermost;
      int putchar(int c) {
        void *calls[50];
        int depth = backtrace(calls, 50);
        if (!outermost) outermost = depth;
        return printf("%d %ld,", depth - outermost, (long) __builtin_frame_address(0) % 16);
      }
      int main(void) { putchar(0); down(2, 1, 2, 3, 4, 5, 6, 7, 8); }`;
    const files = { 'down.s': exported(text), 'caller.c': caller };
    const { printed } = await runNative(to, files, ['-fno-builtin', '-funwind-tables']);
    expect(printed).toBe('0 0,3 0,2 0,1 0,');
  });

  test('shares narrow arrays and pointers with C', async () => {
    const text = `#include <stddef.h>
      unsigned char bytes[3] = {1, 200}; short after = -2;
      int span(const short *p, const short *end, int *total) {
        int count = end - p;
        if (total != NULL) while (p != end) *total += *p++;
        return count * 100 + end[-1];
      }
      void mark(unsigned char rows[][3], int at) { rows[at][2] = bytes[1] + bytes[2]; }`;
    const caller = `#include <stdio.h>
      extern unsigned char bytes[3]; extern short after;
      int span(const short *, const short *, int *);
      void mark(unsigned char (*)[3], int);
      int main(void) {
        short cells[] = {-300, 20, 3};
        unsigned char grid[2][3] = {0};
        int total = 0, first = span(cells, cells + 3, &total);
        bytes[2] = 7;
        mark(grid + 1, -1);
        printf("%d %d %d %d %d", first, total, span(cells + 1, cells + 2, NULL), grid[0][2], after);
      }`;
    for (const unchecked of [false, true]) {
      const files = { 'shared.s': exported(text, { unchecked }), 'caller.c': caller };
      expect(await runNative(to, files)).toEqual({
        printed: '303 -277 120 207 -2',
        status: 0,
        error: '',
      });
    }
  });

  test('gives C its learned functions and globals, by the ABI', async () => {
    const names = Array.from({ length: 12 }, (_, at) => `p${at}`);
    const program = parse(`int cells[4] = {10, 20, 30, 40}, decided;
      int weigh(${names.map((name) => `int ${name}`)}) {
        <% decided = observe(p11); decoder(id(0..9)) %>;
        if (p0 < 0) print(cells[p0 + 2], cells[p1], cells[p10 + 3]);
        return ${names.map((name, at) => `${name} * ${at + 1}`).join(' + ')} + decided;
      }`);
    const model = modelOf(program, table([-1, 7], [5, 2], [9, 4]));
    const saved = {
      riscv64: 's1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11',
      'x86-64': 'rbx r12 r13 r14 r15',
    };
    const registers = saved[to].split(' ');
    // Only on x86-64 may a caller leave rubbish above an integer.
    const given = to === 'x86-64' ? '((unsigned) (x) | 0x5eed5eedL << 32)' : '(x)';
    const caller = `#include <stdio.h>
      #define INT(x) ${given}
      ${registers.map((name) => `register long in_${name} asm("${name}");`).join('\n')}
      int weigh(${names.map(() => 'long')});
      extern int cells[4], decided;
      int main(void) {
        ${registers.map((name, at) => `long old_${name} = in_${name}; in_${name} = ${at + 1}L << 40;`).join('\n')}
        cells[0] = 11;
        int weight = weigh(${[-2, 1, 2, 3, 4, 5, 6, 7, 8, 9, -1, -1].map((value) => `INT(${value})`)});
        int kept = ${registers.map((name, at) => `in_${name} == ${at + 1}L << 40`).join(' && ')};
        ${registers.map((name) => `in_${name} = old_${name};`).join(' ')}
        printf("%d %d %d\\n", weight, decided, kept);
      }`;
    for (const unchecked of [false, true]) {
      const { text } = exportProgram(program, { to, model, unchecked });
      const ending = await runNative(to, { 'learned.s': text, 'caller.c': caller });
      expect(ending).toEqual({ printed: '11 20 30\n312 7 1\n', status: 0, error: '' });
    }
  });
});

describeWith('gdb', 'gdb', () => {
  const to = Object.keys(MACHINES).find((name) => MACHINES[name] === HOST);
  const testOnHost = to ? test : test.skip;

  function debug(text, ...commands) {
    const program = exportProgram(parse({ name: 'down.hncp', text }), { to }).text;
    return inFolder({ 'down.s': program, 'down.hncp': text }, async (folder) => {
      await execute('gcc', ['down.s'], folder);
      const words = commands.flatMap((command) => ['-ex', command]);
      return (await execute('gdb', ['-batch', '-nx', ...words, 'a.out'], folder)).stdout;
    });
  }

  testOnHost('stops at a line of the sketch, and shows the calls that led there', async () => {
    const text = `int down(int n) {
      int cells[100];
      if (n == 0)
        print(cells);
      else
        cells[n] = down(n - 1) + down(0);
      return cells[1] + n;
    }
    int main() { return down(2); }`;
    const shown = await debug(text, 'break down.hncp:4', 'run', 'backtrace');
    expect(shown).toMatch(/^4\s+print\(cells\);$/m);
    const calls = [...shown.matchAll(/^#\d.* at down\.hncp:(\d+)$/gm)].map(([, line]) => +line);
    expect(calls.slice(0, 4)).toEqual([4, 6, 6, 9]);
  });

  testOnHost('stops at each copy of an inlined line, and shows the globals', async () => {
    const text = `int seen[3] = {7}, count;
    void note() {
      putchar(46);
    }
    for (int i = 0; i < 9; i++) {
      seen[1]++; note();
      count += 5; note();
    }`;
    const looks = ['print seen', 'print count', 'continue'];
    const shown = await debug(text, 'break down.hncp:3', 'run', ...looks, ...looks);
    expect(shown.match(/(?<=^\$\d = ).*/gm)).toEqual(['{7, 1, 0}', '0', '{7, 1, 0}', '5']);
  });
});
