// One step → its instructions. Sizes are constants here, since a module serves one layout.
import { BINARY } from '../../../core/operators.ts';
import { isDemand } from '../../instructions.ts';
import type { Operand, Scalar, Step } from '../../steps.ts';
import { FIELDS, type Stored } from '../../storage.ts';
import type { Site } from '../generate.ts';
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
import type { Flow } from './flow.ts';
import { binary, unary } from './operators.ts';
import { CELLS, ENDINGS, host, type Program, TOP } from './program.ts';

/** Where a routine's variables are. */
export interface Place {
  /** The register of its first slot. */
  readonly slots: number;
  /** Where its arrays begin, counted from `TOP`. */
  readonly base: number;
}

/** More globals than this would not stay in the processor's registers anyway. */
const MOST_CACHED = 32;

export class StepWriter {
  /** Registers that hold copies of global scalars. A write goes to memory too. */
  private readonly cached = new Map<number, number>();
  /** After each call, the code that renews the copies. It grows as more globals are cached. */
  private readonly reloads: { written: ReadonlySet<number>; code: Code[] }[] = [];

  /** `fuel` is a register. */
  constructor(
    private readonly program: Program,
    private readonly flow: Flow,
    private readonly fuel: number,
  ) {}

  write(step: Step, frame: Place): void {
    const { flow } = this;
    const read = (operand: Operand): Code => this.read(operand, frame);
    const element = (array: Stored, offset: Operand): Required<Address> =>
      this.address(array, frame, read(offset));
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
      case 'locate': {
        const { first, index } = this.address(step.array, frame, constant(0));
        return this.assign(step.target, frame, plus(index, first));
      }
      case 'load':
        return this.assign(step.target, frame, load(element(step.array, step.offset)));
      case 'store':
        return flow.store(element(step.array, step.offset), read(step.operand));
      case 'clear': {
        const count = this.program.layout.sizes[step.array.record + FIELDS.COUNT];
        this.clear(step.array, frame);
        return this.burnFor(count);
      }
      case 'effect':
        if (isDemand(step.effect)) return this.faultIf([read(step.operand), OP.eqz], step);
        return flow.emit(host(step.effect, read(step.operand)), OP.drop);
    }
  }

  clear(array: Stored, frame: Place): void {
    const count = this.program.layout.sizes[array.record + FIELDS.COUNT];
    this.flow.emit(clear(this.address(array, frame, constant(0)), count));
  }

  /** Clearing so many cells counts as some turns. */
  burnFor(cells: number): void {
    this.flow.emit(plus(get(this.fuel), -(cells >> 6)), set(this.fuel));
  }

  /** Ends a run on tables. */
  end(ending: number): Code {
    const fuel = store({ first: CELLS.fuel }, get(this.fuel));
    return [fuel, store({ first: CELLS.ending }, constant(ending)), constant(0), OP.return];
  }

  /** For after a call that may have `written` these globals. */
  reload(written: ReadonlySet<number>): void {
    const code = [...this.cached.keys()]
      .filter((index) => written.has(index))
      .map((index) => this.renewal(index));
    this.reloads.push({ written, code });
    this.flow.emit(code);
  }

  private renewal(index: number): Code {
    return [load({ first: CELLS.globals + index }), set(this.cached.get(index)!)];
  }

  private faultIf(test: Code, site: Site, index = constant(0), length = constant(0)): void {
    const fault = this.program.tables
      ? this.end(ENDINGS.failed)
      : host('fault', this.program.site(site), index, length);
    this.flow.emit(test, OP.if, fault, OP.unreachable, OP.end);
  }

  private address(
    { space, record, variable }: Stored,
    frame: Place,
    offset: Code,
  ): Required<Address> {
    if (variable.isReference) return { first: 0, index: offset };
    const base = this.program.layout.sizes[record + FIELDS.BASE];
    if (space === 'global') return { first: CELLS.globals + base, index: offset };
    return {
      first: this.program.arrays.first + frame.base + base,
      index: [get(TOP), offset, OP.add],
    };
  }

  private valueOf({ space, index }: Operand): number | undefined {
    if (space === 'size') return this.program.layout.sizes[index];
    return space === 'constant' ? index : undefined;
  }

  read(operand: Operand, frame: Place): Code {
    const known = this.valueOf(operand);
    if (known !== undefined) return constant(known);
    const register = this.registerOf(operand as Scalar, frame);
    return register === undefined ? load({ first: CELLS.globals + operand.index }) : get(register);
  }

  private assign(target: Scalar, frame: Place, value: Code): void {
    const register = this.registerOf(target, frame);
    if (register !== undefined) this.flow.assign(register, value);
    if (target.space === 'frame') return;
    const copy = register === undefined ? value : get(register);
    this.flow.emit(store({ first: CELLS.globals + target.index }, copy));
  }

  private registerOf({ space, index }: Scalar, frame: Place): number | undefined {
    if (space === 'frame') return frame.slots + index;
    const { cached, flow } = this;
    if (!cached.has(index) && cached.size < MOST_CACHED) {
      cached.set(index, flow.allocate());
      flow.fill(flow.start, () => flow.emit(this.renewal(index)));
      for (const { written, code } of this.reloads) {
        if (written.has(index)) code.push(this.renewal(index));
      }
    }
    return cached.get(index);
  }
}
