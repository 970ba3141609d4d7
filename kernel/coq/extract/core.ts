// Core: the language in which the passes work. Numbers, characters and options are Python's own, so
// that only booleans, lists, pairs and classes are matched. Each variable is bound in one place.

export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
}

export interface Constructor {
  readonly form: 'true' | 'false' | 'nil' | 'cons' | 'pair' | 'class';
  readonly name: string;
  readonly arity: number;
  /** How many constructors its type has. */
  readonly siblings: number;
}

export interface Arm {
  /** The last arm may have none, and then takes what is left. */
  readonly tag?: Constructor;
  readonly variables: readonly Variable[];
  readonly body: Term;
}

/** A constant if it has no parameters. The passes improve it in place. */
export interface Definition {
  readonly name: string;
  parameters: readonly Variable[];
  body: Term;
}

export type Term =
  | Variable
  /** A string is one character. `null` is `None`, and also a proof. */
  | { readonly kind: 'literal'; readonly value: bigint | string | null }
  /** An operator of Python's, a built-in function, or one from support.ts. */
  | { readonly kind: 'primitive'; readonly name: string; readonly args: readonly Term[] }
  | { readonly kind: 'construct'; readonly tag: Constructor; readonly args: readonly Term[] }
  /** A run of conses: the last argument is the list that follows the others. */
  | { readonly kind: 'prepend'; readonly args: readonly Term[] }
  /** With fewer arguments than the callee has parameters, it is a closure. */
  | { readonly kind: 'call'; readonly callee: Definition; readonly args: readonly Term[] }
  /** The first argument is a closure, which is given the others. */
  | { readonly kind: 'apply'; readonly args: readonly Term[] }
  | { readonly kind: 'let'; readonly variable: Variable; readonly value: Term; readonly body: Term }
  | { readonly kind: 'match'; readonly subject: Term; readonly arms: readonly Arm[] }
  /** Local functions, which `call` refers to within `body`. There are none after lift.ts. */
  | { readonly kind: 'local'; readonly functions: readonly Definition[]; readonly body: Term }
  | { readonly kind: 'absurd' };

export type TermOf<Kind extends Term['kind']> = Extract<Term, { kind: Kind }>;

export const TRUE: Constructor = { form: 'true', name: 'true', arity: 0, siblings: 2 };
export const FALSE: Constructor = { form: 'false', name: 'false', arity: 0, siblings: 2 };
export const NIL: Constructor = { form: 'nil', name: 'nil', arity: 0, siblings: 2 };
export const CONS: Constructor = { form: 'cons', name: 'cons', arity: 2, siblings: 2 };
export const PAIR: Constructor = { form: 'pair', name: 'pair', arity: 2, siblings: 1 };

export const NONE: Term = { kind: 'literal', value: null };

export function variable(name: string): Variable {
  return { kind: 'variable', name };
}

export function integer(value: number | bigint): Term {
  return { kind: 'literal', value: BigInt(value) };
}

export function construct(tag: Constructor, ...args: readonly Term[]): Term {
  return tag === CONS ? prepend(args.slice(0, 1), args[1]) : { kind: 'construct', tag, args };
}

export function prepend(items: readonly Term[], rest: Term): Term {
  return { kind: 'prepend', args: items.concat(rest.kind === 'prepend' ? rest.args : [rest]) };
}

export function call(callee: Definition, args: readonly Term[]): Term {
  return { kind: 'call', callee, args };
}

export function apply(closure: Term, args: readonly Term[]): Term {
  if (args.length === 0) return closure;
  if (closure.kind === 'local') return { ...closure, body: apply(closure.body, args) };
  if (closure.kind !== 'call' && closure.kind !== 'apply') {
    return { kind: 'apply', args: [closure, ...args] };
  }
  return { ...closure, args: [...closure.args, ...args] };
}

export function bind(variables: readonly Variable[], values: readonly Term[], body: Term): Term {
  return variables.reduceRight<Term>(
    (inner, each, at) => ({ kind: 'let', variable: each, value: values[at], body: inner }),
    body,
  );
}

