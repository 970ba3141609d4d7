// Decides how each function recurses without Python's stack: by a loop where it can, and otherwise
// as a generator that `_run` drives.
import {
  childrenOf,
  type Definition,
  isClosure,
  type Term,
  type TermOf,
  termsIn,
  type Variable,
} from './core.ts';
import { type Walk, walkOf } from './walks.ts';

/** What a loop gathers round its call of itself: items in front, addends, or constructors. */
export type Gathering = 'items' | 'total' | 'pending';

export interface Plan {
  /** The terms on the way from the body to a call of itself that becomes a jump, and those calls. */
  readonly looping: ReadonlySet<Term>;
  readonly gathering?: Gathering;
  /** If it has one, its loop is a `for`. */
  readonly walk?: Walk;
  /** A loop along several lists at once keeps each in three plain variables, which saves calls. */
  readonly cursors: ReadonlySet<Variable>;
  /** Whether it, or what it calls, makes lists or objects. */
  readonly builds: boolean;
  /** Whether it may give a generator in place of its value. */
  readonly isDeep: boolean;
  /** The longest chain of calls below it that does not pass through recursion. */
  readonly height: number;
  readonly group: readonly Definition[];
}

/** How far calls may go on Python's own stack. */
export const TALLEST = 60;

function gatheringOf(term: Term): Gathering | undefined {
  if (term.kind === 'prepend') return 'items';
  if (term.kind === 'construct') return term.tag.form === 'class' ? 'pending' : undefined;
  if (term.kind !== 'primitive') return undefined;
  return term.name === '+' ? 'total' : term.name === '_append' ? 'items' : undefined;
}

function loopingIn(definition: Definition, gathering: Gathering | undefined): Set<Term> {
  const looping = new Set<Term>();
  function leadsBack(term: Term): boolean {
    if (term.kind === 'call') {
      return term.callee === definition && term.args.length === definition.parameters.length;
    }
    if (term.kind === 'let') return visit(term.body);
    if (term.kind === 'match') return term.arms.filter(({ body }) => visit(body)).length > 0;
    if (!gathering || gatheringOf(term) !== gathering) return false;
    return (
      childrenOf(term)
        .slice(gathering === 'items' ? -1 : 0)
        .findLast(visit) !== undefined
    );
  }
  function visit(term: Term): boolean {
    return leadsBack(term) && Boolean(looping.add(term));
  }
  visit(definition.body);
  return looping;
}

function cursorsOf({ parameters }: Definition, looping: ReadonlySet<Term>): Set<Variable> {
  const wholes = new Map<Term, Term>();
  const jumps: TermOf<'call'>[] = [];
  for (const term of looping) {
    if (term.kind === 'call') jumps.push(term);
    if (term.kind !== 'match') continue;
    for (const { tag, variables } of term.arms) {
      if (tag?.form === 'cons') wholes.set(variables[1], term.subject);
    }
  }
  return new Set(
    parameters.filter((each, at) => jumps.some(({ args }) => wholes.get(args[at]) === each)),
  );
}

/** `groups` has callees first. */
export function plansFor(groups: readonly (readonly Definition[])[]): Map<Definition, Plan> {
  const plans = new Map<Definition, Plan>();

  function planOf(definition: Definition, group: readonly Definition[]): Plan {
    const [longest] = ([undefined, 'items', 'total', 'pending'] as const)
      .map((each) => ({ gathering: each, looping: loopingIn(definition, each) }))
      .sort((one, other) => other.looping.size - one.looping.size);
    const walked = cursorsOf(definition, longest.looping);
    const cursors = walked.size > 1 ? walked : new Set<Variable>();
    const walk = walked.size > 1 ? undefined : walkOf(definition, longest.looping);
    const { gathering, looping } = walk?.result
      ? { gathering: undefined, looping: new Set<Term>() }
      : longest;
    let [isDeep, builds, height] = [false, false, 0];
    for (const term of (walk ? [walk.step, walk.end] : [definition.body]).flatMap((part) =>
      termsIn(part),
    )) {
      if (term.kind === 'apply') isDeep = true;
      if (term.kind === 'prepend') builds = true;
      if (term.kind === 'construct') builds ||= term.tag.form === 'class' && term.args.length > 0;
      if (term.kind !== 'call' || isClosure(term) || looping.has(term)) continue;
      const { callee, args } = term;
      if (args.length > callee.parameters.length) isDeep = true;
      if (callee.parameters.length === 0) continue;
      const below = group.includes(callee) ? undefined : plans.get(callee)!;
      isDeep ||= below?.isDeep ?? true;
      builds ||= below?.builds ?? false;
      height = Math.max(height, (below?.height ?? 0) + 1);
    }
    isDeep ||= height >= TALLEST;
    return { looping, gathering, walk, cursors, builds, isDeep, height, group };
  }

  for (const group of groups) {
    for (const definition of group) plans.set(definition, planOf(definition, group));
  }
  return plans;
}
