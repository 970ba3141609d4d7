// The search for other models that explain the examples as well, and yet differ on some new input.
import { number } from '../../core/term.ts';
import { describeTuple, type Filling } from '../../dvm/model/model.ts';
import { answerOrNaN } from '../../dvm/model/policy.ts';
import { isConstant } from '../constants/equations.ts';
import { otherConstants } from '../constants/others.ts';
import { enumerateRules } from '../rules/enumerate.ts';
import type { Proposal } from '../rules/shortlist.ts';
import { lengthOf } from '../solution.ts';
import { annealTables } from '../tables/anneal.ts';
import { solveTables } from '../tables/backtrack.ts';
import { isProgram } from '../tables/programs.ts';
import type { Alternative, Change, Inquiry } from './inquiry.ts';
import {
  type Knob,
  knobsOf,
  type Latitude,
  latitudeOf,
  turnedKnobs,
  turnedRareEntries,
} from './knobs.ts';
import { OtherRules } from './other-rules.ts';

/** A rival may be this many bits longer: about one more operator and its operand. */
const SLACK = 8.5;

/** In bits. A rule with one plain test may always be a rival, however short the chosen one is. */
const ONE_TEST = 20;

/** One that is more bits longer than this is far-fetched, unless it differs on this share of new inputs. */
const [CLOSE, LEAST_SHARE] = [3, 0.015];

/** Each search stops once it has found so many. */
const ENOUGH = 3;

/** An input that tells them from ours is solved for with so many other constants, where chance gives none. */
const MOST_AIMS = 8;

/** The work for one decision's rules and for rare entries, the least for each search over several decisions, and that of the two searches over tables. */
const WORK = { rules: 5e7, rareEntries: 2e7, joint: 2e6, solving: 6e7, annealing: 5e7 };

/** Each search over several decisions may also take this share of the work that learning did. */
const JOINT_SHARE = 0.02;

/** Tables are taken as the only ones that fit once the solver has come to them from so many starts. */
const STARTS = 6;

export class RivalSearch {
  readonly latitudes: Latitude[];
  /** Each differs from the model on some input on which no range or earlier one of these does. */
  readonly rivals: Alternative[] = [];
  readonly otherRules: OtherRules[];
  /** The solver has shown that no constants which behave otherwise explain the examples. */
  areConstantsUnique = false;
  private readonly knobs: Knob[];
  private readonly jointWork: number;

  constructor(
    private readonly inquiry: Inquiry,
    learningWork: number,
  ) {
    this.jointWork = WORK.joint + JOINT_SHARE * learningWork;
    this.knobs = knobsOf(inquiry);
    this.latitudes = this.knobs.flatMap((knob) => latitudeOf(inquiry, knob) ?? []);
    this.otherRules = inquiry.fillings.map((_, decision) => new OtherRules(inquiry, decision));
  }

  seek(): void {
    const { inquiry } = this;
    const { problem, fillings, spaces } = inquiry;
    fillings.forEach((filling, decision) => {
      if (filling.kind !== 'rule') return;
      const length = spaces[decision].bitsOf(filling.rule);
      const proposals = this.otherRules[decision].beside(
        filling.rule,
        Math.max(length + SLACK, ONE_TEST),
      );
      const changesOf = (some: readonly Proposal[]): Change[][] =>
        some.map(({ rule }) => [inquiry.toRule(decision, rule)]);
      const isClose = ({ cost }: Proposal): boolean => cost <= length + CLOSE;
      this.take(changesOf(proposals.filter(isClose)), WORK.rules);
      this.take(changesOf(proposals.filter((each) => !isClose(each))), WORK.rules, LEAST_SHARE);
    });
    this.take(turnedRareEntries(inquiry, this.knobs), WORK.rareEntries);
    this.areConstantsUnique = this.solveForConstants();
    if (this.areConstantsUnique && problem.executable.decisions.every(isConstant)) return;
    this.take(turnedKnobs(inquiry, this.knobs), this.jointWork);
    if (fillings.length > 1) {
      this.take(this.changesTo(enumerateRules(problem, spaces)), this.jointWork);
    }
    if (this.rivals.length === 0 && isProgram(problem) && fillings.length > 1) {
      this.take(this.otherPrograms(), WORK.annealing + this.jointWork);
    }
  }

