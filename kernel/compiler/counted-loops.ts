// Which `for` loops can become DO … LOOP.
import type { Expression, Statement, Variable } from '../language/sketch.ts';
import { childrenOf, contains, hasEffect, type Node, placesAssignedBy } from '../language/walk.ts';

export interface CountedLoop {
  readonly counter: Variable;
  readonly first: Expression;
  readonly limit: Expression;
}

/** Whether a switch outside `node` can jump into it. */
function hasOuterLabel(node: Node): boolean {
  return node.kind === 'case' || (node.kind !== 'switch' && childrenOf(node).some(hasOuterLabel));
}

/** Recognises `for (int i = first; i < limit; i++)` where the body changes neither `i` nor the limit. */
export function asCountedLoop({
  start,
  test,
  step,
  body,
}: Statement & { kind: 'for' }): CountedLoop | undefined {
  const [declaration, extra] = start;
  if (declaration?.kind !== 'declare' || extra || declaration.cells.length !== 1) return undefined;
  const counter = declaration.variable;
  const isCounter = (node: Node): boolean =>
    node.kind === 'place' && node.variable === counter && node.indexes.length === 0;
  if (step?.kind !== 'increment' || step.by !== 1 || !isCounter(step.place)) return undefined;
  if (test?.kind !== 'binary' || test.operator !== '<' || !isCounter(test.left)) return undefined;

  const changes = (variable: Variable): boolean =>
    contains(body, (node) => placesAssignedBy(node).some((place) => place.variable === variable));
  const varies = (node: Node): boolean =>
    node.kind === 'place' &&
    (node.variable.storage !== 'local' ||
      node.indexes.length > 0 ||
      isCounter(node) ||
      changes(node.variable));
  const limit = test.right;
  if (hasEffect(limit) || contains(limit, varies) || changes(counter) || hasOuterLabel(body)) {
    return undefined;
  }
  return { counter, first: declaration.cells[0].value, limit };
}
