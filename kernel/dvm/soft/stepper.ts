// The steps inside a block, on values that may be uncertain.
import { BINARY, UNARY } from '../../core/operators.ts';
import type { Cells } from '../binding.ts';
import { isDemand } from '../instructions.ts';
import type { Executable, Operand, Scalar, Step } from '../steps.ts';
import { FIELDS, type Stored } from '../storage.ts';
import type { Frame } from './agenda.ts';
import { ONE, type Recorder } from './circuit.ts';
import { type Share, split, type State } from './states.ts';
import { combine, join, settle, type Soft, softOrCertain, type Value } from './values.ts';

/** Uncertain indexes may split one state into this many within a block. Beyond that, the least likely are dropped. */
const MOST_PARTS = 1024;

export class Stepper {
  /** Of the states that are being run. */
  frame!: Frame;

  constructor(
    private readonly executable: Executable,
    private readonly sizes: Int32Array,
    private readonly recorder: Recorder,
  ) {}

  initialState(globalCells: number, { addresses, values }: Cells): State {
    const cells: Value[] = [];
    while (cells.length < globalCells) cells.push(0);
    addresses.forEach((address, index) => (cells[address] = values[index]));
    return { weight: ONE, cells, turns: 0 };
  }

  /** Every step reads and writes cells through these two, so that a subclass can watch. */
  load({ cells }: State, address: number): Value {
    return cells[address];
  }

  store({ cells }: State, address: number, value: Value): void {
    cells[address] = value;
  }

  read(state: State, { space, index }: Operand): Value {
    if (space === 'frame') return this.load(state, this.frame.base + index);
    if (space === 'constant') return index;
    return space === 'global' ? this.load(state, index) : this.sizes[index];
  }

  /** Gives the states that come out at the block's end: usually just the one that went in. */
  run(state: State, steps: readonly Step[]): State[] {
    let states = [state];
    for (let index = 0; index < steps.length; index++) {
      const step = steps[index];
      if (states.length === 1) states = this.step(states[0], step) ?? states;
      else states = this.heaviest(states.flatMap((each) => this.step(each, step) ?? each));
    }
    return states;
  }

  /** A state for each class that `value` may fall in, knowing that it does. Values in no class are lost. */
  partition(
    state: State,
    value: Soft,
    classOf: (value: number) => number | undefined,
  ): [number, State][] {
    const { weights, scale } = combine(this.recorder, value.sources);
    const shares = new Map<number, Share>();
    value.values.forEach((each, combination) => {
      const label = classOf(each);
      if (label === undefined) return;
      if (!shares.has(label)) shares.set(label, { combinations: [], weights: [] });
      shares.get(label)!.combinations.push(combination);
      shares.get(label)!.weights.push(weights[combination]);
    });
    const labels = [...shares.keys()];
    const parts = split(this.recorder, state, value.sources, scale, [...shares.values()]);
    return parts.map((part, index) => [labels[index], part]);
  }

  /** Changes `state` in place, or else gives the states that replace it. */
  private step(state: State, step: Step): State[] | void {
    switch (step.kind) {
      case 'move':
        return this.write(state, step.target, this.read(state, step.operand));
      case 'unary': {
        const [apply, value] = [UNARY[step.operator], this.read(state, step.operand)];
        const result =
          typeof value === 'number'
            ? apply(value)
            : softOrCertain(value.sources, value.values.map(apply));
        return this.write(state, step.target, result);
      }
      case 'binary':
        return this.binary(state, step);
      case 'check': {
        const index = this.read(state, step.index);
        const length = this.read(state, step.length);
        if (typeof length !== 'number') {
          return this.again(
            this.partition(state, length, (value) => value),
            step,
          );
        }
        if (typeof index === 'number') return index >= 0 && index < length ? undefined : [];
        const inBounds = (value: number): number | undefined =>
          value >= 0 && value < length ? value : undefined;
        return this.partition(state, index, inBounds).map(([, part]) => part);
      }
      case 'locate':
        return this.write(state, step.target, this.firstCellOf(step.array));
      case 'load':
      case 'store': {
        const offset = this.read(state, step.offset);
        // An address can become uncertain after its check, if states merge while it waits on S.
        if (typeof offset !== 'number') {
          return this.again(
            this.partition(state, offset, (value) => value),
            step,
          );
        }
        const address = step.array.variable.isReference
          ? offset
          : this.firstCellOf(step.array) + offset;
        // Merging may have paired one array's address with another's length.
        if (address >= state.cells.length) return [];
        if (step.kind === 'load') return this.write(state, step.target, this.load(state, address));
        return this.store(state, address, settle(this.recorder, this.read(state, step.operand)));
      }
      case 'clear': {
        const first = this.firstCellOf(step.array);
        const end = first + this.sizes[step.array.record + FIELDS.COUNT];
        for (let address = first; address < end; address++) this.store(state, address, 0);
        return;
      }
      case 'effect':
        return isDemand(step.effect)
          ? this.withoutZero(state, this.read(state, step.operand))
          : undefined;
    }
  }

  private binary(state: State, step: Step & { kind: 'binary' }): State[] | void {
    const { apply, divides } = BINARY[step.operator];
    const left = this.read(state, step.left);
    const right = this.read(state, step.right);
    const safe = divides && this.withoutZero(state, right);
    if (safe) return safe.flatMap((part) => this.binary(part, step) ?? part);
    if (typeof left === 'number' && typeof right === 'number') {
      return this.write(state, step.target, apply(left, right));
    }
    const { sources, columns } = join(this.recorder, [left, right]);
    const results = columns[0].map((value, combination) => apply(value, columns[1][combination]));
    this.write(state, step.target, softOrCertain(sources, results));
  }

  /** Nothing if `value` cannot be 0, and otherwise what is left of the state where it is not. */
  private withoutZero(state: State, value: Value): State[] | undefined {
    if (typeof value === 'number') return value === 0 ? [] : undefined;
    if (!value.values.includes(0)) return undefined;
    return this.partition(state, value, (each) => (each === 0 ? undefined : 1)).map(
      ([, part]) => part,
    );
  }

  private again(parts: [number, State][], step: Step): State[] {
    return parts.flatMap(([, part]) => this.step(part, step) ?? part);
  }

  /** Only a passing result keeps its tie to several sources, for the branch that may follow. */
  private write(state: State, { space, index }: Scalar, value: Value): void {
    const address = space === 'frame' ? this.frame.base + index : index;
    const isPassing =
      space === 'frame' && index >= this.executable.routines[this.frame.routine].namedSlotCount;
    this.store(state, address, isPassing ? value : settle(this.recorder, value));
  }

  private firstCellOf({ space, record }: Stored): number {
    const { base, routine } = this.frame;
    const arrays = space === 'global' ? 0 : base + this.executable.routines[routine].slotCount;
    return arrays + this.sizes[record + FIELDS.BASE];
  }

  private heaviest(states: State[]): State[] {
    if (states.length <= MOST_PARTS) return states;
    const { values } = this.recorder;
    this.recorder.isPruned = true;
    return states
      .sort((first, second) => values[second.weight] - values[first.weight])
      .slice(0, MOST_PARTS);
  }
}
