// Pure computations on machine words. A target says what each of its instructions means by one of these,
// so constant propagation and the interpreters need nothing else from it.
import type { BinaryOperator, UnaryOperator } from '../../../core/operators.ts';

/** On 32-bit integers, as HNCP's own are. */
export type WordOperator =
  | BinaryOperator
  /** Whether two addresses are equal. */
  | 'same'
  /** The upper half of the signed product, with which a constant divides. */
  | 'high';

/**
 * A value is a 32-bit integer or an address. Addresses come only from `symbol`, `frame`, `element` and the
 * constant 0. Only two operators apply to them: `same`, and `-`, which gives the lowest 32 bits of their
 * distance. No term divides by zero, and `INT_MIN / -1` wraps.
 */
export type Term<Leaf> =
  | { readonly kind: 'leaf'; readonly leaf: Leaf }
  | { readonly kind: 'constant'; readonly value: number }
  /** The address of data or of a function. */
  | { readonly kind: 'symbol'; readonly name: string }
  /** The address of the function's local arrays. */
  | { readonly kind: 'frame' }
  /** The address of the cell `index` places after `base`, where each has so many `bytes`. The index is signed. */
  | {
      readonly kind: 'element';
      readonly base: Term<Leaf>;
      readonly index: Term<Leaf>;
      readonly bytes: number;
    }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Term<Leaf> }
  | {
      readonly kind: 'binary';
      readonly operator: WordOperator;
      readonly left: Term<Leaf>;
      readonly right: Term<Leaf>;
    }
  /** Both arms are evaluated. */
  | {
      readonly kind: 'choice';
      readonly test: Term<Leaf>;
      readonly ifTrue: Term<Leaf>;
      readonly ifFalse: Term<Leaf>;
    };

/** Its leaves are the positions of an instruction's operands. */
export type Meaning = Term<number>;
