// Every branch and loop hands on the locals that it changes, which takes text for each of them. So a
// routine that changes very many keeps them in one array for each type. No declaration may be jumped over.
import { assignment, literal, placeOf, temporary } from '../../core/build.ts';
import type { Place, Routine, Statement, Variable } from '../../core/core.ts';
import { isScalar, variablesAssignedIn } from '../../core/queries.ts';
import { rewriteExpressions, rewriteStatements } from '../../core/rewrite.ts';
import { isReal, TYPE_NAMES, TYPES } from '../../core/types.ts';
import { nodesIn } from '../../core/walk.ts';

const MOST_CHANGED = 32;

/** The routine's body, with such arrays if it needs them. */
export function spilled({ parameters, body, span }: Routine): Statement[] {
  const changed = [...variablesAssignedIn(nodesIn(body))].filter(
    (each) => each.storage === 'local' && isScalar(placeOf(each)) && !isReal(each.type),
  );
  if (changed.length <= MOST_CHANGED) return body;
  const cells = new Map<Variable, Place>();
  const declarations = TYPE_NAMES.flatMap((name): Statement[] => {
    const members = changed.filter(({ type }) => type.name === name);
    const dimensions = [literal(members.length, span)];
    const variable: Variable = { ...temporary('locals', span, TYPES[name]), dimensions };
    members.forEach((each, at) => cells.set(each, placeOf(variable, [literal(at, span)])));
    return members.length > 0 ? [{ kind: 'declare', variable, cells: [], span }] : [];
  });
  const moved = rewriteExpressions(
    body,
    (node) => (isScalar(node) && cells.get(node.variable)) || node,
  );
  return [
    ...declarations,
    ...parameters.flatMap((each) =>
      cells.has(each) ? assignment(cells.get(each)!, placeOf(each)) : [],
    ),
    ...rewriteStatements(moved, (node) => {
      if (node.kind !== 'declare' || !cells.has(node.variable)) return [node];
      return [assignment(cells.get(node.variable)!, node.cells[0]?.value ?? 0)];
    }),
  ];
}
