// Routines → the blocks of one function, with the calls among them inlined, made into jumps, or made.
import type { Exit } from '../../steps.ts';
import { decide } from './decisions.ts';
import { type Code, constant, get, load, OP, plus, set, store } from './encoding.ts';
import { Block, type Flow } from './flow.ts';
import type { Activation } from './inlining.ts';
import { CELLS, ENDINGS, host, type Program, TOP } from './program.ts';
import { RowReader } from './rows.ts';
import { type Place, StepWriter } from './steps.ts';

/** An activation, and where its state is. */
export interface Frame extends Place {
  readonly activation: Activation;
  /** The register for the weight of the calls in progress, itself among them. */
  readonly depth: number;
  /** Where its arrays end. */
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

export abstract class Body {
  readonly fuel: number;
  private readonly steps: StepWriter;
  private readonly rows?: RowReader;

  constructor(
    protected readonly program: Program,
    readonly flow: Flow,
  ) {
    this.fuel = flow.allocate();
    this.steps = new StepWriter(program, flow, this.fuel);
    this.rows = program.tables && new RowReader(program.tables, flow);
    flow.assign(this.fuel, load({ first: CELLS.fuel }));
    // The start stays open, for loading the globals that turn out to be cached.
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
    if (this.program.tables) {
      this.flow.emit(load({ first: CELLS.ending }), OP.if, constant(0), OP.return, OP.end);
    }
    this.flow.emit(load({ first: CELLS.fuel }), set(this.fuel));
    this.steps.reload(this.program.facts[callee].writes);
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
    const values = operands.slice(0, routine.parameterSlotCount).map((value) => flow.keep(value));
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
    const { routine, tailCalls, repeatedChecks, uncleared } = program.facts[number];
    flow.current = frame.entry;
    if (frame.top > frame.base) {
      this.giveUpIf([plus(get(TOP), frame.top), constant(program.arrays.count), OP.gt]);
    }
    for (const array of uncleared) this.steps.clear(array, frame);
    if (program.tables || uncleared.length > 0) this.steps.burnFor(frame.top - frame.base);

    const blocks = routine.blocks.map(() => new Block());
    const callees = inlined.values();
    flow.jump(blocks[0]);
    routine.blocks.forEach((block, index) => {
      if (!block) return;
      const { steps, exit } = block;
      flow.current = blocks[index];
      for (const step of steps) if (!repeatedChecks.has(step)) this.steps.write(step, frame);
      const operands = exit.operands.map((operand) => this.steps.read(operand, frame));
      const next = exit.next.map((to) => (to > index ? blocks[to] : this.turningTo(blocks[to])));
      if (exit.kind !== 'call') return this.exit(exit, operands, next, frame);
      if (program.tables) this.countTurn();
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

  private countTurn(): void {
    const { flow, fuel } = this;
    flow.emit(plus(get(fuel), -1), set(fuel), get(fuel), constant(0), OP.lt);
    flow.emit(OP.if, this.steps.end(ENDINGS.failed), OP.end);
  }

  /** The way back to an earlier block. */
  private turningTo(block: Block): Block {
    if (!this.program.tables) return block;
    return this.flow.fill(new Block(), () => {
      this.countTurn();
      this.flow.jump(block);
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
        if (program.tables) return flow.emit(this.steps.end(ENDINGS.halted));
        return flow.emit(host('halt', constant(operands.length), operands[0] ?? constant(0)));
      case 'decide': {
        const target = exit.target && frame.slots + exit.target.index;
        const site = { decision: exit.decision, operands, target, next };
        const { routine } = program.facts[frame.activation.number];
        return this.rows?.has(exit.decision)
          ? this.rows.read(site, exit, routine)
          : decide(program, flow, site);
      }
    }
  }
}
