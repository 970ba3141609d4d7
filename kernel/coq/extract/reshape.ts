// Changes to what a definition takes, which let simplify.ts and the loops see more.
// A type may depend on a value, so what is a closure or a pair in one branch need not be in another.
import {
  alwaysReaches,
  apply,
  bind,
  call,
  callsIn,
  construct,
  copyOf,
  type Definition,
  isClosure,
  mapChildren,
  type Term,
  type TermOf,
  termsIn,
  unfolded,
  variable,
} from './core.ts';
import { leavesOf } from './simplify.ts';

export function selfCallsOf(definition: Definition): TermOf<'call'>[] {
  return callsIn(definition.body).filter(({ callee }) => callee === definition);
}

export function mapCalls(term: Term, change: (found: TermOf<'call'>) => Term): Term {
  const inside = mapChildren(term, (child) => mapCalls(child, change));
  return inside.kind === 'call' ? change(inside) : inside;
}

export function inlineInto(caller: Definition, callee: Definition): void {
  caller.body = mapCalls(caller.body, (found) =>
    found.callee === callee && !isClosure(found) ? unfolded(callee, found.args) : found,
  );
}

/** One that only picks a closure takes that closure's arguments too. No shared work is lost. */
export function raiseArity(definition: Definition): void {
  const isWork = (term: Term): boolean =>
    term.kind === 'apply' || (term.kind === 'call' && !isClosure(term));
  const leaves = leavesOf(definition.body).filter(({ kind }) => kind !== 'absurd');
  if (leaves.length === 0 || termsIn(definition.body).some(isWork)) return;
  const [missing] = leaves
    .map((leaf) =>
      leaf.kind === 'call' && leaf.callee !== definition
        ? leaf.callee.parameters.slice(leaf.args.length)
        : [],
    )
    .sort((one, other) => one.length - other.length);
  const added = missing.map(({ name }) => variable(name));
  definition.parameters = [...definition.parameters, ...added];
  definition.body = apply(definition.body, added);
}

/**
 * If the function packs a pair or a record to call itself, and always opens it, the work goes to a
 * new one that takes the fields, and the old one only unpacks them.
 */
export function unpackParameter(definition: Definition): Definition | undefined {
  const { name, parameters, body } = copyOf(definition);
  const calls = selfCallsOf(definition).filter((each) => !isClosure(each));
  const isPacked = (term: Term): boolean => term.kind === 'construct' && term.tag.siblings === 1;
  const opens = (term: Term, whole: Term): term is TermOf<'match'> =>
    term.kind === 'match' && term.subject === whole;
  const at = parameters.findIndex(
    (each, index) =>
      calls.some(({ args }) => isPacked(args[index])) &&
      alwaysReaches(body, (term) => opens(term, each)),
  );
  if (at < 0) return undefined;
  const whole = parameters[at];
  const [opening, other] = termsIn(body).find((term) => opens(term, whole))!.arms;
  const { tag } = opening;
  if (!tag || other) return undefined;
  const fields = opening.variables.map((field) => ({ ...field }));
  const worker = {
    name,
    parameters: parameters.toSpliced(at, 1, ...fields),
    body: bind([whole], [construct(tag, ...fields)], body),
  };
  const variables = fields.map((field) => ({ ...field }));
  const forward = call(worker, definition.parameters.toSpliced(at, 1, ...variables));
  definition.body = {
    kind: 'match',
    subject: definition.parameters[at],
    arms: [{ tag, variables, body: forward }],
  };
  inlineInto(worker, definition);
  return worker;
}

/** Whether each call that the function makes of itself hands this parameter on as it is. */
export function keepsParameter(definition: Definition, at: number): boolean {
  const kept = definition.parameters[at];
  return kept !== undefined && selfCallsOf(definition).every(({ args }) => args[at] === kept);
}

/** A copy for one closure in a kept parameter. It takes what the closure holds in that place. */
export function specialised(general: Definition, at: number, closure: TermOf<'call'>): Definition {
  const { name, parameters, body } = copyOf(general);
  const held = closure.args.map((_, index) => variable(closure.callee.parameters[index].name));
  const special: Definition = { name, parameters: parameters.toSpliced(at, 1, ...held), body };
  const redirected = mapCalls(body, (found) =>
    found.callee === general ? call(special, found.args.toSpliced(at, 1, ...held)) : found,
  );
  special.body = bind([parameters[at]], [call(closure.callee, held)], redirected);
  return special;
}
