// The interpreters of the languages with the machine's registers: LTL, Linear and Mach. A call spoils all that
// the conventions let it, and computing with what is spoilt or unwritten is an error.
import type { Conventions } from '../architecture.ts';
import type { Label, Unit } from '../languages/code.ts';
import type { LinearFunction, LinearInstruction } from '../languages/linear.ts';
import {
  argumentLocation,
  isSlot,
  type Location,
  type LtlFunction,
  slot,
  SLOT_BYTES,
  slotOf,
  usableRegisters,
} from '../languages/ltl.ts';
import type { MachFunction } from '../languages/mach.ts';
import { Executor, type Places } from './instructions.ts';
import type { Arguments, Ending } from './process.ts';
import { type Activation, runUnit, type Surroundings } from './run.ts';

/** The registers and slots of one call. */
class Locations implements Places<Location> {
  private readonly values = new Map<Location, number | undefined>();

  constructor(
    private readonly conventions: Conventions,
    private readonly argument: Arguments,
  ) {}

  peek(location: Location): number | undefined {
    if (this.values.has(location)) return this.values.get(location);
    const registers = this.conventions.arguments;
    if (registers.includes(location)) return this.argument(registers.indexOf(location));
    const { area, index } = isSlot(location) ? slotOf(location) : { area: undefined, index: 0 };
    return area === 'incoming' ? this.argument(registers.length + index) : undefined;
  }

  get(location: Location): number {
    const value = this.peek(location);
    if (value === undefined) throw new Error(`${location} is read while it holds nothing`);
    return value;
  }

  set(location: Location, value: number | undefined): void {
    this.values.set(location, value);
  }

  /** Runs a body, whose callees find their arguments by the conventions alone. */
  *around(body: Activation): Activation {
    const { conventions } = this;
    const callerSaved = usableRegisters(conventions).filter(
      (name) => !conventions.calleeSaved.includes(name),
    );
    let next = body.next();
    while (!next.done) {
      const spoilt = [...callerSaved, conventions.returnAddress ?? conventions.result];
      // A callee complains itself of an argument that is not there.
      const argument = (position: number): number => {
        spoilt.push(argumentLocation(conventions, position, 'outgoing'));
        return this.peek(spoilt.at(-1)!)!;
      };
      const value = yield { callee: next.value.callee, argument };
      for (const location of spoilt) this.set(location, undefined);
      next = body.next(value);
    }
    return next.value;
  }
}

/** A move may copy nothing. An operation leaves nothing in what it clobbers, even for its own operands. */
class MachineExecutor extends Executor<Location> {
  constructor(
    private readonly locations: Locations,
    surroundings: Surroundings,
  ) {
    super(locations, surroundings);
  }

  override execute(instruction: Parameters<Executor<Location>['execute']>[0]): void {
    if (instruction.kind === 'move') {
      return this.locations.set(instruction.result, this.locations.peek(instruction.operands[0]));
    }
    if (instruction.kind === 'operation') {
      for (const name of instruction.operation.clobbers ?? []) this.locations.set(name, undefined);
    }
    super.execute(instruction);
  }
}

export function runLtl(unit: Unit<LtlFunction>, conventions: Conventions): Ending {
  return runUnit(unit, ({ blocks }, argument, surroundings) => {
    const locations = new Locations(conventions, argument);
    return locations.around(new MachineExecutor(locations, surroundings).follow(blocks));
  });
}

interface Listed {
  readonly code: readonly LinearInstruction[];
  readonly positions: ReadonlyMap<Label, number>;
}

function listed<Func>(func: Func, code: readonly LinearInstruction[]): Omit<Func, 'code'> & Listed {
  const labels = code.flatMap((step, at) =>
    step.kind === 'label' ? [[step.label, at] as const] : [],
  );
  return { ...func, code, positions: new Map(labels) };
}

function* followList(
  { code, positions }: Listed,
  locations: Locations,
  surroundings: Surroundings,
): Activation {
  const executor = new MachineExecutor(locations, surroundings);
  for (let position = 0; position < code.length; position++) {
    const step = code[position];
    switch (step.kind) {
      case 'label':
        surroundings.step();
        break;
      case 'jump':
      case 'branch':
        if (step.kind === 'branch' && !executor.valueOf(step.condition, step.operands)) break;
        position = (positions.get(step.label) ?? code.length) - 1;
        break;
      case 'call': {
        const value = yield executor.callOf(step);
        if (step.result !== undefined) locations.set(step.result, value);
        break;
      }
      case 'return':
        return step.operands.length && locations.get(step.operands[0]);
      case 'stop':
        throw new Error('a call came back that should not have');
      default:
        executor.execute(step);
    }
  }
  throw new Error('the code runs off its end');
}

export function runLinear(unit: Unit<LinearFunction>, conventions: Conventions): Ending {
  const functions = unit.functions.map((func) => listed(func, func.code));
  return runUnit({ ...unit, functions }, (func, argument, surroundings) => {
    const locations = new Locations(conventions, argument);
    return locations.around(followList(func, locations, surroundings));
  });
}

/** Every word of a frame could be an argument to a callee, and every word beyond it is the caller's. */
function wordAt(
  offset: number,
  { frame, arrayBytes }: Omit<MachFunction, 'code'>,
  { returnAddress }: Conventions,
): Location {
  const beyond = offset - frame.size - (returnAddress === undefined ? SLOT_BYTES : 0);
  if (beyond >= 0) return slot('incoming', beyond / SLOT_BYTES);
  const isInArrays = offset + SLOT_BYTES > frame.arrays && offset < frame.arrays + arrayBytes;
  if (offset < 0 || offset + SLOT_BYTES > frame.size || offset % SLOT_BYTES !== 0 || isInArrays) {
    throw new Error(`there is no slot at ${offset}`);
  }
  return slot('outgoing', offset / SLOT_BYTES);
}

export function runMach(unit: Unit<MachFunction>, conventions: Conventions): Ending {
  const { calleeSaved, returnAddress, result } = conventions;
  const functions = unit.functions.map((func) => {
    const code = func.code.map((step): LinearInstruction => {
      if (step.kind === 'return') return { ...step, operands: [] };
      if (!('offset' in step)) return step;
      const ends = [step.register, wordAt(step.offset, func, conventions)];
      const [into, from] = step.kind === 'get-stack' ? ends : ends.reverse();
      return { kind: 'move', line: step.line, operands: [from], result: into };
    });
    return listed(func, code);
  });
  const kept = returnAddress === undefined ? calleeSaved : [...calleeSaved, returnAddress];

  return runUnit({ ...unit, functions }, function* (func, argument, surroundings) {
    const locations = new Locations(conventions, argument);
    const saved = func.frame.saved.map(({ register, offset }) => [
      register,
      wordAt(offset, func, conventions),
    ]);
    // What the caller left in these is told from any value by being a fraction.
    kept.forEach((register, at) => locations.set(register, at + 0.5));
    for (const [register, word] of saved) locations.set(word, locations.get(register));
    yield* locations.around(followList(func, locations, surroundings));
    for (const [register, word] of saved) locations.set(register, locations.get(word));
    const lost = kept.find((register, at) => locations.peek(register) !== at + 0.5);
    if (lost) throw new Error(`${func.name} does not keep ${lost}`);
    return locations.peek(result) ?? 0;
  });
}
