// From evidence about one decision to the rules that are worth trying on the examples.
import { conditional, evaluatorOf, number, type Term } from '../../core/term.ts';
import { rangeOf } from '../../dvm/model/tuples.ts';
import { type Clue, isDecisive, mostTellingFirst, regretOf } from './evidence.ts';
import { ExpressionFitter } from './expression-fit.ts';
import { clampsOf, pruningsOf } from './mutations.ts';
import { type Reach, REACHES } from './reach.ts';
import type { RuleSpace } from './rule-space.ts';
import { Shortlist } from './shortlist.ts';
import { Points } from './solving/points.ts';
import { Solver } from './solving/solve.ts';
import { LEAST_FORK_BITS, TreeFitter } from './tree-fit.ts';
import { wrappingBitsOf } from './wrapping.ts';

const MOST_CLUES = 600;
/** A line goes through any two. */
const LEAST_POINTS = 3;
/** In bits. The first reach of the bank has the rules that are shorter, so none need be solved for. */
const LEAST_SOLVED = 14;
/** In bits: the least that a test and its `?:` take beside a leaf, if the outcomes are many. */
const BRANCH_BITS = 12;
/** In bits. A choice between two computed values is seldom shorter. */
const LEAST_COVERED = 36;
const MOST_NUMBER_LEAVES = 24;
const EXPRESSION_LEAVES = 3;
/** An expression that is worth a leaf stands out on this many clues. */
const COVERING_CLUES = 64;
const FEW_OUTCOMES = 6;
const [VARIANT_SLACK, MOST_VARIANTS] = [10, 24];

type Proposing<Result = void> = Generator<undefined, Result>;

function regretsOf(clues: readonly Clue[], rule: Term): number[] {
  const evaluate = evaluatorOf(rule);
  return clues.map((clue) => regretOf(clue, evaluate(clue.tuple)));
}

function regretOver(clues: readonly Clue[], rule: Term): number {
  return regretsOf(clues, rule).reduce((total, regret) => total + regret, 0);
}

function missedBy(clues: readonly Clue[], rule: Term): Clue[] {
  const regrets = regretsOf(clues, rule);
  return clues.filter((_, index) => regrets[index] > 0);
}

/** The outcomes of a decision without a range are all values in the examples, so the clues say more. */
function likelyOutcomes(
  { outcomes, allows }: RuleSpace,
  clues: readonly Clue[],
): readonly number[] {
  const needed = [...new Set(clues.map((clue) => clue.outcomes[0]))];
  return allows || needed.length < 2 ? outcomes : needed;
}

/** Those of the numbers that would save more than they cost as leaves of a tree. */
function worthALeaf(
  space: RuleSpace,
  clues: readonly Clue[],
  numbers: readonly number[],
): number[] {
  const savings = new Map<number, number>();
  for (const { outcomes, regrets, otherwise } of clues) {
    savings.set(outcomes[0], (savings.get(outcomes[0]) ?? 0) + (regrets[1] ?? otherwise));
  }
  // Where there are too many for a leaf each, only the few that stand out are any use.
  const total = [...savings.values()].reduce((sum, saving) => sum + saving, 0);
  const least = savings.size > MOST_NUMBER_LEAVES ? (2 * total) / MOST_NUMBER_LEAVES : 0;
  return numbers.filter(
    (value, rank) =>
      rank < 2 || (savings.get(value) ?? 0) > least + space.bitsOf(number(value)) + BRANCH_BITS,
  );
}

