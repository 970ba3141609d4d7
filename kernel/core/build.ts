// Makers of nodes. Where a maker is given no span, the node takes that of its first part.
import type { Span } from '../diagnostics/source.ts';
import type * as Checked from './checked.ts';
import type {
  Assignment,
  Block,
  Declaration,
  Evaluation,
  Expression,
  Place,
  Pointee,
  Pointer,
  Statement,
  Variable,
} from './core.ts';
import {
  BINARY,
  type BinaryOperator,
  type LogicalOperator,
  operatorOn,
  OPPOSITES,
  type UnaryOperator,
  writtenAs,
  type WrittenOperator,
} from './operators.ts';
import { holds, INT, type IntegerType, promoted, TYPES, UNSIGNED } from './types.ts';

export function literal(value: number, span: Span, type = INT): Expression {
  return { kind: 'number', type, value, span };
}

export function placeOf(
  variable: Variable,
  indexes: readonly Expression[] = [],
  span = variable.span,
): Place {
  return { kind: 'place', variable, indexes, span };
}

/** Of the value that it gives, if it gives one. */
export function typeOf(node: Checked.Expression): IntegerType {
  switch (node.kind) {
    case 'place':
      return node.variable.type;
    case 'assign':
    case 'increment':
      return node.place.variable.type;
    case 'sequence':
      return typeOf(node.right);
    case 'call':
      return node.callee.result ?? INT;
    default:
      return 'type' in node && !isTruthValue(node) ? node.type : INT;
  }
}

/** The value as C converts it by itself, which takes no node if the type has room for it. */
export function converted(operand: Expression, type: IntegerType): Expression;
export function converted(operand: Checked.Expression, type: IntegerType): Checked.Expression;
export function converted(operand: Checked.Expression, type: IntegerType): Checked.Expression {
  const truth = isTruthValue(operand) ? TYPES.bool : typeOf(operand);
  const range = operand.kind === 'number' ? { low: operand.value, high: operand.value } : truth;
  return holds(type, range) ? operand : { kind: 'convert', type, operand, span: operand.span };
}

export function cast(operand: Expression, type: IntegerType): Expression;
export function cast(operand: Checked.Expression, type: IntegerType): Checked.Expression;
export function cast(operand: Checked.Expression, type: IntegerType): Checked.Expression {
  if (typeOf(operand).name === type.name) return operand;
  return { kind: 'convert', type, operand, isWritten: true, span: operand.span };
}

/** With C's conversions of its operands. */
export function binary(
  left: Expression,
  operator: WrittenOperator,
  right: Expression | number,
): Expression;
export function binary(
  left: Checked.Expression,
  operator: WrittenOperator,
  right: Checked.Expression | number,
): Checked.Expression;
export function binary(
  left: Checked.Expression,
  operator: WrittenOperator,
  given: Checked.Expression | number,
): Checked.Expression {
  const { span } = left;
  const right =
    typeof given === 'number' ? literal(given, span, given > INT.high ? UNSIGNED : INT) : given;
  if (operator === '<<' || operator === '>>') {
    return { kind: 'binary', type: promoted(typeOf(left)), operator, left, right, span };
  }
  const type = promoted(typeOf(left), typeOf(right));
  return {
    kind: 'binary',
    type,
    operator,
    left: converted(left, type),
    right: converted(right, type),
    span,
  };
}

export function unary(operator: UnaryOperator, operand: Expression): Expression;
export function unary(operator: UnaryOperator, operand: Checked.Expression): Checked.Expression;
export function unary(operator: UnaryOperator, operand: Checked.Expression): Checked.Expression {
  const type = operator === 'abs' ? INT : promoted(typeOf(operand));
  return { kind: 'unary', type, operator, operand: converted(operand, type), span: operand.span };
}

export function isZero(node: Checked.Expression): boolean {
  return node.kind === 'number' && node.value === 0;
}

/** The sum of two offsets, without a term that is plainly 0. */
export function plus(left: Expression, right: Expression): Expression;
export function plus(left: Checked.Expression, right: Checked.Expression): Checked.Expression;
export function plus(left: Checked.Expression, right: Checked.Expression): Checked.Expression {
  if (isZero(left) || isZero(right)) return isZero(left) ? right : left;
  const [first, second] = [converted(left, INT), converted(right, INT)];
  if (second.kind === 'number' && second.value < 0 && second.value > INT.low) {
    return binary(first, '-', -second.value);
  }
  const isNegation = second.kind === 'unary' && second.operator === '-';
  return isNegation ? binary(first, '-', second.operand) : binary(first, '+', second);
}

/** What an array's name stands for, or a pointer's. For a scalar it is the address. */
export function pointerTo(variable: Variable, span: Span, offset = literal(0, span)): Pointer {
  const { type, dimensions, readOnly } = variable;
  return { kind: 'pointer', variable, offset, to: { type, width: dimensions[1], readOnly }, span };
}

/** What makes a variable a pointer to such cells or rows. */
export function pointing(
  { type, width, readOnly }: Pointee,
  span: Span,
): Pick<Variable, 'type' | 'dimensions' | 'readOnly' | 'pointer'> {
  return { type, dimensions: [literal(0, span), ...(width ? [width] : [])], readOnly, pointer: {} };
}

