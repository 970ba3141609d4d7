// A local variable keeps its cells for a whole call. That shows where a switch jumps past its declaration,
// and where a pointer to it is used after its block has ended. This pass says so in plain terms: such a
// variable is declared at the top of its routine, and its old declaration becomes assignments.
import { assignment, assignmentsOf, binary, literal, local, placeOf, pointerTo } from '../build.ts';
import type { Core, Declaration, Expression, Statement, Variable } from '../core.ts';
import { hasNode, labelsIn, variablesDeclaredIn } from '../queries.ts';
import { rewriteStatements, withBodies } from '../rewrite.ts';
import { nodesIn, variableOf } from '../walk.ts';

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
      const variable = variableOf(node);
      if (variable && declared.get(variable)! < label) jumped.add(variable);
    }
  });
  return jumped;
}

/** Those of inner blocks that pointers reach, if any pointer is made to point into another array. */
function outliving(body: readonly Statement[]): Set<Variable> {
  const nodes = nodesIn(body);
  const strays = nodes.some(
    (node) => node.kind === 'point' && node.value.variable !== node.variable,
  );
  const outermost = new Set(variablesDeclaredIn(body));
  return new Set(
    variablesDeclaredIn(strays ? nodes : []).filter(
      (each) => each.isAddressed && !outermost.has(each),
    ),
  );
}

/** What a declaration does, once its variable is declared elsewhere. */
function settingOf(node: Declaration): Statement[] {
  const { variable, cells, target, span } = node;
  if (variable.pointer) {
    return [
      {
        kind: 'point',
        variable,
        value: target ?? { ...pointerTo(variable, span), variable: undefined },
        span,
      },
    ];
  }
  const isSetWhole = variable.dimensions.length === 0 && cells.length > 0;
  return [...(isSetWhole ? [] : [clearing(node)]), ...assignmentsOf(node)];
}

export function withPlainLifetimes(core: Core): Core {
  if (!hasNode(core, ({ kind }) => kind === 'case' || kind === 'point')) return core;
  return withBodies(core, ({ body }) => {
    const raised: Declaration[] = [];
    const raising = (statements: Statement[], variables: ReadonlySet<Variable>): Statement[] =>
      statements.flatMap((node) => {
        if (node.kind !== 'declare' || !variables.has(node.variable)) return [node];
        raised.push({ ...node, cells: [], target: undefined });
        return settingOf(node);
      });
    const unjumped = rewriteStatements(body, (node) => {
      if (node.kind === 'block') {
        return [{ ...node, body: raising(node.body, jumpedOver(node.body)) }];
      }
      if (node.kind !== 'for') return [node];
      const jumped = jumpedOver([...node.start, { ...node, start: [] }]);
      return [{ ...node, start: raising(node.start, jumped) }];
    });
    const lasting = outliving(unjumped);
    const rest = rewriteStatements(unjumped, (node) => raising([node], lasting));
    return [...raised, ...rest];
  });
}
