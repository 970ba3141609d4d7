// Takes the constant initialisers of lasting variables out of the run, for a target to write where it
// defines those variables. If calling `main` is all that is then left, `main` becomes the start.
import { annotationsOf } from '../core/annotations.ts';
import { isConstant } from '../core/constants.ts';
import type { Declaration, Sketch, Statement, Variable } from '../core/core.ts';
import { everyNode } from '../core/queries.ts';
import { contains } from '../core/walk.ts';

export interface Initialised {
  readonly sketch: Sketch;
  readonly initialisers: ReadonlyMap<Variable, Declaration>;
}

function withMainAsStart(sketch: Sketch): Sketch {
  const [only, extra] = sketch.start.body.filter((node) => !annotationsOf(node).remark);
  const call =
    only?.kind === 'return' ? only.value : only?.kind === 'expression' && only.expression;
  if (extra || !call || call.kind !== 'call' || call.callee.name !== 'main') return sketch;
  const main = call.callee;
  const calls = everyNode(sketch).filter((node) => node.kind === 'call' && node.callee === main);
  if (calls.length > 1) return sketch;
  return { ...sketch, routines: sketch.routines.filter((each) => each !== main), start: main };
}

/** `canWrite` says which of them the target can take. The others stay in the run. */
export function takeInitialisers(
  sketch: Sketch,
  canWrite: (declaration: Declaration) => boolean,
): Initialised {
  const initialisers = new Map<Variable, Declaration>();
  // A length may be that of an array which is defined later.
  const isTaken = (node: Statement): node is Declaration =>
    node.kind === 'declare' &&
    node.variable.storage !== 'local' &&
    node.cells.every(({ value }) => isConstant(value)) &&
    !contains(node, ({ kind }) => kind === 'length') &&
    canWrite(node);
  const body = sketch.start.body.filter((node) => {
    if (!isTaken(node)) return true;
    initialisers.set(node.variable, node);
    return false;
  });
  return { sketch: withMainAsStart({ ...sketch, start: { ...sketch.start, body } }), initialisers };
}
