// The exact engine: 32-bit integers, and one outcome at each hole.
import { sourceName } from '../../compiler/ir.ts';
import { counted, type Diagnostic } from '../../language/diagnostics.ts';
import { LIMITS } from '../../language/limits.ts';
import type { BoundExample, Instance } from '../binding.ts';
import type { Executable } from '../steps.ts';
import { generate, type Linker, type Runtime, type Site } from './generate.ts';
import { Printer } from './printer.ts';

/**
 * Fills the holes: gives a decision's value, or the number of its action. `observed` is reused and
 * may be longer than the hole needs. A policy that has no answer calls `refuse`.
 */
export type Policy = (decision: number, observed: Int32Array) => number;

export interface EngineOptions {
  /** Receives what the program prints. */
  readonly write?: (bytes: Uint8Array) => void;
  /** Is called every few milliseconds of a long run, and may throw to end it. */
  readonly checkpoint?: () => void;
}

const TURNS_BETWEEN_CHECKPOINTS = 2 ** 16;

/** Unwinds a run. Searches fault millions of runs, so there is only one, and it keeps no stack. */
const STOP: Error & { describe?: () => Diagnostic } = new Error('the run has stopped');

/** Ends the run in progress with a fault, which is described only if someone asks. */
export function refuse(describe: () => Diagnostic): never {
  STOP.describe = describe;
  throw STOP;
}

export class ExactEngine implements Runtime {
  /** H: after a run, the globals. */
  cells = new Int32Array(0);
  /** Of the last run, if it gave one. */
  result: number | undefined;
  /** How many its holes made. */
  decisions = 0;
  fuel = 0;
  arrays = new Int32Array(0);
  top = 0;

  private readonly link: Linker;
  private readonly sites: Site[];
  private readonly sizes: Int32Array;
  private readonly observed = new Int32Array(LIMITS.observed);
  private readonly printer: Printer;
  private start?: () => number | undefined;
  private policy!: Policy;
  private turnLimit = 0;
  private turnsGranted = 0;
  private turnsSinceCheckpoint = 0;
  private describeFault?: () => Diagnostic;

  constructor(
    executable: Executable,
    private readonly options: EngineOptions = {},
  ) {
    ({ link: this.link, sites: this.sites } = generate(executable));
    this.sizes = new Int32Array(executable.storage.sizeCount);
    this.printer = new Printer(options.write);
  }

  /** Backward jumps and calls in the last run. */
  get turns(): number {
    return this.turnsGranted - this.fuel;
  }

  get ranOutOfTurns(): boolean {
    return this.turns > this.turnLimit;
  }

  get hasFaulted(): boolean {
    return this.describeFault !== undefined;
  }

  /** Why the last run did not finish. */
  get problem(): Diagnostic | undefined {
    return this.describeFault?.();
  }

  /** Runs the program, and says whether it finished. */
  run({ layout, input }: Instance, policy: Policy, turnLimit = Infinity): boolean {
    if (!this.start || this.cells.length < layout.globalCells) {
      this.cells = new Int32Array(Math.max(layout.globalCells, 2 * this.cells.length));
      this.start = this.link(this, this.cells, this.sizes, this.observed);
    }
    const { cells } = this;
    const { addresses, values } = input;
    this.sizes.set(layout.sizes);
    cells.fill(0, 0, layout.globalCells);
    for (let index = 0; index < addresses.length; index++) cells[addresses[index]] = values[index];
    this.policy = policy;
    this.turnLimit = turnLimit;
    this.fuel = this.turnsGranted = Math.min(turnLimit, TURNS_BETWEEN_CHECKPOINTS);
    this.top = this.decisions = 0;
    this.result = this.describeFault = undefined;
    try {
      this.result = this.start();
    } catch (thrown) {
      if (thrown !== STOP) throw thrown;
      this.describeFault = STOP.describe;
    } finally {
      this.printer.endRun();
    }
    this.passTime(this.turns + 1 + (layout.globalCells >> 4));
    return !this.hasFaulted;
  }

  /** Whether the program finishes with the example's output. */
  explains(example: BoundExample, policy: Policy, turnLimit: number): boolean {
    if (!this.run(example, policy, turnLimit)) return false;
    const { addresses, values } = example.expected;
    for (let index = 0; index < addresses.length; index++) {
      if (this.cells[addresses[index]] !== values[index]) return false;
    }
    return true;
  }

  // The rest serves the generated code.

  refuel(site: number): void {
    if (this.ranOutOfTurns) {
      const message = `the run was stopped after ${counted(this.turnLimit, 'loop turn')} and calls`;
      refuse(() => ({ message, span: this.sites[site].span }));
    }
    const granted = Math.min(this.turnLimit - this.turns, TURNS_BETWEEN_CHECKPOINTS);
    this.turnsGranted = this.turns + granted;
    this.fuel = granted;
    this.printer.flush();
    this.options.checkpoint?.();
  }

  enter(count: number, site: number): number {
    const base = this.top;
    this.top += count;
    if (this.top > LIMITS.cells) this.fault(site);
    if (this.top > this.arrays.length) {
      const larger = new Int32Array(Math.min(2 * this.top, LIMITS.cells));
      larger.set(this.arrays);
      this.arrays = larger;
    }
    this.arrays.fill(0, base, this.top);
    this.fuel -= count >> 6;
    return base;
  }

  fault(site: number, value?: number, length?: number): never {
    return refuse(() => describe(this.sites[site], value, length));
  }

  halt(result?: number): never {
    this.result = result;
    STOP.describe = undefined;
    throw STOP;
  }

  decide(decision: number): number {
    this.decisions++;
    return this.policy(decision, this.observed);
  }

  print(value: number): void {
    this.printer.print(value);
  }

  newline(): void {
    this.printer.newline();
  }

  putchar(value: number): void {
    this.printer.putchar(value);
  }

  /** Many short runs reach a checkpoint as surely as one long one. */
  private passTime(turns: number): void {
    this.turnsSinceCheckpoint += turns;
    if (this.turnsSinceCheckpoint < TURNS_BETWEEN_CHECKPOINTS) return;
    this.turnsSinceCheckpoint = 0;
    this.options.checkpoint?.();
  }
}

function describe(site: Site, value?: number, length?: number): Diagnostic {
  const { span } = site;
  if (site.kind === 'binary') return { span, message: 'division by zero' };
  if (site.kind === 'effect') return { span, message: 'this assertion failed' };
  if (site.kind === 'check') {
    const name = sourceName(site.array.variable);
    return {
      span,
      message: `index ${value} is out of bounds for '${name}', whose length is ${length}`,
    };
  }
  const cause =
    value === undefined
      ? `local arrays hold more than ${counted(LIMITS.cells, 'integer')}`
      : `more than ${counted(value, 'call')} are in progress`;
  return { span, message: `stack overflow: ${cause}` };
}