/** Longer chains are halved, which keeps the tree within the language's depth. */
const LONGEST_CHAIN = 64;

export function joined(operator: LogicalOperator, tests: readonly Expression[]): Expression {
  const half = tests.length >> 1;
  const parts =
    tests.length > LONGEST_CHAIN
      ? [joined(operator, tests.slice(0, half)), joined(operator, tests.slice(half))]
      : tests;
  return parts.reduce((left, right) => ({
    kind: 'logical',
    operator,
    left,
    right,
    span: left.span,
  }));
}

export function conditional(test: Expression, ifTrue: Expression, ifFalse: Expression): Expression;
export function conditional(
  test: Checked.Expression,
  ifTrue: Checked.Expression,
  ifFalse: Checked.Expression,
): Checked.Expression;
export function conditional(
  test: Checked.Expression,
  ...arms: Checked.Expression[]
): Checked.Expression {
  const type = promoted(typeOf(arms[0]), typeOf(arms[1]));
  const [ifTrue, ifFalse] = arms.map((arm) => converted(arm, type));
  return { kind: 'conditional', type, test, ifTrue, ifFalse, span: test.span };
}

/** Whether its form alone shows it to be 0 or 1. */
export function isTruthValue(node: Checked.Operand): boolean {
  if (node.kind === 'binary' || node.kind === 'pointers') {
    return BINARY[node.operator].compares === true;
  }
  return node.kind === 'logical' || (node.kind === 'unary' && node.operator === '!');
}

export function asTruthValue(test: Expression): Expression {
  return isTruthValue(test) ? test : binary(test, '!=', 0);
}

/** A test that holds when `test` does not. Only its truth is meant, not its value. */
export function negated(test: Expression): Expression {
  if (test.kind === 'unary' && test.operator === '!') return test.operand;
  const opposite = (test.kind === 'binary' || test.kind === 'pointers') && OPPOSITES[test.operator];
  return opposite ? { ...test, operator: writtenAs(opposite) } : unary('!', test);
}

export function evaluation(operand: Expression): Evaluation {
  return { kind: 'evaluate', operand, span: operand.span };
}

export function assignment(place: Place, value: Expression | number): Assignment {
  const { span } = place;
  const given = typeof value === 'number' ? literal(value, span) : value;
  return { kind: 'assign', place, value: converted(given, place.variable.type), span };
}

/** The value that an assignment stores. */
export function storedBy({ place, operator, value, span }: Assignment): Expression {
  return operator
    ? converted({ ...binary(place, operator, value), span }, place.variable.type)
    : value;
}

/** The operator on 32 bits with which a compound assignment computes. */
export function operatorOf({ place, operator, value }: Assignment): BinaryOperator {
  const { type } = binary(place, operator!, value) as Expression & { kind: 'binary' };
  return operatorOn(type, operator!);
}

/** `++` or `--`, if that is all that the assignment does. */
export function stepOf({ operator, value }: Assignment): '++' | '--' | undefined {
  if (value.kind !== 'number' || value.value !== 1) return undefined;
  return operator === '+' ? '++' : operator === '-' ? '--' : undefined;
}

export function temporary(name: string, span: Span, type = INT): Variable {
  return { name, span, storage: 'local', type, dimensions: [], readOnly: false, isTemporary: true };
}

/** A new temporary scalar, which starts as `value`. */
export function local(name: string, value: Expression): { place: Place; declaration: Declaration } {
  const { span } = value;
  const variable = temporary(name, span, typeOf(value));
  const cells = [{ indexes: [], value }];
  return { place: placeOf(variable), declaration: { kind: 'declare', variable, cells, span } };
}

/** The assignments that give a declaration's cells their values. */
export function assignmentsOf({ variable, cells, span }: Declaration): Statement[] {
  return cells.map(({ indexes, value }) => {
    const numbers = indexes.map((index) => literal(index, span));
    return assignment(placeOf(variable, numbers), value);
  });
}

export function block(body: Statement[], span: Span): Block {
  return { kind: 'block', body, span };
}

export function remark(lines: readonly string[], span: Span): Statement {
  return { kind: 'remark', lines, span };
}

/** A block that does no more than hold statements. */
export function isPlainBlock(node: Statement): node is Block & { initialises: undefined } {
  return node.kind === 'block' && !node.initialises && node.hole === undefined;
}

/** The statements that the body of an `if`, a loop or a switch consists of. */
export function statementsOf(body: Statement): Statement[] {
  return isPlainBlock(body) ? body.body : [body];
}

/** An `if`, without an empty branch where it can do without, and with `else if` as one more arm. */
export function branch(
  test: Expression,
  ifTrue: Statement[],
  ifFalse: Statement[] = [],
): Statement {
  if (ifTrue.length === 0 && ifFalse.length > 0) return branch(negated(test), ifFalse);
  const { span } = test;
  const arm = { test, body: block(ifTrue, span) };
  const [next] = ifFalse;
  if (ifFalse.length === 1 && next.kind === 'if') return { ...next, arms: [arm, ...next.arms] };
  return { kind: 'if', arms: [arm], otherwise: next && block(ifFalse, span), span };
}
