// Ways to go through Core, or the checked tree, without listing their kinds of node again.
import type * as Checked from './checked.ts';
import type { Effect, Expression, Node, Variable } from './core.ts';

/** The expressions directly inside `node`, from left to right. */
export function operandsOf(node: Expression | Effect): readonly Expression[];
export function operandsOf(node: Checked.Expression): readonly Checked.Expression[];
export function operandsOf(node: Checked.Node): readonly Checked.Node[] {
  return childrenOf(node);
}

export function childrenOf(node: Node): readonly Node[];
export function childrenOf(node: Checked.Node): readonly Checked.Node[];
export function childrenOf(node: Checked.Node): readonly Checked.Node[] {
  switch (node.kind) {
    case 'number':
    case 'macro':
    case 'length':
    case 'remark':
    case 'break':
    case 'continue':
      return [];
    case 'place':
      return node.indexes;
    case 'unary':
    case 'putchar':
    case 'assert':
    case 'evaluate':
      return [node.operand];
    case 'binary':
    case 'logical':
    case 'sequence':
    case 'swap':
      return [node.left, node.right];
    case 'conditional':
      return [node.test, node.ifTrue, node.ifFalse];
    case 'assign':
      return [node.place, node.value];
    case 'increment':
      return [node.place];
    case 'call':
    case 'print':
      return node.operands;
    case 'case':
    case 'return':
      return present(node.value);
    case 'declare':
      return node.cells.map((cell) => cell.value);
    case 'block':
      return node.body;
    case 'if':
      return [...node.arms.flatMap(({ test, body }) => [test, body]), ...present(node.otherwise)];
    case 'while':
    case 'do':
      return [node.test, node.body];
    case 'for':
      return [...node.start, ...present(node.test), ...node.step, node.body];
    case 'switch':
      return [node.subject, node.body];
  }
}

function present(node: Checked.Node | undefined): Checked.Node[] {
  return node ? [node] : [];
}

/** `roots` and all that is in them, outermost first. It looks inside only the nodes that it `enters`. */
export function nodesIn(roots: readonly Node[], enters?: (node: Node) => boolean): Node[];
export function nodesIn(roots: readonly Checked.Node[]): Checked.Node[];
export function nodesIn(
  roots: readonly Checked.Node[],
  enters?: (node: Node) => boolean,
): Checked.Node[] {
  const found: Checked.Node[] = [];
  const visit = (node: Checked.Node): void => {
    found.push(node);
    if (enters?.(node as Node) ?? true) childrenOf(node).forEach(visit);
  };
  roots.forEach(visit);
  return found;
}

/** The node and those of its parts that no `&&`, `||` or `?:` can skip. */
export function certainParts(node: Expression | Effect): Node[];
export function certainParts(node: Checked.Expression): Checked.Node[];
export function certainParts(root: Checked.Node): Checked.Node[] {
  const parts: Checked.Node[] = [];
  const visit = (node: Checked.Node): void => {
    parts.push(node);
    const skips = node.kind === 'logical' || node.kind === 'conditional';
    childrenOf(node)
      .slice(0, skips ? 1 : undefined)
      .forEach(visit);
  };
  visit(root);
  return parts;
}

/** Whether `node` or anything inside it passes `test`. */
export function contains(node: Checked.Node, test: (inner: Checked.Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

/** Whether any of `variables` occurs in `node`. */
export function reads(node: Checked.Node, variables: ReadonlySet<Variable>): boolean {
  return contains(node, (part) => part.kind === 'place' && variables.has(part.variable));
}

const EFFECTS = new Set(['assign', 'increment', 'call', 'print', 'putchar', 'assert', 'swap']);

/** Whether it may change a variable or print. Any call is taken to. */
export function hasEffect(node: Checked.Node): boolean {
  return contains(node, ({ kind }) => EFFECTS.has(kind));
}

/** The variables that `node` itself, not what is inside it, assigns to. */
export function variablesAssignedBy(node: Checked.Node): Variable[] {
  if (node.kind === 'assign' || node.kind === 'increment') return [node.place.variable];
  return node.kind === 'swap' ? [node.left.variable, node.right.variable] : [];
}
