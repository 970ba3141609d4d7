// What `gcc -Wall` objects to in programs that are nevertheless right, such as a variable that is never
// read. An export turns such a warning off, by name, if its sketch might give cause for it.
import { isTruthValue, statementsOf } from '../../core/build.ts';
import { isConstant } from '../../core/constants.ts';
import type { Core, Expression, Node } from '../../core/core.ts';
import { BINARY } from '../../core/operators.ts';
import { everyNode, variablesAssignedIn, variablesDeclaredIn } from '../../core/queries.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { hasEffect, nodesIn, operandsOf } from '../../core/walk.ts';
import type { Context } from './context.ts';

type Cause = (nodes: readonly Node[], core: Core, context: Context) => boolean;

function some(isCause: (node: Node) => boolean): Cause {
  return (nodes) => nodes.some(isCause);
}

function comparing(isCause: (one: Expression, other: Expression) => boolean): Cause {
  return some(
    (node) =>
      node.kind === 'binary' &&
      !!BINARY[node.operator].compares &&
      (isCause(node.left, node.right) || isCause(node.right, node.left)),
  );
}

/** The expressions directly inside `node` of which only the truth counts. */
function testsOf(node: Node): readonly Expression[] {
  if (node.kind === 'if') return node.arms.map(({ test }) => test);
  if ('test' in node) return node.test ? [node.test] : [];
  const isTesting = node.kind === 'unary' ? node.operator === '!' : node.kind === 'logical';
  return isTesting || node.kind === 'assert' ? operandsOf(node as Expression) : [];
}

/** gcc sees through a `?:` and through the operators that keep to 0 and 1. */
function mayBeTruthValue(node: Expression): boolean {
  const isOpen =
    node.kind === 'conditional' || (node.kind === 'binary' && '&|^'.includes(node.operator));
  return isTruthValue(node) || (isOpen && operandsOf(node).some(mayBeTruthValue));
}

function hasSameWords(one: Expression, other: Expression): boolean {
  const [first, second] = [one, other].map((side) =>
    printExpression(side).match(/\w+/g)?.sort().join(),
  );
  return first === second;
}

const hasUnreadVariable: Cause = (nodes, core, { printsGlobals }) => {
  const stored = new Set<Node>(
    nodes.flatMap((node) => (node.kind === 'assign' && !node.operator ? [node.place] : [])),
  );
  // What is evaluated only because it may fault is not written out if it cannot.
  const idle = nodes.flatMap((node) =>
    node.kind === 'evaluate' && !hasEffect(node) ? [node] : [],
  );
  for (const node of nodesIn(idle)) stored.add(node);
  const read = new Set(
    nodes.flatMap((node) => (node.kind === 'place' && !stored.has(node) ? [node.variable] : [])),
  );
  const hidden = core.globals.filter(({ storage }) => !printsGlobals || storage === 'static');
  const assigned = variablesAssignedIn(nodes);
  return (
    variablesDeclaredIn(nodes).some((variable) => !read.has(variable)) ||
    hidden.some((variable) => !read.has(variable) && !assigned.has(variable))
  );
};

const hasUncalledRoutine: Cause = (_, { routines, start }, { footprints }) =>
  footprints.reachedFrom(start).length <= routines.length;

/** gcc follows paths that no run takes, and on those an unchecked or an empty array is overrun. */
const mayBeOverrun: Cause = (nodes, _, { checked, built }) =>
  nodes.some(
    (node) =>
      node.kind === 'place' &&
      node.variable.dimensions.some((_, at) => !checked || built.length(node.variable, at) === 0),
  );

const CAUSES: Readonly<Record<string, Cause>> = {
  'unused-variable unused-but-set-variable unused-const-variable': hasUnreadVariable,
  'unused-function': hasUncalledRoutine,
  'infinite-recursion': (_, core, { footprints }) => footprints.hasRecursion(core),
  'array-bounds aggressive-loop-optimizations stringop-overflow maybe-uninitialized': mayBeOverrun,
  'bool-compare': comparing((one, other) => mayBeTruthValue(one) && isConstant(other)),
  'bool-operation': some(
    (node) => node.kind === 'unary' && node.operator === '~' && mayBeTruthValue(node.operand),
  ),
  'tautological-compare': comparing(
    (one, other) =>
      hasSameWords(one, other) ||
      (one.kind === 'binary' && '&|'.includes(one.operator) && isConstant(other)),
  ),
  'int-in-bool-context': some((node) =>
    testsOf(node).some(
      (test) => !isTruthValue(test) && ['binary', 'unary', 'conditional'].includes(test.kind),
    ),
  ),
  'switch-bool switch-outside-range': some(
    (node) => node.kind === 'switch' && mayBeTruthValue(node.subject),
  ),
  'switch-unreachable': some(
    (node) => node.kind === 'switch' && statementsOf(node.body)[0]?.kind !== 'case',
  ),
};

export function printPragmas(context: Context, core: Core): string[] {
  const nodes = everyNode(core);
  const warnings = Object.entries(CAUSES)
    .filter(([, isCaused]) => isCaused(nodes, core, context))
    .flatMap(([names]) => names.split(' '));
  if (warnings.length === 0) return [];
  return [
    '// What these warn of is meant. The first lets an older gcc pass over names that it lacks.',
    ...['pragmas', ...warnings].map((name) => `#pragma GCC diagnostic ignored "-W${name}"`),
  ];
}
