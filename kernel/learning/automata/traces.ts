// What one example says about a hidden machine: which decisions its run makes, which of them observes
// the state that which other gave, and the outcomes that its output forces.
import type { BoundExample } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import { canGive } from '../outcomes.ts';
import type { Problem } from '../problem.ts';
import { type Labels, SMALL } from './labels.ts';

/** The share of the budget for reading examples. One that would take more by itself is left out. */
export const READING = 0.15;

/** A decision, with all that it observes but the state. */
export interface Letter {
  readonly decision: number;
  /** It has 0 for the state. */
  readonly tuple: number[];
  /** Where it observes the unknown label of another letter, and so has that letter's number; or -1. */
  readonly labelAt: number;
  readonly observesState: boolean;
  readonly givesState: boolean;
}

/** One decision of a run. */
export interface Transition {
  /** Its place among the tracer's `letters`. */
  readonly letter: number;
  /** The place in the trace of the transition that gave the state, or else -1 and the state itself. */
  readonly source: number;
  readonly state: number;
  readonly outcome?: number;
}

export class Tracer {
  readonly letters: Letter[] = [];
  /** For each letter, its decision, its tuple filled up to one `width`, and its `labelAt`. */
  private readonly index: TupleIndex;
  private readonly width: number;
  private readonly canGive: ((value: number) => boolean)[];
  /** Of the run in hand: each turn's decision, and the outcomes of those that give no labels. */
  private decisions: number[] = [];
  private chosen: number[] = [];
  private readonly lastGiving = new Map<string, number>();

  constructor(
    private readonly problem: Problem,
    private readonly labels: Labels,
  ) {
    const widths = problem.executable.decisions.map(({ hole }) => hole.observed.length);
    this.canGive = problem.executable.decisions.map(({ shape }) => canGive(shape));
    this.width = 1 + Math.max(...widths);
    this.index = new TupleIndex(this.width + 1);
  }

  /** Nothing if no holes can give the output, or it leaves open what those that are computed with must give. */
  traceOf(example: BoundExample): Transition[] | undefined {
    const { isLabel, isState, stateAt } = this.labels;
    const { width } = this;
    this.chosen = [];
    const outcomes = isLabel.includes(false) ? this.solve(example) : [];
    const values = outcomes && this.valuesIn(example);
    if (!values) return undefined;
    const sources = this.sourcesOf(example, values);
    const expected = example.expected.values;
    for (let at = 0, cell = values.length - expected.length; at < expected.length; at++, cell++) {
      const [turn, value] = [sources[cell], expected[at]];
      const isPossible =
        turn < 0 ? values[cell] === value : this.canGive[this.decisions[turn]](value);
      if (!isPossible) return undefined;
      if (turn >= 0) outcomes[turn] = value;
    }

    const trace: Transition[] = [];
    const key = new Int32Array(width + 1);
    for (const decision of this.decisions) {
      const [first, position] = [trace.length * width, 1 + stateAt[decision]];
      key[0] = decision;
      key[width] = -1;
      for (let at = 1; at < width; at++) {
        const source = sources[first + at];
        const value = at === position ? 0 : source < 0 ? values[first + at] : outcomes[source];
        key[at] = value ?? trace[source].letter;
        if (value !== undefined) continue;
        const { observesState, labelAt } = this.letters[key[at]];
        if (observesState || labelAt >= 0 || key[width] >= 0) return undefined;
        key[width] = at - 1;
      }
      const source = sources[first + position];
      if (source >= 0 && !isState[this.decisions[source]]) return undefined;
      const state = position > 0 ? values[first + position] : 0;
      trace.push({
        letter: this.letterOf(key),
        source,
        state,
        outcome: outcomes[trace.length],
      });
    }
    this.problem.spend(1000 + 200 * trace.length);
    return trace;
  }

