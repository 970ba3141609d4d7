// Which decisions give labels: values that are copied, stored, passed and observed, but never computed
// with. What a run does cannot depend on which label is which.
import type { Core, Expression, Node, Operand, Routine, Variable } from '../../core/core.ts';
import { remembered } from '../../core/remembered.ts';
import { childrenOf, nodesIn } from '../../core/walk.ts';
import type { Problem } from '../problem.ts';

/** Every type but `bool` holds the numbers below this. */
export const SMALL = 128;

/** With fewer, such as a carry has, the other searches find the machine or its rule as soon. */
export const FEWEST_STATES = 4;

export interface Labels {
  /** For each decision, whether it gives labels, and whether those are the states of a machine. */
  readonly isLabel: readonly boolean[];
  readonly isState: readonly boolean[];
  /** For each decision, which of its observed values is the state, or -1. */
  readonly stateAt: readonly number[];
  /** The values that a state may have. */
  readonly states: readonly number[];
}

/** A variable's cells, a routine's result, the number of a decision, or a value that one observes. */
type Holder = Variable | Routine | number | `${number} observes ${number}` | 'computed with';

/** Those whose value the expression may hand on as it is. */
function holdersIn(node: Node): Holder[] {
  if (node.kind === 'place') return [node.variable];
  if (node.kind === 'call') return [node.callee.decision ?? node.callee];
  if (node.kind === 'conditional') return [node.ifTrue, node.ifFalse].flatMap(holdersIn);
  return node.kind === 'convert' && keepsLabels(node) ? holdersIn(node.operand) : [];
}

function keepsLabels({ type }: Expression & { kind: 'convert' }): boolean {
  return type.high >= SMALL - 1;
}

/** Where each holder's values go next, wherever in the run one looks. */
function flowOf({ routines, start }: Core): Map<Holder, Holder[]> {
  const flow = new Map<Holder, Holder[]>();
  const link = (from: Holder, to: Holder): number => remembered(flow, from, () => []).push(to);
  const compute = (node: Node): void => {
    for (const holder of holdersIn(node)) link(holder, 'computed with');
  };
  const give = (value: Operand, to: Holder): void => {
    for (const holder of holdersIn(value)) link(holder, to);
    if (value.kind !== 'pointer' || !value.variable) return;
    link(value.variable, to);
    link(to, value.variable);
  };

  function follow(node: Node, routine: Routine): void {
    if (node.kind === 'assign' && !node.operator) give(node.value, node.place.variable);
    else if (node.kind === 'point') give(node.value, node.variable);
    else if (node.kind === 'return' && node.value) give(node.value, routine);
    else if (node.kind === 'conditional') compute(node.test);
    else if (node.kind === 'declare') {
      for (const value of childrenOf(node)) give(value as Operand, node.variable);
    } else if (node.kind === 'swap') {
      give(node.left, node.right.variable);
      give(node.right, node.left.variable);
    } else if (node.kind === 'call') {
      const { decision, parameters } = node.callee;
      node.operands.forEach((operand, at) =>
        give(operand, decision === undefined ? parameters[at] : `${decision} observes ${at}`),
      );
    } else if (node.kind === 'convert' ? !keepsLabels(node) : node.kind !== 'print') {
      childrenOf(node).forEach(compute);
    }
  }

  for (const routine of new Set([start, ...routines])) {
    for (const node of nodesIn(routine.body)) follow(node, routine);
  }
  return flow;
}

/** Nothing unless some label is observed to decide the next, and no hole observes two of its kind. */
export function labelsOf({ core, executable, outcomes }: Problem): Labels | undefined {
  if (!core || outcomes.every(({ length }) => length < FEWEST_STATES)) return undefined;
  const flow = flowOf(core);
  // Core numbers all decisions, also those that were kept from another model.
  const all = executable.ir.holes.flatMap((hole) =>
    hole.decisions.map((shape) => ({ hole, shape })),
  );
  const numbers = executable.decisions.map((site) =>
    all.findIndex(({ hole, shape }) => hole === site.hole && shape === site.shape),
  );
  const reaches = numbers.map((number) => {
    const reach = new Set<Holder>([number]);
    for (const holder of reach) for (const next of flow.get(holder) ?? []) reach.add(next);
    return reach;
  });
  const seenBy = (number: number, reach: ReadonlySet<Holder>): number[] =>
    [...all[number].hole.observed.keys()].filter((at) => reach.has(`${number} observes ${at}`));
  const kept = [...all.keys()].filter((number) => !numbers.includes(number));
  const isLabel = reaches.map(
    (reach) =>
      !reach.has('computed with') && kept.every((each) => seenBy(each, reach).length === 0),
  );

  const [largest] = [...numbers.keys()]
    .filter((at) => isLabel[at] && seenBy(numbers[at], reaches[at]).length > 0)
    .sort((first, second) => outcomes[second].length - outcomes[first].length);
  if (largest === undefined) return undefined;
  const positions = numbers.map((number) => seenBy(number, reaches[largest]));
  if (positions.some(({ length }) => length > 1)) return undefined;
  const stateAt = positions.map(([at = -1]) => at);
  const isState = reaches.map(
    (reach, decision) =>
      isLabel[decision] &&
      numbers.some((number, at) => reach.has(`${number} observes ${stateAt[at]}`)),
  );
  const givable = outcomes.filter((_, decision) => isState[decision]).map((own) => new Set(own));
  const states = outcomes[largest].filter((value) => givable.every((own) => own.has(value)));
  return states.length < FEWEST_STATES ? undefined : { isLabel, isState, stateAt, states };
}
