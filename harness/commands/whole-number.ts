import { grouped, UsageError } from '../../kernel/internal.ts';

/** Gives the value of a flag back, if it is a whole number within the bounds. */
export function wholeNumber(flag: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new UsageError({
    message: `--${flag} takes a whole number from ${least} to ${grouped(most)}`,
  });
}
