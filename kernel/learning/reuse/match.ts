// Which functions of a sketch an earlier model has already learned.
import type { DecisionShape, HoleShape } from '../../core/holes.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { START } from '../../dvm/ir/ir.ts';
import {
  checkIsModel,
  describeHole,
  type Filling,
  isPerception,
  type Model,
  valueOf,
} from '../../dvm/model/model.ts';
import type { Perception } from '../../dvm/perception/perception.ts';
import type { Executable } from '../../dvm/steps.ts';

/** A model with what to call it in messages. */
export interface NamedModel {
  readonly name: string;
  readonly model: Model;
}

export type Reuse = Model | NamedModel | readonly (Model | NamedModel)[];

export interface KeptFunction {
  readonly name: string;
  readonly from: NamedModel;
  /** Their indexes in the sketch. */
  readonly holes: readonly number[];
  /** By the number of each decision in the sketch: those over integers, and the others. */
  readonly fillings: ReadonlyMap<number, Filling>;
  readonly perceptions: ReadonlyMap<number, Perception>;
}

/** With the numbers of its holes from 1. */
export interface KeptReport {
  readonly function: string;
  readonly model: string;
  readonly holes: number[];
}

export function reportOnKept({ name, from, holes }: KeptFunction): KeptReport {
  return { function: name, model: from.name, holes: holes.map((hole) => hole + 1) };
}

/** Where several models have learned a function, the first one counts. */
export function functionsToKeep(executable: Executable, reuse: Reuse = []): KeptFunction[] {
  const kept = new Map<string, KeptFunction>();
  for (const from of named([reuse].flat())) {
    const functions = [...holesByFunction(executable)];
    const matches = functions.map(([name, holes]) => match(executable, name, holes, from));
    const found = matches.filter((each) => typeof each !== 'string');
    if (found.length === 0) {
      const why = matches.filter((each) => typeof each === 'string').join('; ');
      fail(
        executable.ir.holes[functions[0]?.[1][0] ?? 0].span,
        `nothing of ${from.name} can be kept: ${why || 'this sketch has no hole in a function other than main'}`,
        'a function is kept if it has the same name and the same holes in both sketches, and is not main',
      );
    }
    for (const each of found) if (!kept.has(each.name)) kept.set(each.name, each);
  }
  return [...kept.values()].sort((first, second) => first.holes[0] - second.holes[0]);
}

function named(given: readonly (Model | NamedModel)[]): NamedModel[] {
  return given.map((each, at) => {
    const name = given.length > 1 ? `model ${at + 1}` : 'the model';
    const from =
      each && typeof each === 'object' && 'model' in each
        ? { name: each.name ?? name, model: each.model }
        : { name, model: each };
    checkIsModel(from.model);
    return from;
  });
}

/** It goes by the code, since an older IR text does not say which function a hole is in. */
function holesByFunction({ routines, decisions, ir }: Executable): Map<string, number[]> {
  const owners = ir.holes.map(({ owner }) => owner);
  for (const { source, blocks } of ir.holes.some(({ owner }) => owner) ? [] : routines) {
    for (const block of source.name === START ? [] : blocks) {
      if (block?.exit.kind !== 'decide') continue;
      owners[decisions[block.exit.decision].holeIndex] = source.name;
    }
  }
  const functions = new Map<string, number[]>();
  owners.forEach((owner, hole) => {
    if (owner && owner !== 'main') functions.set(owner, [...(functions.get(owner) ?? []), hole]);
  });
  return functions;
}

/** Gives the reason if the model has nothing for this function. */
function match(
  { ir, decisions }: Executable,
  name: string,
  holes: readonly number[],
  from: NamedModel,
): KeptFunction | string {
  const { model } = from;
  const { locals = [], parameterCount } = ir.routines.find((each) => each.name === name) ?? {};
  const parameters = locals.slice(0, parameterCount).map((each) => each.name);
  const matcher = model.holes.some(({ owner }) => owner) ? byName : byText;
  const theirs = matcher(ir.holes, holes, model.holes, name, parameters);
  if (typeof theirs === 'string') return theirs;
  const holeOfFilling = model.holes.flatMap((hole, index) => hole.decisions.map(() => index));
  const learned = model.fillings.filter((_, at) => theirs.includes(holeOfFilling[at]));
  if (learned.every((filling) => 'tuples' in filling && filling.tuples.length === 0)) {
    return `none of its examples reached the holes of '${name}'`;
  }
  const ours = [...decisions.keys()].filter((at) => holes.includes(decisions[at].holeIndex));
  const [fillings, perceptions] = [new Map<number, Filling>(), new Map<number, Perception>()];
  learned.forEach((filling, nth) => {
    if (isPerception(filling)) perceptions.set(ours[nth], filling);
    else fillings.set(ours[nth], filling);
  });
  return { name, from, holes, fillings, perceptions };
}

