// Ways to go through Core, or the checked tree, without listing their kinds of node again.
// The busiest loops count their indexes, since `for … of` is slow on lists of so many kinds.
import type * as Checked from './checked.ts';
import type { Effect, Node, Operand, Statement, Variable } from './core.ts';
import { MEMORY } from './variables.ts';

/** The expressions directly inside `node`, from left to right. */
export function operandsOf(node: Operand | Effect): readonly Operand[];
export function operandsOf(node: Checked.Operand): readonly Checked.Operand[];
export function operandsOf(node: Checked.Node): readonly Checked.Node[] {
  return childrenOf(node);
}

const NO_CHILDREN: readonly Node[] = [];

export function childrenOf(node: Node): readonly Node[];
export function childrenOf(node: Checked.Node): readonly Checked.Node[];
export function childrenOf(node: Checked.Node): readonly Checked.Node[] {
  switch (node.kind) {
    case 'number':
    case 'macro':
    case 'length':
    case 'advance':
    case 'remark':
    case 'break':
    case 'continue':
      return NO_CHILDREN;
    case 'place':
      return node.indexes;
    case 'pointer':
      return [...present(node.row), node.offset];
    case 'point':
      return [node.value];
    case 'convert':
    case 'unary':
    case 'putchar':
    case 'assert':
    case 'evaluate':
      return [node.operand];
    case 'pointers':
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
      return node.target ? [node.target] : node.cells.map((cell) => cell.value);
    case 'block':
      return node.body;
    case 'if': {
      const children: Checked.Node[] = [];
      for (const { test, body } of node.arms) children.push(test, body);
      if (node.otherwise) children.push(node.otherwise);
      return children;
    }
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
  const visitAll = (nodes: readonly Checked.Node[]): void => {
    for (let at = 0; at < nodes.length; at++) {
      found.push(nodes[at]);
      if (!enters || enters(nodes[at] as Node)) visitAll(childrenOf(nodes[at]));
    }
  };
  visitAll(roots);
  return found;
}

/** The node and those of its parts that no `&&`, `||` or `?:` can skip. */
export function certainParts(node: Operand | Effect): Node[];
export function certainParts(node: Checked.Operand): Checked.Node[];
export function certainParts(root: Checked.Node): Checked.Node[] {
  const parts: Checked.Node[] = [];
  const visit = (node: Checked.Node): void => {
    parts.push(node);
    if (node.kind === 'logical') visit(node.left);
    else if (node.kind === 'conditional') visit(node.test);
    else for (const child of childrenOf(node)) visit(child);
  };
  visit(root);
  return parts;
}

/** Whether `node` or anything inside it passes `test`. */
export function contains(node: Checked.Node, test: (inner: Checked.Node) => boolean): boolean {
  if (test(node)) return true;
  const children = childrenOf(node);
  for (let at = 0; at < children.length; at++) if (contains(children[at], test)) return true;
  return false;
}

/** The variable that `node` itself names, if any. */
export function variableOf(node: Checked.Node): Variable | undefined {
  return (node as { variable?: Variable }).variable;
}

/** Whether `node` may read a cell of one of `variables`. A pointer is taken to point anywhere. */
export function reads(node: Checked.Node, variables: ReadonlySet<Variable>): boolean {
  const isAnywhere = [...variables].some(({ pointer }) => pointer);
  const mayBeAmong = (variable: Variable): boolean =>
    variables.has(variable) ||
    (variable.pointer ? variables.size > 0 : isAnywhere && variable.isAddressed === true);
  return contains(node, (part) => part.kind === 'place' && mayBeAmong(part.variable));
}

const EFFECTS: ReadonlySet<Checked.Node['kind']> = new Set([
  ...(['assign', 'increment', 'point', 'advance', 'swap'] as const),
  ...(['call', 'print', 'putchar', 'assert'] as const),
]);

/** Without effects and commas, the checked tree is Core already. */
export function isPure(node: Checked.Operand): boolean {
  return !contains(
    node,
    ({ kind }) => EFFECTS.has(kind) || kind === 'sequence' || kind === 'evaluate',
  );
}

/** Whether it may change a variable or print. Any call is taken to. */
export function hasEffect(node: Checked.Node): boolean {
  return contains(node, ({ kind }) => EFFECTS.has(kind));
}

/** The variables that `node` itself, not what is inside it, assigns to. */
export function variablesAssignedBy(node: Checked.Node): Variable[] {
  if (node.kind === 'point' || node.kind === 'advance') return [node.variable];
  if (node.kind === 'assign' || node.kind === 'increment') return holdersOf(node.place);
  return node.kind === 'swap' ? [node.left, node.right].flatMap(holdersOf) : [];
}

/** The variables that a place's cell belongs to. */
export function holdersOf({ variable }: Checked.Place): Variable[] {
  if (variable.pointer) return [MEMORY];
  return variable.isAddressed ? [variable, MEMORY] : [variable];
}

const SIMPLE: readonly Statement['kind'][] = [
  'assign',
  'point',
  'swap',
  'print',
  'putchar',
  'assert',
  'evaluate',
] satisfies Effect['kind'][];

export function isEffect(node: Statement): node is Effect {
  return SIMPLE.includes(node.kind);
}
