// What training produces: for each thing that a hole decides, how to decide it.
import {
  type DecisionShape,
  type HoleShape,
  isUnknownConstant,
  NO_TARGET,
  observedTypes,
  outcomeType,
} from '../../core/holes.ts';
import { printLayer } from '../../core/layers.ts';
import { BINARY } from '../../core/operators.ts';
import type { Term } from '../../core/term.ts';
import { conversionTo, promoted, type TypeName, TYPES, wrapTo } from '../../core/types.ts';
import { isObject } from '../../diagnostics/arguments.ts';
import { counted, type Diagnostic, fail, grouped } from '../../diagnostics/diagnostics.ts';
import type { Perception } from '../perception/perception.ts';
import type { DecisionSite, Executable } from '../steps.ts';
import { isOneHot } from './encoders.ts';
import type { Network } from './network.ts';
import { type Range, rangesOf } from './tuples.ts';

// An outcome is a value, or the number of an action.

/** It answers for any integers. */
export interface RuleFilling {
  readonly kind: 'rule';
  readonly rule: Term;
}

/** The outcome for each tuple that the examples reached. It answers for no other. */
export interface TableFilling {
  readonly kind: 'table';
  readonly tuples: number[][];
  readonly outcomes: readonly number[];
}

export interface NetworkFilling {
  readonly kind: 'network';
  /** It has one score for each of `outcomes`. */
  readonly network: Network;
  readonly outcomes: readonly number[];
  /** The tuples that the examples reached. It answers only within their ranges, and for values that it can encode. */
  readonly tuples: number[][];
}

/** For a hole that observes only integers. */
export type Filling = RuleFilling | TableFilling | NetworkFilling;

export type AnyFilling = Filling | Perception;

export function isPerception(filling: AnyFilling): filling is Perception {
  return filling.kind === 'perceiver' || filling.kind === 'thresholds';
}

/** For what only deals in integers. */
export function overIntegers(filling: AnyFilling): Filling {
  if (!isPerception(filling)) return filling;
  return fail(undefined, 'this takes only holes that observe integers, and no real numbers');
}

