// Local rewriting that keeps a term's value and never adds work: it inlines what is small or used
// once, and resolves matches and applications of what is known.
import {
  apply,
  type Arm,
  bind,
  CONS,
  type Constructor,
  type Definition,
  FALSE,
  isClosure,
  isMadeBy,
  isTruth,
  mapChildren,
  prepend,
  sizeOf,
  type Term,
  type TermOf,
  termsIn,
  TRUE,
  unfolded,
  type Variable,
  variable,
} from './core.ts';
import { primitive } from './primitives.ts';

const MOST_ROUNDS = 20;
/** The largest arm that is copied to each place that chooses it. */
const LARGEST_COPIED = 12;

interface Construction {
  readonly tag: Constructor;
  readonly args: readonly Term[];
}

/** What is known of variables at some place. */
type Facts = ReadonlyMap<Term, Construction>;

function isAtom(term: Term): boolean {
  if (term.kind === 'variable' || term.kind === 'literal') return true;
  return term.kind === 'construct' && term.args.length === 0;
}

function constructionOf(term: Term): Construction | undefined {
  if (term.kind !== 'prepend') return term.kind === 'construct' ? term : undefined;
  const [head, ...rest] = term.args;
  return { tag: CONS, args: [head, rest.length > 1 ? { ...term, args: rest } : rest[0]] };
}

function armFor(arms: readonly Arm[], made: Construction): Arm | undefined {
  return arms.find(({ tag }) => !tag || tag === made.tag);
}

function taken(arms: readonly Arm[], made: Construction): Term {
  const arm = armFor(arms, made);
  if (!arm) return { kind: 'absurd' };
  return unfolded(
    { name: '', parameters: arm.variables, body: arm.body },
    made.args.slice(0, arm.variables.length),
  );
}

export function leavesOf(term: Term): Term[] {
  if (term.kind === 'let') return leavesOf(term.body);
  return term.kind === 'match' ? term.arms.flatMap(({ body }) => leavesOf(body)) : [term];
}

function mapLeaves(term: Term, change: (leaf: Term) => Term): Term {
  if (term.kind === 'let') return { ...term, body: mapLeaves(term.body, change) };
  if (term.kind !== 'match') return change(term);
  return { ...term, arms: term.arms.map((arm) => ({ ...arm, body: mapLeaves(arm.body, change) })) };
}

/** Whether each way through `subject` settles on an arm, and no large arm is reached twice. */
function settles(subject: Term, arms: readonly Arm[]): boolean {
  const reached = leavesOf(subject).map((leaf) => {
    const made = constructionOf(leaf);
    return made && armFor(arms, made);
  });
  return reached.every(
    (arm, at) => arm && (reached.indexOf(arm) === at || sizeOf(arm.body) <= LARGEST_COPIED),
  );
}

