// What every part of the lowering to Minor works with.
import type { Estimator } from '../../../core/bounds/estimator.ts';
import type { Routine, Variable } from '../../../core/core.ts';
import type { Span } from '../../../diagnostics/source.ts';
import type { BuiltInput } from '../../../dvm/built-input.ts';
import type { Names } from '../../text/names.ts';
import type { Value } from '../languages/minor.ts';
import type { Builder } from './builder.ts';
import type { Support } from './support.ts';

/** Of a whole program. */
export interface Context {
  readonly checked: boolean;
  /** Whether the program has to know if its last line is unfinished. */
  readonly tracksLine: boolean;
  readonly built: BuiltInput;
  readonly names: Names;
  readonly estimator: Estimator;
  readonly support: Support;
  /** The scalar globals that never change, with their values. */
  readonly constants: ReadonlyMap<Variable, number>;
  /** The routines whose calls could lead to a stack overflow, with the integers that each call holds. */
  readonly counted: ReadonlyMap<Routine, number>;
}

/** Of one function. */
export interface Scope extends Context {
  readonly code: Builder;
  /** A scalar's variable, or an array's address. */
  readonly locals: Map<Variable, Value>;
  readonly lineOf: (span: Span) => number;
}

export function lengthsOf(built: BuiltInput, variable: Variable): number[] {
  return variable.dimensions.map((_, dimension) => built.length(variable, dimension));
}

export function product(lengths: readonly number[]): number {
  return lengths.reduce((total, length) => total * length, 1);
}