/** How far a model can be trusted. docs/trust.md says what each means. */
export const VERDICTS = ['settled', 'open', 'approximate', 'unexplained', 'memorised'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Model {
  readonly learner: string;
  readonly seed: number;
  /** How many examples it was trained on, and how many of them it gets right. */
  readonly examples: number;
  readonly explained: number;
  /** A model of format 1 or 2 has none. */
  readonly verdict?: Verdict;
  readonly holes: readonly HoleShape[];
  /** One for each decision of each hole, in order. */
  readonly fillings: readonly AnyFilling[];
}

/** The outcomes that the sketch allows. `id` and `manipulate` without a range allow any. */
export function declaredOutcomes(shape: DecisionShape): readonly number[] | undefined {
  return shape.kind === 'action' ? [...shape.actions.keys()] : shape.values;
}

/** The same as runs of consecutive values of the decision's type, which also hold a range too wide to list. */
export function allowedRuns(shape: DecisionShape): Range[] | undefined {
  if (shape.kind === 'value' && shape.range) return [shape.range];
  const values = declaredOutcomes(shape)?.map((bits) => valueOf(shape, bits));
  const runs: Range[] = [];
  for (const value of values?.sort((first, second) => first - second) ?? []) {
    const low = runs.at(-1)?.high === value - 1 ? runs.pop()!.low : value;
    runs.push({ low, high: value });
  }
  return values && runs;
}

/** Says whether the sketch allows an outcome, unless it allows all. */
export function allowing(shape: DecisionShape): ((outcome: number) => boolean) | undefined {
  if (shape.kind === 'value' && shape.range) {
    const { low, high } = shape.range;
    return (outcome) => !Number.isNaN(outcome) && (outcome - low) >>> 0 <= high - low;
  }
  const declared = declaredOutcomes(shape);
  const listed = new Set(declared);
  return declared && ((outcome) => listed.has(outcome));
}

/** What the program does to an answer that nothing limits, if its type is narrow. NaN stays NaN. */
export function converterOf(shape: DecisionShape): ((answer: number) => number) | undefined {
  const steps = conversionTo(outcomeType(shape));
  if (steps.length === 0 || allowing(shape)) return undefined;
  return (answer) => {
    if (Number.isNaN(answer)) return answer;
    for (const [operator, right] of steps) answer = BINARY[operator].apply(answer, right);
    return answer;
  };
}

/** An outcome as a person reads it: without a sign if the decision is unsigned. */
export function valueOf(shape: DecisionShape, outcome: number): number {
  return wrapTo(promoted(outcomeType(shape)), outcome);
}

/** The same for observed values. */
export function valuesOf(hole: HoleShape, tuple: ArrayLike<number>): number[] {
  return observedTypes(hole).map((type, at) => wrapTo(promoted(type), tuple[at]));
}

/** "hole 2 (carry)" */
export function nameOf({ holeIndex, shape }: DecisionSite): string {
  const hasTarget = shape.kind === 'value' && shape.target !== NO_TARGET;
  return `hole ${holeIndex + 1}${hasTarget ? ` (${shape.target})` : ''}`;
}

/** "x[i] = 3, carry = 1" */
export function describeTuple(hole: HoleShape, tuple: ArrayLike<number>): string {
  const each = valuesOf(hole, tuple).flatMap((value, at) =>
    hole.types?.[at] === 'float' ? [] : `${hole.observed[at]} = ${value}`,
  );
  return each.join(', ');
}

/** `tuple` is as `describeTuple` gives it. */
export function noAnswer(name: string, tuple: string, cause: string): string {
  return `${name} has no answer${tuple && ` for ${tuple}`}: ${cause}`;
}

/** How many values in the range the network can encode. */
export function encodableWithin(network: Network, { low, high }: Range): number {
  if (!isOneHot(network)) return high - low + 1;
  return network.values.filter((value) => value >= low && value <= high).length;
}

/** Why a network has no answer for some tuple. */
export function describeReach(hole: HoleShape, { network, tuples }: NetworkFilling): string {
  const { observed } = hole;
  if (tuples.length === 0) return 'no example reached this hole';
  const ranges = rangesOf(tuples, observed.length);
  const shown = rangesOf(
    tuples.map((tuple) => valuesOf(hole, tuple)),
    observed.length,
  );
  const each = shown.map(({ low, high }, at) => `${observed[at]} in ${low}..${high}`);
  const hasGaps = ranges.some((range) => encodableWithin(network, range) <= range.high - range.low);
  const gaps = hasGaps
    ? ', and has a one-hot unit only for the values that examples showed it'
    : '';
  return `its network was trained on ${each.join(', ')}${gaps}`;
}

function describeDecision(decision: DecisionShape): string {
  if (decision.kind === 'action') return `choose(${decision.actions.join('; ')})`;
  const { target, values, range, type } = decision;
  const choice = values
    ? `one of ${values.map((bits) => valueOf(decision, bits)).join(', ')}`
    : 'a value';
  return `${target} = ${range ? `one of ${range.low}..${range.high}` : choice}${ofType(type)}`;
}

function ofType(type: TypeName = 'int'): string {
  return type === 'int' ? '' : ` as ${TYPES[type].spelling}`;
}

/** Two holes are the same if and only if this text is, wherever they stand. */
export function describeHole(hole: HoleShape): string {
  const { observed, types, shapes, pictureLayers = [], decisions } = hole;
  const lengthsOf = (at: number): string => shapes?.[at].map((each) => `[${each}]`).join('') ?? '';
  const values = observed.map((text, at) => text + ofType(types?.[at]) + lengthsOf(at));
  const layers = [...pictureLayers, ...hole.layers];
  const transform = layers.length > 0 ? [`transform(${layers.map(printLayer).join(', ')})`] : [];
  return [`observe(${values.join(', ')})`, ...transform, ...decisions.map(describeDecision)].join(
    '; ',
  );
}

export function checkIsModel(given: unknown): void {
  if (isObject(given) && Array.isArray(given.holes) && Array.isArray(given.fillings)) return;
  fail(undefined, 'this is not a model', 'readModel reads one from its text');
}

/** Refuses a model that was trained for other holes. `name` says which model it is. */
export function checkFit(model: Model, { ir }: Executable, name = 'the model'): void {
  checkIsModel(model);
  const retrain = 'train this sketch to get a model for it';
  if (model.holes.length !== ir.holes.length) {
    const counts = `it fills ${counted(model.holes.length, 'hole')}, and this sketch has ${ir.holes.length}`;
    fail(ir.holes[model.holes.length]?.span, `${name} is for another sketch: ${counts}`, retrain);
  }
  ir.holes.forEach((hole, index) => {
    const trained = describeHole(model.holes[index]);
    const refuse = (what: string): never =>
      fail(hole.span, `${name} is for another sketch: its hole ${index + 1} is ${what}`, retrain);
    if (trained !== describeHole(hole)) refuse(trained);
    // All constants look alike, so only their functions tell them apart.
    const [was, is] = [model.holes[index], hole].map(({ owner }) => owner ?? 'main');
    if (isUnknownConstant(hole) && was !== is) refuse(`in '${was}'`);
  });
}

/** Refuses a sketch whose holes have no model, or a model for other holes. */
export function checkModel(executable: Executable, model: Model | undefined): void {
  const { holes } = executable.ir;
  if (model) return checkFit(model, executable);
  if (holes.length === 0) return;
  const message = `there is no model to fill the sketch's ${counted(holes.length, 'hole')}`;
  fail(holes[0].span, message, 'train the sketch, and give the model with --model');
}

/** What a model has to say about itself whenever it is used. */
export function noticesAbout(model: Model | undefined): Diagnostic[] {
  if (model?.verdict === 'memorised') {
    return [
      {
        message: 'this model has learned its examples by heart, and is not to be trusted on others',
      },
    ];
  }
  if (!model || model.verdict === 'approximate') return [];
  if (model.verdict === 'unexplained' && model.fillings.some(isPerception)) {
    return [{ message: 'nothing showed that this model does better than guessing' }];
  }
  if (model.explained === model.examples) {
    const message = 'this model failed a property of the sketch that it was trained for';
    return model.verdict === 'unexplained' ? [{ message }] : [];
  }
  return [
    {
      message: `this model explains only ${grouped(model.explained)} of the ${counted(model.examples, 'example')} that it was trained on`,
    },
  ];
}

/** The same, for someone who reads what was learned or takes it away. */
export function caveatsAbout(model: Model | undefined): Diagnostic[] {
  if (model?.verdict === 'approximate') {
    return [{ message: 'this model looks at real numbers, and is expected to be wrong at times' }];
  }
  if (model?.verdict !== 'open') return noticesAbout(model);
  const origin = model.examples > 0 ? 'examples' : 'properties';
  return [
    { message: `this model's ${origin} left something open, so it may be wrong on other inputs` },
  ];
}
