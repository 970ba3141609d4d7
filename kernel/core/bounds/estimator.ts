// Bounds on expressions. It remembers each answer, so that a target can ask afterwards which
// operators cannot wrap and which indexes cannot miss.
import { isTruthValue, typeOf } from '../build.ts';
import type { Effect, Expression, Operand, Variable } from '../core.ts';
import { flatMapped } from '../flat-mapped.ts';
import { OPPOSITES, writtenAs, type WrittenOperator } from '../operators.ts';
import { isScalar, withoutOffset } from '../queries.ts';
import { printExpression } from '../text/print-expression.ts';
import { certainParts, operandsOf } from '../walk.ts';
import {
  ANY,
  binaryBounds,
  both,
  type Bounds,
  either,
  exactly,
  rangeOf,
  shifted,
  SIZE,
  TRUTH,
  unaryBounds,
  wrapped,
} from './bounds.ts';
import { boundsIn, type Facts, meeting, narrowing, NO_FACTS } from './facts.ts';

/** What a target knows about sizes. */
export interface Sizing {
  macro(name: string): Bounds;
  /** The constant expression that an array's length is sure to equal, if there is one. */
  length(array: Variable, dimension: number): Expression | undefined;
  /** `withReferences` has run, so a pointer's index counts from the start of its array. */
  readonly hasReferences?: boolean;
}

export const UNKNOWN_SIZES: Sizing = { macro: () => ANY, length: () => undefined };

const MIRRORED: Partial<Record<WrittenOperator, WrittenOperator>> = {
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

/** The bounds of a value within `own` that stands in this relation to one within `other`. */
function related(own: Bounds, operator: WrittenOperator, other: Bounds): Bounds {
  if (operator === '==') return other;
  if (operator === '!=') {
    const excludes = (end: number): number => Number(other.low === end && other.high === end);
    return { low: own.low + excludes(own.low), high: own.high - excludes(own.high) };
  }
  const gap = operator.endsWith('=') ? 0 : 1;
  return operator.startsWith('<')
    ? { ...shifted(other, -gap), low: own.low }
    : { low: other.low + gap, high: own.high };
}

export class Estimator {
  private readonly found = new Map<Expression, Bounds>();

  constructor(private readonly sizing: Sizing) {}

  /** What holds wherever the expression is evaluated. */
  boundsOf(node: Expression): Bounds {
    return this.found.get(node) ?? this.estimate(node, NO_FACTS);
  }

  isInside(index: Expression, array: Variable, dimension: number): boolean {
    const { low, high, ceiling } = this.boundsOf(index);
    const length = this.sizeOf(array, dimension);
    if (!length || low < 0) return false;
    const [base, offset] = withoutOffset(length);
    const isBelow = ceiling?.name === printExpression(base) && ceiling.offset < offset;
    return isBelow || high < this.boundsOf(length).low;
  }

  /** `node` must not change a variable that `facts` speak of before it reads it. */
  estimate(node: Expression, facts: Facts): Bounds {
    if (!facts) return rangeOf(typeOf(node));
    const bounds = this.compute(node, facts);
    const earlier = this.found.get(node);
    this.found.set(node, earlier ? either(earlier, bounds) : bounds);
    return bounds;
  }

  /** Gives the bounds of those that are integers. */
  estimateOperands(node: Operand | Effect, facts: Facts): Bounds[] {
    return flatMapped(operandsOf(node), (operand) =>
      operand.kind === 'pointer'
        ? this.estimateOperands(operand, facts)
        : [this.estimate(operand, facts)],
    );
  }

  /** The facts where `test` holds, and where it does not. */
  split(test: Expression, facts: Facts): [Facts, Facts] {
    if (test.kind === 'unary' && test.operator === '!') {
      const [holds, fails] = this.split(test.operand, facts);
      return [fails, holds];
    }
    if (test.kind === 'logical') {
      const [holds, fails] = this.split(test.left, facts);
      const [rightHolds, rightFails] = this.split(
        test.right,
        test.operator === '&&' ? holds : fails,
      );
      return test.operator === '&&'
        ? [rightHolds, meeting(fails, rightFails)]
        : [meeting(holds, rightHolds), rightFails];
    }
    if (test.kind !== 'binary' || !OPPOSITES[test.operator]) {
      const bounds = this.estimate(test, facts);
      const given = (operator: WrittenOperator): Facts =>
        narrowing(facts, test, related(bounds, operator, exactly(0)));
      return [given('!='), given('==')];
    }
    const [left, right] = [test.left, test.right].map((side) => this.estimate(side, facts));
    const given = (operator: WrittenOperator): Facts =>
      narrowing(
        narrowing(facts, test.left, related(left, operator, right)),
        test.right,
        related(right, MIRRORED[operator] ?? operator, left),
      );
    return [given(test.operator), given(writtenAs(OPPOSITES[test.operator]!))];
  }

  /** A run that has got past `node` has found its indexes inside their arrays. */
  pastIndexesOf(node: Operand | Effect, facts: Facts): Facts {
    for (const part of certainParts(node)) {
      if (part.kind !== 'place') continue;
      part.indexes.forEach((index, dimension) => {
        const isOpen = part.variable.pointer && dimension === 0;
        if (isOpen && !this.sizing.hasReferences) return;
        const length = isOpen ? SIZE : this.lengthOf(part.variable, dimension, part);
        facts = narrowing(facts, index, { ...shifted(length, -1), low: 0 });
      });
    }
    return facts;
  }

  private sizeOf(array: Variable, dimension: number): Expression | undefined {
    if (array.pointer) return dimension > 0 ? array.dimensions[dimension] : undefined;
    return this.sizing.length(array, dimension);
  }

  private lengthOf(variable: Variable, dimension: number, { span }: Expression): Bounds {
    const length = this.sizeOf(variable, dimension);
    if (length) return both(SIZE, this.boundsOf(length));
    const name = printExpression({ kind: 'length', variable, dimension, span });
    return { ...SIZE, ceiling: { name, offset: 0 } };
  }

  private compute(node: Expression, facts: NonNullable<Facts>): Bounds {
    if (node.kind === 'logical' || (node.kind === 'unary' && node.operator === '!')) {
      this.split(node, facts);
      return TRUTH;
    }
    if (node.kind === 'conditional') {
      const [holds, fails] = this.split(node.test, facts);
      return either(this.estimate(node.ifTrue, holds), this.estimate(node.ifFalse, fails));
    }
    const [first, second] = this.estimateOperands(node, facts);
    switch (node.kind) {
      case 'number':
        return exactly(node.value);
      case 'macro':
        return {
          ...(node.type.name === 'int' ? this.sizing.macro(node.name) : rangeOf(node.type)),
          ceiling: { name: node.name, offset: 0 },
        };
      case 'length':
        return this.lengthOf(node.variable, node.dimension, node);
      case 'unary':
        return wrapped(unaryBounds(node.operator, first), node.type);
      case 'convert':
        return wrapped(first, node.type);
      case 'pointers':
        return isTruthValue(node) ? TRUTH : ANY;
      case 'binary':
        return wrapped(binaryBounds(node.operator, first, second), node.type);
      default:
        return isScalar(node) ? boundsIn(facts, node.variable) : rangeOf(typeOf(node));
    }
  }
}
