// How far a model that explains its examples can be trusted. docs/trust.md gives the reasoning.
import { counted } from '../../diagnostics/diagnostics.ts';
import type { Globals } from '../../dvm/binding.ts';
import type { Evaluation } from '../../dvm/evaluate.ts';
import type { Verdict } from '../../dvm/model/model.ts';
import type { Typed } from '../../dvm/values.ts';
import type { Example } from '../../examples/example.ts';
import { firstFew, type Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Learned } from '../search.ts';
import { isProgram } from '../tables/programs.ts';
import * as doubts from './doubts.ts';
import { bitsBeyondCopying, type Evidence, evidenceFor, isComplete } from './evidence.ts';
import { Inquiry } from './inquiry.ts';
import { questionsFor } from './questions.ts';
import { RivalSearch } from './rivals.ts';

/** An input whose output would settle something, and what the model gives for it if it has an answer. */
export interface OpenInput {
  readonly input: Example<Typed>['input'];
  readonly output?: Globals;
  /** An example of the same form. */
  readonly like: Example;
}

export interface Judgement {
  readonly verdict: Verdict;
  /** Left out if examples stay unexplained, or if every hole was kept from another model. */
  readonly evidence?: Evidence;
  readonly doubts: doubts.Doubt[];
  readonly rivals: doubts.Rival[];
  readonly questions: OpenInput[];
}

/** Entries are judged by examples with this many cells in all. */
const CELLS_JUDGED = 2 ** 14;

/** A smaller share of new inputs is not worth a doubt. */
export const NEGLIGIBLE = 0.005;

const MOST_RIVALS = 3;

/** Solving for other constants may take a share of the budget, and as much as learning did, up to a larger share. */
const SOLVING = { least: 2e7, share: 1 / 300, mostShare: 0.1 };

/** In bits. A shorter table, or rule, is not the examples learned by heart, however few they are. */
const LONG = { table: 52, rule: 80 };

/** A model that is this many bits shorter than the outputs does not fit them by chance. */
const LEAST_SAVING = 24;

/**
 * Before a model is trusted on values that no example showed, it has to predict `many` examples. If it is
 * `shorter` than the outputs by that factor, all of a `few` will do. docs/trust.md says how these were chosen.
 */
const PREDICTED = { many: 24, few: 10, shorter: 6, share: 0.99 };

function hasNetwork({ fillings }: Inquiry): boolean {
  return fillings.some(({ kind }) => kind === 'network');
}

/** Whether the examples have an output for each entry that they read, so that they may show each by itself. */
function showsEachEntry({ trial, problem }: Inquiry): boolean {
  return trial.reads.every(
    ({ length }, at) => length <= problem.examples[at].expected.values.length,
  );
}

function isMemorised(inquiry: Inquiry, evidence: Evidence, search: RivalSearch): boolean {
  const { heldBack, unanswered, guessed, modelBits, dataBits } = evidence;
  const { fillings } = inquiry;
  if (unanswered > 0.5) return true;
  // A rule that is only somewhat longer than a few outputs is often the right one.
  const hasOnlyRules = fillings.every(({ kind }) => kind === 'rule');
  const longest = hasOnlyRules ? Math.max(LONG.rule, 2 * dataBits) : Math.max(LONG.table, dataBits);
  if (modelBits <= longest || fillings.every(isComplete)) return false;
  // A program's rows serve every input, so it has no place to keep one example's answer.
  if (isProgram(inquiry.problem) && !hasNetwork(inquiry)) return false;
  const guessesMost = guessed + unanswered > 0.5;
  if (!hasNetwork(inquiry)) {
    return guessesMost || !showsEachEntry(inquiry);
  }
  // A network is long whatever it has learned, so it is judged by its predictions, or else by whether
  // there was anything to learn.
  if (!guessesMost) return false;
  if (heldBack) return heldBack.correct < 0.6 * heldBack.examples;
  return search.otherRules.some(
    (rules) => rules.below(longest, Infinity, undefined, 1).length === 0,
  );
}

function isConvincing(inquiry: Inquiry, evidence: Evidence, search: RivalSearch): boolean {
  const { heldBack, guessed, modelBits, dataBits } = evidence;
  const isShort = bitsBeyondCopying(inquiry, dataBits) - modelBits >= LEAST_SAVING;
  // Outputs that never vary say nothing of what a hole does behind them.
  const mayBeForced = dataBits > 0 || showsEachEntry(inquiry);
  if (guessed <= NEGLIGIBLE) return isShort || (mayBeForced && search.areEntriesForced());
  if (!isShort || !heldBack) return false;
  // A rule that was refitted to half may lose a case that the whole shows, but a network is judged as it was.
  if (hasNetwork(inquiry) && heldBack.correct < PREDICTED.share * heldBack.examples) return false;
  const isStriking =
    heldBack.correct === heldBack.examples && dataBits >= PREDICTED.shorter * modelBits;
  return heldBack.correct >= (isStriking ? PREDICTED.few : PREDICTED.many);
}

