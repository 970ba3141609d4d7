import { grouped, type NumberRule, UsageError } from '../../kernel/internal.ts';

export function wholeNumbers(least: number, most: number): NumberRule {
  return {
    holds: (value) => Number.isInteger(value) && value >= least && value <= most,
    text: `a whole number from ${least} to ${grouped(most)}`,
  };
}

/** Gives the value back if it is within bounds that cannot be declared with its flag. */
export function wholeNumber(flag: string, value: number, least: number, most: number): number {
  const { holds, text } = wholeNumbers(least, most);
  if (holds(value)) return value;
  throw new UsageError({ message: `--${flag} takes ${text}` });
}
