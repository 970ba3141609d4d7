// Questions about the checked tree that several steps and targets ask.
import type { Case, Expression, Routine, Sketch, Statement, Variable } from './core.ts';
import { everyRoutine } from './rewrite.ts';
import {
  childrenOf,
  contains,
  hasEffect,
  type Node,
  operandsOf,
  placesAssignedBy,
} from './walk.ts';

export type Loop = Statement & { kind: 'while' | 'do' | 'for' };

export function isLoop(node: Node): node is Loop {
  return node.kind === 'while' || node.kind === 'do' || node.kind === 'for';
}

/** `roots` and all that is in them, outermost first. It looks inside only the nodes that it `enters`. */
export function nodesIn(
  roots: readonly Node[],
  enters: (node: Node) => boolean = () => true,
): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    found.push(node);
    if (enters(node)) childrenOf(node).forEach(visit);
  };
  roots.forEach(visit);
  return found;
}

export function everyNode(sketch: Sketch): Node[] {
  return nodesIn(everyRoutine(sketch).flatMap(({ body }) => body));
}

/** Those that an input may set and that are printed: all but the statics. */
export function publicGlobals({ globals }: Sketch): Variable[] {
  return globals.filter(({ storage }) => storage === 'global');
}

/** Once for each call in `roots`. */
export function calleesIn(roots: readonly Node[]): Routine[] {
  const calls = nodesIn(roots).filter((node) => node.kind === 'call');
  return calls.map(({ callee }) => callee);
}

export function variablesDeclaredIn(nodes: readonly Node[]): Variable[] {
  return nodes.filter((node) => node.kind === 'declare').map(({ variable }) => variable);
}

export function variablesAssignedIn(nodes: readonly Node[]): Set<Variable> {
  return new Set(nodes.flatMap(placesAssignedBy).map(({ variable }) => variable));
}

/** The macros that are by themselves the size of some array. */
export function sizeMacrosOf(sketch: Sketch): Set<string> {
  const variables = [...sketch.globals, ...variablesDeclaredIn(everyNode(sketch))];
  const sizes = variables.flatMap(({ dimensions }) => dimensions);
  return new Set(sizes.flatMap((size) => (size.kind === 'macro' ? [size.name] : [])));
}

/** The labels in `statements` that belong to a switch around them. */
export function labelsIn(statements: readonly Statement[]): Case[] {
  const nodes = nodesIn(statements, ({ kind }) => kind !== 'switch');
  return nodes.filter((node) => node.kind === 'case');
}

/** Whether `statements` hold such a jump for a loop or a switch around them. */
export function hasJump(statements: readonly Statement[], kind: 'break' | 'continue'): boolean {
  const takesIt = (node: Node): boolean =>
    isLoop(node) || (kind === 'break' && node.kind === 'switch');
  return nodesIn(statements, (node) => !takesIt(node)).some((node) => node.kind === kind);
}

/** Whether the run plainly never comes to the end of `statements`. */
export function leaves(statements: readonly Statement[]): boolean {
  const last = statements.at(-1);
  if (last?.kind === 'block') return leaves(last.body);
  if (last?.kind !== 'if') return ['return', 'break', 'continue'].includes(last?.kind ?? '');
  return (
    !!last.otherwise && leaves([last.otherwise]) && last.arms.every((arm) => leaves([arm.body]))
  );
}

/** The expression and those of its parts that no `&&`, `||` or `?:` can skip. */
export function certainParts(expression: Expression): Expression[] {
  const parts: Expression[] = [];
  const visit = (node: Expression): void => {
    parts.push(node);
    const skips = node.kind === 'logical' || node.kind === 'conditional';
    (skips ? operandsOf(node).slice(0, 1) : operandsOf(node)).forEach(visit);
  };
  visit(expression);
  return parts;
}

/** Whether it has no effects, and no commas either, which not every target has. */
export function isPure(expression: Expression): boolean {
  return !hasEffect(expression) && !contains(expression, ({ kind }) => kind === 'sequence');
}

export function isScalar(node: Node): node is Expression & { kind: 'place' } & { indexes: [] } {
  return node.kind === 'place' && node.variable.dimensions.length === 0;
}

/** `x + 2` is `x` and 2, and anything else is itself and 0. */
export function withoutOffset(node: Expression): [Expression, number] {
  if (node.kind !== 'binary' || node.right.kind !== 'number') return [node, 0];
  const { left, operator, right } = node;
  if (operator === '+' || operator === '-') {
    return [left, (operator === '+' ? 1 : -1) * right.value];
  }
  return [node, 0];
}

/** As an item of `print`: an array, or one of its rows. */
export function isArrayItem(node: Expression): boolean {
  return node.kind === 'place' && node.indexes.length < node.variable.dimensions.length;
}
