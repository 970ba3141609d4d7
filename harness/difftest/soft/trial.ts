// What a case's gradients are checked on: random probabilities for its holes, and an expected output
// that some choices give and others do not. The checks of one case share it.
import { type Chances, type Example, Random, Sequences, SoftLoss } from '../../../kernel/index.ts';
import type { Case } from '../case.ts';
import { abstain, allowance } from './allowance.ts';
import { cellsOf, changed, type Choices, inNumbers, type Numbers, type Output } from './outputs.ts';

/** The exact engine stops at this many sequences of choices, or this many choices in all of them. */
export const MOST = { sequences: 256, choices: 4096 };

const TURN_LIMIT = 1000;

/** For the holes that list no values. A range that is too wide to list gets its low end among them. */
export function valuesFor({ program }: Case): number[] {
  const lows = program.executable.decisions.flatMap(({ shape }) =>
    shape.kind === 'value' && shape.range ? [shape.range.low | 0] : [],
  );
  return [...new Set([-1, 0, 2, ...lows])];
}

/** The share of cells that an example specifies, of those that the choices change and of the others. */
const SPECIFIED = { varying: 0.75, fixed: 0.1 };

export interface Trial {
  readonly example: Example & { readonly output: Output };
  readonly chances: Chances;
  /** All that finish, or nothing if there are too many to try. */
  readonly sequences?: readonly Choices[];
  readonly record: (chances: Chances, merges: boolean) => SoftLoss;
}

/** Each question gets weights from `draw` when it is first asked, scaled to add up to 1. */
export function randomChances(draw: () => number): Chances {
  const rows = new Map<string, number[]>();
  return ({ key, outcomes }) => {
    if (!rows.has(key)) {
      const weights = outcomes.map(draw);
      const total = weights.reduce((others, weight) => others + weight);
      rows.set(
        key,
        weights.map((weight) => weight / total),
      );
    }
    return rows.get(key)!;
  };
}

function enumerate(subject: Case): { sequences: Choices[]; isComplete: boolean } {
  const sequences: Choices[] = [];
  let choices = 0;
  const options = { values: valuesFor(subject), turnLimit: TURN_LIMIT };
  for (const sequence of new Sequences(subject.program, subject.input, options).all()) {
    if (sequences.length === MOST.sequences || choices > MOST.choices) {
      return { sequences, isComplete: false };
    }
    sequences.push(inNumbers(subject, sequence));
    choices += sequence.choices.length;
  }
  return { sequences, isComplete: true };
}

/** Some cells of `globals`. One is always there, and is one that other endings differ in, if any does. */
function drawOutput(globals: Numbers, endings: readonly Numbers[], random: Random): Output {
  const [cells, others] = [cellsOf(globals), endings.map(cellsOf)];
  if (cells.length === 0) abstain('there are no globals');
  const places = [...cells.keys()];
  const varying = places.filter((place) => others.some((other) => other[place] !== cells[place]));
  const always = random.pick(varying.length > 0 ? varying : places);
  return changed(globals, (value, place) => {
    const share = varying.includes(place) ? SPECIFIED.varying : SPECIFIED.fixed;
    return place === always || random.fraction() < share ? value : null;
  });
}

function drawTrial(subject: Case): Trial {
  const { program, input, seed } = subject;
  if (program.executable.decisions.length === 0) abstain('there are no holes');
  const random = new Random(seed);
  const { sequences, isComplete } = enumerate(subject);
  if (sequences[0].choices.length === 0) abstain('the run reaches no hole');
  const finished = sequences.filter(({ globals }) => globals);
  if (finished.length === 0) abstain('no sequence of choices that was tried ends');

  const chosen = random.pick(finished);
  const endings = finished.map(({ globals }) => globals!);
  const example = { input, output: drawOutput(chosen.globals!, endings, random) };
  // Now and then the chosen sequence has no turn to spare, so that longer ones run out.
  const turnLimit = random.below(4) === 0 ? chosen.turns : TURN_LIMIT;
  const options = { values: valuesFor(subject), turnLimit };
  return {
    example,
    chances: randomChances(() => 0.1 + random.fraction()),
    sequences: isComplete ? finished.filter(({ turns }) => turns <= turnLimit) : undefined,
    record: (chances, merges) =>
      new SoftLoss(program, example, chances, { ...options, merges, checkpoint: allowance() }),
  };
}

/** Its outcome for each case is kept, even if that is to abstain. */
function onceACase<Result>(
  make: (subject: Case) => Result | Promise<Result>,
): (subject: Case) => Promise<Result> {
  const results = new WeakMap<Case, Promise<Result>>();
  return (subject) => {
    if (!results.has(subject)) results.set(subject, Promise.resolve(subject).then(make));
    return results.get(subject)!;
  };
}

export const trialOf = onceACase(drawTrial);

/** The trial, recorded as training would record it. */
export const mergedOf = onceACase(async (subject) => {
  const { record, chances } = await trialOf(subject);
  return record(chances, true);
});
