// A function that only counts some numbers down until one is zero takes all those steps at once.
// That is how anyone's own `leb`, `eqb`, `minus` or `compare` on nat is written.
import {
  call,
  type Definition,
  FALSE,
  integer,
  mapChildren,
  type Term,
  type TermOf,
  TRUE,
} from './core.ts';
import { primitive } from './primitives.ts';

/** The `x` of a term that is `x operator number`. */
function operandOf(term: Term, operator: string, number: bigint): Term | undefined {
  if (term.kind !== 'primitive' || term.name !== operator) return undefined;
  const [first, second] = term.args;
  return second.kind === 'literal' && second.value === number ? first : undefined;
}

export function shortenCountdown(definition: Definition): void {
  const { parameters } = definition;

  /** While every counter is above zero, each turn comes here again and does nothing else. */
  function leap(found: TermOf<'call'>, tested: readonly Term[]): Term {
    const counters: Term[] = parameters.filter((each, at) => found.args[at] !== each);
    const isCountdown =
      found.args.length === parameters.length &&
      counters.length > 0 &&
      tested.every((each) => counters.includes(each)) &&
      parameters.every((each, at) =>
        [found.args[at], operandOf(found.args[at], '-', 1n)].includes(each),
      );
    if (!isCountdown) return found;
    const least = counters.reduce((one, other) => primitive('min', one, other));
    // A counter in Z may be below zero.
    const steps = primitive('max', least, integer(1));
    return call(
      definition,
      parameters.map((each) => (counters.includes(each) ? primitive('-', each, steps) : each)),
    );
  }

  /** The way to the term has asked nothing but that those `tested` are above zero. */
  function visit(term: Term, tested: readonly Term[]): Term {
    if (term.kind === 'call' && term.callee === definition) return leap(term, tested);
    if (term.kind !== 'match') return term;
    const above = operandOf(term.subject, '>', 0n);
    const counter = above ?? operandOf(term.subject, '==', 0n);
    const onward = counter && term.arms.find(({ tag }) => tag === (above ? TRUE : FALSE));
    return mapChildren(term, (child) =>
      child === onward?.body ? visit(child, [...tested, counter!]) : child,
    );
  }

  definition.body = visit(definition.body, []);
}
