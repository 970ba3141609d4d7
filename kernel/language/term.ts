// An integer expression over the values that a hole observes, which is what a learned rule is.
import type { BinaryOperator, LogicalOperator, UnaryOperator } from './operators.ts';

export type Term =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'observed'; readonly index: number }
  | { readonly kind: 'unary'; readonly operator: UnaryOperator; readonly operand: Term }
  | {
      readonly kind: 'binary';
      readonly operator: BinaryOperator;
      readonly left: Term;
      readonly right: Term;
    }
  | {
      readonly kind: 'logical';
      readonly operator: LogicalOperator;
      readonly left: Term;
      readonly right: Term;
    }
  | {
      readonly kind: 'conditional';
      readonly test: Term;
      readonly ifTrue: Term;
      readonly ifFalse: Term;
    };
