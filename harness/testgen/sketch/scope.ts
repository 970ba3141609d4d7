// What the statements of a sketch are drawn from: the variables in sight, and how wild they may be.
import type { Random } from '../../../kernel/index.ts';
import type { IntegerType } from '../../../kernel/internal.ts';

/** The macro that is the length of the array which follows the input. It is at least 1. */
export const LENGTH = 'n';

export interface Variable {
  readonly name: string;
  /** Its `spelling` may be any name that the sketch has for it. */
  readonly type: IntegerType;
  /** Numbers, or macros that are at least 1. A pointer's first is how many cells or rows lie ahead of it. */
  readonly dimensions: readonly string[];
  readonly isPointer?: boolean;
  readonly isConst?: boolean;
  /** It has one more cell than its dimension says, which stays zero. */
  readonly isText?: boolean;
}

export interface Scope {
  readonly random: Random;
  /** Whether values range over all 32 bits. Otherwise what is stored stays small, as the dense engine needs. */
  readonly isWide: boolean;
  /** Whether it has to be C too: no faults, and no two effects whose order C leaves open. */
  readonly isPlainC: boolean;
  /** Whether it may have more than `int`: other types, pointers, texts, macros with parameters and `??`. */
  readonly isEveryday: boolean;
  /** Of variables. They are few, so that a pointer has several arrays to point into. */
  readonly types: readonly IntegerType[];
  /** One of them at least may be written. */
  readonly variables: readonly Variable[];
  /** Operands that may only be read, such as loops' counters. */
  readonly readOnly: readonly string[];
}

export function isScalar({ dimensions }: Variable): boolean {
  return dimensions.length === 0;
}

/** Each hides an earlier variable of its name. */
export function including(scope: Scope, ...added: Variable[]): Scope {
  const others = scope.variables.filter(({ name }) => added.every((each) => each.name !== name));
  return { ...scope, variables: [...added, ...others] };
}

export function reading(scope: Scope, ...operands: string[]): Scope {
  return { ...scope, readOnly: [...scope.readOnly, ...operands] };
}

export function keeping(scope: Scope, isKept: (variable: Variable) => boolean): Scope {
  return { ...scope, variables: scope.variables.filter(isKept) };
}

/** A weight, and a way to draw something. */
export type Choice<Drawn> = readonly [weight: number, draw: () => Drawn];

export function oneOf<Drawn>(random: Random, choices: readonly Choice<Drawn>[]): Drawn {
  let left = random.fraction() * choices.reduce((total, [weight]) => total + weight, 0);
  return choices.find(([weight]) => (left -= weight) < 0)![1]();
}

/** Choices that have no weight unless the condition holds. */
export function onlyIf<Drawn>(holds: unknown, ...choices: Choice<Drawn>[]): Choice<Drawn>[] {
  return holds ? choices : [];
}

/** One of the words of a text. */
export function wordFrom({ random }: Pick<Scope, 'random'>, words: string): string {
  return random.pick(words.split(' '));
}