/** Fills `shortlist` with rules, each costing its length plus its regret. */
export function* proposeRules(
  space: RuleSpace,
  evidence: readonly Clue[],
  reach: Reach,
  shortlist: Shortlist,
): Proposing {
  const clues = mostTellingFirst(evidence)
    .slice(0, MOST_CLUES)
    .map((clue) => (space.convert ? { ...clue, convert: space.convert } : clue));
  const offer = (rule: Term): void => {
    const bits = space.bitsOf(rule);
    if (bits >= shortlist.limit) return;
    const cost = bits + regretOver(clues, rule);
    space.problem.spend(2 * bits * clues.length);
    if (cost < shortlist.limit) {
      shortlist.offer(rule, cost + wrappingBitsOf(rule, clues, space.grammar.signs));
    }
  };
  const numbers = commonestOutcomes(space, clues).map(number);
  numbers.forEach(offer);
  space.selectingRules().forEach(offer);
  if (space.grammar.width === 0 || space.outcomes.length < 2) return;

  const { picksAction } = space;
  const likely = picksAction ? space.outcomes : likelyOutcomes(space, clues);
  const isTest = !picksAction && likely.every((outcome) => outcome === 0 || outcome === 1);
  const decisive = picksAction ? [] : clues.filter(isDecisive);
  const isSolvable =
    reach.samples > 0 && decisive.length >= LEAST_POINTS && shortlist.limit > LEAST_SOLVED;
  const solver = isSolvable
    ? new Solver(new Points(space, decisive), reach, shortlist, offer)
    : undefined;
  if (solver) yield* solver.solve();
  if (!picksAction) yield* new ExpressionFitter(space, clues, isTest, shortlist).fit(reach);
  // A formula may have a part that does nothing, such as a modulus that no value reaches, or lack a bound that few do.
  for (const { rule } of shortlist.proposals.slice(0, solver && !isTest ? 1 : 0)) {
    [...pruningsOf(rule, space), ...clampsOf(rule, rangeOf(likely), space)].forEach(offer);
  }
  if (!picksAction && space.outcomes.length > 3 && reach.isPlain) return;

  function* offerVariants(seed: Term, regret: number): Proposing {
    const room = shortlist.limit - space.bitsOf(seed) - regret;
    for (const variant of yield* variantsOf(space, seed, clues, reach, room)) offer(variant);
  }

  /** One test between two leaves, however long. */
  function* offerFork(first: Term, second: Term): Proposing {
    const others = regretsOf(clues, second);
    const floor = regretsOf(clues, first).reduce(
      (total, regret, at) => total + Math.min(regret, others[at]),
      0,
    );
    const best = shortlist.proposals[0]?.cost ?? Infinity;
    if (floor < Math.min(best, shortlist.limit)) {
      yield* offerVariants(conditional(number(1), first, second), floor);
    }
  }

  /** A tree of short tests, over the expressions and numbers. */
  function* offerTree(expressions: readonly Term[]): Proposing {
    // Where outcomes are few, a plain number is a better leaf than an expression that happens to give it.
    const areFew = likely.length <= FEW_OUTCOMES;
    const uncovered = areFew ? clues : expressions.reduce(missedBy, clues);
    const common = commonestOutcomes(space, uncovered);
    const leaves = [
      ...expressions,
      ...(areFew || picksAction ? common : worthALeaf(space, uncovered, common)).map(number),
    ];
    const ceiling = Math.min(shortlist.limit, shortlist.proposals[0]?.cost ?? Infinity);
    const subjects = Math.round(4 * Math.sqrt(reach.expressions));
    yield* space.bank.growTo(subjects, ceiling - LEAST_FORK_BITS);
    const fitter = new TreeFitter(space, clues, leaves, subjects, ceiling);
    const tree = yield* fitter.fit(2e4 * Math.min(reach.expressions, 2e4));
    if (!tree) return;
    offer(tree.rule);
    yield* offerVariants(tree.rule, regretOver(clues, tree.rule));
  }

  const pieces = solver?.pieces ?? [];
  if (!isTest) yield* offerFork(numbers[0], numbers[1]);
  if (pieces.length > 1 && likely.length > FEW_OUTCOMES) {
    yield* offerFork(pieces[0], pieces[1]);
    yield* offerTree(pieces);
  }
  // A tree over numbers needs a leaf for each outcome.
  const isOverNumbers = picksAction || likely.length <= FEW_OUTCOMES;
  if (isOverNumbers) yield* offerTree([]);
  if (picksAction || likely.length <= 3) return;
  const [best] = shortlist.proposals;
  const isFitted = solver?.isOpen === false || (best && regretOver(clues, best.rule) === 0);
  if (!isFitted && shortlist.limit > LEAST_COVERED) {
    yield* offerTree(yield* coveringExpressions(space, clues, shortlist));
  } else if (!isOverNumbers && numbers.length < MOST_NUMBER_LEAVES) yield* offerTree([]);
}

