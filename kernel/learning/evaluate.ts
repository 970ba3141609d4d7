// Scoring a program on examples.
import { Binder, type BoundExample, type Globals } from '../dvm/binding.ts';
import { ExactEngine, type Policy } from '../dvm/exact/engine.ts';
import type { Program } from '../dvm/program.ts';
import type { Example } from '../examples/example.ts';
import { checkExamples } from '../examples/read.ts';
import type { Diagnostic } from '../language/diagnostics.ts';
import type { Model } from './model.ts';
import { putToWork } from './policy.ts';

export interface EvaluateOptions {
  readonly model?: Model;
  /** Is called every few milliseconds, and may throw to stop. */
  readonly checkpoint?: () => void;
}

/** An example that the program got wrong: with another output, or by not finishing. */
export interface Miss {
  /** Its position among the examples, from 0. */
  readonly index: number;
  readonly example: Example;
  /** The globals that the example specifies, as the run left them. */
  readonly actual?: Globals;
  readonly fault?: Diagnostic;
}

export interface Evaluation {
  readonly examples: number;
  readonly correct: number;
  /** The share of examples whose whole output is right, from 0 to 1. */
  readonly accuracy: number;
  readonly seconds: number;
  readonly misses: Miss[];
  readonly notices: Diagnostic[];
}

/** An example that takes more loop turns and calls than this counts as wrong. */
export const MOST_TURNS = 2 ** 28;

export function findMisses(
  binder: Binder,
  engine: ExactEngine,
  examples: readonly BoundExample[],
  policy: Policy,
  turnLimit: number,
): Miss[] {
  return examples.flatMap((bound, index): Miss | [] => {
    if (engine.explains(bound, policy, turnLimit)) return [];
    const { example, layout } = bound;
    const fault = engine.problem;
    return {
      index,
      example,
      fault,
      actual: fault ? undefined : binder.readOutputs(example, layout, engine.cells),
    };
  });
}

export function evaluate(
  { executable }: Program,
  examples: readonly Example[],
  options: EvaluateOptions = {},
): Evaluation {
  const started = performance.now();
  const binder = new Binder(executable);
  const bound = binder.bindAll(checkExamples(examples));
  const { policy, notices } = putToWork(executable, options.model);
  const misses = findMisses(
    binder,
    new ExactEngine(executable, options),
    bound,
    policy,
    MOST_TURNS,
  );
  const correct = bound.length - misses.length;
  const seconds = (performance.now() - started) / 1000;
  return {
    examples: bound.length,
    correct,
    accuracy: correct / bound.length,
    seconds,
    misses,
    notices: notices(),
  };
}

/** A miss as a message that points at its example. */
export function describeMiss({ index, example, actual, fault }: Miss): Diagnostic {
  const subject = example.span ? 'this example' : `example ${index + 1}`;
  if (fault) return { span: example.span, message: `${subject} does not finish`, notes: [fault] };
  const shown = JSON.stringify(actual);
  return {
    span: example.span,
    message: `${subject} comes out as ${shown.length > 200 ? `${shown.slice(0, 200)}…` : shown}`,
  };
}
