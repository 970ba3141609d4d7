// What the statements of a sketch are drawn from: the variables in sight, and how wild they may be.
import type { Random } from '../../../kernel/index.ts';

/** The macro that is the length of the array which follows the input. It is at least 1. */
export const LENGTH = 'n';

export interface ArrayVariable {
  readonly name: string;
  /** Numbers, or `LENGTH`. */
  readonly dimensions: readonly string[];
}

export interface Scope {
  readonly random: Random;
  /** Whether values range over all 32 bits. Otherwise what is stored stays small, as the dense engine needs. */
  readonly isWide: boolean;
  /** Whether it has to be C too: no faults, and no two effects whose order C leaves open. */
  readonly isPlainC: boolean;
  /** Those that may be written. There is at least one scalar, and one array. */
  readonly scalars: readonly string[];
  readonly arrays: readonly ArrayVariable[];
  /** Those that may only be read, such as loops' counters. */
  readonly readOnly: readonly string[];
}

/** A weight, and a way to draw something. */
export type Choice<Drawn> = readonly [weight: number, draw: () => Drawn];

export function oneOf<Drawn>(random: Random, choices: readonly Choice<Drawn>[]): Drawn {
  let left = random.fraction() * choices.reduce((total, [weight]) => total + weight, 0);
  return choices.find(([weight]) => (left -= weight) < 0)![1]();
}

/** One of the words of a text. */
export function wordFrom({ random }: Scope, words: string): string {
  return random.pick(words.split(' '));
}
