import { describe, expect, test } from '@jest/globals';
import { printBlocks, printIr } from '../../kernel/dvm/ir/print-ir.ts';
import { parse } from '../../kernel/language/parse.ts';
import { behaviourAsWasm, behaviourOf, parseIr } from '../support/behaviour.ts';
import { runWithGcc } from '../support/gcc.ts';
import { exitStatusOf, LANGUAGE_SUITE } from '../support/language-suite.ts';
import { describeWith } from '../support/programs.ts';

describe.each(LANGUAGE_SUITE)('$name', ({ name, text, input, expected }) => {
  test('does what its comments say', () => {
    expect(behaviourOf(parse({ name, text }), { input })).toEqual(expected);
  });

  test('does the same as WebAssembly, which leaves only a stack overflow to JavaScript', () => {
    const overflows = expected.fault?.message.startsWith('stack overflow');
    const behaviour = behaviourAsWasm(parse({ name, text }), { input });
    expect(behaviour).toEqual(overflows ? undefined : expected);
  });

  test.each([printIr, printBlocks])('does the same when read back from %p', (print) => {
    const listing = print(parse({ name, text }).executable.ir);
    const program = parseIr(listing);
    const fault = expected.fault && { ...expected.fault, line: expect.any(Number) };
    expect(behaviourOf(program, { input })).toEqual({ ...expected, fault });
    expect(print(program.executable.ir)).toBe(listing);
  });
});

describeWith('gcc', 'gcc -fwrapv agrees', () => {
  test.each(LANGUAGE_SUITE.filter(({ isC }) => isC))('on $name', async ({ text, expected }) => {
    expect(await runWithGcc(text)).toEqual({
      printed: expected.printed,
      status: exitStatusOf(expected),
    });
  });
});
