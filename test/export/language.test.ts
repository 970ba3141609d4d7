// Programs without holes mean in every export what they mean to the exact engine.
import { expect, test } from '@jest/globals';
import { parse } from '../../kernel/index.ts';
import { CORNERS, INPUTS, SIZED } from '../support/corners.ts';
import { describeTargets, endingsOf, expectedEnding } from '../support/exports.ts';
import { LANGUAGE_SUITE } from '../support/language-suite.ts';

describeTargets('an export ends as the run does', (to) => {
  async function expectAgreement(program, options = {}) {
    const expected = expectedEnding(program, options);
    // Where a pointer leaves its array, Python names the array.
    const asSaid = (ending) =>
      to === 'python' && options.hasPointers
        ? { ...ending, error: ending.error.replace(/ for '\w+'/, '') }
        : ending;
    for (const ending of await endingsOf(program, { to, ...options })) {
      expect(asSaid(ending)).toEqual(asSaid(expected));
    }
  }

  test.concurrent.each(LANGUAGE_SUITE)('$name', async ({ name, text, input, expected }) => {
    const program = parse({ name, text });
    // Python's own limit on calls does the counting, and it has a margin for the caller's.
    if (to === 'python' && expected.fault?.message.endsWith('calls are in progress')) {
      const [{ printed, ...rest }] = await endingsOf(program, { to });
      expect(printed.slice(0, expected.printed.length)).toBe(expected.printed);
      return expect(rest).toEqual({ status: 1, error: expected.fault.message });
    }
    await expectAgreement(program, {
      input,
      printGlobals: !name.startsWith('c/'),
      hasPointers: name.includes('pointer'),
    });
  });

  test.concurrent.each(Object.entries(CORNERS))('%s', (_, text) => expectAgreement(text));

  test.concurrent.each(INPUTS)('with the input %j', (input) => expectAgreement(SIZED, { input }));

  const faultless = LANGUAGE_SUITE.filter(({ name }) =>
    /deep|arrays|built-ins|open|order/.test(name),
  ).filter(({ expected }) => !expected.fault);
  test.concurrent.each(faultless)('$name, unchecked', ({ text, input }) =>
    expectAgreement(text, { input, unchecked: true }),
  );

  test('unchecked, an assertion keeps its effects and nothing else', async () => {
    const [ending] = await endingsOf('int x; assert(x++); print(x);', { to, unchecked: true });
    expect(ending).toEqual({ printed: '1\n{"x":1}\n', status: 0, error: '' });
  });
});