  private letterOf(key: Int32Array): number {
    const letter = this.index.add(key);
    if (letter < this.letters.length) return letter;
    const [decision] = key;
    const { length } = this.problem.executable.decisions[decision].hole.observed;
    this.letters.push({
      decision,
      tuple: [...key.subarray(1, 1 + length)],
      labelAt: key[this.width],
      observesState: this.labels.stateAt[decision] >= 0,
      givesState: this.labels.isState[decision],
    });
    return letter;
  }

  /** Runs the example with 0 for each label, or else with the digit of its turn's number that counts `unit`. */
  private outputOf(example: BoundExample, unit = Infinity, seen?: number[]): number[] {
    const { problem, labels, chosen } = this;
    const { width } = this;
    const decisions: number[] = (this.decisions = []);
    const policy: Policy = (decision, observed) => {
      if (seen) {
        const { length } = problem.executable.decisions[decision].hole.observed;
        seen.push(decision);
        for (let at = 0; at < width - 1; at++) seen.push(at < length ? observed[at] : 0);
      }
      const count = decisions.push(decision);
      if (labels.isLabel[decision]) return Math.floor(count / unit) % SMALL;
      return (chosen[count - 1] ??= problem.outcomes[decision][0]);
    };
    if (!problem.run(example, policy)) return [];
    return example.expected.addresses.map((address) => problem.engine.cells[address]);
  }

  /** Each turn's decision and observed values, and then the output. */
  private valuesIn(example: BoundExample, unit?: number): number[] | undefined {
    const seen: number[] = [];
    const output = this.outputOf(example, unit, seen);
    this.problem.spend(15 * seen.length);
    return output.length > 0 ? seen.concat(output) : undefined;
  }

  /** For each of a run's values, the turn whose label it is, or -1. */
  private sourcesOf(example: BoundExample, values: readonly number[]): number[] {
    const sources = values.map(() => -1);
    for (let unit = 1; unit <= this.decisions.length; unit *= SMALL) {
      const others = this.valuesIn(example, unit)!;
      for (let at = 0; at < values.length; at++) sources[at] += (others[at] - values[at]) * unit;
    }
    return sources;
  }

  /** Chooses for each turn that is computed with, one after another. It returns the outcomes that are forced. */
  private solve(example: BoundExample): (number | undefined)[] | undefined {
    const forced: (number | undefined)[] = [];
    const { problem } = this;
    const started = problem.work;
    this.outputOf(example);
    const [runWork, lastWork] = [problem.work - started, started + READING * problem.budget];
    for (let turn = 0; turn < this.decisions.length; turn++) {
      // Each choice takes a few runs of the whole example, so the work grows as the square of its length.
      if (problem.work + runWork * (this.decisions.length - turn) > lastWork) return undefined;
      if (this.labels.isLabel[this.decisions[turn]]) continue;
      const { cell, outcome } = this.choose(example, turn);
      if (outcome === undefined) return undefined;
      if (cell >= 0) forced[turn] = outcome;
    }
    return forced;
  }

  /** The first cell of the output that the turn changes, or -1, and an outcome that gets it right. */
  private choose(example: BoundExample, turn: number): { cell: number; outcome?: number } {
    const decision = this.decisions[turn];
    const [first, ...others] = this.problem.outcomes[decision];
    const expected = example.expected.values;
    const outputWith = (outcome: number): number[] => {
      this.chosen.length = turn;
      this.chosen[turn] = outcome;
      return this.outputOf(example);
    };
    const usual = outputWith(first);
    let cell = -1;
    for (let at = 0; at < others.length && cell < 0; at++) {
      const output = outputWith(others[at]);
      cell = expected.findIndex((_, place) => output[place] !== usual[place]);
    }
    // What gave this value last time is likely to give it again.
    const key = `${decision} gives ${expected[cell]}`;
    const outcome = [this.lastGiving.get(key) ?? first, first, ...others].find(
      (each) => outputWith(each)[cell] === expected[cell],
    );
    if (outcome !== undefined) this.lastGiving.set(key, outcome);
    return { cell, outcome };
  }
}
