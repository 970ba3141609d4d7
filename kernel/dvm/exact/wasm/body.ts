// Steps → the blocks of one function. Sizes are constants here, since a module serves one run.
import { BINARY } from '../../../language/operators.ts';
import type { Cell, Exit, Operand, Step } from '../../steps.ts';
import { FIELDS, type Stored } from '../../storage.ts';
import type { Site } from '../generate.ts';
import { decide } from './decisions.ts';
import {
  type Address,
  clear,
  type Code,
  constant,
  get,
  load,
  OP,
  plus,
  set,
  store,
} from './encoding.ts';
import { Block, type Flow } from './flow.ts';
import { type Activation, calledFrom } from './inlining.ts';
import { binary, unary } from './operators.ts';
import { CELLS, host, type Program } from './program.ts';

/** Every function's first parameters: the weight of the calls in progress, and the cells of their arrays. */
export const [DEPTH, TOP] = [0, 1];

/** An activation, and where its state is. */
export interface Frame {
  readonly activation: Activation;
  /** The register of its first slot. */
  readonly slots: number;
  /** The register for the weight of the calls in progress, itself among them. */
  readonly depth: number;
  /** Where its arrays begin and end, counted from `TOP`. */
  readonly base: number;
  readonly top: number;
  readonly entry: Block;
  /** Ends the current block. */
  readonly leave: (result: Code) => void;
}

/** A call that is neither inlined nor a jump. `target` is the register for its result. */
export interface Call {
  readonly callee: number;
  readonly operands: Code[];
  readonly target: number;
  readonly frame: Frame;
  readonly block: number;
}

/** More globals than this would not stay in the processor's registers anyway. */
const MOST_CACHED = 32;

export abstract class Body {
  readonly fuel: number;
  /** Registers that hold copies of global scalars. A write goes to memory too. */
  private readonly cached = new Map<number, number>();
  private readonly writtenElsewhere: Set<number>;

  constructor(
    protected readonly program: Program,
    readonly flow: Flow,
    roots: readonly Activation[],
    ownCalls: readonly number[] = [],
  ) {
    const { facts } = program;
    const called = new Set(roots.flatMap((root) => calledFrom(facts, root)));
    for (const number of ownCalls) called.delete(number);
    this.writtenElsewhere = new Set([...called].flatMap((number) => [...facts[number].writes]));
    this.fuel = flow.allocate();
    flow.assign(this.fuel, load({ first: CELLS.fuel }));
    const first = new Block();
    flow.jump(first);
    flow.current = first;
  }

  protected call({ callee, operands, target, frame }: Call): void {
    const call = this.program.callTo({ routine: callee, isDeep: false });
    this.flow.emit(
      this.saveFuel,
      get(frame.depth),
      plus(get(TOP), frame.top),
      operands,
      call,
      set(target),
    );
    this.flow.emit(load({ first: CELLS.fuel }), set(this.fuel));
  }

  protected frameFor(activation: Activation, base: number, leave: Frame['leave']): Frame {
    const { flow, program } = this;
    const slots = flow.allocate(program.facts[activation.number].routine.slotCount);
    const top = base + program.arrayCellsOf(activation.number);
    return { activation, slots, depth: flow.allocate(), base, top, entry: new Block(), leave };
  }

  /** Jumps to the frame's beginning. `depth` is that of its caller. */
  protected enter(frame: Frame, operands: Code[], depth: Code): void {
    const { flow } = this;
    const { routine, weight } = this.program.facts[frame.activation.number];
    const values = operands
      .slice(0, routine.source.parameterCount)
      .map((value) => flow.keep(value));
    for (let slot = 0; slot < routine.namedSlotCount; slot++) {
      flow.assign(frame.slots + slot, values[slot] ?? constant(0));
    }
    flow.assign(frame.depth, plus(depth, weight));
    flow.jump(frame.entry);
  }

  protected checkDepth({ depth }: Frame): void {
    this.giveUpIf([get(depth), constant(this.program.deepest), OP.gt]);
  }

  protected get saveFuel(): Code {
    return store({ first: CELLS.fuel }, get(this.fuel));
  }

  protected write(frame: Frame): void {
    const { flow, program } = this;
    const { number, inlined } = frame.activation;
    const { routine, tailCalls } = program.facts[number];
    flow.current = frame.entry;
    if (frame.top > frame.base) {
      this.giveUpIf([plus(get(TOP), frame.top), constant(program.arrays.count), OP.gt]);
      this.clear(
        { first: program.arrays.first + frame.base, index: get(TOP) },
        frame.top - frame.base,
      );
    }

    const blocks = routine.blocks.map(() => new Block());
    const callees = inlined.values();
    flow.jump(blocks[0]);
    routine.blocks.forEach((block, index) => {
      if (!block) return;
      const { steps, exit } = block;
      flow.current = blocks[index];
      for (const step of steps) this.step(step, frame);
      const operands = exit.operands.map((operand) => this.read(operand, frame));
      const next = exit.next.map((successor) => blocks[successor]);
      if (exit.kind !== 'call') return this.exit(exit, operands, next, frame);
      if (tailCalls.has(exit)) {
        this.checkDepth(frame);
        return this.enter(frame, operands, get(frame.depth));
      }
      const target = frame.slots + exit.target.index;
      const call = { callee: exit.routine, operands, target, frame, block: index };
      const activation = callees.next().value;
      if (activation) return this.inline(activation, call, next[0]);
      this.call(call);
      flow.jump(next[0]);
    });
  }

