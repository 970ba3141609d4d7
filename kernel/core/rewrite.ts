// Ways to make a changed copy of Core without listing its kinds of node again.
import { block, isPlainBlock } from './build.ts';
import type * as Checked from './checked.ts';
import type { Core, Effect, Expression, Operand, Place, Routine, Statement } from './core.ts';
import { flatMapped } from './flat-mapped.ts';
import { isEffect, operandsOf } from './walk.ts';

/** Whatever has operands and no statements. */
type Simple = Checked.Operand;

/** The inverse of `operandsOf`. */
export function withOperands<Part extends Simple>(
  node: Part,
  operands: readonly Checked.Operand[],
): Part;
export function withOperands(node: Simple, given: readonly Checked.Operand[]): Simple {
  const operands = given as Checked.Expression[];
  const [first, second, third] = operands;
  switch (node.kind) {
    case 'number':
    case 'macro':
    case 'length':
    case 'advance':
      return node;
    case 'place':
      return { ...node, indexes: operands };
    case 'pointer':
      return node.row ? { ...node, row: first, offset: second } : { ...node, offset: first };
    case 'point':
      return { ...node, value: given[0] as Checked.Pointer };
    case 'pointers':
      return { ...node, left: given[0] as Checked.Pointer, right: given[1] as Checked.Pointer };
    case 'convert':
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
function rewriteOperands<Part extends Operand | Effect>(node: Part, change: Change): Part {
  const operands = operandsOf(node).map((part) =>
    part.kind === 'pointer' ? rewriteOperands(part, change) : rewriteExpression(part, change),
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
      return { ...node, body: dissolved(flatMapped(node.body, change)) };
    case 'if':
      return {
        ...node,
        arms: node.arms.map((arm) => ({ ...arm, body: body(arm.body) })),
        otherwise: node.otherwise && body(node.otherwise),
      };
    case 'for':
      return { ...node, start: flatMapped(node.start, change), body: body(node.body) };
    case 'while':
    case 'do':
    case 'switch':
      return { ...node, body: body(node.body) };
    default:
      return node;
  }
}

function dissolved(statements: Statement[]): Statement[] {
  return flatMapped(statements, (node) =>
    isPlainBlock(node) && node.body.every(({ kind }) => kind !== 'declare') ? node.body : [node],
  );
}

/** Applies `change` to every statement, innermost first. */
export function rewriteStatements(
  statements: readonly Statement[],
  change: (node: Statement) => Statement[],
): Statement[] {
  const visit = (node: Statement): Statement[] => change(withInnerStatements(node, visit));
  return dissolved(flatMapped(statements, visit));
}

/** Applies `change` to the whole expressions of a statement that is no effect, but for a loop's steps. */
export function withOwnExpressions(node: Statement, change: Change): Statement {
  switch (node.kind) {
    case 'declare':
      return { ...node, cells: node.cells.map((at) => ({ ...at, value: change(at.value) })) };
    case 'if':
      return { ...node, arms: node.arms.map((arm) => ({ ...arm, test: change(arm.test) })) };
    case 'while':
    case 'do':
      return { ...node, test: change(node.test) };
    case 'for':
      return { ...node, test: node.test && change(node.test) };
    case 'switch':
      return { ...node, subject: change(node.subject) };
    case 'return':
      return { ...node, value: node.value && change(node.value) };
    default:
      return node;
  }
}

/** Applies `change` to every part of every expression. Labels are kept, since a switch lists them. */
export function rewriteExpressions(statements: readonly Statement[], change: Change): Statement[] {
  return rewriteStatements(statements, (node) => {
    if (isEffect(node)) return [rewriteOperands(node, change)];
    if (node.kind === 'declare' && node.target) {
      return [{ ...node, target: rewriteOperands(node.target, change) }];
    }
    const own = withOwnExpressions(node, (part) => rewriteExpression(part, change));
    if (own.kind !== 'for') return [own];
    return [{ ...own, step: own.step.map((effect) => rewriteOperands(effect, change)) }];
  });
}

export function everyRoutine({ routines, start }: Core): Routine[] {
  return [...routines, start];
}

export function withBodies(core: Core, bodyOf: (routine: Routine) => Statement[]): Core {
  return withRoutines(core, (routine) => ({ body: bodyOf(routine) }));
}

/** Changes each routine, and points every call at the new routines. */
export function withRoutines(core: Core, change: (routine: Routine) => Partial<Routine>): Core {
  const copies = new Map(
    everyRoutine(core).map((routine) => [routine, { ...routine, ...change(routine) }]),
  );
  for (const copy of copies.values()) {
    copy.body = rewriteExpressions(copy.body, (node) =>
      node.kind === 'call' ? { ...node, callee: copies.get(node.callee) ?? node.callee } : node,
    );
  }
  return {
    ...core,
    routines: core.routines.map((each) => copies.get(each)!),
    start: copies.get(core.start)!,
  };
}
