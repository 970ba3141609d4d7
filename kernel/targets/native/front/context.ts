// What every part of the lowering to Minor works with.
import type { Estimator } from '../../../core/bounds/estimator.ts';
import type { Routine, Variable } from '../../../core/core.ts';
import type { Span } from '../../../diagnostics/source.ts';
import type { BuiltInput } from '../../../dvm/built-input.ts';
import type { Names } from '../../text/names.ts';
import type { Value } from '../languages/minor.ts';
import type { Pseudo } from '../languages/rtl.ts';
import type { Builder } from './builder.ts';
import type { Support } from './support.ts';

/** Of a whole program. */
export interface Context {
  readonly checked: boolean;
  /** Whether the program has to know if its last line is unfinished. */
  readonly tracksLine: boolean;
  readonly built: BuiltInput;
  readonly names: Names;
  /** The symbol by which the sketch's own code calls a routine. */
  readonly symbolOf: (routine: Routine) => string;
  readonly estimator: Estimator;
  readonly support: Support;
  /** The scalar globals that never change, with their values. */
  readonly constants: ReadonlyMap<Variable, number>;
  /** The routines whose calls could lead to a stack overflow, with the integers that each call holds. */
  readonly counted: ReadonlyMap<Routine, number>;
}

/** Where an array begins, and how many cells it has. For `NULL` both are 0. */
export type Reference = readonly [address: Value, cells: Value];

/** Of one function. */
export interface Scope extends Context {
  readonly code: Builder;
  /** The registers of the scalars that no pointer reaches. */
  readonly scalars: Map<Variable, Pseudo>;
  /** All other locals, with the arrays that pointers refer to. */
  readonly arrays: Map<Variable, Reference>;
  readonly lineOf: (span: Span) => number;
}

export function lengthsOf(built: BuiltInput, variable: Variable): number[] {
  return variable.dimensions.map((_, dimension) => built.length(variable, dimension));
}

/** The cells that a variable takes up. Pointers tell arrays by their addresses, so theirs take at least one. */
export function roomFor(built: BuiltInput, variable: Variable): number {
  return Math.max(product(lengthsOf(built, variable)), variable.isAddressed ? 1 : 0);
}

export function product(lengths: readonly number[]): number {
  return lengths.reduce((total, length) => total * length, 1);
}
