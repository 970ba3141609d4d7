// Ways to make a changed copy of Core without listing its kinds of node again.
import { block, isPlainBlock } from './build.ts';
import type * as Checked from './checked.ts';
import type { Core, Effect, Expression, Place, Routine, Statement } from './core.ts';
import { childrenOf } from './walk.ts';

/** Whatever has operands and no statements. */
type Simple = Checked.Expression | Effect<Checked.Inner>;

/** The inverse of `operandsOf`. */
export function withOperands<Part extends Simple>(node: Part, operands: Checked.Expression[]): Part;
export function withOperands(node: Simple, operands: Checked.Expression[]): Simple {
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
    case 'evaluate':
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

/** Applies `change` to every expression within `node`, innermost first. */
function rewriteOperands<Part extends Expression | Effect>(node: Part, change: Change): Part {
  const operands = (childrenOf(node) as Expression[]).map((part) =>
    rewriteExpression(part, change),
  );
  return withOperands(node, operands);
}

export function rewriteExpression(node: Expression, change: Change): Expression {
  return change(rewriteOperands(node, change));
}

/** Replaces each statement directly inside `node`. A plain block that declares nothing is dissolved. */
export function withInnerStatements(
  node: Statement,
  change: (inner: Statement) => Statement[],
): Statement {
  const body = (inner: Statement): Statement => {
    const changed = change(inner);
    const isBlock = changed.length === 1 && isPlainBlock(changed[0]);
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
    isPlainBlock(node) && node.body.every(({ kind }) => kind !== 'declare') ? node.body : [node],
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
      case 'assign':
      case 'swap':
      case 'print':
      case 'putchar':
      case 'assert':
      case 'evaluate':
        return rewriteOperands(node, change);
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
          step: node.step.map((effect) => rewriteOperands(effect, change)),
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

export function everyRoutine({ routines, start }: Core): Routine[] {
  return [...routines, start];
}

/** Gives each routine a new body, and points every call at the new routines. */
export function withBodies(core: Core, bodyOf: (routine: Routine) => Statement[]): Core {
  const copies = everyRoutine(core).map((routine) => ({ ...routine, body: bodyOf(routine) }));
  const routines = copies.slice(0, -1);
  const named = new Map(routines.map((routine) => [routine.name, routine]));
  for (const copy of copies) {
    copy.body = rewriteExpressions(copy.body, (node) =>
      node.kind === 'call' && node.callee.decision === undefined
        ? { ...node, callee: named.get(node.callee.name)! }
        : node,
    );
  }
  return { ...core, routines, start: copies.at(-1)! };
}
