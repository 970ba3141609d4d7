// The exact engine for searches that make millions of short runs, with tables in place of the holes.
// Runs start as JavaScript, and each layout that is run often is compiled to WebAssembly. The two give
// the same cells, turns, log and count of work, so no caller can tell which it got.
import type { BoundExample } from '../binding.ts';
import type { Layout } from '../layout.ts';
import { TupleIndex } from '../model/tuples.ts';
import type { Executable } from '../steps.ts';
import { ExactEngine, type Policy, refuse } from './engine.ts';
import {
  ARRAY_CELLS,
  MOST_LOGGED,
  MOST_ROWS,
  QUAD,
  quadsIn,
  ROW,
  TableMap,
  type TableShape,
} from './table-map.ts';
import { linkIfPossible, type Memory, memoryIfPossible, type Start } from './wasm/compile.ts';
import { CELLS, Program } from './wasm/program.ts';

export interface Row {
  readonly table: number;
  readonly tuple: number[];
  /** The cell of `memory` with its first outcome. */
  readonly first: number;
}

/** Is told of all work, in rough nanoseconds. Either function may throw to stop. */
export interface Meter {
  spend(work: number): void;
  readonly checkpoint: () => void;
}

interface Case {
  readonly example: BoundExample;
  /** Its first cell in `memory`. */
  readonly first: number;
  /** Of a compiled run, apart from its turns and detours. */
  readonly work: number;
  readonly runner: Runner;
}

interface Runner {
  /** The work that is left to JavaScript until the layout is compiled. */
  patience: number;
  start?: Start;
}

/** Rough nanoseconds, as measured. A detour is a call from WebAssembly to JavaScript. */
const WORK = {
  javascript: { run: 200, fault: 3000, turn: 8, decision: 45, cell: 4 },
  placing: 40,
  compiling: 1e7,
  wasm: { run: 60, turn: 13, detour: 80, quad: 2 },
};

const LEFT_TO_JAVASCRIPT = new Error('the run cannot go on as WebAssembly');

export class TableEngine {
  readonly memory: Int32Array;
  readonly rows: Row[] = [];
  /** Of the last run. */
  turns = 0;
  readonly map: TableMap;
  private rowsEnd: number;
  private readonly executable: Executable;
  private readonly wasmMemory?: Memory;
  private readonly cases: Case[];
  /** How often the last run found a row by hashing, or asked a fixed decision. */
  private detours = 0;
  private lastHashed = 0;
  private hasOverflowed = false;
  private readonly engine: ExactEngine;
  private readonly hashed: { index: TupleIndex; rows: number[] }[];

  /** `guess` gives a new row its outcomes. */
  constructor(
    executable: Executable,
    shapes: readonly TableShape[],
    readonly examples: readonly BoundExample[],
    private readonly guess: (decision: number) => number,
    private readonly meter: Meter,
    patience = WORK.compiling,
  ) {
    const quads = examples.map(({ layout }) => quadsIn(layout));
    let next = CELLS.globals + 4 * quads.reduce((most, count) => Math.max(most, count), 0);
    const firsts = quads.map((count) => (next += count * QUAD.cells) - count * QUAD.cells);
    this.map = new TableMap(shapes, next);
    this.rowsEnd = this.map.rows;
    this.wasmMemory = memoryIfPossible(this.map.end + ARRAY_CELLS);
    this.memory = new Int32Array(this.wasmMemory?.buffer ?? new ArrayBuffer(4 * this.map.end));
    const fixed = executable.fixed?.map((decision) => ({
      ...decision,
      choose: (observed: Int32Array): number => {
        this.detours++;
        return decision.choose(observed);
      },
    }));
    this.executable = { ...executable, fixed };
    this.engine = new ExactEngine(this.executable, { checkpoint: meter.checkpoint });
    this.hashed = shapes.map(({ ranges }) => ({ index: new TupleIndex(ranges.length), rows: [] }));
    const runners = new Map<Layout, Runner>();
    this.cases = examples.map((example, at) => {
      if (!runners.has(example.layout)) runners.set(example.layout, { patience });
      this.place(example, firsts[at]);
      meter.spend(WORK.javascript.run + WORK.placing * quads[at]);
      const work = WORK.wasm.run + WORK.wasm.quad * quads[at];
      return { example, first: firsts[at], work, runner: runners.get(example.layout)! };
    });
  }

  /** The tables or the log have no more room, so runs may have failed for that alone. */
  get isFull(): boolean {
    return this.rows.length === MOST_ROWS || this.hasOverflowed;
  }

  /** How many numbers of rows the log holds, from `map.log` on. */
  get logged(): number {
    return this.memory[CELLS.logged];
  }

  clearLog(): void {
    this.memory[CELLS.logged] = 0;
  }

