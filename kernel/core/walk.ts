// Ways to go through the checked tree without listing its kinds of node again.
import type { Expression, Place, Statement, Variable } from './core.ts';

export type Node = Expression | Statement;

/** The expressions directly inside `expression`, in the order in which they are evaluated. */
export function operandsOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case 'number':
    case 'macro':
    case 'length':
      return [];
    case 'place':
      return expression.indexes;
    case 'unary':
    case 'putchar':
    case 'assert':
      return [expression.operand];
    case 'binary':
    case 'logical':
    case 'sequence':
    case 'swap':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.test, expression.ifTrue, expression.ifFalse];
    case 'assign':
      return [expression.place, expression.value];
    case 'increment':
      return [expression.place];
    case 'call':
    case 'print':
      return expression.operands;
  }
}

export function childrenOf(node: Node): readonly Node[] {
  const present = (...nodes: (Node | undefined)[]): Node[] => nodes.filter((child) => !!child);
  switch (node.kind) {
    case 'break':
    case 'continue':
      return [];
    case 'case':
    case 'return':
      return present(node.value);
    case 'declare':
      return node.cells.map((cell) => cell.value);
    case 'expression':
      return [node.expression];
    case 'block':
      return node.body;
    case 'if':
      return [...node.arms.flatMap(({ test, body }) => [test, body]), ...present(node.otherwise)];
    case 'while':
    case 'do':
      return [node.test, node.body];
    case 'for':
      return [...node.start, ...present(node.test, node.step, node.body)];
    case 'switch':
      return [node.subject, node.body];
    case 'hole':
      return [
        ...node.observed,
        ...node.decisions.flatMap((decision): Node[] =>
          decision.kind === 'value' ? [decision.target] : decision.actions.flat(),
        ),
      ];
    default:
      return operandsOf(node);
  }
}

/** Whether `node` or anything inside it passes `test`. */
export function contains(node: Node, test: (inner: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

export function hasValue(expression: Expression): boolean {
  switch (expression.kind) {
    case 'call':
      return expression.callee.returnsValue;
    case 'sequence':
      return hasValue(expression.right);
    case 'conditional':
      return hasValue(expression.ifTrue) && hasValue(expression.ifFalse);
    default:
      return !['print', 'assert', 'swap'].includes(expression.kind);
  }
}

/** Whether any of `variables` occurs in `expression`. */
export function reads(expression: Expression, variables: ReadonlySet<Variable>): boolean {
  return contains(expression, (node) => node.kind === 'place' && variables.has(node.variable));
}

const EFFECTS = new Set(['assign', 'increment', 'call', 'print', 'putchar', 'assert', 'swap']);

/** Whether evaluating it may change a variable or print. Any call is taken to. */
export function hasEffect(expression: Expression): boolean {
  return contains(expression, (node) => EFFECTS.has(node.kind));
}

/** The places that `node` itself, not what is inside it, assigns to. */
export function placesAssignedBy(node: Node): Place[] {
  if (node.kind === 'assign' || node.kind === 'increment') return [node.place];
  if (node.kind === 'swap') return [node.left, node.right];
  if (node.kind !== 'hole') return [];
  return node.decisions.flatMap((decision) => (decision.kind === 'value' ? [decision.target] : []));
}
