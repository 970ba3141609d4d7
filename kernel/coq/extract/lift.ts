// Lambda lifting: each local function becomes a definition that takes what it captured first.
import {
  call,
  copyOf,
  type Definition,
  freeVariablesOf,
  mapChildren,
  type Term,
  type Variable,
} from './core.ts';

export function lift(definition: Definition): void {
  const captures = new Map<Definition, readonly Variable[]>();

  /** What the functions use of their surroundings, also through calls of other local functions. */
  function capturedBy(local: Term): Variable[] {
    const passed = (term: Term): Term => {
      if (term.kind === 'local') {
        const functions = term.functions.map((each) => ({ ...each, body: passed(each.body) }));
        return { ...term, functions, body: passed(term.body) };
      }
      return withCaptures(mapChildren(term, passed));
    };
    return freeVariablesOf(passed(local));
  }

  function withCaptures(term: Term): Term {
    if (term.kind !== 'call') return term;
    return call(term.callee, [...(captures.get(term.callee) ?? []), ...term.args]);
  }

  function lifted(term: Term): Term {
    if (term.kind !== 'local') return withCaptures(mapChildren(term, lifted));
    const captured = capturedBy({ ...term, body: { kind: 'absurd' } });
    for (const each of term.functions) captures.set(each, captured);
    for (const each of term.functions) {
      const parameters = [...captured, ...each.parameters];
      Object.assign(each, copyOf({ ...each, parameters, body: lifted(each.body) }));
    }
    return lifted(term.body);
  }

  definition.body = lifted(definition.body);
}
