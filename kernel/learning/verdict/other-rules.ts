// Other rules for one decision that fit what the examples say about it, with the other decisions held still.
import { isSameTerm, isTest, partsOf, type Term } from '../../core/term.ts';
import { Bank, TAKING_TESTS } from '../rules/bank.ts';
import { type Clue, regretOf } from '../rules/evidence.ts';
import { extensionsOf, replacementsOf, withOtherOperators } from '../rules/mutations.ts';
import { proposeRules } from '../rules/propose.ts';
import { type Reach, REACHES } from '../rules/reach.ts';
import { RuleSpace } from '../rules/rule-space.ts';
import { type Proposal, Shortlist } from '../rules/shortlist.ts';
import { wrappingBitsOf } from '../rules/wrapping.ts';
import type { Inquiry } from './inquiry.ts';

const MOST_PROPOSALS = 48;

/** How far the search looks where a rule is short and much rests on it. */
const WIDE_REACH: Reach = { ...REACHES[0], expressions: 2500, sums: 400 };
const SHORT = 32;

/** Rules up to this long, in bits, are also tried with small changes. */
const MUTABLE = 160;

/** The bank tells expressions apart by so many tuples that examples reached, and so many that they did not. */
const SAMPLE = { seen: 20, unseen: 28 };

function isPartOf(part: Term, whole: Term): boolean {
  const isSame = partsOf(part).length > 0 && isSameTerm(part, whole);
  return isSame || partsOf(whole).some((inner) => isPartOf(part, inner));
}

function usesTestAsNumber(term: Term): boolean {
  const isOdd = term.kind === 'binary' && !TAKING_TESTS.includes(term.operator);
  return partsOf(term).some((part) => (isOdd && isTest(part)) || usesTestAsNumber(part));
}

export class OtherRules {
  readonly space: RuleSpace;
  private readonly unseen: readonly { tuple: number[] }[];

  constructor(
    private readonly inquiry: Inquiry,
    private readonly decision: number,
  ) {
    const { problem, trial, fieldTest, random, spaces } = inquiry;
    const guesses = new Set(fieldTest.soundings.flatMap(({ guesses }) => guesses));
    this.unseen = random.shuffled([...guesses].filter((entry) => entry.decision === decision));
    // The learner's bank counts rules as one if they agree on the examples, as all rivals do.
    const sample = [
      ...random.shuffled(trial.reached(decision)).slice(0, SAMPLE.seen),
      ...this.unseen.slice(0, SAMPLE.unseen),
    ].map(({ tuple }) => tuple);
    const bank = new Bank(spaces[decision].grammar, sample, (work) => problem.spend(work));
    this.space = new RuleSpace(problem, decision, bank);
  }

  /** Those of fewer `bits` that fit the first `count` examples, shortest first. */
  below(bits: number, count = Infinity, reach = REACHES[0], most = MOST_PROPOSALS): Proposal[] {
    const clues = this.inquiry.support.clues(this.decision, count);
    const shortlist = new Shortlist(bits, Infinity, most);
    Array.from(proposeRules(this.space, clues, reach, shortlist));
    return shortlist.proposals.filter(({ rule }) => this.fits(rule, clues));
  }

  /** Those of fewer `bits` that might rival `chosen`, shortest first. A patch around it is no other explanation. */
  beside(chosen: Term, bits: number): Proposal[] {
    if (this.unseen.length === 0) return [];
    const { space } = this;
    const clues = this.inquiry.support.clues(this.decision);
    const length = space.bitsOf(chosen);
    const isWide = length <= SHORT && 4 * this.unseen.length > clues.length;
    const proposals = this.below(bits, Infinity, isWide ? WIDE_REACH : REACHES[0]);
    const edits = length > MUTABLE ? [] : [withOtherOperators, extensionsOf, replacementsOf];
    for (const rule of edits.flatMap((edit) => edit(chosen, space))) {
      if (!this.fits(rule, clues) || usesTestAsNumber(rule)) continue;
      proposals.push({
        rule,
        cost: space.bitsOf(rule) + wrappingBitsOf(rule, clues, space.grammar.signs),
      });
    }
    return proposals
      .filter(({ rule, cost }) => cost < bits && !isPartOf(chosen, rule))
      .sort((first, second) => first.cost - second.cost);
  }

  private fits(rule: Term, clues: readonly Clue[]): boolean {
    const answer = this.space.answererOf(rule);
    this.inquiry.problem.spend(1500);
    return clues.every((clue) => regretOf(clue, answer(clue.tuple)) === 0);
  }
}
