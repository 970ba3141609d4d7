// A switch may jump into a variable's scope, past its declaration. The variable then holds what it
// last held in this call, or 0. This step says so in plain terms: such a variable is declared at the
// top of its routine, and its old declaration becomes assignments.
import { assignment, assignmentsOf, binary, literal, local, placeOf } from '../build.ts';
import type { Declaration, Expression, Sketch, Statement } from '../core.ts';
import { namerFor } from '../free-names.ts';
import { everyNode, labelsIn } from '../queries.ts';
import { rewriteStatements, withBodies } from '../rewrite.ts';

export function withoutJumpedDeclarations(sketch: Sketch): Sketch {
  if (!everyNode(sketch).some(({ kind }) => kind === 'case')) return sketch;
  const nameFor = namerFor(sketch);

  function clearing(node: Declaration, indexes: Expression[] = []): Statement {
    const { variable, span } = node;
    const length = variable.dimensions.at(indexes.length);
    if (!length) return assignment(placeOf(variable, indexes), 0);
    const { place, declaration } = local(nameFor('cell'), literal(0, span));
    return {
      kind: 'for',
      start: [declaration],
      test: binary(place, '<', length),
      step: { kind: 'increment', by: 1, prefix: false, place, span },
      body: clearing(node, [...indexes, place]),
      span,
    };
  }

  return withBodies(sketch, ({ body }) => {
    const raised: Declaration[] = [];
    const raise = (node: Statement): Statement[] => {
      if (node.kind !== 'declare') return [node];
      raised.push({ ...node, cells: [] });
      const isSetWhole = node.variable.dimensions.length === 0 && node.cells.length > 0;
      return [...(isSetWhole ? [] : [clearing(node)]), ...assignmentsOf(node)];
    };
    const rest = rewriteStatements(body, (node) => {
      if (node.kind === 'for' && labelsIn([node.body]).length > 0) {
        return [{ ...node, start: node.start.flatMap(raise) }];
      }
      if (node.kind !== 'block') return [node];
      const last = node.body.findLastIndex((inner) => labelsIn([inner]).length > 0);
      return [
        { ...node, body: node.body.flatMap((inner, at) => (at < last ? raise(inner) : inner)) },
      ];
    });
    return [...raised, ...rest];
  });
}
