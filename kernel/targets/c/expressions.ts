// Expressions in C. An operator is written as itself where its operands' bounds rule out
// everything that C leaves undefined, and as a call of a support function elsewhere.
import {
  binaryBounds,
  type Bounds,
  exactly,
  fits,
  includes,
  isShiftCount,
  quotientMayWrap,
  unaryBounds,
} from '../../core/bounds/bounds.ts';
import type { Expression, Place, Variable } from '../../core/core.ts';
import { DIVISION_BY_ZERO } from '../../core/faults.ts';
import {
  BINARY,
  type BinaryOperator,
  INT_MIN,
  PRECEDENCE,
  type UnaryOperator,
} from '../../core/operators.ts';
import {
  atom,
  call,
  characterIn,
  infix,
  prefix,
  type Printed,
  within,
} from '../../core/text/printed.ts';
import { operandsOf } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { type Context, sizeOf } from './context.ts';
import type { SupportName } from './support.ts';

const WRAPPERS: Partial<Record<BinaryOperator, SupportName>> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'modulo',
  '<<': 'shift_left',
  '>>': 'shift_right',
  min: 'min',
  max: 'max',
};

export function printNumber(value: number): Printed {
  if (value === INT_MIN) return atom(`(${INT_MIN + 1} - 1)`);
  return value < 0 ? prefix('-', atom(`${-value}`), PRECEDENCE.prefix) : atom(`${value}`);
}

/** Whether C's own operator is defined, and agrees with HNCP's, for all such operands but a divisor of 0. */
function isPlain(operator: BinaryOperator, left: Bounds, right: Bounds): boolean {
  if (BINARY[operator].precedence === undefined) return false;
  if (BINARY[operator].divides) return !quotientMayWrap(left, right);
  if (operator === '>>') return isShiftCount(right);
  return fits(binaryBounds(operator, left, right)) && (operator !== '<<' || left.low >= 0);
}

/** The support function that has to stand in for the operator, if any. */
export function wrapperFor(
  { estimator, checked }: Context,
  operator: BinaryOperator,
  left: Expression,
  right: Expression,
): SupportName | undefined {
  const [first, second] = [estimator.boundsOf(left), estimator.boundsOf(right)];
  // gcc refuses to divide by what it can see to be 0, even where no run comes.
  const hidesZero = !checked && BINARY[operator].divides && includes(second, 0);
  return isPlain(operator, first, second) && !hidesZero ? undefined : WRAPPERS[operator];
}

export function printRightOperand(
  context: Context,
  operator: BinaryOperator,
  node: Expression,
): Printed {
  const { checked, estimator, support } = context;
  const isGuarded = checked && BINARY[operator].divides && includes(estimator.boundsOf(node), 0);
  return isGuarded ? call(support.use('NONZERO'), print(context, node)) : print(context, node);
}

function printUnary(context: Context, operator: UnaryOperator, operand: Expression): Printed {
  const inner = print(context, operand);
  if (!fits(unaryBounds(operator, context.estimator.boundsOf(operand)))) {
    return call(context.support.use(operator === '-' ? 'negate' : 'magnitude'), inner);
  }
  return operator === 'abs' ? call('abs', inner) : prefix(operator, inner, PRECEDENCE.prefix);
}

export function isChecked(
  { checked, estimator }: Context,
  place: Place,
  dimension: number,
): boolean {
  return checked && !estimator.isInside(place.indexes[dimension], place.variable, dimension);
}

export function printSize(context: Context, array: Variable, dimension: number): Printed {
  return printConstant(context, sizeOf(context.built, array, dimension));
}

function printPlace(context: Context, place: Place): Printed {
  const { names, support } = context;
  const { variable } = place;
  const name = atom(names.of(variable));
  const indexes = place.indexes.map((index) => print(context, index));
  if (variable.dimensions.length === 1 && indexes.length === 1 && isChecked(context, place, 0)) {
    return call(support.use('AT'), name, indexes[0]);
  }
  const guarded = indexes.map((index, dimension) =>
    isChecked(context, place, dimension)
      ? call(support.use('INSIDE'), name, index, printSize(context, variable, dimension))
      : index,
  );
  return atom(name.text + guarded.map(({ text }) => `[${text}]`).join(''));
}

/** `node` with C's own operator, given its operands. */
function printOperation(node: Expression, [first, second, third]: Printed[]): Printed {
  if (node.kind === 'unary') return prefix(node.operator, first, PRECEDENCE.prefix);
  if (node.kind === 'logical') {
    return infix(first, node.operator, second, PRECEDENCE[node.operator]);
  }
  if (node.kind === 'binary') {
    return infix(first, node.operator, second, BINARY[node.operator].precedence!);
  }
  const precedence = PRECEDENCE.conditional;
  const [test, ifTrue] = [first, second].map((part) => within(part, precedence + 1));
  return { text: `${test} ? ${ifTrue} : ${third.text}`, precedence };
}

export function print(context: Context, node: Expression): Printed {
  const { names, support } = context;
  const operands = (): Printed[] => operandsOf(node).map((operand) => print(context, operand));
  switch (node.kind) {
    case 'number':
      return characterIn(node) ? atom(node.character!) : printNumber(node.value);
    case 'macro':
      return atom(names.ofMacro(node.name));
    case 'length':
      return printSize(context, node.variable, node.dimension);
    case 'place':
      return printPlace(context, node);
    case 'unary':
      return printUnary(context, node.operator, node.operand);
    case 'binary': {
      const { operator, left, right } = node;
      const wrapper = wrapperFor(context, operator, left, right);
      const sides = [print(context, left), printRightOperand(context, operator, right)];
      return wrapper ? call(support.use(wrapper), ...sides) : printOperation(node, sides);
    }
    case 'logical':
    case 'conditional':
      return printOperation(node, operands());
    case 'call':
      return call(names.of(node.callee), ...operands());
  }
}

/** For where C wants a constant. A part that C's own operators would get wrong is written as its value. */
export function printConstant(context: Context, node: Expression): Printed {
  const operands = operandsOf(node);
  if (operands.length === 0) return print(context, node);
  const values = operands.map((operand) => context.built.evaluate(operand));
  const [first, second] = values.map((value) => exactly(value ?? 0));
  const isFaithful =
    !values.includes(undefined) &&
    (node.kind !== 'unary' ||
      (node.operator !== 'abs' && fits(unaryBounds(node.operator, first)))) &&
    (node.kind !== 'binary' || isPlain(node.operator, first, second));
  const value = context.built.evaluate(node) ?? fail(node.span, DIVISION_BY_ZERO);
  if (!isFaithful) return printNumber(value);
  return printOperation(
    node,
    operands.map((operand) => printConstant(context, operand)),
  );
}
