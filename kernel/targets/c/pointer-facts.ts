// What is known about pointers before the run, so that they can be C's own wherever that is safe.
import { isZero } from '../../core/build.ts';
import type { Core, Node, Place, Pointer, Statement, Variable } from '../../core/core.ts';
import { flatMapped } from '../../core/flat-mapped.ts';
import { PointerFlow } from '../../core/pointer-flow.ts';
import { everyNode, hasJump, labelsIn } from '../../core/queries.ts';
import { remembered } from '../../core/remembered.ts';
import { everyRoutine } from '../../core/rewrite.ts';
import { childrenOf, nodesIn } from '../../core/walk.ts';

/** The pointers that are sure to point at a cell of their array, as the run has reached it through them. */
type Proven = ReadonlySet<Variable>;

const NONE: Proven = new Set();

export function isNull({ variable, offset }: Pointer): boolean {
  return !variable && isZero(offset);
}

export class PointerFacts {
  /** The variables whose cells may be changed through a pointer. */
  private readonly written: ReadonlySet<Variable>;
  /** The pointers whose arrays some check has to know. */
  readonly tracked: ReadonlySet<Variable>;
  private readonly flow: PointerFlow;
  /** The pointers that an assignment may take to another array. */
  private readonly strays = new Set<Variable>();
  private readonly firsts = new Map<Variable, Variable | undefined>();
  private readonly origins = new Map<Variable, Variable>();
  private readonly proven = new Map<Place | Pointer, boolean>();

  constructor(core: Core) {
    const nodes = everyNode(core);
    this.flow = new PointerFlow(core);
    this.written = this.flow.written();
    for (const node of nodes) {
      if (node.kind === 'declare') this.firsts.set(node.variable, node.target?.variable);
      if (node.kind === 'point' && node.value.variable !== node.variable) {
        this.strays.add(node.variable);
      }
    }
    const checked = flatMapped(nodes, (node): readonly Node[] => {
      if (node.kind === 'call') return node.callee.standard ? node.operands : [];
      if (node.kind === 'pointers') return this.needsArrays(node) ? childrenOf(node) : [];
      return node.kind === 'place' && node.variable.pointer ? [node] : [];
    });
    this.tracked = this.flow.upstreamOf(
      checked.flatMap((node) =>
        'variable' in node && node.variable?.pointer ? node.variable : [],
      ),
    );
    if (this.flow.sources.size === 0) return;
    for (const { body } of everyRoutine(core)) this.followAll(body, NONE);
  }

  /** C's own literals cannot be changed. */
  isPlainLiteral(variable: Variable): boolean {
    return !!variable.literal && !this.written.has(variable);
  }

  /** Whether the answer depends on which arrays the two point into, and those may differ. */
  needsArrays({ operator, left, right }: Node & { kind: 'pointers' }): boolean {
    if ((operator === '==' || operator === '!=') && [left, right].some(isNull)) return false;
    const [first, second] = [left, right].map(
      ({ variable }) => variable && this.originOf(variable),
    );
    return first !== second;
  }

  /** Whether its pointer variable points at a cell of its array, whenever the run comes here. */
  startsInside(node: Place | Pointer): boolean {
    return this.proven.get(node) ?? false;
  }

  /** The variable from which a pointer has the only array that it ever points into, or else itself. */
  private originOf(variable: Variable): Variable {
    return remembered(this.origins, variable, () => {
      const first = this.firsts.get(variable);
      const isFixed = first && !this.strays.has(first) && !this.strays.has(variable);
      return isFixed ? this.originOf(first) : variable;
    });
  }

  /** What is still proven at every point of `statement`. */
  private throughout(statement: Statement, before: Proven): Proven {
    if (before.size === 0 || labelsIn([statement]).length > 0) return NONE;
    const moved = nodesIn([statement]).flatMap((node) =>
      node.kind === 'point' ? node.variable : [],
    );
    return new Set([...before].filter((variable) => !moved.includes(variable)));
  }

  private followAll(nodes: readonly Node[], before: Proven): Proven {
    return nodes.reduce((proven, node) => this.follow(node, proven), before);
  }

  /** Gives what is proven after the node. */
  private follow(node: Node, before: Proven): Proven {
    switch (node.kind) {
      case 'case':
        return NONE;
      case 'logical':
      case 'conditional': {
        const [test, ...others] = childrenOf(node);
        const tested = this.follow(test, before);
        for (const other of others) this.follow(other, tested);
        return tested;
      }
      case 'block': {
        const after = this.followAll(node.body, before);
        return node.initialises ? this.throughout(node, before) : after;
      }
      case 'if': {
        let tested = before;
        for (const { test, body } of node.arms) {
          this.follow(body, (tested = this.follow(test, tested)));
        }
        if (node.otherwise) this.follow(node.otherwise, tested);
        return this.throughout(node, this.follow(node.arms[0].test, before));
      }
      case 'switch':
        this.followAll([node.subject, node.body], before);
        return this.throughout(node, before);
      case 'while':
      case 'do':
      case 'for': {
        const head = this.throughout(
          node,
          this.followAll(node.kind === 'for' ? node.start : [], before),
        );
        const tested = node.test && node.kind !== 'do' ? this.follow(node.test, head) : head;
        const end = this.follow(node.body, tested);
        const turned = hasJump([node.body], 'continue') ? this.throughout(node.body, tested) : end;
        this.followAll(
          node.kind === 'for' ? node.step : node.kind === 'do' ? [node.test] : [],
          turned,
        );
        return head;
      }
      default:
        return this.followSimple(node, before);
    }
  }

  /** Its operands come in any order, so none of them can count on another's check. */
  private followSimple(node: Node, before: Proven): Proven {
    const gains = childrenOf(node).flatMap((child) => [...this.follow(child, before)]);
    const after = new Set([...before, ...gains]);
    if ((node.kind === 'place' || node.kind === 'pointer') && node.variable?.pointer) {
      this.proven.set(node, before.has(node.variable) && this.proven.get(node) !== false);
      if (node.kind === 'place' && isZero(node.indexes[0])) after.add(node.variable);
    }
    if (node.kind === 'point' || node.kind === 'declare') after.delete(node.variable);
    return after;
  }
}
