import { expect, test } from '@jest/globals';
import { parse, trace } from '../../kernel/index.ts';
import { LOOP_WITH_CALL } from './figure-b1-program.ts';

test('the program takes 16 steps, and each of its two calls returns to the address on R', async () => {
  const { listing, steps } = await trace(parse(LOOP_WITH_CALL));
  const stepsOf = (text) =>
    [...steps.keys()].filter((step) => listing[steps[step].counter].text === text);
  expect(stepsOf('HALT')).toEqual([15]);
  expect(stepsOf('CALL three').map((step) => steps[step].R)).toEqual([
    [2, 0, 5],
    [2, 1, 5],
  ]);
  expect(stepsOf('RET').map((step) => steps[step + 1].counter)).toEqual([5, 5]);
  expect(steps[15]).toMatchObject({ S: [7], R: [] });
});
