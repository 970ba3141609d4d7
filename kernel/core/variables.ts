// A set of variables that errs on the side of too many. Past a few of one kind it stands for all of that
// kind, so that a chain of calls, each with a global of its own, does not cost its length squared.
import { wholeOf } from '../diagnostics/source.ts';
import type { Variable } from './core.ts';
import { INT } from './types.ts';

/** It stands for all cells that pointers may reach. */
export const MEMORY: Variable = {
  name: 'memory',
  span: wholeOf({ name: '', text: '' }),
  storage: 'static',
  type: INT,
  dimensions: [],
  readOnly: false,
};

const MOST_OF_A_KIND = 64;

type OfOneKind = ReadonlySet<Variable> | 'all';

export interface Variables {
  readonly local: OfOneKind;
  /** Globals and statics. */
  readonly lasting: OfOneKind;
}

const NONE: ReadonlySet<Variable> = new Set();

export const NO_VARIABLES: Variables = { local: NONE, lasting: NONE };

function kindOf({ storage }: Variable): keyof Variables {
  return storage === 'local' ? 'local' : 'lasting';
}

function isEmpty(some: OfOneKind): boolean {
  return some !== 'all' && some.size === 0;
}

function unionOfKind(first: OfOneKind, second: OfOneKind): OfOneKind {
  if (first === 'all' || second === 'all') return 'all';
  if (second === NONE) return first;
  if (first.size < second.size) return unionOfKind(second, first);
  if ([...second].every((variable) => first.has(variable))) return first;
  const both = new Set([...first, ...second]);
  return both.size > MOST_OF_A_KIND ? 'all' : both;
}

export function union(first: Variables, second: Variables): Variables {
  if (first === NO_VARIABLES) return second;
  if (second === NO_VARIABLES) return first;
  return {
    local: unionOfKind(first.local, second.local),
    lasting: unionOfKind(first.lasting, second.lasting),
  };
}

function ofKind(variables: readonly Variable[], kind: keyof Variables): OfOneKind {
  const some = variables.filter((variable) => kindOf(variable) === kind);
  const distinct = some.length === 0 ? NONE : new Set(some);
  return distinct.size > MOST_OF_A_KIND ? 'all' : distinct;
}

export function variablesOf(variables: readonly Variable[]): Variables {
  if (variables.length === 0) return NO_VARIABLES;
  return { local: ofKind(variables, 'local'), lasting: ofKind(variables, 'lasting') };
}

export function mayHold(variables: Variables, variable: Variable): boolean {
  const some = variables[kindOf(variable)];
  return some === 'all' || some.has(variable);
}

export function mayOverlap(first: Variables, second: Variables): boolean {
  const overlap = (one: OfOneKind, other: OfOneKind): boolean =>
    one === 'all' ? !isEmpty(other) : [...one].some((variable) => mayHold(second, variable));
  return overlap(first.local, second.local) || overlap(first.lasting, second.lasting);
}
