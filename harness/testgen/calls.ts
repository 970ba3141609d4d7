// Who calls whom. A specification is refused unless its calls end, and end soon.
import { sum } from 'd3-array';
import { didYouMean, fail, grouped } from '../../kernel/internal.ts';
import type { Word } from './s-expressions.ts';
import type { Func } from './specification.ts';

export interface WrittenFunc extends Omit<Func, 'calls'> {
  readonly calls: readonly Word[];
}

const MOST_CALLS = 10_000;

type Functions = ReadonlyMap<string, Func>;

function reachesItself(functions: Functions, { name, calls }: Func): boolean {
  const reached = new Set(calls);
  for (const callee of reached) for (const next of functions.get(callee)!.calls) reached.add(next);
  return reached.has(name);
}

/** The calls that one call leads to, with itself, if each call in the text is made once. */
function callCounter(functions: Functions): (func: Func, depth: number) => number {
  const known = new Map<string, number>();
  return function count(func, depth): number {
    const key = `${func.name} ${depth}`;
    const countFrom = (name: string): number => {
      const callee = functions.get(name)!;
      if (!func.recursion || !callee.recursion) return count(callee, callee.recursion);
      return depth > 0 ? count(callee, depth - 1) : 0;
    };
    if (!known.has(key)) known.set(key, 1 + sum(func.calls, countFrom));
    return known.get(key)!;
  };
}

/** A function that asks for recursion, and is in no cycle of calls, comes to call itself. */
export function withCheckedCalls(written: readonly WrittenFunc[]): Func[] {
  const names = written.map(({ name }) => name);
  const resolve = ({ text, span }: Word): string =>
    names.includes(text)
      ? text
      : fail(span, `there is no function ${text}`, didYouMean(text, names));
  const functions = new Map(
    written.map((func) => [func.name, { ...func, calls: [...new Set(func.calls.map(resolve))] }]),
  );
  for (const func of functions.values()) {
    const { name, span, recursion, calls } = func;
    if (!reachesItself(functions, func)) calls.push(...(recursion ? [name] : []));
    else if (!recursion) {
      fail(span, `${name} would call itself without end`, 'give it a depth, such as (recursion 3)');
    }
  }
  const count = callCounter(functions);
  for (const func of functions.values()) {
    if (count(func, func.recursion) > MOST_CALLS) {
      const message = `one call of ${func.name} would lead to more than ${grouped(MOST_CALLS)} calls`;
      fail(func.span, message, 'ask for fewer calls, or for less recursion');
    }
  }
  return [...functions.values()];
}
