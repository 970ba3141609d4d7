// Why examples stay unexplained.
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import type { Replacement } from './edit.ts';

export type CauseKind =
  /** A run that cannot finish, whatever the holes do. */
  | 'fault'
  /** An output that no filling can reach. */
  | 'unreachable'
  /** A hole must answer differently on the same observed values. */
  | 'observation'
  /** A hole's range lacks a value. */
  | 'range'
  /** A loop's bound is off by one. */
  | 'bound'
  /** A hole that no example reaches. */
  | 'unreached'
  /** A few examples disagree with the rest. */
  | 'exceptions'
  /** The model is near the outputs, as it would be near noisy measurements. */
  | 'noise'
  /** What was kept from another model is wrong here, or has no answer. */
  | 'kept'
  /** A property fails. */
  | 'property'
  /** Nothing was found wrong, and the budget ran out. */
  | 'search';

export interface Cause extends Diagnostic {
  readonly kind: CauseKind;
  /** The change to the sketch that its hint suggests. */
  readonly edit?: Replacement;
}
