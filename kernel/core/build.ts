// Makers of nodes. Where a maker is given no span, the node takes that of its first part.
import type { Span } from '../diagnostics/source.ts';
import type {
  Assignment,
  Block,
  Declaration,
  Evaluation,
  Expression,
  Place,
  Statement,
  Variable,
} from './core.ts';
import { BINARY, type BinaryOperator, type LogicalOperator, OPPOSITES } from './operators.ts';

export function literal(value: number, span: Span): Expression {
  return { kind: 'number', value, span };
}

export function placeOf(variable: Variable, indexes: readonly Expression[] = []): Place {
  return { kind: 'place', variable, indexes, span: variable.span };
}

export function binary(
  left: Expression,
  operator: BinaryOperator,
  right: Expression | number,
): Expression {
  const { span } = left;
  const operand = typeof right === 'number' ? literal(right, span) : right;
  return { kind: 'binary', operator, left, right: operand, span };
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

export function conditional(test: Expression, ifTrue: Expression, ifFalse: Expression): Expression {
  return { kind: 'conditional', test, ifTrue, ifFalse, span: test.span };
}

/** Whether its form alone shows it to be 0 or 1. */
export function isTruthValue(node: Expression): boolean {
  if (node.kind === 'binary') return BINARY[node.operator].compares === true;
  return node.kind === 'logical' || (node.kind === 'unary' && node.operator === '!');
}

export function asTruthValue(test: Expression): Expression {
  return isTruthValue(test) ? test : binary(test, '!=', 0);
}

/** A test that holds when `test` does not. Only its truth is meant, not its value. */
export function negated(test: Expression): Expression {
  if (test.kind === 'unary' && test.operator === '!') return test.operand;
  const opposite = test.kind === 'binary' && OPPOSITES[test.operator];
  if (opposite) return { ...test, operator: opposite };
  return { kind: 'unary', operator: '!', operand: test, span: test.span };
}

export function evaluation(operand: Expression): Evaluation {
  return { kind: 'evaluate', operand, span: operand.span };
}

export function assignment(place: Place, value: Expression | number): Assignment {
  const { span } = place;
  const given = typeof value === 'number' ? literal(value, span) : value;
  return { kind: 'assign', place, value: given, span };
}

/** The value that an assignment stores. */
export function storedBy({ place, operator, value, span }: Assignment): Expression {
  return operator ? { ...binary(place, operator, value), span } : value;
}

/** `++` or `--`, if that is all that the assignment does. */
export function stepOf({ operator, value }: Assignment): '++' | '--' | undefined {
  if (value.kind !== 'number' || value.value !== 1) return undefined;
  return operator === '+' ? '++' : operator === '-' ? '--' : undefined;
}

export function temporary(name: string, span: Span): Variable {
  return { name, span, storage: 'local', dimensions: [], readOnly: false, isTemporary: true };
}

/** A new temporary scalar, which starts as `value`. */
export function local(name: string, value: Expression): { place: Place; declaration: Declaration } {
  const { span } = value;
  const variable = temporary(name, span);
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
