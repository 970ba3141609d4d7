// A switch may jump into a variable's scope, past its declaration. The variable then holds what it
// last held in this call, or 0. This pass says so in plain terms: such a variable is declared at the
// top of its routine, and its old declaration becomes assignments.
import { assignment, assignmentsOf, binary, literal, local, placeOf } from '../build.ts';
import type { Core, Declaration, Expression, Statement, Variable } from '../core.ts';
import { everyNode, labelsIn } from '../queries.ts';
import { rewriteStatements, withBodies } from '../rewrite.ts';
import { nodesIn } from '../walk.ts';

function clearing(node: Declaration, indexes: Expression[] = []): Statement {
  const { variable, span } = node;
  const length = variable.dimensions.at(indexes.length);
  if (!length) return assignment(placeOf(variable, indexes), 0);
  const { place, declaration } = local('cell', literal(0, span));
  return {
    kind: 'for',
    start: [declaration],
    test: binary(place, '<', length),
    step: [{ ...assignment(place, 1), operator: '+' }],
    body: clearing(node, [...indexes, place]),
    span,
  };
}

/** The variables that are declared among `statements`, and used after a label that follows. */
function jumpedOver(statements: readonly Statement[]): Set<Variable> {
  const [jumped, declared] = [new Set<Variable>(), new Map<Variable, number>()];
  let label = -1;
  statements.forEach((statement, at) => {
    if (statement.kind === 'declare') declared.set(statement.variable, at);
    if (labelsIn([statement]).length > 0) label = at;
    for (const node of label < 0 ? [] : nodesIn([statement])) {
      if ('variable' in node && declared.get(node.variable)! < label) jumped.add(node.variable);
    }
  });
  return jumped;
}

export function withoutJumpedDeclarations(core: Core): Core {
  if (!everyNode(core).some(({ kind }) => kind === 'case')) return core;
  return withBodies(core, ({ body }) => {
    const raised: Declaration[] = [];
    const raising = (statements: Statement[], jumped: ReadonlySet<Variable>): Statement[] =>
      statements.flatMap((node) => {
        if (node.kind !== 'declare' || !jumped.has(node.variable)) return [node];
        raised.push({ ...node, cells: [] });
        const isSetWhole = node.variable.dimensions.length === 0 && node.cells.length > 0;
        return [...(isSetWhole ? [] : [clearing(node)]), ...assignmentsOf(node)];
      });
    const rest = rewriteStatements(body, (node) => {
      if (node.kind === 'block') {
        return [{ ...node, body: raising(node.body, jumpedOver(node.body)) }];
      }
      if (node.kind !== 'for') return [node];
      const jumped = jumpedOver([...node.start, { ...node, start: [] }]);
      return [{ ...node, start: raising(node.start, jumped) }];
    });
    return [...raised, ...rest];
  });
}
