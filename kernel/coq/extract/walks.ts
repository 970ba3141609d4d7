// Finds the functions that only go through a list an item at a time, which Python writes with `for`.
import {
  alwaysReaches,
  CONS,
  type Definition,
  type Term,
  termsIn,
  type Variable,
  variable,
} from './core.ts';
import { mapCalls, selfCallsOf } from './reshape.ts';

export interface Walk {
  readonly list: Variable;
  readonly item: Variable;
  /** What the function does with an item. */
  readonly step: Term;
  /** What it does at the end of the list. */
  readonly end: Term;
  /** A walk from the last item to the first has this in `step`, for the result of the later items. */
  readonly result?: Variable;
}

/** `looping` has the calls of itself that can become jumps. */
export function walkOf(definition: Definition, looping: ReadonlySet<Term>): Walk | undefined {
  const { parameters, body } = definition;
  if (body.kind !== 'match' || body.arms.length !== 2) return undefined;
  const at = parameters.findIndex((each) => each === body.subject);
  const onward = body.arms.find(({ tag }) => tag === CONS);
  if (at < 0 || !onward) return undefined;
  const [list, [item, tail], step] = [parameters[at], onward.variables, onward.body];
  const end = body.arms.find((arm) => arm !== onward)!.body;
  const calls = selfCallsOf(definition);
  const usesOf = (term: Term): number => termsIn(body).filter((each) => each === term).length;
  const onlyWalks =
    calls.length > 0 &&
    usesOf(list) === 1 &&
    usesOf(tail) === calls.length &&
    calls.every(({ args }) => args.length === parameters.length && args[at] === tail);
  if (!onlyWalks) return undefined;
  if (calls.every((each) => looping.has(each))) return { list, item, step, end };

  // Coq would reach the end of the list before any step is over, so starting there adds no work.
  const isFold =
    alwaysReaches(step, (term) => calls.some((each) => each === term)) &&
    calls.every(({ args }) =>
      args.every((each, index) => index === at || each === parameters[index]),
    ) &&
    termsIn(end).every(({ kind }) => kind !== 'match');
  if (!isFold) return undefined;
  const result = variable('result');
  const folded = mapCalls(step, (found) => (found.callee === definition ? result : found));
  return { list, item, step: folded, end, result };
}
