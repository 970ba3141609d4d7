// Questions about Core that several passes and targets ask.
import type * as Checked from './checked.ts';
import type {
  Case,
  Core,
  Expression,
  Loop,
  Node,
  Place,
  Routine,
  Statement,
  Variable,
} from './core.ts';
import { flatMapped } from './flat-mapped.ts';
import { everyRoutine } from './rewrite.ts';
import { isReal } from './types.ts';
import { contains, nodesIn, variableOf, variablesAssignedBy } from './walk.ts';

export function isLoop(node: Node): node is Loop {
  return node.kind === 'while' || node.kind === 'do' || node.kind === 'for';
}

/** An export asks a dozen times. A pass makes a new Core, so the answer stays true. */
const NODES = new WeakMap<Core, readonly Node[]>();

export function everyNode(core: Core): readonly Node[] {
  if (!NODES.has(core)) {
    NODES.set(core, nodesIn(flatMapped(everyRoutine(core), ({ body }) => body)));
  }
  return NODES.get(core)!;
}

export function hasNode(core: Core, test: (node: Checked.Node) => boolean): boolean {
  return everyRoutine(core).some(({ body }) => body.some((node) => contains(node, test)));
}

/** Those that an input may set and that are printed: all but the statics. */
export function publicGlobals({ globals }: Core): Variable[] {
  return globals.filter(({ storage }) => storage === 'global');
}

/** A global of `float`, if the sketch has any. Without one, no run comes by a `float`. */
export function firstRealOf({ globals }: Core): Variable | undefined {
  return globals.find(({ type }) => isReal(type));
}

/** Once for each call in `roots`. */
export function calleesIn(roots: readonly Checked.Node[]): Routine[] {
  const calls = nodesIn(roots).filter((node) => node.kind === 'call');
  return calls.map(({ callee }) => callee);
}

export function variablesDeclaredIn(nodes: readonly Node[]): Variable[] {
  return nodes.filter((node) => node.kind === 'declare').map(({ variable }) => variable);
}

export function variablesAssignedIn(nodes: readonly Node[]): Set<Variable> {
  return new Set(flatMapped(nodes, variablesAssignedBy));
}

export function usesPointers(core: Core): boolean {
  return (
    core.routines.some(({ parameters }) => parameters.some(({ pointer }) => pointer)) ||
    hasNode(core, (node) => node.kind === 'pointer' || !!variableOf(node)?.pointer)
  );
}

/** The macros that are by themselves the size of some array. */
export function sizeMacrosOf(core: Core): Set<string> {
  const variables = [...core.globals, ...variablesDeclaredIn(everyNode(core))];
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
  if (last?.kind === 'block') return !last.initialises && leaves(last.body);
  if (last?.kind !== 'if') return ['return', 'break', 'continue'].includes(last?.kind ?? '');
  return (
    !!last.otherwise && leaves([last.otherwise]) && last.arms.every((arm) => leaves([arm.body]))
  );
}

/** A variable of one cell, which only its own name reaches. */
export function isScalar(node: Checked.Node): node is Place & { indexes: [] } {
  return (
    node.kind === 'place' && node.variable.dimensions.length === 0 && !node.variable.isAddressed
  );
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

/** A `float`, or an array of them. */
export function isRealPlace(
  node: Checked.Node,
): node is Checked.Place & { variable: { type: { name: 'float' } } } {
  return node.kind === 'place' && isReal(node.variable.type);
}

/** As an item of `print`: an array, or one of its rows. */
export function isArrayItem(node: Checked.Node): boolean {
  return node.kind === 'place' && node.indexes.length < node.variable.dimensions.length;
}