  private inline(activation: Activation, { operands, target, frame }: Call, next: Block): void {
    const inner = this.frameFor(activation, frame.top, (result) => {
      this.flow.assign(target, result);
      this.flow.jump(next);
    });
    this.enter(inner, operands, get(frame.depth));
    this.write(inner);
  }

  private giveUpIf(test: Code): void {
    this.flow.emit(test, OP.if, host('giveUp'), OP.unreachable, OP.end);
  }

  private exit(
    exit: Exclude<Exit, { kind: 'call' }>,
    operands: Code[],
    next: Block[],
    frame: Frame,
  ): void {
    const { flow, program } = this;
    switch (exit.kind) {
      case 'jump':
        return flow.jump(next[0]);
      case 'branch':
        return flow.branch(operands[0], next[0], next[1]);
      case 'return':
        return frame.leave(operands[0]);
      case 'halt':
        return flow.emit(host('halt', constant(operands.length), operands[0] ?? constant(0)));
      case 'decide': {
        const target = exit.target && frame.slots + exit.target.index;
        return decide(program, flow, { decision: exit.decision, operands, target, next });
      }
    }
  }

  private step(step: Step, frame: Frame): void {
    const { flow } = this;
    const read = (operand: Operand): Code => this.read(operand, frame);
    switch (step.kind) {
      case 'move':
        return this.assign(step.target, frame, read(step.operand));
      case 'unary':
        return this.assign(step.target, frame, unary(step.operator, read(step.operand)));
      case 'binary': {
        const known = this.valueOf(step.right);
        const [left, right] = [step.left, step.right].map(read);
        if (BINARY[step.operator].divides && !known) this.faultIf([right, OP.eqz], step);
        return this.assign(step.target, frame, binary(step.operator, left, right, known));
      }
      case 'check': {
        const [index, length] = [step.index, step.length].map(read);
        return this.faultIf([index, length, OP.geUnsigned], step, index, length);
      }
      case 'load':
        return this.assign(
          step.target,
          frame,
          load(this.address(step.array, frame, read(step.offset))),
        );
      case 'store':
        return flow.emit(
          store(this.address(step.array, frame, read(step.offset)), read(step.operand)),
        );
      case 'clear': {
        const count = this.program.layout.sizes[step.array.record + FIELDS.COUNT];
        return this.clear(this.address(step.array, frame, constant(0)), count);
      }
      case 'effect':
        if (step.effect === 'assert') return this.faultIf([read(step.operand), OP.eqz], step);
        return flow.emit(host(step.effect, read(step.operand)), OP.drop);
    }
  }

  private faultIf(test: Code, site: Site, index = constant(0), length = constant(0)): void {
    const fault = host('fault', this.program.site(site), index, length);
    this.flow.emit(test, OP.if, fault, OP.unreachable, OP.end);
  }

  private clear(address: Address, count: number): void {
    this.flow.emit(clear(address, count), plus(get(this.fuel), -(count >> 6)), set(this.fuel));
  }

  private address({ space, record }: Stored, frame: Frame, offset: Code): Address {
    const base = this.program.layout.sizes[record + FIELDS.BASE];
    if (space === 'global') return { first: CELLS.globals + base, index: offset };
    return {
      first: this.program.arrays.first + frame.base + base,
      index: [get(TOP), offset, OP.add],
    };
  }

  private valueOf({ space, index }: Operand): number | undefined {
    return space === 'constant'
      ? index
      : space === 'size'
        ? this.program.layout.sizes[index]
        : undefined;
  }

  private read(operand: Operand, frame: Frame): Code {
    const known = this.valueOf(operand);
    if (known !== undefined) return constant(known);
    const register = this.registerOf(operand as Cell, frame);
    return register === undefined ? load({ first: CELLS.globals + operand.index }) : get(register);
  }

  private assign(target: Cell, frame: Frame, value: Code): void {
    const register = this.registerOf(target, frame);
    if (register !== undefined) this.flow.assign(register, value);
    if (target.space === 'frame') return;
    const copy = register === undefined ? value : get(register);
    this.flow.emit(store({ first: CELLS.globals + target.index }, copy));
  }

  private registerOf({ space, index }: Cell, frame: Frame): number | undefined {
    if (space === 'frame') return frame.slots + index;
    const { cached, flow } = this;
    if (!cached.has(index) && cached.size < MOST_CACHED && !this.writtenElsewhere.has(index)) {
      cached.set(index, flow.allocate());
      flow.fill(flow.start, () =>
        flow.assign(cached.get(index)!, load({ first: CELLS.globals + index })),
      );
    }
    return cached.get(index);
  }
}
