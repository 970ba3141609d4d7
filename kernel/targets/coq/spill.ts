// Every branch and loop hands on the locals that it changes, which takes text for each of them. So a
// routine that changes very many keeps them in one array. No declaration may be jumped over.
import { assignment, literal, placeOf, temporary } from '../../core/build.ts';
import type { Routine, Statement, Variable } from '../../core/core.ts';
import { isScalar, variablesAssignedIn } from '../../core/queries.ts';
import { rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { nodesIn } from '../../core/walk.ts';

const MOST_CHANGED = 32;

/** The routine's body, with such an array if it needs one. */
export function spilled({ parameters, body, span }: Routine): Statement[] {
  const changed = [...variablesAssignedIn(nodesIn(body))].filter(
    ({ storage, dimensions }) => storage === 'local' && dimensions.length === 0,
  );
  if (changed.length <= MOST_CHANGED) return body;
  const dimensions = [literal(changed.length, span)];
  const variable: Variable = { ...temporary('locals', span), dimensions };
  const cells = new Map(changed.map((each, at) => [each, placeOf(variable, [literal(at, span)])]));
  const moved = rewriteExpressions(
    body,
    (node) => (isScalar(node) && cells.get(node.variable)) || node,
  );
  return [
    { kind: 'declare', variable, cells: [], span },
    ...parameters.flatMap((each) =>
      cells.has(each) ? assignment(cells.get(each)!, placeOf(each)) : [],
    ),
    ...rewriteStatements(moved, (node) => {
      if (node.kind !== 'declare' || !cells.has(node.variable)) return [node];
      return [assignment(cells.get(node.variable)!, node.cells[0]?.value ?? 0)];
    }),
  ];
}
