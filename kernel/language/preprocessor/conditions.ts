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

const truth = (holds: boolean): Value => wrapped(BigInt(holds));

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
  return evaluate(node).value !== 0n;
}

function evaluate(node: Expression): Value {
  if (node.kind === 'number') {
    // A number is read as a double, which rounds the greatest ones up.
    const value = BigInt(node.value) - BigInt(node.value === 2 ** 63 || node.value === 2 ** 64);
    return wrapped(value, node.isUnsigned || value >= 2n ** 63n);
  }
  if (node.kind === 'conditional') {
    return evaluate(holdsInCondition(node.test) ? node.ifTrue : node.ifFalse);
  }
  if (node.kind === 'logical') {
    const sides = [node.left, node.right];
    return truth(
      node.operator === '&&' ? sides.every(holdsInCondition) : sides.some(holdsInCondition),
    );
  }
  if (node.kind === 'prefix' && '+-~!'.includes(node.operator)) {
    const { value, isUnsigned } = evaluate(node.operand);
    if (node.operator === '!') return truth(value === 0n);
    return wrapped(
      node.operator === '-' ? -value : node.operator === '~' ? ~value : value,
      isUnsigned,
    );
  }
  if (node.kind !== 'binary') return fail(node.span, 'a condition must be a constant');
  const sides = [node.left, node.right].map(evaluate);
  const isUnsigned = sides[0].isUnsigned || (sides[1].isUnsigned && !/<<|>>/.test(node.operator));
  const [left, right] = sides.map(({ value }) => wrapped(value, isUnsigned).value);
  const { apply, divides, compares } = BINARY[node.operator];
  if (divides && right === 0n) fail(node.span, DIVISION_BY_ZERO);
  if (compares) return truth(apply(Math.sign(Number(left - right)), 0) === 1);
  return wrapped(ARITHMETIC[node.operator]!(left, right), isUnsigned);
}
