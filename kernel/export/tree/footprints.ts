// What a piece of a program may read, change or show, with all that it calls. Two pieces whose
// footprints do not conflict can be evaluated in either order.
import { BINARY } from '../../language/operators.ts';
import type { Expression, Routine, Variable } from '../../language/sketch.ts';
import { childrenOf, type Node, placesAssignedBy } from '../../language/walk.ts';
import { nodesIn } from './queries.ts';

export interface Footprint {
  readonly reads: ReadonlySet<Variable>;
  readonly writes: ReadonlySet<Variable>;
  readonly prints: boolean;
  readonly faults: boolean;
}

export const NOTHING: Footprint = {
  reads: new Set(),
  writes: new Set(),
  prints: false,
  faults: false,
};

export function together(...footprints: readonly Footprint[]): Footprint {
  return unionOf(footprints);
}

function unionOf(footprints: readonly Footprint[]): Footprint {
  const [reads, writes] = [new Set<Variable>(), new Set<Variable>()];
  for (const footprint of footprints) {
    for (const variable of footprint.reads) reads.add(variable);
    for (const variable of footprint.writes) writes.add(variable);
  }
  return {
    reads,
    writes,
    prints: footprints.some(({ prints }) => prints),
    faults: footprints.some(({ faults }) => faults),
  };
}

/** Two faults do not conflict: whichever comes first, the run stops with the same output. */
export function conflict(first: Footprint, second: Footprint): boolean {
  const disturbs = (one: Footprint, other: Footprint): boolean =>
    (one.prints && (other.prints || other.faults)) ||
    [...one.writes].some((variable) => other.reads.has(variable));
  return disturbs(first, second) || disturbs(second, first);
}

/** Whether `node` itself, not what is inside it, may fault. */
export function mayFault(node: Node): boolean {
  const divides = (operator: keyof typeof BINARY | undefined, by: Expression): boolean =>
    !!operator && !!BINARY[operator].divides && (by.kind !== 'number' || by.value === 0);
  if (node.kind === 'binary') return divides(node.operator, node.right);
  if (node.kind === 'assign') return divides(node.operator, node.value);
  if (node.kind === 'place') return node.indexes.length > 0;
  return node.kind === 'assert' || node.kind === 'call';
}

/** A place that is assigned to also counts as read. */
function footprintOfOne(node: Node): Footprint {
  const declared = node.kind === 'declare' ? [node.variable] : [];
  return {
    reads: new Set(node.kind === 'place' ? [node.variable] : []),
    writes: new Set([...declared, ...placesAssignedBy(node).map(({ variable }) => variable)]),
    prints: node.kind === 'print' || node.kind === 'putchar',
    faults: mayFault(node),
  };
}

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, find: () => Value): Value {
  if (!known.has(key)) known.set(key, find());
  return known.get(key)!;
}

export class Footprints {
  private readonly ofNodes = new Map<Node, Footprint>();
  private readonly ofCalls = new Map<Routine, Footprint>();
  private readonly recursions = new Map<Routine, boolean>();
  private readonly bodies = new Map<Routine, { footprint: Footprint; callees: Set<Routine> }>();

  of(node: Node): Footprint {
    return remembered(this.ofNodes, node, () =>
      unionOf([
        footprintOfOne(node),
        ...childrenOf(node).map((child) => this.of(child)),
        node.kind === 'call' ? this.ofCall(node.callee) : NOTHING,
      ]),
    );
  }

  /** What a call does beyond evaluating its arguments. */
  ofCall(callee: Routine): Footprint {
    return remembered(this.ofCalls, callee, () =>
      unionOf([callee, ...this.reachedFrom(callee)].map((each) => this.bodyOf(each).footprint)),
    );
  }

  isRecursive(routine: Routine): boolean {
    return remembered(this.recursions, routine, () => this.reachedFrom(routine).has(routine));
  }

  /** The routines that it calls, directly or through others. */
  reachedFrom(routine: Routine): Set<Routine> {
    const reached = new Set(this.bodyOf(routine).callees);
    // A Set also goes through the entries that are added on the way.
    for (const each of reached) for (const callee of this.bodyOf(each).callees) reached.add(callee);
    return reached;
  }

  private bodyOf(routine: Routine): { footprint: Footprint; callees: Set<Routine> } {
    return remembered(this.bodies, routine, () => {
      const nodes = nodesIn(routine.body);
      const { reads, writes, ...rest } = unionOf(nodes.map(footprintOfOne));
      const lasting = (variables: ReadonlySet<Variable>): Set<Variable> =>
        new Set([...variables].filter(({ storage }) => storage !== 'local'));
      return {
        footprint: { ...rest, reads: lasting(reads), writes: lasting(writes) },
        callees: new Set(nodes.flatMap((node) => (node.kind === 'call' ? [node.callee] : []))),
      };
    });
  }
}
