// Takes the constant initialisers of lasting variables out of the run, for a target to write where it
// defines those variables. If calling `main` is all that is then left, `main` becomes the start.
import { assignmentsOf, block, literal, typeOf } from '../core/build.ts';
import type { Core, Declaration, Statement, Variable } from '../core/core.ts';
import { everyNode, leaves, publicGlobals } from '../core/queries.ts';
import { rewriteStatements, withBodies } from '../core/rewrite.ts';
import { INT, type IntegerType } from '../core/types.ts';
import { contains } from '../core/walk.ts';
import type { BuiltInput } from '../dvm/built-input.ts';

export interface Initialised {
  readonly core: Core;
  readonly initialisers: ReadonlyMap<Variable, Declaration>;
}

function withMainAsStart(core: Core): Core {
  const [only, extra] = core.start.body.filter((node) => node.kind !== 'remark');
  const call = only?.kind === 'return' ? only.value : only?.kind === 'evaluate' && only.operand;
  if (extra || !call || call.kind !== 'call' || call.callee.name !== 'main') return core;
  const main = call.callee;
  const calls = everyNode(core).filter((node) => node.kind === 'call' && node.callee === main);
  if (calls.length > 1) return core;
  return { ...core, routines: core.routines.filter((each) => each !== main), start: main };
}

/** `canWrite` says which of them the target can take. The others stay in the run. */
export function takeInitialisers(
  core: Core,
  canWrite: (declaration: Declaration) => boolean,
): Initialised {
  const initialisers = new Map<Variable, Declaration>();
  // A length may be that of an array which is defined later.
  const isTaken = (node: Statement): node is Declaration =>
    node.kind === 'declare' &&
    node.variable.storage !== 'local' &&
    !contains(node, ({ kind }) => kind === 'length') &&
    canWrite(node);
  const body = core.start.body.filter((node) => {
    if (!isTaken(node)) return true;
    initialisers.set(node.variable, node);
    return false;
  });
  return { core: withMainAsStart({ ...core, start: { ...core.start, body } }), initialisers };
}

/** Each of the lasting `variables` with its first value, which is zero if it has no initialiser. */
export function firstValuesOf(
  variables: readonly Variable[],
  initialisers: Initialised['initialisers'],
): Declaration[] {
  return variables.map(
    (variable) =>
      initialisers.get(variable) ?? { kind: 'declare', variable, cells: [], span: variable.span },
  );
}

/** For a target that takes its input when it runs: the types of those inputs that are no `int`. */
export function otherTypesIn(core: Core): Map<string, IntegerType> {
  const macros = core.macros.flatMap(({ name, value }) =>
    value ? { name, type: typeOf(value) } : [],
  );
  const typed = [...macros, ...publicGlobals(core)].filter(({ type }) => type.name !== INT.name);
  return new Map(typed.map(({ name, type }) => [name, type]));
}

/** Leaves only local declarations, and of an array's values only those that the target `canWrite`. */
export function withValuesAssigned(core: Core, canWrite: (node: Declaration) => boolean): Core {
  return withBodies(core, ({ body }) =>
    rewriteStatements(body, (node) => {
      if (node.kind !== 'declare') return [node];
      const { variable, cells, span } = node;
      if (variable.storage === 'static') return assignmentsOf(node);
      if (variable.storage === 'global') {
        return [{ ...block(assignmentsOf(node), span), initialises: variable }];
      }
      const isKept = variable.dimensions.length === 0 || cells.length === 0 || canWrite(node);
      return isKept ? [node] : [{ ...node, cells: [] }, ...assignmentsOf(node)];
    }),
  );
}

/** For a target that builds its input in: without the initialisers whose place that input takes. */
export function withoutReplaced(core: Core, built: BuiltInput): Core {
  const body = core.start.body.filter((node) => {
    const variable =
      node.kind === 'block' ? node.initialises : node.kind === 'declare' && node.variable;
    return !variable || built.given(variable) === undefined;
  });
  return { ...core, start: { ...core.start, body } };
}

/** A process needs a status, so a start that gives no result gives 0. */
export function withStatus(core: Core): Core {
  const { body, result, span } = core.start;
  if (result) return core;
  const ending: Statement = { kind: 'return', value: literal(0, span), span };
  const giving = rewriteStatements(body, (node) => [
    node.kind === 'return' ? { ...ending, span: node.span } : node,
  ]);
  const start = {
    ...core.start,
    result: INT,
    body: leaves(body) ? giving : [...giving, ending],
  };
  return { ...core, start };
}
