// The two forms of a routine. The shallow one calls as WebAssembly does. Node's stack holds too few of
// those calls, so past a certain depth a recursion goes on in its deep form: one function for all its
// routines, which keeps their frames in memory and calls by jumping.
import { LIMITS } from '../../../diagnostics/limits.ts';
import { slotsTakenBy } from '../generate.ts';
import { Body, type Call, type Frame } from './body.ts';
import {
  type Code,
  constant,
  type Definition,
  get,
  load,
  OP,
  plus,
  set,
  store,
} from './encoding.ts';
import { Block, Flow } from './flow.ts';
import { inline } from './inlining.ts';
import { DEPTH, host, type Program, TOP, type Wanted } from './program.ts';
import { simplify } from './simplify.ts';
import { type Fuel, structure } from './structure.ts';

/** Slots that shallow calls may keep on Node's stack. At 8 bytes each, that is a quarter of it. */
const NATIVE_SLOTS = 32_000;

const FIRST_PARAMETER = 2;

function parametersUpTo(count: number): Code[] {
  return Array.from({ length: count }, (_, index) => get(FIRST_PARAMETER + index));
}

function fuelOf({ fuel }: Body, { tables }: Program): Fuel {
  // A run on tables counts its turns where JavaScript does.
  if (tables) return { burn: () => constant(0), refill: [] };
  return {
    burn: (turns) => [plus(get(fuel), -turns), set(fuel), get(fuel), constant(0), OP.lt],
    refill: [host('refuel'), set(fuel)],
  };
}

/** The most parameters and slots that a routine of the recursion has. */
function widest(
  { facts }: Program,
  cycle: readonly number[],
): { parameters: number; slots: number } {
  const routines = cycle.map((number) => facts[number].routine);
  return {
    parameters: Math.max(...routines.map((each) => each.parameterSlotCount)),
    slots: Math.max(...routines.map(slotsTakenBy)),
  };
}

class Shallow extends Body {
  readonly parameters: number;

  constructor(program: Program, number: number) {
    const { routine, cycle } = program.facts[number];
    const operands = parametersUpTo(routine.parameterSlotCount);
    const activation = inline(program.facts, number, true);
    const flow = new Flow(FIRST_PARAMETER + operands.length);
    super(program, flow);
    this.parameters = FIRST_PARAMETER + operands.length;

    if (cycle.length > 0) {
      const { parameters, slots } = widest(program, cycle);
      const padding = Array<Code>(parameters - operands.length).fill(constant(0));
      const passed = [get(DEPTH), get(TOP), operands, padding, constant(cycle.indexOf(number))];
      // Runs on tables are seldom deep, and their memory has no room for a stack.
      const deep = program.tables
        ? host('giveUp')
        : [passed, program.callTo({ routine: cycle[0], isDeep: true })];
      const isDeep = [get(DEPTH), constant(Math.floor(NATIVE_SLOTS / slots)), OP.gt];
      flow.emit(isDeep, OP.if, deep, OP.return, OP.end);
    }
    const { burn, refill } = fuelOf(this, program);
    flow.emit(burn(1), OP.if, refill, OP.end);
    const frame = this.frameFor(activation, 0, (result) =>
      flow.emit(this.saveFuel, result, OP.return),
    );
    this.enter(frame, operands, get(DEPTH));
    this.write(frame);
  }
}

/** Its last parameter says which routine is called. */
class Deep extends Body {
  readonly parameters: number;
  private readonly frames: Map<number, Frame>;
  /** The first cell of the saved frames, and the register that counts the cells in use. */
  private readonly stack: { first: number; height: number };
  private readonly result: number;
  /** Each saved frame ends with the number of the one of these at which it goes on. */
  private readonly resumptions: Block[] = [];

  constructor(program: Program, cycle: readonly number[]) {
    const { parameters, slots } = widest(program, cycle);
    const activations = cycle.map((number) => inline(program.facts, number, false));
    const which = FIRST_PARAMETER + parameters;
    const flow = new Flow(which + 1);
    super(program, flow);
    this.parameters = which + 1;

    // What these routines call can never call them, so one call of this function is in progress at most.
    const cells = Math.min(LIMITS.slots, slots * LIMITS.callDepth);
    const stack = { first: program.reserve(`stack ${cycle[0]}`, cells), height: flow.allocate() };
    [this.stack, this.result] = [stack, flow.allocate()];
    const returning = flow.fill(new Block(), () => {
      flow.choose(load({ first: stack.first - 1, index: get(stack.height) }), this.resumptions);
    });
    const leave = (result: Code): void => {
      flow.assign(this.result, result);
      flow.jump(returning);
    };
    const frames = activations.map((activation) => this.frameFor(activation, 0, leave));
    this.frames = new Map(frames.map((frame) => [frame.activation.number, frame]));

    this.push(
      [],
      flow.fill(new Block(), () => flow.emit(this.saveFuel, get(this.result), OP.return)),
    );
    const start = (frame: Frame): Block =>
      flow.fill(new Block(), () => this.enter(frame, parametersUpTo(parameters), get(DEPTH)));
    flow.choose(get(which), frames.map(start));
    for (const frame of frames) this.write(frame);
  }

  protected override call(call: Call): void {
    const { callee, operands, target, frame, block } = call;
    if (!this.frames.has(callee)) return super.call(call);
    const { flow, stack } = this;
    const { number } = frame.activation;
    const dead = new Set(this.program.liveness.routines[number][block].deadAtExit);
    const { slotCount } = this.program.facts[number].routine;
    const saved = Array.from({ length: slotCount }, (_, slot) => frame.slots + slot)
      .filter((register, slot) => !dead.has(slot) && register !== target)
      .concat(frame.depth);

    const resumption = new Block();
    this.checkDepth(frame);
    this.push(saved.map(get), resumption);
    flow.assign(TOP, plus(get(TOP), frame.top));
    this.enter(this.frames.get(callee)!, operands, get(frame.depth));

    flow.current = resumption;
    flow.assign(TOP, plus(get(TOP), -frame.top));
    flow.assign(stack.height, plus(get(stack.height), -(saved.length + 1)));
    saved.forEach((register, at) => {
      flow.emit(load({ first: stack.first + at, index: get(stack.height) }), set(register));
    });
    flow.assign(target, get(this.result));
  }

  private push(values: Code[], resumption: Block): void {
    const { first, height } = this.stack;
    const cells = [...values, constant(this.resumptions.push(resumption) - 1)];
    this.flow.emit(
      cells.map((value, at) => store({ first: first + at, index: get(height) }, value)),
    );
    this.flow.assign(height, plus(get(height), cells.length));
  }
}

export function define(program: Program, { routine, isDeep }: Wanted): Definition {
  const body = isDeep
    ? new Deep(program, program.facts[routine].cycle)
    : new Shallow(program, routine);
  simplify(body.flow);
  const code = structure(body.flow, fuelOf(body, program));
  return { parameters: body.parameters, registers: body.flow.registers, code };
}
