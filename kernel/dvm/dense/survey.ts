// How large the matrices have to be, found by running the machine on integers. What is too large or
// too long is refused here, before TensorFlow.js is loaded.
import {
  counted,
  type Diagnostic,
  fail,
  grouped,
  HncpError,
} from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { Instance } from '../binding.ts';
import type { Policy } from '../exact/engine.ts';
import type { Stack } from '../instructions.ts';
import { type Code, halts } from './code.ts';
import { frameSize, type Medium, type Operation, UnitMachine } from './machine.ts';

/** Consecutive integers, which index a one-hot vector. `low` is the offset for negative numbers. */
export interface Axis {
  readonly low: number;
  readonly size: number;
}

export interface Dimensions {
  /** Its size is the paper's V. */
  readonly values: Axis;
  readonly rows: Readonly<Record<'S' | 'R' | 'H', number>>;
  /** Of algorithm 1, until the longest run halts or faults. */
  readonly steps: number;
}

export interface Limits {
  /** What they are for, as in "the dense engine cannot trace this". */
  readonly purpose: string;
  /** V. */
  readonly width: number;
  /** Values on S or on R. */
  readonly depth: number;
  /** Instructions in one run. */
  readonly instructions: number;
  /** Those instructions times the numbers in the machine's state. */
  readonly work: number;
}

/** Each instruction may copy a memory, and the copies last until their block ends. */
const MOST_WORK_IN_A_BLOCK = 2 ** 28;

/** Why a run ended, if that is what was thrown: a policy that has no answer calls `refuse`. */
export function refusalIn(thrown: unknown): Diagnostic | undefined {
  return (thrown as { describe?: () => Diagnostic } | undefined)?.describe?.();
}

/** Covers all the runs that it is shown. */
export class Survey implements Medium<number> {
  readonly S = this.stack('S');
  readonly R = this.stack('R');
  frame = 0;
  span?: Span;

  private H: number[] = [];
  private place = 0;
  private policy!: Policy;
  private range = { low: 0, high: 1 };
  private rows = { S: 1, R: 1, H: 1 };
  private steps = 0;

  constructor(
    private readonly code: Code,
    private readonly limits: Limits,
  ) {}

  get dimensions(): Dimensions {
    const { low, high } = this.range;
    return { values: { low, size: high - low + 1 }, rows: { ...this.rows }, steps: this.steps };
  }

  /** Forgets the rows and steps of the runs so far. */
  keepOnlyValues(): void {
    [this.rows, this.steps] = [{ S: 1, R: 1, H: 1 }, 0];
  }

  /** Makes room for these values, which are written at `span`. */
  cover(values: Iterable<number>, span: Span | undefined): void {
    this.span = span;
    for (const value of values) this.constant(value);
  }

  /** A run that faults counts as far as it gets. */
  follow({ layout, input }: Instance, policy: Policy, inputSpan?: Span): void {
    const { code, limits } = this;
    this.span = undefined;
    this.frame = layout.globalCells + frameSize(code, layout, 0);
    this.reserve();
    this.cover(input.values, inputSpan);
    [this.H, this.place, this.policy] = [[], 0, policy];
    this.S.values.length = this.R.values.length = 0;
    input.addresses.forEach((address, index) => this.store(address, input.values[index]));

    let [steps, instructions, followsPlain] = [0, 0, false];
    for (let goesOn = true; goesOn && !halts(code.units[this.place]);) {
      const unit = code.units[this.place];
      // An action shares the step of its hole.
      if (!(followsPlain && unit.kind === 'action')) this.steps = Math.max(this.steps, ++steps);
      followsPlain = unit.kind === 'plain';
      instructions += unit.instructions.length;
      goesOn = this.runUnit(new UnitMachine(this, code, layout, this.place));
      this.reserve();
      if (instructions > limits.instructions) {
        this.refuse(`the run takes more than ${counted(limits.instructions, 'instruction')}`);
      }
      const { S, R, H } = this.rows;
      // A stack's pointer is moved by a square matrix.
      const size = (S + R + H) * this.dimensions.values.size + S * S + R * R + code.units.length;
      this.afford(instructions, size, limits.work, 'run');
      this.afford(unit.instructions.length, size, MOST_WORK_IN_A_BLOCK, 'block');
    }
  }

  // The rest serves the machine.

  constant(value: number): number {
    const [low, high] = [Math.min(this.range.low, value), Math.max(this.range.high, value)];
    if (high - low >= this.limits.width) {
      const needed = `values and addresses would run from ${low} to ${high}`;
      const allowed = `a row has at most ${grouped(this.limits.width)} columns`;
      this.refuse(`the value ${value} does not fit, since ${needed} and ${allowed}`);
    }
    this.range = { low, high };
    return value;
  }

  compute(operation: Operation, ...operands: number[]): number {
    const result = operation.apply(...operands);
    return typeof result === 'string' ? fail(this.span, result) : this.constant(result);
  }

  load(address: number): number {
    return this.H[address] ?? 0;
  }

  store(address: number, value: number): void {
    this.H[address] = value;
  }

  clear(first: number, count: number): void {
    this.H.fill(0, first, first + count);
  }

  output(): void {}

  decide(decision: number, observed: number[]): number {
    return this.constant(this.policy(decision, Int32Array.from(observed)));
  }

  jump(place: number): void {
    this.place = place;
  }

  branch(operation: Operation, operand: number): void {
    this.place = operation.apply(operand) as number;
  }

  /** Says whether the run goes on. Reporting a fault is left to the matrices. */
  private runUnit(machine: UnitMachine<number>): boolean {
    try {
      machine.run();
      return true;
    } catch (thrown) {
      if (thrown instanceof TooLarge) throw thrown;
      if (thrown instanceof HncpError || refusalIn(thrown)) return false;
      throw thrown;
    }
  }

  private afford(instructions: number, size: number, work: number, stretch: string): void {
    if (instructions * size <= work) return;
    const most = `${counted(Math.floor(work / size), 'instruction')} in one ${stretch}`;
    this.refuse(`its matrices hold ${counted(size, 'number')}, which allows only ${most}`);
  }

  private reserve(): void {
    if (this.frame >= this.limits.width) {
      const allowed = `addresses reach only ${grouped(this.limits.width - 1)}`;
      this.refuse(`its variables take ${counted(this.frame, 'cell')}, and ${allowed}`);
    }
    this.rows.H = Math.max(this.rows.H, this.constant(this.frame));
  }

  private stack(name: 'S' | 'R'): Stack<number> & { values: number[] } {
    const values: number[] = [];
    const push = (value: number): void => {
      const { depth } = this.limits;
      if (values.push(value) > depth) {
        this.refuse(`${name} holds more than ${counted(depth, 'value')}`);
      }
      // The pointer rests on the first free row.
      this.rows[name] = Math.max(this.rows[name], values.length + 1);
    };
    return { values, push, pop: () => values.pop()!, peek: (depth) => values.at(-1 - depth)! };
  }

  private refuse(cause: string): never {
    throw new TooLarge({
      message: `the dense engine cannot ${this.limits.purpose} this: ${cause}`,
      span: this.span,
      hint: 'it is for small programs; try a smaller input, or the exact engine',
      code: 'tooLargeForDense',
    });
  }
}

class TooLarge extends HncpError {}
