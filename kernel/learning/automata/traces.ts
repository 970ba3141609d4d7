// What one example says about a hidden machine: which decisions its run makes, which of them observes
// the state that which other gave, and the outcomes that its output forces.
import type { BoundExample } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import { type Labels, SMALL } from './labels.ts';

/** One decision of a run. */
export interface Transition {
  /** The decision, with all that it observes but the state. */
  readonly letter: number;
  /** The place in the trace of the transition that gave the state, or else -1 and the state itself. */
  readonly source: number;
  readonly state: number;
  readonly outcome?: number;
}

export class Tracer {
  /** Each is a decision's number, and then its observed values with 0 for the state. */
  readonly letters: TupleIndex;
  /** Of the run in hand: each turn's decision, and the outcomes of those that give no labels. */
  private decisions: number[] = [];
  private chosen: number[] = [];

  constructor(
    private readonly problem: Problem,
    private readonly labels: Labels,
  ) {
    const widths = problem.executable.decisions.map(({ hole }) => hole.observed.length);
    this.letters = new TupleIndex(1 + Math.max(...widths));
  }

  /** Nothing if the output leaves open what the holes that are computed with must give. */
  traceOf(example: BoundExample): Transition[] | undefined {
    const { isLabel, isState, stateAt } = this.labels;
    const { width } = this.letters;
    this.chosen = [];
    const outcomes = isLabel.includes(false) ? this.solve(example) : [];
    const values = outcomes && this.valuesIn(example, -1);
    if (!values) return undefined;
    const sources = this.sourcesOf(example, values);
    const expected = example.expected.values;
    for (let at = 0, cell = values.length - expected.length; at < expected.length; at++, cell++) {
      if (sources[cell] >= 0) outcomes[sources[cell]] = expected[at];
      else if (values[cell] !== expected[at]) return undefined;
    }

    const trace: Transition[] = [];
    const letter = new Int32Array(width);
    for (const decision of this.decisions) {
      const [first, position] = [trace.length * width, 1 + stateAt[decision]];
      for (let at = 0; at < width; at++) {
        const source = sources[first + at];
        const value = at > 0 && at === position ? 0 : source < 0 ? values[first + at] : outcomes[source];
        if (value === undefined) return undefined;
        letter[at] = value;
      }
      const source = sources[first + position];
      if (source >= 0 && !isState[this.decisions[source]]) return undefined;
      const state = position > 0 ? values[first + position] : 0;
      trace.push({ letter: this.letters.add(letter), source, state, outcome: outcomes[trace.length] });
    }
    this.problem.spend(1000 + 200 * trace.length);
    return trace;
  }

  /**
   * Runs the example with each label standing for one digit of its turn's number, counted from 1. Gives
   * each turn's decision and observed values, and then the output.
   */
  private valuesIn(example: BoundExample, digit: number): number[] | undefined {
    const { problem, labels, chosen } = this;
    const { width } = this.letters;
    const decisions: number[] = (this.decisions = []);
    const values: number[] = [];
    const unit = digit < 0 ? Infinity : SMALL ** digit;
    const policy: Policy = (decision, observed) => {
      const { length } = problem.executable.decisions[decision].hole.observed;
      values.push(decision);
      for (let at = 0; at < width - 1; at++) values.push(at < length ? observed[at] : 0);
      const turn = decisions.push(decision);
      if (labels.isLabel[decision]) return Math.floor(turn / unit) % SMALL;
      return (chosen[turn - 1] ??= problem.outcomes[decision][0]);
    };
    if (!problem.run(example, policy)) return undefined;
    for (const address of example.expected.addresses) values.push(problem.engine.cells[address]);
    problem.spend(15 * values.length);
    return values;
  }

  /** For each of a run's values, the turn whose label it is, or -1. */
  private sourcesOf(example: BoundExample, values: readonly number[]): number[] {
    const sources = values.map(() => -1);
    for (let digit = 0; SMALL ** digit <= this.decisions.length; digit++) {
      const others = this.valuesIn(example, digit)!;
      const unit = SMALL ** digit;
      for (let at = 0; at < values.length; at++) sources[at] += (others[at] - values[at]) * unit;
    }
    return sources;
  }

  /**
   * Gives each turn that is computed with the outcome that gets the output right furthest, one after
   * another. It returns those that do better than any other.
   */
  private solve(example: BoundExample): (number | undefined)[] | undefined {
    const { problem, chosen } = this;
    const expected = example.expected.values;
    const forced: (number | undefined)[] = [];
    this.valuesIn(example, -1);
    for (let turn = 0; turn < this.decisions.length; turn++) {
      const decision = this.decisions[turn];
      if (this.labels.isLabel[decision]) continue;
      const tries = problem.outcomes[decision].map((outcome) => {
        chosen.length = turn;
        chosen[turn] = outcome;
        const values = this.valuesIn(example, -1);
        const output = values?.slice(values.length - expected.length) ?? [];
        const right = expected.map((value, at) => value === output[at]);
        const score = [...right, false].indexOf(false) * right.length + right.filter(Boolean).length;
        return { outcome, output, score, decisions: this.decisions };
      });
      const [best, next] = tries.sort((first, second) => second.score - first.score);
      if (next?.score !== best.score) forced[turn] = best.outcome;
      else if (next.output.some((value, at) => value !== best.output[at])) return undefined;
      chosen.length = turn;
      [chosen[turn], this.decisions] = [best.outcome, best.decisions];
    }
    return forced;
  }
}