function doubtOfThin(inquiry: Inquiry, evidence: Evidence): doubts.Doubt {
  if (hasNetwork(inquiry) && evidence.guessed > 0) return doubts.doubtOfNetwork(evidence);
  const lacking = 2 * PREDICTED.many - inquiry.problem.allExamples.length;
  return doubts.doubtOfEvidence(evidence, 5 * Math.ceil(lacking / 5));
}

/** `learned` explains all of the problem's examples. */
export function judge(whole: Problem, learned: Learned, random: Random): Judgement {
  if (learned.fillings.length === 0) return { ...UNEXPLAINED, verdict: 'settled' };
  const learningWork = whole.work;
  const problem = whole.on(firstFew(random.shuffled(whole.examples), CELLS_JUDGED));
  const solvingWork =
    Math.max(SOLVING.least, SOLVING.share * whole.budget) +
    Math.min(learningWork, SOLVING.mostShare * whole.budget);
  const inquiry = new Inquiry(problem, learned.fillings, random, solvingWork);
  const search = new RivalSearch(inquiry, learningWork);
  const { gap, ...evidence } = evidenceFor(inquiry, search.otherRules, learned.heldBack);
  const unanswered =
    gap && evidence.unanswered > NEGLIGIBLE
      ? [doubts.doubtOfUnanswered(inquiry, gap, evidence.unanswered)]
      : [];
  if (isMemorised(inquiry, evidence, search)) {
    const reasons = unanswered.length > 0 ? unanswered : [doubtOfThin(inquiry, evidence)];
    return {
      verdict: 'memorised',
      evidence,
      doubts: [...reasons, ...doubts.doubtsOfUnused(inquiry)],
      rivals: [],
      questions: [],
    };
  }

  search.seek();
  const isThin = !isConvincing(inquiry, evidence, search);
  const latitudes = search.latitudes.slice(0, MOST_RIVALS);
  const others = search.rivals.slice(0, Math.max(1, MOST_RIVALS - latitudes.length));
  const alternatives = [...latitudes.flatMap((latitude) => latitude.alternatives), ...others];
  const asked = questionsFor(inquiry.fieldTest, alternatives, isThin || unanswered.length > 0);
  const rivalOf = (alternative: (typeof others)[number]): doubts.Rival =>
    doubts.rivalOf(inquiry, alternative, asked);
  const specific = [
    ...doubts.doubtsOfUnreached(inquiry),
    ...unanswered,
    ...latitudes.map((latitude) => doubts.doubtOfRange(inquiry, latitude)),
    ...others.map((other) => doubts.doubtOfRival(inquiry, other, rivalOf(other))),
  ];
  const all = isThin && specific.length === 0 ? [doubtOfThin(inquiry, evidence)] : specific;
  return {
    verdict: all.length > 0 ? 'open' : 'settled',
    evidence: search.areConstantsUnique ? { ...evidence, areConstantsUnique: true } : evidence,
    doubts: all.length > 0 ? [...all, ...doubts.doubtsOfUnused(inquiry)] : [],
    rivals: [...latitudes.flatMap(({ alternatives }) => alternatives.slice(0, 1)), ...others].map(
      rivalOf,
    ),
    questions: asked.map((each) => ({
      input: each.input,
      output: each.cells && inquiry.fieldTest.outputOf(each),
      like: each.origin,
    })),
  };
}

export const UNEXPLAINED: Judgement = {
  verdict: 'unexplained',
  doubts: [],
  rivals: [],
  questions: [],
};

/** A model that fails on examples which it has not seen is not settled, whatever the others say. */
export function withTest(judgement: Judgement, test: Evaluation | undefined): Judgement {
  const { verdict } = judgement;
  if (!test || test.misses.length === 0 || (verdict !== 'settled' && verdict !== 'open')) {
    return judgement;
  }
  const message = `it gets ${counted(test.misses.length, 'test example')} wrong`;
  return {
    ...judgement,
    verdict: 'open',
    doubts: [{ kind: 'test', message }, ...judgement.doubts],
  };
}
