// Temporaries share their places, so that a frame does not grow with the length of its routine.
import type { Node, Statement, Variable } from '../../core/core.ts';
import { remembered } from '../../core/remembered.ts';
import { childrenOf, variableOf } from '../../core/walk.ts';

/** For some statements, the temporaries that are declared beside them and are not needed after them. */
export type Releases = ReadonlyMap<Node, readonly Variable[]>;

export function releasesIn(body: readonly Statement[]): Releases {
  /** For each temporary, the statement that the walk is in among those beside its declaration. */
  const homes = new Map<Variable, { current?: Node }>();
  const lastUses = new Map<Variable, Node>();
  function visitAll(nodes: readonly Node[]): void {
    const home: { current?: Node } = {};
    for (const node of nodes) {
      home.current = node;
      const variable = variableOf(node);
      if (variable?.isTemporary) {
        lastUses.set(variable, remembered(homes, variable, () => home).current!);
      }
      visitAll(childrenOf(node));
    }
  }
  visitAll(body);
  const releases = new Map<Node, Variable[]>();
  for (const [variable, node] of lastUses) remembered(releases, node, () => []).push(variable);
  return releases;
}
