// One run on plain integers, from a decision to the next. It notes what each such stretch reads and writes, and
// can take a stretch back.
import { perceives } from '../../core/holes.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Instance } from '../binding.ts';
import type { Frame } from '../soft/agenda.ts';
import { Recorder } from '../soft/circuit.ts';
import type { State } from '../soft/states.ts';
import { Stepper } from '../soft/stepper.ts';
import type { Executable, Exit } from '../steps.ts';
import type { Askings } from './diagram.ts';

/** A decision that the run has not made before. */
export interface Fork {
  readonly frame: Frame;
  readonly block: number;
  readonly asking: number;
}

export interface Stretch {
  /** The addresses whose earlier values it depends on. */
  readonly reads: Set<number>;
  /** Those that it writes, each with its earlier value. */
  readonly writes: Map<number, number>;
  end: Fork | 'end' | 'fault';
}

export interface Walk {
  readonly executable: Executable;
  /** For each decision, the values that it can give, or the numbers of its actions. */
  readonly outcomes: readonly (readonly number[])[];
  /** A stretch with more loop turns and calls than this counts as a fault. */
  readonly turnLimit: number;
  readonly checkpoint?: () => void;
}

const BLOCKS_BETWEEN_CHECKPOINTS = 2 ** 13;

/** Steps on plain integers record nothing. */
const NO_RECORDER = undefined as unknown as Recorder;

/**
 * Two askings about the same real numbers are one decision. So each has a cell too, at a negative address, which
 * holds 0 until it is made, and then one more than its outcome's position.
 */
export class Walker extends Stepper {
  /** How many it has run. */
  blocks = 0;
  private readonly state: State;
  private readonly made: number[] = [];
  private stretch!: Stretch;

  constructor(
    private readonly walk: Walk,
    private readonly instance: Instance,
    private readonly askings: Askings,
  ) {
    super(walk.executable, instance.layout.sizes, NO_RECORDER);
    this.state = this.initialState(instance.layout.globalCells, instance.input);
  }

  valueAt(address: number): number {
    return (address < 0 ? this.made[~address] : (this.state.cells[address] as number)) ?? 0;
  }

  override load(_: State, address: number): number {
    if (!this.stretch.writes.has(address)) this.stretch.reads.add(address);
    return this.valueAt(address);
  }

  override store(_: State, address: number, value: number): void {
    const { writes } = this.stretch;
    if (!writes.has(address)) writes.set(address, this.valueAt(address));
    this.put(address, value);
  }

  /** From the start of the run, or from a fork with the outcome at that position. */
  go(fork?: Fork, position = 0): Stretch {
    const stretch: Stretch = (this.stretch = { reads: new Set(), writes: new Map(), end: 'fault' });
    const base = this.instance.layout.globalCells;
    if (fork) this.frame = fork.frame;
    const first = fork
      ? this.decide(fork, position)
      : this.enter({ routine: 0, base, depth: 0, callBlock: 0 }, []);
    stretch.end = this.runFrom(first);
    return stretch;
  }

  takeBack({ writes }: Stretch): void {
    for (const [address, value] of writes) this.put(address, value);
  }

  private put(address: number, value: number): void {
    if (address < 0) this.made[~address] = value;
    else this.state.cells[address] = value;
  }

  private exitOf({ routine }: Frame, block: number): Exit {
    return this.walk.executable.routines[routine].blocks[block]!.exit;
  }

  private endOf({ routine, base }: Frame): number {
    const { routines, storage } = this.walk.executable;
    const { sizes } = this.instance.layout;
    return base + routines[routine].slotCount + sizes[storage.frames[routine].arrayCells];
  }

  // Each of the next three gives the block to go on at, or -1 for a fault.

  private enter(frame: Frame, operands: readonly number[]): number {
    const end = this.endOf(frame);
    if (frame.depth > LIMITS.callDepth || end > LIMITS.cells) return -1;
    for (let at = frame.base; at < end; at++) {
      this.store(this.state, at, operands[at - frame.base] ?? 0);
    }
    this.frame = frame;
    return 0;
  }

  private answer(block: number, outcome: number): number {
    const { target, next } = this.exitOf(this.frame, block) as Exit & { kind: 'decide' };
    if (Number.isNaN(outcome)) return -1;
    if (target) this.store(this.state, this.frame.base + target.index, outcome);
    return next[target ? 0 : outcome];
  }

  private decide({ block, asking }: Fork, position: number): number {
    const { decision } = this.askings.all[asking];
    const { executable, outcomes } = this.walk;
    if (perceives(executable.decisions[decision].hole)) {
      this.store(this.state, ~asking, position + 1);
    }
    return this.answer(block, outcomes[decision][position]);
  }

  private runFrom(first: number): Stretch['end'] {
    const { state } = this;
    const { executable, turnLimit, checkpoint } = this.walk;
    for (let [block, turns] = [first, 0]; block >= 0 && turns <= turnLimit;) {
      if (++this.blocks % BLOCKS_BETWEEN_CHECKPOINTS === 0) checkpoint?.();
      const { frame } = this;
      const { steps, exit } = executable.routines[frame.routine].blocks[block]!;
      if (this.run(state, steps).length === 0) break;
      if (exit.kind === 'halt') return 'end';
      const operands = exit.operands.map((operand) => this.read(state, operand) as number);
      if (exit.kind === 'jump' || exit.kind === 'branch') {
        const next = exit.next[operands[0] === 0 ? 1 : 0];
        if (next <= block) turns++;
        block = next;
      } else if (exit.kind === 'call') {
        const [base, depth] = [this.endOf(frame), frame.depth + 1];
        const callee = { routine: exit.routine, base, depth, caller: frame, callBlock: block };
        turns++;
        block = this.enter(callee, operands);
      } else if (exit.kind === 'return') {
        this.frame = frame.caller!;
        const call = this.exitOf(this.frame, frame.callBlock) as Exit & { kind: 'call' };
        this.store(state, this.frame.base + call.target.index, operands[0] ?? 0);
        block = call.next[0];
      } else if (exit.decision >= executable.decisions.length) {
        const fixed = executable.fixed![exit.decision - executable.decisions.length];
        block = this.answer(block, fixed.answer(operands));
      } else {
        const asking = this.askings.add(exit.decision, Int32Array.from(operands));
        const fork = { frame, block, asking };
        const made = this.load(state, ~asking);
        if (made === 0) return fork;
        block = this.decide(fork, made - 1);
      }
    }
    return 'fault';
  }
}
