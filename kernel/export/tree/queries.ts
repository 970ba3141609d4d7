// Questions about the checked tree that several steps and targets ask.
import type { Case, Expression, Sketch, Statement, Variable } from '../../language/sketch.ts';
import {
  childrenOf,
  contains,
  hasEffect,
  type Node,
  operandsOf,
  placesAssignedBy,
} from '../../language/walk.ts';
import { everyRoutine } from './rewrite.ts';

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
  return everyRoutine(sketch).flatMap(({ body }) => nodesIn(body));
}

export function variablesDeclaredIn(nodes: readonly Node[]): Variable[] {
  return nodes.flatMap((node) => (node.kind === 'declare' ? [node.variable] : []));
}

export function variablesAssignedIn(nodes: readonly Node[]): Set<Variable> {
  return new Set(nodes.flatMap(placesAssignedBy).map(({ variable }) => variable));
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

/** As an item of `print`: an array, or one of its rows. */
export function isArrayItem(node: Expression): boolean {
  return node.kind === 'place' && node.indexes.length < node.variable.dimensions.length;
}

/** Every name that the sketch gives to something. */
export function namesIn(sketch: Sketch): Set<string> {
  const named = [
    ...sketch.macros,
    ...sketch.globals,
    ...sketch.routines.flatMap((routine) => [routine, ...routine.parameters]),
    ...variablesDeclaredIn(everyNode(sketch)),
  ];
  return new Set(named.map(({ name }) => name));
}

/** The first of `stem`, `stem2`, `stem3`… that is free, apart from the first `skipped`. */
export function firstFree(stem: string, isTaken: (name: string) => boolean, skipped = 0): string {
  for (let number = skipped + 1; ; number++) {
    const name = number === 1 ? stem : `${stem}${/\d$/.test(stem) ? '_' : ''}${number}`;
    if (!isTaken(name)) return name;
  }
}

/** Gives names for new variables, which hide nothing of the sketch's. */
export function namerFor(sketch: Sketch): (stem: string) => string {
  const taken = namesIn(sketch);
  return (stem) => firstFree(stem, (name) => taken.has(name));
}
