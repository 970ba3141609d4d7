// Ways to make a changed copy of the checked tree without listing its kinds of node again.
import { isAnnotated } from './annotations.ts';
import { block } from './build.ts';
import type { Expression, Place, Routine, Sketch, Statement } from './core.ts';
import { operandsOf } from './walk.ts';

/** The inverse of `operandsOf`. */
export function withOperands(node: Expression, operands: Expression[]): Expression {
  const [first, second, third] = operands;
  switch (node.kind) {
    case 'number':
    case 'macro':
    case 'length':
      return node;
    case 'place':
      return { ...node, indexes: operands };
    case 'unary':
    case 'putchar':
    case 'assert':
      return { ...node, operand: first };
    case 'binary':
    case 'logical':
    case 'sequence':
      return { ...node, left: first, right: second };
    case 'swap':
      return { ...node, left: first as Place, right: second as Place };
    case 'conditional':
      return { ...node, test: first, ifTrue: second, ifFalse: third };
    case 'assign':
      return { ...node, place: first as Place, value: second };
    case 'increment':
      return { ...node, place: first as Place };
    case 'call':
    case 'print':
      return { ...node, operands };
  }
}

type Change = (node: Expression) => Expression;

/** Applies `change` to every part, innermost first. */
export function rewriteExpression(node: Expression, change: Change): Expression {
  const operands = operandsOf(node).map((operand) => rewriteExpression(operand, change));
  return change(withOperands(node, operands));
}

/** Replaces each statement directly inside `node`. A plain block that declares nothing is dissolved. */
export function withInnerStatements(
  node: Statement,
  change: (inner: Statement) => Statement[],
): Statement {
  const body = (inner: Statement): Statement => {
    const changed = change(inner);
    const isBlock = changed.length === 1 && changed[0].kind === 'block';
    return isBlock ? changed[0] : block(dissolved(changed), inner.span);
  };
  switch (node.kind) {
    case 'block':
      return { ...node, body: dissolved(node.body.flatMap(change)) };
    case 'if':
      return {
        ...node,
        arms: node.arms.map((arm) => ({ ...arm, body: body(arm.body) })),
        otherwise: node.otherwise && body(node.otherwise),
      };
    case 'for':
      return { ...node, start: node.start.flatMap(change), body: body(node.body) };
    case 'while':
    case 'do':
    case 'switch':
      return { ...node, body: body(node.body) };
    default:
      return node;
  }
}

function dissolved(statements: Statement[]): Statement[] {
  return statements.flatMap((node) =>
    node.kind === 'block' && !isAnnotated(node) && node.body.every(({ kind }) => kind !== 'declare')
      ? node.body
      : [node],
  );
}

/** Applies `change` to every statement, innermost first. */
export function rewriteStatements(
  statements: readonly Statement[],
  change: (node: Statement) => Statement[],
): Statement[] {
  const visit = (node: Statement): Statement[] => change(withInnerStatements(node, visit));
  return dissolved(statements.flatMap(visit));
}

/** Applies `change` to every part of every expression. Labels are kept, since a switch lists them. */
export function rewriteExpressions(statements: readonly Statement[], change: Change): Statement[] {
  const inner: Change = (node) => rewriteExpression(node, change);
  const own = (node: Statement): Statement => {
    switch (node.kind) {
      case 'expression':
        return { ...node, expression: inner(node.expression) };
      case 'declare':
        return { ...node, cells: node.cells.map((at) => ({ ...at, value: inner(at.value) })) };
      case 'if':
        return { ...node, arms: node.arms.map((arm) => ({ ...arm, test: inner(arm.test) })) };
      case 'while':
      case 'do':
        return { ...node, test: inner(node.test) };
      case 'for':
        return {
          ...node,
          test: node.test && inner(node.test),
          step: node.step && inner(node.step),
        };
      case 'switch':
        return { ...node, subject: inner(node.subject) };
      case 'return':
        return { ...node, value: node.value && inner(node.value) };
      default:
        return node;
    }
  };
  return rewriteStatements(statements, (node) => [own(node)]);
}

export function everyRoutine({ routines, start }: Sketch): Routine[] {
  return [...routines, start];
}

/** Gives each routine a new body, and points every call at the new routines. */
export function withBodies(sketch: Sketch, bodyOf: (routine: Routine) => Statement[]): Sketch {
  const copies = everyRoutine(sketch).map((routine) => ({ ...routine, body: bodyOf(routine) }));
  const routines = copies.slice(0, -1);
  const named = new Map(routines.map((routine) => [routine.name, routine]));
  for (const copy of copies) {
    copy.body = rewriteExpressions(copy.body, (node) =>
      node.kind === 'call' ? { ...node, callee: named.get(node.callee.name)! } : node,
    );
  }
  return { ...sketch, routines, start: copies.at(-1)! };
}
