// Moves each match that would be indented too far into a function of its own.
import {
  type Arm,
  call,
  copyOf,
  type Definition,
  freeVariablesOf,
  mapChildren,
  NONE,
  sizeOf,
  type Term,
  variable,
} from './core.ts';

const DEEPEST = 6;

/** Where every arm returns, this one comes last and is not indented. */
export function largestOf(arms: readonly Arm[]): Arm {
  const sizes = arms.map(({ body }) => sizeOf(body));
  return arms[sizes.lastIndexOf(Math.max(...sizes))];
}

export function outline(definition: Definition): void {
  function moved(body: Term): Term {
    const free = freeVariablesOf(body);
    // Without a parameter it would be a constant, and be evaluated even where it is not reached.
    const parameters = free.length > 0 ? free : [variable('_')];
    const part = copyOf({ name: `${definition.name}_part`, parameters, body });
    outline(part);
    return call(part, free.length > 0 ? free : [NONE]);
  }

  function visit(term: Term, depth: number, isLast: boolean): Term {
    if (term.kind === 'let') {
      return {
        ...term,
        value: visit(term.value, depth, false),
        body: visit(term.body, depth, isLast),
      };
    }
    if (term.kind !== 'match') return mapChildren(term, (child) => visit(child, depth, false));
    if (term.arms.length > 1 && depth === DEEPEST) return moved(term);
    const level = isLast || term.arms.length === 1 ? largestOf(term.arms) : undefined;
    return {
      ...term,
      subject: visit(term.subject, depth, false),
      arms: term.arms.map((arm) => ({
        ...arm,
        body: visit(arm.body, depth + (arm === level ? 0 : 1), isLast),
      })),
    };
  }

  definition.body = visit(definition.body, 0, true);
}
