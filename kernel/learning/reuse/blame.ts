// What kept functions have to do with a verdict. They were not learned from these examples, so the
// examples vouch for them no further than their own models did.
import { counted, type Diagnostic, HncpError } from '../../diagnostics/diagnostics.ts';
import type { Miss } from '../../dvm/misses.ts';
import type { Model } from '../../dvm/model/model.ts';
import { putToWork } from '../../dvm/model/policy.ts';
import { fillsItsBox } from '../../dvm/model/tuples.ts';
import type { Executable } from '../../dvm/steps.ts';
import type { Cause } from '../causes/cause.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { summarise } from '../summary.ts';
import { type Doubt, percent } from '../verdict/doubts.ts';
import { inputMakerFor } from '../verdict/field-test.ts';
import { type Judgement, NEGLIGIBLE } from '../verdict/verdict.ts';
import type { KeptFunction } from './match.ts';

/** Enough to meet a gap that one input in 200 has, nine times in ten. Long runs end the trial sooner. */
const NEW_INPUTS = { count: 500, work: 2e7 };

function subjectOf({ name, from }: KeptFunction): string {
  return `what was kept for '${name}' from ${from.name}`;
}

function isGapIn({ holes }: KeptFunction, { ir }: Executable, fault?: Diagnostic): boolean {
  const isGap = fault?.code === 'noAnswer' || fault?.code === 'ruleDividesByZero';
  return isGap && holes.some((hole) => ir.holes[hole].span === fault.span);
}

/** A kept function is in doubt unless the model that it came from was settled. */
export function doubtsOfVerdict(kept: KeptFunction, { ir }: Executable): Doubt[] {
  const { explained, examples } = kept.from.model;
  const { verdict = explained < examples ? 'unexplained' : 'settled' } = kept.from.model;
  const message = `${subjectOf(kept)} may be wrong on other inputs, since that model's verdict was ${verdict}`;
  return verdict === 'settled'
    ? []
    : [{ kind: 'kept', span: ir.holes[kept.holes[0]].span, message }];
}

/** `problem` and `model` are those of the whole sketch, and the model explains every example. */
export function withKeptDoubts(
  judgement: Judgement,
  kept: readonly KeptFunction[],
  problem: Problem,
  model: Model,
  random: Random,
): Judgement {
  if (kept.length === 0) return judgement;
  const { executable } = problem;
  const runs = runOnNewInputs(problem, model, random);
  let unanswered = 0;
  const doubts = kept.flatMap((each): Doubt[] => {
    const { span } = executable.ir.holes[each.holes[0]];
    // As for a learned table, one that has every tuple in its range is not blamed for wider inputs.
    const isComplete = [...each.fillings.values()].every(
      (filling) => filling.kind !== 'rule' && fillsItsBox(filling.tuples),
    );
    const gaps = runs.filter(
      ({ fault, isInRange }) => isGapIn(each, executable, fault) && (isInRange || !isComplete),
    );
    const share = gaps.length / runs.length;
    if (share > NEGLIGIBLE) {
      unanswered += share;
      const message = `about ${percent(share)} of new inputs like these will find no answer in ${subjectOf(each)}: ${gaps[0].fault!.message}`;
      return [{ kind: 'unanswered', span, message }];
    }
    return doubtsOfVerdict(each, executable);
  });
  if (doubts.length === 0) return judgement;
  const { verdict, evidence } = judgement;
  return {
    ...judgement,
    verdict: unanswered > 0.5 ? 'memorised' : verdict === 'settled' ? 'open' : verdict,
    evidence: evidence && {
      ...evidence,
      unanswered: Math.min(1, evidence.unanswered + unanswered),
    },
    doubts: [...doubts, ...judgement.doubts],
  };
}

function runOnNewInputs(
  problem: Problem,
  model: Model,
  random: Random,
): { fault?: Diagnostic; isInRange: boolean }[] {
  const { executable, binder, engine } = problem;
  const inputs = problem.examples.map(({ example }) => example.input);
  const maker = inputMakerFor(problem, random);
  const { policy } = putToWork(executable, model);
  const runs = [];
  const lastWork = problem.work + NEW_INPUTS.work;
  for (let count = 0; count < NEW_INPUTS.count && problem.work < lastWork; count++) {
    const input = maker.likely(random.pick(inputs));
    try {
      problem.run(binder.bindInput(input), policy);
      runs.push({ fault: engine.problem, isInRange: maker.allValues(input, 'inRange') });
    } catch (error) {
      // The sketch does not take lists of these lengths.
      if (!(error instanceof HncpError)) throw error;
    }
  }
  return runs;
}

/**
 * Why there are misses, with the kept functions' part in it. `retrain` keeps only some of them, and may use
 * a share of the work for such trials. `others` finds the causes that lie in the sketch or the examples.
 */
export function causesWithKept(
  problem: Problem,
  kept: readonly KeptFunction[],
  misses: readonly Miss[],
  retrain: (kept: readonly KeptFunction[], share: number) => Model,
  others: () => Cause[],
): Cause[] {
  if (kept.length === 0 || misses.every(({ contradicts }) => contradicts)) return others();
  const { executable } = problem;
  const explainsAll = (model: Model): boolean => {
    const { policy } = putToWork(executable, model);
    return problem.allExamples.every((example) => problem.explains(example, policy));
  };
  const causeAt = (each: KeptFunction, what: string, hint: string): Cause => {
    const { span } = executable.ir.holes[each.holes[0]];
    return { kind: 'kept', span, message: `${subjectOf(each)} ${what}`, hint };
  };
  const gapOf = (each: KeptFunction, hint: string): Cause | undefined => {
    const gaps = misses.filter(({ fault }) => isGapIn(each, executable, fault));
    if (gaps.length === 0) return undefined;
    return causeAt(
      each,
      `stops ${counted(gaps.length, 'example')}: ${gaps[0].fault!.message}`,
      hint,
    );
  };

  const searched = kept.flatMap(({ holes }) => holes).length < executable.ir.holes.length;
  // The first trial releases nothing, since it may only have been the search that failed.
  const suspects = [
    ...(searched ? [[]] : []),
    ...kept.map((each) => [each]),
    ...(kept.length > 1 ? [kept] : []),
  ];
  for (const released of suspects) {
    const model = retrain(
      kept.filter((each) => !released.includes(each)),
      1 / suspects.length,
    );
    const fillings = model.fillings.map(
      (filling, at) => kept.find((each) => each.fillings.has(at))?.fillings.get(at) ?? filling,
    );
    if (explainsAll({ ...model, fillings })) return others();
    if (model.verdict !== 'settled' && model.verdict !== 'open') continue;
    return released.map((each) => {
      const fresh = summarise(executable, model, each.holes).map((line) => line.trim());
      const hint = `learned afresh, it explains every example with ${fresh.join(' ')}`;
      const is = released.length === 1 ? 'is' : 'may be';
      return gapOf(each, hint) ?? causeAt(each, `${is} wrong for these examples`, hint);
    });
  }

  const wider = 'train that model again on examples with such values';
  const unsure = 'evaluate that model on examples of the function alone';
  const gaps = kept.map((each) => gapOf(each, wider));
  return [
    ...gaps.filter((gap) => gap !== undefined),
    ...others().filter(({ kind }) => searched || kind !== 'search'),
    ...kept
      .filter((_, at) => !gaps[at])
      .map((each) => causeAt(each, 'may be wrong for these examples', unsure)),
  ];
}