export function choose(test: Term, yes: Term, no: Term): Term {
  const arms = [
    { tag: TRUE, variables: [], body: yes },
    { tag: FALSE, variables: [], body: no },
  ];
  return { kind: 'match', subject: test, arms };
}

export function isTruth(tag: Constructor | undefined): boolean {
  return tag === TRUE || tag === FALSE;
}

export function isMadeBy(term: Term, tag: Constructor): boolean {
  return term.kind === 'construct' && term.tag === tag;
}

export function isClosure(term: Term): boolean {
  return term.kind === 'call' && term.args.length < term.callee.parameters.length;
}

export function childrenOf(term: Term): readonly Term[] {
  if (term.kind === 'let') return [term.value, term.body];
  if (term.kind === 'match') return [term.subject, ...term.arms.map(({ body }) => body)];
  if (term.kind === 'local') return [...term.functions.map(({ body }) => body), term.body];
  return 'args' in term ? term.args : [];
}

/** It does not go into local functions. */
export function mapChildren(term: Term, change: (child: Term) => Term): Term {
  if (term.kind === 'let') return { ...term, value: change(term.value), body: change(term.body) };
  if (term.kind !== 'match') {
    return 'args' in term ? { ...term, args: term.args.map((each) => change(each)) } : term;
  }
  const subject = change(term.subject);
  return { ...term, subject, arms: term.arms.map((arm) => ({ ...arm, body: change(arm.body) })) };
}

export function termsIn(term: Term, found: Term[] = []): Term[] {
  found.push(term);
  for (const child of childrenOf(term)) termsIn(child, found);
  return found;
}

/** Whether each way through the term evaluates a part that is wanted. */
export function alwaysReaches(term: Term, isWanted: (part: Term) => boolean): boolean {
  const always = (part: Term): boolean => alwaysReaches(part, isWanted);
  if (isWanted(term)) return true;
  if (term.kind !== 'match') return childrenOf(term).some(always);
  return always(term.subject) || term.arms.every(({ body }) => always(body));
}

export function sizeOf(term: Term): number {
  return termsIn(term).length;
}

export function callsIn(term: Term): TermOf<'call'>[] {
  return termsIn(term).filter((each) => each.kind === 'call');
}

export function calleesOf({ body }: Definition): Definition[] {
  return [...new Set(callsIn(body).map(({ callee }) => callee))];
}

export function freeVariablesOf(term: Term): Variable[] {
  const terms = termsIn(term);
  const bound = new Set(
    terms.flatMap((each) => {
      if (each.kind === 'match') return each.arms.flatMap(({ variables }) => variables);
      if (each.kind === 'local') return each.functions.flatMap(({ parameters }) => parameters);
      return each.kind === 'let' ? [each.variable] : [];
    }),
  );
  const used = terms.filter((each) => each.kind === 'variable');
  return [...new Set(used)].filter((each) => !bound.has(each));
}

/** The same function, with variables of its own. */
export function copyOf({ name, parameters, body }: Definition): Definition {
  const copies = new Map<Term, Variable>();
  const fresh = (old: Variable): Variable => copies.set(old, { ...old }).get(old)!;
  function copy(term: Term): Term {
    if (term.kind === 'let') return mapChildren({ ...term, variable: fresh(term.variable) }, copy);
    if (term.kind !== 'match') return copies.get(term) ?? mapChildren(term, copy);
    const arms = term.arms.map((arm) => ({ ...arm, variables: arm.variables.map(fresh) }));
    return mapChildren({ ...term, arms }, copy);
  }
  return { name, parameters: parameters.map(fresh), body: copy(body) };
}

/** The body of `callee` in place of a call that gives all of its parameters, and perhaps more. */
export function unfolded(callee: Definition, args: readonly Term[]): Term {
  const { parameters, body } = copyOf(callee);
  return bind(parameters, args, apply(body, args.slice(parameters.length)));
}
