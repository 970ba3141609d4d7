// A Markov chain over tables. It knows each example's errors, and which examples read which row.
// A candidate is made in the engine's memory, and is tried only on the examples that read what it changed.
import type { Meter, TableEngine } from '../../dvm/exact/table-engine.ts';

/** An example's errors are its wrong cells, and this for being wrong at all. */
const MISS = 0.5;

/** A candidate is dropped once it is this far past its bound, though the remaining examples might make up for it. */
const SLACK = 1;

/** The work of noting that an example has come to read a row, or no longer does. */
const NOTING_WORK = 10;

export interface ChainOptions {
  /** Positions among the engine's examples. The chain numbers them by their places in this list. */
  readonly examples: readonly number[];
  readonly turnLimit: number;
  /** The energy for each row that an example reads, which favours short programs. */
  readonly rowPrice: number;
}

export class Chain {
  /** The errors of all examples together, plus the price of their rows. */
  energy = 0;
  /** How many examples come out wrong. They are the first in `wrongFirst`. */
  misses = 0;
  readonly wrongFirst: Int32Array;
  /** For each example, the rows that it reads. */
  readonly reads: number[][];
  /** How many rows some example reads, and the turns of all examples together. */
  liveRows = 0;
  turns = 0;
  private readonly places: Int32Array;
  private readonly energies: Float64Array;
  private readonly turnsOf: Float64Array;
  /** For each row, a bit for each example that reads it, and then how many do. */
  private readonly readers: Int32Array[] = [];
  /** A bit for each example that reads what the candidate changed. */
  private readonly affected: Int32Array;
  /** The candidate's changes, as a cell and its old value in turn. */
  private readonly undo: number[] = [];
  private changes = 0;
  /** What the candidate's runs gave. `logEnd` is where a run's rows end in the engine's log. */
  private readonly runs: { example: number; errors: number; turns: number; logEnd: number }[];
  private runCount = 0;

  constructor(
    private readonly engine: TableEngine,
    private readonly meter: Meter,
    private readonly options: ChainOptions,
  ) {
    const { examples } = options;
    this.wrongFirst = Int32Array.from(examples.keys());
    this.places = this.wrongFirst.slice();
    this.reads = examples.map(() => []);
    this.energies = new Float64Array(examples.length);
    this.turnsOf = new Float64Array(examples.length);
    this.affected = new Int32Array(Math.ceil(examples.length / 32));
    // A fraction from the start keeps V8 from changing the records' shape later.
    this.runs = examples.map(() => ({ example: 0, errors: 0.5, turns: 0, logEnd: 0 }));
    engine.clearLog();
    for (const example of examples.keys()) this.run(example);
    this.accept();
    this.forgetCandidate();
  }

  outcome(row: number, column: number): number {
    return this.engine.memory[this.engine.rows[row].first + column];
  }

  /** Adds a change to the candidate. */
  change(row: number, column: number, outcome: number): void {
    const { affected, engine, undo } = this;
    const cell = engine.rows[row].first + column;
    if (engine.memory[cell] === outcome) return;
    undo[this.changes++] = cell;
    undo[this.changes++] = engine.memory[cell];
    engine.memory[cell] = outcome;
    if (row >= this.readers.length) return;
    const readers = this.readers[row];
    for (let word = 0; word < affected.length; word++) affected[word] |= readers[word];
  }

  /** Keeps the candidate if it adds at most `bound` to the energy. Examples are run from `first` on. */
  decide(bound: number, first: number): void {
    const { engine, undo } = this;
    if (this.isWithin(bound, first)) {
      this.accept();
    } else {
      for (let at = this.changes - 2; at >= 0; at -= 2) engine.memory[undo[at]] = undo[at + 1];
    }
    this.forgetCandidate();
  }

  private forgetCandidate(): void {
    const { affected } = this;
    for (let word = 0; word < affected.length; word++) affected[word] = 0;
    this.meter.spend(2 * affected.length);
    this.changes = this.runCount = 0;
    this.engine.clearLog();
  }

  private isWithin(bound: number, first: number): boolean {
    const { affected, energies } = this;
    let change = 0;
    let untried = this.energy;
    for (let count = 0; count < affected.length; count++) {
      const word = ((first >> 5) + count) % affected.length;
      const rotated = (affected[word] >>> first) | (affected[word] << -first);
      for (let bits = rotated; bits !== 0; bits &= bits - 1) {
        const example = 32 * word + ((first + 31 - Math.clz32(bits & -bits)) & 31);
        change += this.run(example) - energies[example];
        untried -= energies[example];
        if (change > bound + Math.min(untried, SLACK)) return false;
      }
    }
    return change <= bound;
  }

  /** Gives the example's energy. */
  private run(example: number): number {
    const { engine, options } = this;
    const { logged } = engine;
    const position = options.examples[example];
    const wrong = engine.wrongCells(position, options.turnLimit);
    const cells = wrong < 0 ? engine.examples[position].expected.values.length : wrong;
    const run = this.runs[this.runCount++];
    run.example = example;
    run.errors = wrong === 0 ? 0 : MISS + cells;
    run.turns = engine.turns;
    run.logEnd = engine.logged;
    return run.errors + options.rowPrice * (run.logEnd - logged);
  }

  private accept(): void {
    const { energies, turnsOf } = this;
    for (let at = 0, logStart = 0; at < this.runCount; at++) {
      const { example, errors, turns, logEnd } = this.runs[at];
      const energy = errors + this.options.rowPrice * (logEnd - logStart);
      this.energy += energy - energies[example];
      this.turns += turns - turnsOf[example];
      energies[example] = energy;
      turnsOf[example] = turns;
      if (errors > 0 !== this.places[example] < this.misses) {
        this.moveTo(example, errors > 0 ? this.misses++ : --this.misses);
      }
      this.noteReads(example, logStart, logEnd - logStart);
      logStart = logEnd;
    }
  }

  private moveTo(example: number, place: number): void {
    const { wrongFirst, places } = this;
    const other = wrongFirst[place];
    wrongFirst[(places[other] = places[example])] = other;
    wrongFirst[(places[example] = place)] = example;
  }

  private noteReads(example: number, logStart: number, count: number): void {
    const { memory, map } = this.engine;
    const reads = this.reads[example];
    const first = map.log + logStart;
    let same = 0;
    while (same < count && same < reads.length && reads[same] === memory[first + same]) same++;
    while (reads.length > same) this.noteReader(reads.pop()!, example, -1);
    for (; same < count; same++) {
      reads.push(memory[first + same]);
      this.noteReader(reads[same], example, 1);
    }
  }

  private noteReader(row: number, example: number, step: 1 | -1): void {
    const words = this.affected.length;
    while (this.readers.length <= row) {
      this.readers.push(new Int32Array(words + 1));
      this.meter.spend(NOTING_WORK * (10 + words));
    }
    const readers = this.readers[row];
    readers[example >> 5] ^= 1 << example;
    this.liveRows += Math.sign(readers[words] + step) - Math.sign(readers[words]);
    readers[words] += step;
    this.meter.spend(NOTING_WORK);
  }
}