  /** Runs an example, and gives how many cells of its output are wrong, or -1 if the run does not finish. */
  wrongCells(example: number, turnLimit: number): number {
    const { memory, logged } = this;
    const each = this.cases[example];
    const { start } = each.runner;
    if (!start || logged > MOST_LOGGED) return this.runSlowly(each, turnLimit);
    let wrong: number;
    this.begin();
    try {
      wrong = start(each.first, turnLimit);
    } catch {
      // Whatever stopped it stops JavaScript too, unless it is a limit of WebAssembly's own.
      memory[CELLS.logged] = logged;
      return this.runSlowly(each, turnLimit);
    }
    this.turns = turnLimit - memory[CELLS.fuel];
    this.meter.spend(this.compiledWork(each));
    return wrong;
  }

  private place({ input, expected }: BoundExample, first: number): void {
    const { memory } = this;
    const quadOf = (address: number): number => first + QUAD.cells * (address >> 2);
    input.addresses.forEach((address, at) => {
      memory[quadOf(address) + QUAD.start + (address & 3)] = input.values[at];
    });
    expected.addresses.forEach((address, at) => {
      memory[quadOf(address) + QUAD.expected + (address & 3)] = expected.values[at];
      memory[quadOf(address) + QUAD.mask] |= 1 << (address & 3);
    });
  }

  private begin(): void {
    this.memory[CELLS.run]++;
    this.detours = this.lastHashed = 0;
  }

  private compiledWork({ work }: Case): number {
    return work + WORK.wasm.turn * this.turns + WORK.wasm.detour * this.detours;
  }

  private runSlowly(each: Case, turnLimit: number): number {
    const { engine } = this;
    const { example, runner } = each;
    this.begin();
    this.hasOverflowed ||= this.logged > MOST_LOGGED;
    if (this.logged > MOST_LOGGED) return -1;
    const finished = engine.run(example, this.policy, turnLimit);
    this.turns = engine.turns;
    if (runner.patience < 0) {
      this.meter.spend(this.compiledWork(each));
    } else {
      const { run, fault, turn, decision, cell } = WORK.javascript;
      const steps = turn * engine.turns + decision * engine.decisions;
      const work = (finished ? run : fault) + steps + cell * example.layout.globalCells;
      runner.patience -= work;
      this.meter.spend(work + (runner.patience < 0 ? WORK.compiling : 0));
      if (runner.patience < 0) runner.start = this.compile(example.layout);
    }
    return finished ? engine.wrongCells(example) : -1;
  }

  private readonly policy: Policy = (decision, observed) => {
    const { column } = this.map.places[decision];
    return this.memory[this.rowFor(decision, observed) + ROW.outcomes + column];
  };

  /** Finds or makes the row, and logs it, as the generated code does. */
  private rowFor(decision: number, observed: Int32Array): number {
    const { memory, map } = this;
    const { table } = map.places[decision];
    const cell = this.directoryCell(table, observed);
    let row: number;
    if (cell > 0) {
      row = memory[cell] ||= this.newRow(table, observed);
    } else {
      const { index, rows } = this.hashed[table];
      let number = index.find(observed);
      if (number < 0) {
        rows.push(this.newRow(table, observed));
        number = index.add(observed);
      }
      row = rows[number];
      // The generated code may find a row just once for all its columns, so repeats do not count.
      if (row !== this.lastHashed) this.detours++;
      this.lastHashed = row;
    }
    if (memory[row + ROW.lastRun] !== memory[CELLS.run]) {
      memory[row + ROW.lastRun] = memory[CELLS.run];
      memory[map.log + memory[CELLS.logged]++] = memory[row + ROW.number];
    }
    return row;
  }

  /** Gives 0 for a tuple that the directory has no place for. */
  private directoryCell(table: number, observed: Int32Array): number {
    const first = this.map.directories[table];
    if (first === undefined) return 0;
    const { ranges } = this.map.shapes[table];
    let index = 0;
    for (let at = 0; at < ranges.length; at++) {
      const { low, high } = ranges[at];
      if (observed[at] < low || observed[at] > high) return 0;
      index = index * (high - low + 1) + observed[at] - low;
    }
    return first + index;
  }

  private newRow(table: number, observed: Int32Array): number {
    if (this.rows.length === MOST_ROWS) refuse(() => ({ message: 'the tables are full' }));
    const { decisions, ranges } = this.map.shapes[table];
    const row = this.rowsEnd;
    const first = row + ROW.outcomes;
    const tuple = Array.from(observed.subarray(0, ranges.length));
    this.memory[row + ROW.number] = this.rows.push({ table, tuple, first }) - 1;
    this.memory.set(decisions.map(this.guess), first);
    this.rowsEnd = first + decisions.length;
    return row;
  }

  private compile(layout: Layout): Start | undefined {
    const { executable, wasmMemory, map } = this;
    if (!wasmMemory) return undefined;
    const observed = this.memory.subarray(CELLS.observed, CELLS.globals);
    const open = executable.decisions.length;
    const ignore = (): void => undefined;
    const leave = (): never => {
      throw LEFT_TO_JAVASCRIPT;
    };
    return linkIfPossible(new Program(executable, layout, () => undefined, map), wasmMemory, {
      decide: (at) =>
        at < open ? this.rowFor(at, observed) : executable.fixed![at - open].choose(observed),
      print: ignore,
      newline: ignore,
      putchar: ignore,
      refuel: leave,
      fault: leave,
      halt: leave,
      giveUp: leave,
    });
  }
}
