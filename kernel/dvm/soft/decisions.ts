// A hole on the soft engine. It observes integers, so it is a table: on uncertain values it takes the
// expectation over the tuples, P(outcome) = Σ P(tuple) · P(outcome | tuple).
import { remembered } from '../../core/remembered.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { FixedDecision } from '../steps.ts';
import type { Node, Recorder } from './circuit.ts';
import { type Share, split, type State } from './states.ts';
import { combine, join, settle, softOrCertain, type Value } from './values.ts';

const tuple = new Int32Array(LIMITS.observed);

/**
 * With `parts`, gives a state for each outcome, in which the observed values are those that chose it.
 * Without, gives the one state and an uncertain outcome.
 */
export function decide(
  recorder: Recorder,
  state: State,
  decision: number,
  observed: readonly Value[],
  parts: boolean,
): [Value, State][] {
  const { sources, columns } = join(recorder, observed);
  const { weights, scale } = combine(recorder, sources);
  const rows: number[] = [];
  for (let combination = 0; combination < weights.length; combination++) {
    for (let index = 0; index < columns.length; index++) tuple[index] = columns[index][combination];
    rows.push(recorder.row(decision, tuple));
  }
  const outcomes = recorder.odds.outcomes(decision);

  if (!parts) {
    const totals = outcomes.map((_, outcome) => {
      const total = recorder.node();
      for (let index = 0; index < rows.length; index++) {
        recorder.addChoice(total, weights[index], rows[index] + outcome);
      }
      return total;
    });
    return [[softOrCertain([{ weights: totals, scale }], outcomes), state]];
  }

  const combinations = rows.map((_, index) => index);
  const shares = outcomes.map((_, outcome) => {
    const chosen: Node[] = [];
    for (let index = 0; index < rows.length; index++) {
      chosen.push(recorder.node());
      recorder.addChoice(chosen[index], weights[index], rows[index] + outcome);
    }
    return { combinations, weights: chosen };
  });
  return split(recorder, state, sources, scale, shares).map((part, outcome) => [
    outcomes[outcome],
    part,
  ]);
}

/** The same for a decision that is a known function. Where that has no answer, the path is dropped. */
export function follow(
  recorder: Recorder,
  state: State,
  { answer }: FixedDecision,
  observed: readonly Value[],
  parts: boolean,
): [Value, State][] {
  const { sources, columns } = join(recorder, observed);
  const answers = (columns[0] ?? [0]).map((_, at) => answer(columns.map((column) => column[at])));
  if ((!parts || sources.length === 0) && !answers.includes(NaN)) {
    return [[settle(recorder, softOrCertain(sources, answers)), state]];
  }
  const { weights, scale } = combine(recorder, sources);
  const shares = new Map<number, Share>();
  answers.forEach((outcome, at) => {
    if (Number.isNaN(outcome)) return;
    const share = remembered(shares, outcome, () => ({ combinations: [], weights: [] }));
    share.combinations.push(at);
    share.weights.push(weights[at]);
  });
  const states = split(recorder, state, sources, scale, [...shares.values()]);
  return [...shares.keys()].map((outcome, at) => [outcome, states[at]]);
}