/** A filling gives numbers, so their type does not matter where the hole says which they may be. */
function withoutNeedlessType(shape: DecisionShape): DecisionShape {
  if (shape.kind === 'action') return shape;
  const isLimited = shape.range ?? shape.values?.every((bits) => valueOf(shape, bits) === bits);
  return isLimited ? { ...shape, type: undefined } : shape;
}

/** A filling for one hole is one for another if this text is the same. */
function textOf(hole: HoleShape): string {
  return describeHole({ ...hole, decisions: hole.decisions.map(withoutNeedlessType) });
}

/** A name, or else a character in quotes, whose letter is no name. */
const NAME = /'(?:\\.|[^'\\])+'|\b[A-Za-z_]\w*/g;

function namesObservedBy(holes: readonly HoleShape[]): string[] {
  const words = holes.flatMap(({ observed }) => observed.join().match(NAME) ?? []);
  return [...new Set(words)].filter((word) => !word.startsWith("'"));
}

/**
 * Their holes, with our name for a parameter that they call otherwise. A model does not list its parameters, so
 * if several have new names, nothing says which is which.
 */
function withOurNames(
  theirs: readonly HoleShape[],
  ours: readonly HoleShape[],
  parameters: readonly string[],
): HoleShape[] {
  const [before, now] = [theirs, ours].map(namesObservedBy);
  const gone = before.filter((name) => !now.includes(name) && !parameters.includes(name));
  const come = parameters.filter((name) => now.includes(name) && !before.includes(name));
  if (gone.length !== 1 || come.length !== 1) return [...theirs];
  const renamed = (text: string): string =>
    text.replace(NAME, (name) => (name === gone[0] ? come[0] : name));
  return theirs.map((hole) => ({
    ...hole,
    observed: hole.observed.map(renamed),
    decisions: hole.decisions.map((shape) =>
      shape.kind === 'action'
        ? { ...shape, actions: shape.actions.map(renamed) }
        : { ...shape, target: renamed(shape.target) },
    ),
  }));
}

/** Gives the indexes of the model's holes that stand for `holes` of the sketch, or the reason that none do. */
type Matcher = (
  sketch: readonly HoleShape[],
  holes: readonly number[],
  model: readonly HoleShape[],
  name: string,
  parameters: readonly string[],
) => readonly number[] | string;

const byName: Matcher = (sketch, holes, model, name, parameters) => {
  const theirs = [...model.keys()].filter((at) => model[at].owner === name);
  if (theirs.length === 0) {
    const owners = [...new Set(model.flatMap(({ owner }) => owner ?? []))];
    return `it has no hole in '${name}', only in '${owners.join("', '")}'`;
  }
  if (theirs.length !== holes.length) {
    return `its '${name}' has ${counted(theirs.length, 'hole')}, and this one has ${holes.length}`;
  }
  const [learned, ours] = [theirs.map((at) => model[at]), holes.map((at) => sketch[at])];
  const other = withOurNames(learned, ours, parameters).findIndex(
    (hole, nth) => textOf(hole) !== textOf(ours[nth]),
  );
  if (other < 0) return theirs;
  return `its '${name}' has the hole ${textOf(learned[other])}, and this one has ${textOf(ours[other])}`;
};

const byText: Matcher = (sketch, holes, model, name) => {
  const [ours, theirs] = [sketch.map(textOf), model.map(textOf)];
  if (ours.length === theirs.length && ours.every((text, at) => text === theirs[at])) return holes;
  const startsIn = (texts: readonly string[]): number[] =>
    [...texts.keys()].filter((start) =>
      holes.every((hole, nth) => texts[start + nth] === ours[hole]),
    );
  const starts = startsIn(theirs);
  if (starts.length === 0) return `it names no functions, and has no holes like those of '${name}'`;
  if (starts.length === 1) return holes.map((_, nth) => starts[0] + nth);
  return `it names no functions, and has holes like those of '${name}' in ${starts.length} places`;
};
