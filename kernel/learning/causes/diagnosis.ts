// When a training looks for causes, and how much work it gives them. That work is counted apart from the
// learner's and draws on no stream of the learner's, so a training that succeeds gives the same model.
import { HncpError } from '../../diagnostics/diagnostics.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import type { Miss } from '../../dvm/misses.ts';
import { type Model, overIntegers } from '../../dvm/model/model.ts';
import type { Program } from '../../dvm/program.ts';
import { MOST_NOISE } from '../auto/portfolio.ts';
import type { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import type { Standing } from '../search.ts';
import type { Cause } from './cause.ts';
import { type Proofs, prove } from './proofs.ts';
import { Surveyor } from './survey.ts';
import { suspectsOf } from './suspects.ts';
import { runTrials, type Trials } from './trials.ts';
import { Wording } from './wording.ts';

/** Proofs are sought after this much work, so that a quick success pays nothing for them. */
const LOOK_AFTER = 4e8;

/** The work for surveys: to see whether anything can be proven, and then to prove it. */
const SURVEYING = { glance: 2e7, proofs: 8e7 };

/**
 * The shares of the budget for trying edits: during training, and after a slip or two. After a failure
 * they get what the learner has left, within these bounds.
 */
const TRYING = { early: 0.1, slips: 0.05, least: 0.25, most: 0.45 };

/** So few misses are far likelier to be slips in the examples than a mistake in the sketch. */
const SLIPS = 2;

/** Of the work for trying edits, the share for choosing which edits to try. */
const SIFTING = 0.25;

/** Causes are sought on a sample of at most so many examples, and cells in them all. */
const SAMPLE = { examples: 320, cells: 2 ** 15, least: 8 };

/** Before training, this many examples are run on random choices, up to so many times each. */
const RANDOM_RUNS = { examples: 24, times: 3, turns: 2 ** 14 };

/** Whether so many misses are more than a few wrong examples would account for. */
function isBeyondNoise(misses: number, examples: number): boolean {
  return misses > MOST_NOISE * examples && (misses > 1 || examples === 1);
}

export class Diagnosis {
  private readonly wording: Wording;
  private readonly sample: BoundExample[];
  private readonly budget: number;
  private knownProofs?: Proofs;
  private early?: Trials;

  /** `examples` are all that were given, with any repeats. */
  constructor(
    private readonly program: Program,
    private readonly problem: Problem,
    examples: readonly BoundExample[],
    private readonly seed: number,
  ) {
    this.wording = new Wording(program, examples, problem.allExamples.length);
    this.budget = problem.budget;
    // Examples are often sorted, so the sample is spread over them all.
    const all = problem.allExamples;
    const cells = all.reduce((sum, { layout }) => sum + layout.globalCells, 0);
    const fitting = Math.max(SAMPLE.least, Math.floor((SAMPLE.cells * all.length) / cells));
    const count = Math.min(all.length, SAMPLE.examples, fitting);
    this.sample = Array.from(
      { length: count },
      (_, at) => all[Math.floor((at * all.length) / count)],
    );
  }

  /** Throws if many examples fault whatever the holes do. */
  refuseSureFaults(): void {
    const { engine, outcomes, turnLimit } = this.problem;
    const random = new Random(this.seed);
    const tried = random.shuffled(this.sample).slice(0, RANDOM_RUNS.examples);
    const finishes = (example: BoundExample): boolean =>
      engine.run(
        example,
        (decision) => random.pick(outcomes[decision]),
        Math.min(turnLimit, RANDOM_RUNS.turns),
      );
    const faulting = tried.filter((example) => {
      for (let run = 0; run < RANDOM_RUNS.times; run++) {
        if (finishes(example) || engine.ranOutOfTurns) return false;
      }
      return true;
    });
    if (!isBeyondNoise(faulting.length, tried.length)) return;
    const surveyor = new Surveyor(this.program.executable, this.problem.checkpoint);
    const [likeliest] = faulting.toSorted(
      (first, second) => first.layout.globalCells - second.layout.globalCells,
    );
    // Random choices often fault where the right ones do not, and two surveys mostly show that.
    const isSure = (example: BoundExample): boolean => {
      const survey = surveyor.survey(example, SURVEYING.glance);
      return !!survey && !survey.cells;
    };
    if (![likeliest, faulting.at(-1)!].some(isSure)) return;
    const proofs = this.proofs();
    if (!isBeyondNoise(proofs.stopped.length, Math.max(proofs.surveys.size, tried.length))) return;
    const [suspect] = suspectsOf(
      this.program,
      proofs,
      LOOK_AFTER,
      this.problem.checkpoint,
    ).suspects;
    const mend = suspect && { suspect, examples: 0, explained: 0, isConfirmed: false };
    throw new HncpError(this.wording.fault(proofs, mend));
  }

  /** Is told how the learner stands after each step, and ends its budget once it is known to be in vain. */
  watch({ unexplainedShare }: Standing): void {
    const { problem } = this;
    if (this.early || problem.work < LOOK_AFTER || unexplainedShare === 0) return;
    this.early = { isFillable: false, isRefuted: false };
    // Most trainings that get this far still succeed, so a cheap survey comes first.
    if (this.prove(SURVEYING.glance).leastMisses === 0) return;
    const { leastMisses, surveys } = this.proofs();
    let isInVain = isBeyondNoise(
      leastMisses,
      Math.max(surveys.size, Math.min(this.sample.length, RANDOM_RUNS.examples)),
    );
    // Fewer proven misses may be noise, unless an edit explains them too.
    if (!isInVain && leastMisses > SLIPS) {
      this.early = this.tryEdits(TRYING.early);
      isInVain = !!this.early.mend?.isConfirmed;
    }
    if (isInVain) problem.giveUp();
  }

  /** The likeliest comes first. There is at least one if there are misses. */
  causes(model: Model, misses: readonly Miss[]): Cause[] {
    if (misses.length === 0) return [];
    const { wording } = this;
    const isContradiction = misses.length <= this.problem.contradictions;
    if (isContradiction) return [wording.contradictions(misses)];
    const proofs = this.proofs();
    const areFew = !isBeyondNoise(misses.length, model.examples) && model.explained > misses.length;
    const left = Math.min(TRYING.most, Math.max(TRYING.least, 1 - this.problem.work / this.budget));
    const trials = this.early?.mend?.isConfirmed
      ? this.early
      : this.tryEdits(misses.length > SLIPS ? left : TRYING.slips, model);
    const { mend } = trials;
    const proven = wording.proven(proofs, mend);
    const unreached = wording.unreached(proofs);
    if (mend && proven.length > 0) return [...proven, ...unreached];
    const suggested = mend ? [wording.suggested(mend)] : [];
    if (mend?.isConfirmed) return [...suggested, ...unreached];
    const search = wording.search(trials, model.learner === 'auto');
    // That a sample can be explained says nothing about misses which it hardly has.
    const sampled = this.sample.length / this.problem.allExamples.length;
    const isFillable = trials.isFillable && (sampled === 1 || sampled * misses.length > SLIPS);
    if (areFew && !isFillable) {
      // A conflict is not reported here, since a wrong example is bound to disagree with right ones.
      const sure = proven.filter(({ kind }) => kind !== 'observation');
      // A wide constant that is nearly right leaves a few misses too.
      const untried = this.problem.hasWideConstants && sure.length === 0 ? [search] : [];
      return [...suggested, ...sure, wording.exceptions(misses), ...untried];
    }
    if (proven.length > 0) return [...proven, ...unreached];
    return [...suggested, ...unreached, wording.noise(misses) ?? search];
  }

  private prove(allowance: number): Proofs {
    const { executable, checkpoint } = this.problem;
    return prove(new Surveyor(executable, checkpoint), this.sample, allowance);
  }

  private proofs(): Proofs {
    return (this.knownProofs ??= this.prove(SURVEYING.proofs));
  }

  private tryEdits(share: number, model?: Model): Trials {
    const { program, problem, sample, seed } = this;
    const allowance = share * this.budget;
    const proofs = this.proofs();
    const { suspects, work } = suspectsOf(program, proofs, SIFTING * allowance, problem.checkpoint);
    return runTrials(problem, suspects, {
      examples: sample,
      allowance: allowance - work,
      seed,
      fillings: model?.fillings.map(overIntegers),
      isProven: proofs.leastMisses > 0,
    });
  }
}
