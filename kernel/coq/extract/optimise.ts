// Improves the definitions in place, callees first, so that as much recursion as can be is one
// function's call of itself on plain arguments.
import { componentsFrom } from '../../core/components.ts';
import {
  call,
  calleesOf,
  callsIn,
  type Definition,
  isClosure,
  sizeOf,
  type Term,
  type TermOf,
} from './core.ts';
import { shortenCountdown } from './countdown.ts';
import {
  inlineInto,
  keepsParameter,
  mapCalls,
  raiseArity,
  selfCallsOf,
  specialised,
  unpackParameter,
} from './reshape.ts';
import { simplify } from './simplify.ts';

/** Sizes count terms. */
const LARGEST_INLINED = 14;
const MOST_COPIED = 300;
const DEEPEST_SPECIALISING = 4;

/** The groups of mutually recursive definitions that `roots` reach, callees first. */
export function groupsFrom(
  roots: readonly Definition[],
  isSkipped: (definition: Definition) => boolean = () => false,
): Definition[][] {
  const start: Definition = { name: '', parameters: [], body: { kind: 'absurd' } };
  const next = (node: Definition): Definition[] =>
    (node === start ? roots : calleesOf(node)).toReversed().filter((each) => !isSkipped(each));
  return componentsFrom(start, next).slice(1).reverse();
}

export function optimise(roots: readonly Definition[]): void {
  const done = new Set<Definition>();
  const small = new Set<Definition>();
  const mutual = new Set<Definition>();
  const isInlined = (callee: Definition): boolean => small.has(callee);
  const unfinishedFrom = (starts: readonly Definition[]): Definition[][] =>
    groupsFrom(starts, (each) => done.has(each));

  function specialise(found: TermOf<'call'>, depth: number): Term {
    const { callee, args } = found;
    if (isClosure(found) || !done.has(callee) || mutual.has(callee)) return found;
    const at = args.findIndex(
      (each, index) =>
        each.kind === 'call' &&
        isClosure(each) &&
        done.has(each.callee) &&
        keepsParameter(callee, index),
    );
    if (at < 0 || depth === DEEPEST_SPECIALISING || sizeOf(callee.body) > MOST_COPIED) return found;
    const closure = args[at] as TermOf<'call'>;
    const special = specialised(callee, at, closure);
    improve([special], depth + 1);
    return call(special, args.toSpliced(at, 1, ...closure.args));
  }

  /** A member that does not call itself is copied into the others, which shortens the cycle. */
  function untangle(group: readonly Definition[]): void {
    const rest = new Set(group);
    for (const member of group.toSorted((one, other) => sizeOf(one.body) - sizeOf(other.body))) {
      const calls = [...rest]
        .flatMap(({ body }) => callsIn(body))
        .filter(({ callee }) => callee === member);
      if (selfCallsOf(member).length > 0 || calls.length * sizeOf(member.body) > MOST_COPIED) {
        continue;
      }
      rest.delete(member);
      for (const other of rest) {
        inlineInto(other, member);
        simplify(other, isInlined);
      }
    }
  }

  function finish(group: readonly Definition[]): void {
    for (const member of group) simplify(member, isInlined);
    const [first, second] = group;
    const worker = !second && unpackParameter(first);
    if (worker) {
      simplify(worker, isInlined);
      return unfinishedFrom([first]).forEach(finish);
    }
    for (const member of group) {
      shortenCountdown(member);
      done.add(member);
      if (second) mutual.add(member);
    }
    const isFunction = first.parameters.length > 0;
    const isLeaf = !second && selfCallsOf(first).length === 0;
    if (isLeaf && isFunction && sizeOf(first.body) <= LARGEST_INLINED) small.add(first);
  }

  function improve(group: readonly Definition[], depth: number): void {
    for (const member of group) {
      simplify(member, isInlined);
      raiseArity(member);
    }
    for (const member of group) {
      simplify(member, isInlined);
      member.body = mapCalls(member.body, (found) => specialise(found, depth));
    }
    if (group.length > 1) untangle(group);
    unfinishedFrom(group).forEach(finish);
  }

  for (const group of groupsFrom(roots)) improve(group, 0);
}