/** Outcomes that are best somewhere, the most often needed first. */
function commonestOutcomes(space: RuleSpace, clues: readonly Clue[]): number[] {
  const counts = new Map(space.outcomes.slice(0, 2).map((outcome) => [outcome, 0]));
  for (const clue of clues) {
    const [best] = clue.outcomes;
    counts.set(best, (counts.get(best) ?? 0) + (isDecisive(clue) ? 1 : 0.01));
  }
  const ranked = [...counts].sort((first, second) => second[1] - first[1]);
  return ranked.slice(0, MOST_NUMBER_LEAVES).map(([outcome]) => outcome);
}

/** The expression that fits most clues, then the one that fits most of the rest, and so on. */
function* coveringExpressions(
  space: RuleSpace,
  clues: readonly Clue[],
  soFar: Shortlist,
): Proposing<Term[]> {
  const expressions: Term[] = [];
  let rest = clues.filter(isDecisive);
  const [known] = soFar.proposals;
  while (expressions.length < EXPRESSION_LEAVES && rest.length > 1) {
    const shortlist = new Shortlist(Infinity, 0, 1);
    const some = rest.filter((_, at) => at % Math.ceil(rest.length / COVERING_CLUES) === 0);
    if (known && expressions.length === 0) {
      shortlist.offer(known.rule, space.bitsOf(known.rule) + regretOver(some, known.rule));
    }
    yield* new ExpressionFitter(space, some, false, shortlist).fit(REACHES[0]);
    const [{ rule }] = shortlist.proposals;
    expressions.push(rule);
    rest = mostTellingFirst(missedBy(rest, rule));
  }
  return expressions;
}

/** Trees that differ from `rule` in one test, and cost at most `room` bits more. */
function* variantsOf(
  space: RuleSpace,
  rule: Term,
  clues: readonly Clue[],
  reach: Reach,
  room: number,
): Proposing<Term[]> {
  if (rule.kind !== 'conditional') return [];
  const { test, ifTrue, ifFalse } = rule;
  const [ifNo, ifYes] = [regretsOf(clues, ifFalse), regretsOf(clues, ifTrue)];
  const aboutTest = clues.flatMap((clue, index): Clue | [] => {
    const [no, yes] = [ifNo[index], ifYes[index]];
    const gap = Math.abs(no - yes);
    return gap === 0
      ? []
      : {
          tuple: clue.tuple,
          outcomes: yes < no ? [1, 0] : [0, 1],
          regrets: [0, gap],
          otherwise: 2 * gap,
        };
  });
  const present =
    space.grammar.bitsOf(test) + (test.kind === 'number' ? 0 : regretOver(aboutTest, test));
  const tests = new Shortlist(present + room, VARIANT_SLACK, MOST_VARIANTS);
  yield* new ExpressionFitter(space, mostTellingFirst(aboutTest), true, tests).fit(reach);

  const holds = evaluatorOf(test);
  const [taken, skipped] = [true, false].map((side) =>
    clues.filter(({ tuple }) => (holds(tuple) !== 0) === side),
  );
  const smaller = REACHES[0];
  return [
    ...tests.proposals.map((other) => space.either(other.rule, ifTrue, ifFalse)),
    ...(yield* variantsOf(space, ifTrue, taken, smaller, room)).map((branch) =>
      conditional(test, branch, ifFalse),
    ),
    ...(yield* variantsOf(space, ifFalse, skipped, smaller, room)).map((branch) =>
      conditional(test, ifTrue, branch),
    ),
  ];
}
