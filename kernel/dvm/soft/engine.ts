// The soft engine: runs a program on every choice of its holes at once, and records the probability
// of the expected output as a circuit. What no hole has influenced stays a plain integer and leaves
// nothing on the tape. A path that faults or runs out of turns is dropped, and its weight with it.
import type { BoundExample } from '../binding.ts';
import { analyseLiveness, type Liveness } from '../liveness.ts';
import type { Executable } from '../steps.ts';
import { type Circuit, type Node, type Odds, ONE, Recorder } from './circuit.ts';
import { SoftRun } from './run.ts';
import type { State } from './states.ts';
import { combine } from './values.ts';

export interface SoftOptions {
  /**
   * Without merging every sequence of choices is followed by itself. That is exact, and takes time
   * exponential in the number of choices.
   */
  readonly merges?: boolean;
  /** Is called every few milliseconds, and may throw. */
  readonly checkpoint?: () => void;
}

export class SoftEngine {
  /** The probability that the last example's run finished. */
  endedWeight = 0;
  private readonly liveness: Liveness;
  private readonly recorder: Recorder;

  constructor(
    private readonly executable: Executable,
    odds: Odds,
    private readonly options: SoftOptions = {},
  ) {
    this.liveness = analyseLiveness(executable);
    this.recorder = new Recorder(odds);
  }

  /** Gates recorded since the last `finish`. */
  get gateCount(): number {
    return this.recorder.gateCount;
  }

  /** Adds the example's loss to the circuit: the cross-entropy of each cell that it specifies.
   * Gives the work that this took, in very rough nanoseconds. */
  record(example: BoundExample, turnLimit: number): number {
    const { executable, liveness, recorder } = this;
    const { merges = true, checkpoint } = this.options;
    const run = new SoftRun(
      { executable, liveness, recorder, turnLimit, merges, checkpoint },
      example,
    );
    const ended = run.finish();
    this.endedWeight = ended.reduce((total, { weight }) => total + recorder.values[weight], 0);
    const { addresses, values } = example.expected;
    addresses.forEach((address, index) =>
      recorder.addLikelihood(this.likelihood(ended, address, values[index])),
    );
    return run.work;
  }

  /** What `finish` would give, but not a copy: it holds until something is recorded after `clear`. */
  soFar(): Circuit {
    return this.recorder.soFar();
  }

  /** The circuit of all the examples recorded since the last call. */
  finish(): Circuit {
    return this.recorder.finish();
  }

  clear(): void {
    this.recorder.clear();
  }

  private likelihood(states: readonly State[], address: number, expected: number): Node {
    const { recorder } = this;
    if (states.length === 1 && states[0].cells[address] === expected) return states[0].weight;
    const total = recorder.node();
    for (const { cells, weight } of states) {
      const cell = cells[address];
      if (typeof cell === 'number') {
        if (cell === expected) recorder.add(total, weight, ONE);
        continue;
      }
      const { weights, scale } = combine(recorder, cell.sources);
      const factor = recorder.product(weight, scale);
      cell.values.forEach(
        (value, index) => value === expected && recorder.add(total, weights[index], factor),
      );
    }
    return total;
  }
}
