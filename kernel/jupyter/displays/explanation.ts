// What `%explain` shows: each hole's rule and heat map, and then the filled sketch.
import type { Outcome } from '../../commands/command.ts';
import type { ExplanationDetail } from '../../commands/explain.ts';
import type { TrainingDetail } from '../../commands/train.ts';
import { HncpError } from '../../diagnostics/diagnostics.ts';
import { Binder } from '../../dvm/binding.ts';
import { ExactEngine } from '../../dvm/exact/engine.ts';
import { type Model, overIntegers } from '../../dvm/model/model.ts';
import { type Chooser, chooserOf, putToWork } from '../../dvm/model/policy.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import type { Executable } from '../../dvm/steps.ts';
import type { Example } from '../../examples/example.ts';
import { printDecision } from '../../targets/explain/print-decision.ts';
import type { Entry } from '../../targets/fill/entries.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { themedChartDisplay } from './chart.ts';
import { gridOver } from './grid.ts';
import { heatMap } from './heat-map.ts';

/** Later decisions are shown as text. */
const MOST_MAPS = 8;
const MOST_TUPLES = 2 ** 16;
/** The replay of an example stops after this many loop turns and calls. */
const MOST_TURNS = 2 ** 22;

/** A rule keeps no record of the values that it was learned from, so the notebook keeps the examples. */
const LESSONS = new WeakMap<Model, readonly Example[]>();

export function rememberTraining({ detail }: Outcome): void {
  const { model, examples } = detail as TrainingDetail;
  LESSONS.set(model, examples);
}

/** For each decision, the tuples that the model's examples reach, as far as these are known. */
function reachedBy(model: Model, executable: Executable, cell: Cell): number[][][] {
  const seen = executable.decisions.map(({ hole }) => new TupleIndex(hole.observed.length));
  const { policy } = putToWork(executable, model);
  const recording: typeof policy = (decision, observed) => {
    if (seen[decision].tuples.length < MOST_TUPLES) seen[decision].add(observed);
    return policy(decision, observed);
  };
  const engine = new ExactEngine(executable, { checkpoint: cell.checkpoint });
  try {
    for (const example of new Binder(executable).bindAll(LESSONS.get(model) ?? [])) {
      engine.run(example, recording, MOST_TURNS);
    }
  } catch (error) {
    // An edit may leave a sketch with its model, but without the variables that its examples name.
    if (!(error instanceof HncpError)) throw error;
  }
  return model.fillings
    .map(overIntegers)
    .map((filling, at) => (filling.kind === 'rule' ? seen[at] : filling).tuples);
}

/** Nothing, where a run would stop with an error. */
function answerOf(choose: Chooser, tuple: number[]): Entry['outcome'] {
  try {
    return choose(Int32Array.from(tuple));
  } catch {
    return null;
  }
}

/** The corners of the range over which a rule is drawn when its examples are unknown. */
function digitsOrBits(width: number): number[][] {
  return [0, width <= 3 ? 9 : 1].map((value) => Array<number>(width).fill(value));
}

export async function showExplanation({ text, detail }: Outcome, cell: Cell): Promise<void> {
  const { program, model, holes, closing } = detail as ExplanationDetail;
  if (!model || holes.length === 0) return cell.stream('stdout', text);
  const { executable } = program;
  const print = (lines: readonly string[]): void =>
    cell.stream('stdout', lines.map((line) => `${line}\n`).join(''));

  for (const [at, reached] of reachedBy(model, executable, cell).entries()) {
    const decision = holes[at];
    const [heading, ...body] = printDecision(decision);
    const { length: width } = decision.observed;
    const isRule = decision.kind === 'rule';
    const isGuessed = reached.length === 0;
    if (at >= MOST_MAPS || width === 0 || (isGuessed && !isRule)) {
      print([heading, ...body, '']);
      continue;
    }
    const grid = gridOver(isGuessed ? digitsOrBits(width) : reached);
    const known = TupleIndex.of(reached, width);
    const choose = chooserOf(executable.decisions[at], overIntegers(model.fillings[at]));
    const entries = grid.tuples.map((observed) => {
      return {
        observed,
        outcome: answerOf(choose, observed),
        reached: isGuessed || known.find(observed) >= 0,
      };
    });
    const remarks = [
      isGuessed && 'Drawn over small values: those of its examples are not known here.',
      !grid.isWhole && 'Only a part of the range is drawn.',
    ].filter((remark) => remark !== false);
    print(isRule ? [heading, ...body] : [heading]);
    const plain = isRule ? `    (a heat map of this rule)` : body.join('\n');
    cell.display(await themedChartDisplay(heatMap(decision, grid, entries, remarks), plain));
  }
  print(closing);
}
