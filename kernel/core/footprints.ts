// What a piece of a program may read, change or show, with all that it calls. Two pieces whose
// footprints do not conflict can be evaluated in either order.
import type { Expression, Node } from './checked.ts';
import { componentsFrom, isCycle } from './components.ts';
import type { Core, Routine, Variable } from './core.ts';
import { BINARY } from './operators.ts';
import { calleesIn } from './queries.ts';
import { remembered } from './remembered.ts';
import {
  mayOverlap,
  MEMORY,
  NO_VARIABLES,
  union,
  type Variables,
  variablesOf,
} from './variables.ts';
import { childrenOf, holdersOf, nodesIn, variableOf, variablesAssignedBy } from './walk.ts';

export interface Footprint {
  readonly reads: Variables;
  readonly writes: Variables;
  readonly prints: boolean;
  readonly faults: boolean;
}

export const NOTHING: Footprint = {
  reads: NO_VARIABLES,
  writes: NO_VARIABLES,
  prints: false,
  faults: false,
};

export function together(first: Footprint, second: Footprint): Footprint {
  if (first === NOTHING || second === NOTHING) return first === NOTHING ? second : first;
  return {
    reads: union(first.reads, second.reads),
    writes: union(first.writes, second.writes),
    prints: first.prints || second.prints,
    faults: first.faults || second.faults,
  };
}

/** Two faults do not conflict: whichever comes first, the run stops with the same output. */
export function conflict(first: Footprint, second: Footprint): boolean {
  const disturbs = (one: Footprint, other: Footprint): boolean =>
    (one.prints && (other.prints || other.faults)) || mayOverlap(one.writes, other.reads);
  return disturbs(first, second) || disturbs(second, first);
}

function mayDivideByZero(operator: keyof typeof BINARY | undefined, by: Expression): boolean {
  return !!operator && !!BINARY[operator].divides && (by.kind !== 'number' || by.value === 0);
}

/** Whether `node` itself, not what is inside it, may fault. */
export function mayFault(node: Node): boolean {
  if (node.kind === 'binary') return mayDivideByZero(node.operator, node.right);
  if (node.kind === 'assign') return mayDivideByZero(node.operator, node.value);
  if (node.kind === 'place') return node.indexes.length > 0;
  if (node.kind === 'pointers') return node.operator !== '==' && node.operator !== '!=';
  return node.kind === 'assert' || node.kind === 'call';
}

/**
 * Of `nodes` themselves, without what is inside them. A place that is assigned to also counts as read,
 * and so does a pointer that is moved.
 */
function footprintOfEach(nodes: readonly Node[], countsLocals: boolean): Footprint {
  const read: Variable[] = [];
  const written: Variable[] = [];
  const note = (list: Variable[], variable: Variable): void => {
    if (countsLocals || variable.storage !== 'local') list.push(variable);
  };
  let prints = false;
  let faults = false;
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    const { kind } = node;
    if (kind === 'number' || kind === 'length') continue;
    const variable = variableOf(node);
    if (kind === 'place') for (const holder of holdersOf(node)) note(read, holder);
    if (variable?.pointer) note(read, variable);
    for (const assigned of variablesAssignedBy(node)) note(written, assigned);
    if (kind === 'declare') note(written, node.variable);
    if (kind === 'declare' && node.variable.isAddressed) note(written, MEMORY);
    prints ||= kind === 'print' || kind === 'putchar';
    faults ||= mayFault(node);
  }
  if (read.length + written.length === 0 && !prints && !faults) return NOTHING;
  return { reads: variablesOf(read), writes: variablesOf(written), prints, faults };
}

/** What a routine's own statements do, as its callers see it. */
interface Survey {
  readonly footprint: Footprint;
  readonly callees: Routine[];
}

function surveyOf(body: readonly Node[]): Survey {
  const nodes = nodesIn(body);
  const callees = nodes.filter((node) => node.kind === 'call').map(({ callee }) => callee);
  return {
    footprint: footprintOfEach(nodes, false),
    callees: [...new Set(callees)],
  };
}

interface Summary {
  readonly footprint: Footprint;
  readonly isRecursive: boolean;
  readonly leadsToRecursion: boolean;
}

export class Footprints {
  private readonly ofNodes = new Map<Node, Footprint>();
  private readonly surveys = new Map<Routine, Survey>();
  private readonly calls = new Map<Routine, Summary>();

  constructor(private readonly bodyOf = (routine: Routine): readonly Node[] => routine.body) {}

  of(node: Node): Footprint {
    return remembered(this.ofNodes, node, () => {
      let footprint = footprintOfEach([node], true);
      for (const child of childrenOf(node)) footprint = together(footprint, this.of(child));
      return node.kind === 'call' ? together(footprint, this.ofCall(node.callee)) : footprint;
    });
  }

  /** What a call does beyond evaluating its arguments. */
  private ofCall(callee: Routine): Footprint {
    this.follow(callee);
    return this.calls.get(callee)!.footprint;
  }

  changesGlobals(routine: Routine): boolean {
    const { lasting } = this.ofCall(routine).writes;
    return lasting === 'all' || lasting.size > 0;
  }

  isRecursive(routine: Routine): boolean {
    this.follow(routine);
    return this.calls.get(routine)!.isRecursive;
  }

  /** Whether it is recursive, or calls a routine that is, directly or through others. */
  leadsToRecursion(routine: Routine): boolean {
    this.follow(routine);
    return this.calls.get(routine)!.leadsToRecursion;
  }

  hasRecursion({ routines }: Core): boolean {
    return routines.some((routine) => this.isRecursive(routine));
  }

  /** The routine, and those that it calls directly or through others. */
  reachedFrom(routine: Routine): Routine[] {
    return componentsFrom(routine, (caller) => this.calleesOf(caller)).flat();
  }

  /** What the calls in `node` do beyond evaluating their arguments. */
  ofCallsIn(node: Node): Footprint {
    return calleesIn([node])
      .map((callee) => this.ofCall(callee))
      .reduce(together, NOTHING);
  }

  private calleesOf(routine: Routine): Routine[] {
    return this.surveyOf(routine).callees;
  }

  private surveyOf(routine: Routine): Survey {
    return remembered(this.surveys, routine, () => surveyOf(this.bodyOf(routine)));
  }

  /** Sums up the routine and all that it calls, callees first. Those of one recursion do the same. */
  private follow(routine: Routine): void {
    if (this.calls.has(routine)) return;
    const unknown = (caller: Routine): Routine[] =>
      this.calleesOf(caller).filter((callee) => !this.calls.has(callee));
    for (const component of componentsFrom(routine, unknown).reverse()) {
      let footprint = NOTHING;
      for (const member of component) {
        footprint = together(footprint, this.surveyOf(member).footprint);
        for (const callee of this.calleesOf(member)) {
          footprint = together(footprint, this.calls.get(callee)?.footprint ?? NOTHING);
        }
      }
      const isRecursive = isCycle(component, unknown);
      const leadsToRecursion =
        isRecursive ||
        this.calleesOf(component[0]).some((callee) => this.calls.get(callee)!.leadsToRecursion);
      for (const member of component) {
        this.calls.set(member, { footprint, isRecursive, leadsToRecursion });
      }
    }
  }
}
