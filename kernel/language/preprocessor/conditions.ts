// The value of an `#if`'s condition, which C computes in 64 bits.
import { DIVISION_BY_ZERO } from '../../core/faults.ts';
import { BINARY, type WrittenOperator } from '../../core/operators.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Expression } from '../syntax.ts';

interface Value {
  readonly value: bigint;
  readonly isUnsigned: boolean;
}

const wrapped = (value: bigint, isUnsigned = false): Value => ({
  value: isUnsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value),
  isUnsigned,
});

const truth = (isTrue: boolean): Value => wrapped(BigInt(isTrue));

const ARITHMETIC: Partial<Record<WrittenOperator, (left: bigint, right: bigint) => bigint>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
  '<<': (left, right) => left << (right & 63n),
  '>>': (left, right) => left >> (right & 63n),
};

export function holdsInCondition(node: Expression): boolean {
  return evaluate(node, true).value !== 0n;
}

/** Where it is not reached, only its type counts. */
function evaluate(node: Expression, isReached: boolean): Value {
  const holds = (part: Expression): boolean => evaluate(part, isReached).value !== 0n;
  if (node.kind === 'number') {
    // A number is read as a double, which rounds the greatest ones up.
    const value = BigInt(node.value) - BigInt(node.value === 2 ** 63 || node.value === 2 ** 64);
    return wrapped(value, node.isUnsigned || value >= 2n ** 63n);
  }
  if (node.kind === 'conditional') {
    const taken = holds(node.test) ? 0 : 1;
    const arms = [node.ifTrue, node.ifFalse].map((arm, at) =>
      evaluate(arm, isReached && at === taken),
    );
    return wrapped(
      arms[taken].value,
      arms.some(({ isUnsigned }) => isUnsigned),
    );
  }
  if (node.kind === 'sequence') return evaluate(node.right, isReached);
  if (node.kind === 'logical') {
    const sides = [node.left, node.right];
    return truth(node.operator === '&&' ? sides.every(holds) : sides.some(holds));
  }
  if (node.kind === 'prefix' && '+-~!'.includes(node.operator)) {
    const { value, isUnsigned } = evaluate(node.operand, isReached);
    if (node.operator === '!') return truth(value === 0n);
    return wrapped(
      node.operator === '-' ? -value : node.operator === '~' ? ~value : value,
      isUnsigned,
    );
  }
  if (node.kind !== 'binary') return fail(node.span, 'a condition must be a constant');
  const sides = [node.left, node.right].map((side) => evaluate(side, isReached));
  const isUnsigned = sides[0].isUnsigned || (sides[1].isUnsigned && !/<<|>>/.test(node.operator));
  const [left, right] = sides.map(({ value }) => wrapped(value, isUnsigned).value);
  const { apply, divides, compares } = BINARY[node.operator];
  if (divides && right === 0n) {
    return isReached ? fail(node.span, DIVISION_BY_ZERO) : wrapped(0n, isUnsigned);
  }
  if (compares) return truth(apply(Math.sign(Number(left - right)), 0) === 1);
  return wrapped(ARITHMETIC[node.operator]!(left, right), isUnsigned);
}