function round(
  whole: Term,
  isInlined: (callee: Definition) => boolean,
): { body: Term; hasChanged: boolean } {
  const uses = new Map<Term, number>();
  for (const term of termsIn(whole)) uses.set(term, (uses.get(term) ?? 0) + 1);
  const values = new Map<Term, Term>();
  let hasChanged = false;

  function changed(term: Term): Term {
    hasChanged = true;
    return term;
  }

  /** Gives names to those of `args` that it would cost something to copy. */
  function sharing(args: readonly Term[], use: (atoms: readonly Term[]) => Term): Term {
    const atoms = args.map((each) => (isAtom(each) ? each : variable('value')));
    const named = atoms.filter((each, at) => each !== args[at]) as Variable[];
    return bind(
      named,
      args.filter((each) => !isAtom(each)),
      use(atoms),
    );
  }

  function binding(bound: Variable, value: Term, body: Term, facts: Facts): Term {
    if (isAtom(value) || uses.get(bound) === 1) {
      values.set(bound, value);
      return changed(simplified(body, facts));
    }
    if (value.kind === 'let') {
      return changed({ ...value, body: binding(bound, value.body, body, facts) });
    }
    const isPair = value.kind === 'construct' && value.tag.siblings === 1;
    if (isPair || (value.kind === 'call' && isClosure(value))) {
      return sharing(value.args, (args) => {
        const made = { ...value, args };
        if (made.kind === 'construct') {
          return bind([bound], [made], simplified(body, new Map(facts).set(bound, made)));
        }
        values.set(bound, made);
        return changed(simplified(body, facts));
      });
    }
    return bind([bound], [value], simplified(body, facts));
  }

  function match(node: TermOf<'match'>, facts: Facts): Term {
    const subject = simplified(node.subject, facts);
    const made = facts.get(subject) ?? constructionOf(subject);
    const arms = node.arms.map((arm) => {
      const fact = !made &&
        arm.tag &&
        subject.kind === 'variable' && { tag: arm.tag, args: arm.variables };
      if (made && arm !== armFor(node.arms, made)) {
        return { ...arm, body: { kind: 'absurd' } as const };
      }
      return {
        ...arm,
        body: simplified(arm.body, fact ? new Map(facts).set(subject, fact) : facts),
      };
    });
    if (made) return changed(taken(arms, made));
    if (subject.kind === 'let') {
      return changed({ ...subject, body: { ...node, subject: subject.body, arms } });
    }
    if (subject.kind === 'match' && settles(subject, arms)) {
      return changed(mapLeaves(subject, (leaf) => taken(arms, constructionOf(leaf)!)));
    }
    const [first, second] = arms;
    const isField = (term: Term): boolean => first.variables.some((each) => each === term);
    if (!second && !termsIn(first.body).some(isField)) return changed(first.body);
    if (!isTruth(first.tag)) return { ...node, subject, arms };
    const [yes, no] = first.tag === TRUE ? [first.body, second.body] : [second.body, first.body];
    if (isMadeBy(yes, TRUE) && isMadeBy(no, FALSE)) return subject;
    if (isMadeBy(yes, FALSE) && isMadeBy(no, TRUE)) return primitive('not', subject);
    return { ...node, subject, arms };
  }

  /** A value that is put together again from its own fields is the old one. */
  function reused(term: Term, facts: Facts): Term {
    const made = constructionOf(term);
    if (!made?.args.length) return term;
    for (const [subject, { tag, args }] of facts) {
      if (tag === made.tag && args.every((each, at) => each === made.args[at])) return subject;
    }
    return term;
  }

  function simplified(node: Term, facts: Facts): Term {
    if (node.kind === 'variable') return values.get(node) ?? node;
    if (node.kind === 'match') return match(node, facts);
    if (node.kind === 'let') {
      if (!uses.has(node.variable)) return changed(simplified(node.body, facts));
      return binding(node.variable, simplified(node.value, facts), node.body, facts);
    }
    const term = mapChildren(node, (child) => simplified(child, facts));
    switch (term.kind) {
      case 'primitive':
        return primitive(term.name, ...term.args);
      case 'prepend':
        return reused(prepend(term.args.slice(0, -1), term.args.at(-1)!), facts);
      case 'construct':
        return term.tag.siblings > 1 ? reused(term, facts) : term;
      case 'call':
        return !isClosure(term) && isInlined(term.callee)
          ? changed(unfolded(term.callee, term.args))
          : term;
      case 'apply': {
        const [closure, ...args] = term.args;
        if (closure.kind === 'variable' || closure.kind === 'primitive') return term;
        if (closure.kind === 'absurd' || closure.kind === 'literal') return closure;
        if (!('args' in closure)) {
          return changed(
            sharing(args, (atoms) => mapLeaves(closure, (leaf) => apply(leaf, atoms))),
          );
        }
        return closure.kind === 'call' ? changed(apply(closure, args)) : apply(closure, args);
      }
      default:
        return term;
    }
  }

  return { body: simplified(whole, new Map()), hasChanged };
}

export function simplify(definition: Definition, isInlined: (callee: Definition) => boolean): void {
  for (let count = 0; count < MOST_ROUNDS; count++) {
    const { body, hasChanged } = round(definition.body, isInlined);
    definition.body = body;
    if (!hasChanged) return;
  }
}