  /** Whether the examples leave no other outcomes for the entries that they reach, as far as the table solver finds. */
  areEntriesForced(): boolean {
    const { inquiry } = this;
    const { problem, random, fieldTest } = inquiry;
    if (this.areConstantsUnique && problem.executable.decisions.every(isConstant)) return true;
    if (problem.hasWideConstants) return false;
    const likely = fieldTest.soundings.filter(
      ({ isLikely, cells, guesses }) => isLikely && cells && guesses.length === 0,
    );
    const lastWork = problem.work + WORK.solving;
    let starts = 0;
    for (const tables of solveTables(problem, random.fork())) {
      if (problem.work > lastWork) break;
      if (!tables) continue;
      const changes = this.changesFor(tables);
      const alternative = inquiry.alternative(changes);
      if (alternative) this.keep(alternative);
      // Tables that have no answer where ours do show that the examples leave that answer open.
      const policy = inquiry.policyWith(changes);
      if (alternative || !likely.every(({ instance }) => problem.run(instance, policy))) break;
      if (++starts === STARTS) return true;
    }
    return false;
  }

  /** Says whether it has shown that all constants which explain the examples do as ours. */
  private solveForConstants(): boolean {
    const { inquiry, rivals, latitudes } = this;
    const { problem } = inquiry;
    const [lastWork, most] = [problem.work + inquiry.solvingWork, rivals.length + ENOUGH];
    const others = otherConstants(inquiry);
    const hasRange = ({ decision }: Change): boolean =>
      latitudes.some(({ knob }) => knob.decision === decision);
    let [areAlike, aims] = [true, MOST_AIMS];
    while (problem.work < lastWork && rivals.length < most) {
      const { done, value: rules } = others.next();
      if (done) return rules && areAlike;
      if (!rules) continue;
      const changes = [...rules].map(([decision, rule]) => inquiry.toRule(decision, rule));
      let alternative = inquiry.alternative(changes, Infinity);
      const differs = !!alternative || aims-- <= 0 || inquiry.aimAgainst(changes);
      if (differs && aims >= 0) alternative ??= inquiry.alternative(changes, Infinity);
      if (alternative && !changes.every(hasRange)) this.keep(alternative);
      areAlike &&= differs === false;
    }
    return false;
  }

  private take(
    candidates: Iterable<readonly Change[] | undefined>,
    work: number,
    leastShare = 0,
  ): void {
    const { inquiry, rivals } = this;
    const [lastWork, most] = [inquiry.problem.work + work, rivals.length + ENOUGH];
    for (const changes of candidates) {
      const alternative = changes && inquiry.alternative(changes);
      if (alternative && alternative.share >= leastShare) this.keep(alternative);
      if (rivals.length === most || inquiry.problem.work > lastWork) return;
    }
  }

  private keep(alternative: Alternative): void {
    const known = [...this.latitudes.flatMap(({ alternatives }) => alternatives), ...this.rivals];
    const isNew = [...alternative.outputs.keys()].some((sounding) =>
      known.every(({ outputs }) => !outputs.has(sounding)),
    );
    if (isNew) this.rivals.push(alternative);
  }

  /** Another program that fits shares few entries with ours, so no small change leads to it. */
  private *otherPrograms(): Generator<Change[] | undefined> {
    const { problem, random } = this.inquiry;
    for (const tables of annealTables(problem, random.fork(), false)) {
      yield tables && this.changesFor(tables);
    }
  }

  /** For whole models that are about as short as ours. */
  private *changesTo(
    models: Iterable<readonly Filling[] | undefined>,
  ): Generator<Change[] | undefined> {
    const { spaces, fillings } = this.inquiry;
    const bitsOf = (model: readonly Filling[]): number =>
      model.reduce((total, filling, decision) => total + lengthOf(filling, spaces[decision]), 0);
    const most = bitsOf(fillings) + SLACK;
    for (const model of models) {
      yield model && bitsOf(model) < most ? this.changesFor(model) : undefined;
    }
  }

  private changesFor(model: readonly Filling[]): Change[] {
    const { inquiry } = this;
    const changes = model.map((filling, decision): Change => {
      if (filling.kind === 'rule') return inquiry.toRule(decision, filling.rule);
      const site = inquiry.problem.executable.decisions[decision];
      const answer = answerOrNaN(site, filling);
      const describe = (): string => {
        const differing = inquiry.trial
          .reached(decision)
          .filter(
            ({ tuple, outcome }) => !Number.isNaN(answer(tuple)) && answer(tuple) !== outcome,
          );
        if (differing.length === 0) return 'a table with other entries';
        const [{ tuple }] = differing;
        const first = inquiry.print(decision, number(answer(tuple)));
        if (tuple.length === 0) return first;
        return `where ${describeTuple(site.hole, tuple)}: ${first}${differing.length > 1 ? ' …' : ''}`;
      };
      return { decision, outcomeFor: ({ tuple }) => answer(tuple), describe };
    });
    return changes.filter(({ decision, outcomeFor }) =>
      inquiry.trial.entries[decision].some((entry) => !Object.is(outcomeFor(entry), entry.outcome)),
    );
  }
}
