// Runs one example on every choice of the holes at once, with a set of values in each cell (abstract
// interpretation). Unlike the soft engine it drops no path, so what it rules out, no filling can do.
import { DIVISION_BY_ZERO, outOfBounds } from '../../core/faults.ts';
import { BINARY, UNARY } from '../../core/operators.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { Instance } from '../../dvm/binding.ts';
import { isDemand, UNMET } from '../../dvm/instructions.ts';
import { sourceName } from '../../dvm/ir/ir.ts';
import { analyseLiveness, type Liveness } from '../../dvm/liveness.ts';
import { declaredOutcomes } from '../../dvm/model/model.ts';
import type { Executable, Exit, Operand, Scalar, Step } from '../../dvm/steps.ts';
import { FIELDS, type Stored } from '../../dvm/storage.ts';
import { ANY, either, mayBe, oneOf, type Possible, type Question, valuesOf } from './possible.ts';

export interface Fault {
  readonly message: string;
  readonly span: Span;
}

export interface Survey {
  /** The globals at the end. Left out if no run ends. */
  cells?: Possible[];
  /** One for each place at which some path is sure to stop. */
  readonly faults: Fault[];
  /** A loop that some path may never leave. */
  endless?: Span;
  /** In the order in which they were first asked. */
  readonly questions: Map<string, Question>;
  readonly reachedHoles: Set<number>;
  /** The cells of H that some path reads. */
  readonly read: Set<number>;
}

/** An answer that the survey takes as given. */
export interface Supposition {
  readonly question: Question;
  readonly outcome: number;
}

interface Frame {
  readonly routine: number;
  block: number;
  readonly slots: Possible[];
  readonly arrays: Possible[];
  /** Where the caller wants the result. */
  readonly target?: Scalar;
}

interface State {
  readonly globals: Possible[];
  readonly frames: Frame[];
}

/** In the units of `Problem.work`. */
const WORK = { step: 40, cell: 6, value: 30, meeting: 800 };

/** An operator is applied to at most this many pairs of values. */
const MOST_PAIRS = 256;

/** Widens `cells` to cover `others`, and says whether that changed any. */
function cover(cells: Possible[], others: readonly Possible[]): boolean {
  let isChanged = false;
  for (let at = 0; at < cells.length; at++) {
    const both = either(cells[at], others[at]);
    isChanged ||= both !== cells[at];
    cells[at] = both;
  }
  return isChanged;
}

function isBehind({ frames }: State, other: State): boolean {
  const depth = frames.findIndex(({ block }, at) => block !== other.frames[at]?.block);
  return depth >= 0 && frames[depth].block < (other.frames[depth]?.block ?? Infinity);
}

export class Surveyor {
  /** The work of all its surveys. */
  work = 0;
  private readonly liveness: Liveness;
  private sizes!: Int32Array;
  private found!: Survey;
  private supposed?: Supposition;
  private state!: State;
  private frame!: Frame;

  constructor(
    readonly executable: Executable,
    private readonly checkpoint: () => void,
  ) {
    this.liveness = analyseLiveness(executable);
  }

  /** Gives nothing if it would take more work than `allowance`. */
  survey(
    { layout, input }: Instance,
    allowance: number,
    supposed?: Supposition,
  ): Survey | undefined {
    const limit = this.work + allowance;
    this.checkpoint();
    const { frames } = this.executable.storage;
    const cells = frames.reduce((sum, { arrayCells }) => sum + layout.sizes[arrayCells], 0);
    if (WORK.cell * (layout.globalCells + cells) > allowance) return undefined;
    this.work += WORK.meeting + WORK.cell * layout.globalCells;
    [this.sizes, this.supposed] = [layout.sizes, supposed];
    this.found = { faults: [], questions: new Map(), reachedHoles: new Set(), read: new Set() };
    const globals = new Array<Possible>(layout.globalCells).fill(0);
    input.addresses.forEach((address, at) => (globals[address] = input.values[at]));

    // The state furthest behind runs first, so that paths which have parted meet again.
    const waiting = new Map<string, State>();
    const atLoops = new Map<string, State>();
    let hasParted = false;
    let state: State | undefined = { globals, frames: [this.newFrame(0)] };
    while (state) {
      if (this.work > limit) return undefined;
      [this.state, this.frame] = [state, state.frames.at(-1)!];
      const from = this.frame.block;
      const { steps, exit } = this.executable.routines[this.frame.routine].blocks[from]!;
      this.work += WORK.step * (steps.length + 2);
      const blocks = steps.every((step) => this.perform(step)) ? this.leave(exit) : [];
      hasParted ||= blocks.length > 1;
      const goingOn = blocks.flatMap((block, at) => {
        const next = at < blocks.length - 1 ? this.copy(this.state) : this.state;
        next.frames.at(-1)!.block = block;
        const isTurn =
          hasParted && block <= from && exit.next.includes(block) && exit.kind !== 'call';
        return isTurn ? (this.turn(next, atLoops, exit.span) ?? []) : next;
      });
      state = goingOn.length === 1 && waiting.size === 0 ? goingOn[0] : this.pick(waiting, goingOn);
    }
    return this.found;
  }

  /** A state that comes round a loop goes on only if it brings something new. */
  private turn(state: State, atLoops: Map<string, State>, span: Span): State | undefined {
    const key = this.keyOf(state);
    const earlier = atLoops.get(key);
    if (!earlier) {
      atLoops.set(key, this.copy(state));
      return state;
    }
    if (this.merge(earlier, state)) return this.copy(earlier);
    this.found.endless ??= span;
    return undefined;
  }

  private pick(waiting: Map<string, State>, arrivals: readonly State[]): State | undefined {
    for (const state of arrivals) {
      const key = this.keyOf(state);
      if (waiting.has(key)) this.merge(waiting.get(key)!, state);
      else waiting.set(key, state);
    }
    let first: [string, State] | undefined;
    for (const entry of waiting) if (!first || isBehind(entry[1], first[1])) first = entry;
    this.work += WORK.step * waiting.size;
    if (first) waiting.delete(first[0]);
    return first?.[1];
  }

  /** States are kept apart if they differ in their place, or in a scalar that reaches a branch or an index. */
  private keyOf({ globals, frames }: State): string {
    const known = (cells: Possible[], indexes: number[]): string =>
      indexes.map((index) => (typeof cells[index] === 'number' ? cells[index] : '?')).join();
    this.work += WORK.meeting * frames.length;
    const places = frames.map(
      ({ routine, block, slots }) =>
        `${routine}:${block}:${known(slots, this.liveness.routines[routine][block].steering)}`,
    );
    return `${known(globals, this.liveness.steeringGlobals)};${places.join(';')}`;
  }

  private cellsOf({ globals, frames }: State): Possible[][] {
    const lists = [globals, ...frames.flatMap(({ slots, arrays }) => [slots, arrays])];
    for (const { length } of lists) this.work += WORK.step + WORK.cell * length;
    return lists;
  }

  private copy(state: State): State {
    const [globals, ...lists] = this.cellsOf(state).map((cells) => cells.slice());
    const frames = state.frames.map((frame, depth) => ({
      ...frame,
      slots: lists[2 * depth],
      arrays: lists[2 * depth + 1],
    }));
    return { globals, frames };
  }

  private merge(into: State, other: State): boolean {
    const others = this.cellsOf(other);
    this.work += 2 * WORK.meeting;
    return this.cellsOf(into)
      .map((cells, at) => cover(cells, others[at]))
      .includes(true);
  }

  private newFrame(routine: number, target?: Scalar): Frame {
    const { routines, storage } = this.executable;
    const [slots, arrays] = [
      routines[routine].slotCount,
      this.sizes[storage.frames[routine].arrayCells],
    ].map((count) => new Array<Possible>(count).fill(0));
    this.work += WORK.step + WORK.cell * (slots.length + arrays.length);
    return { routine, block: 0, slots, arrays, target };
  }

  private get({ space, index }: Operand): Possible {
    if (space === 'constant') return index;
    if (space === 'size') return this.sizes[index];
    if (space === 'frame') return this.frame.slots[index];
    this.found.read.add(index);
    return this.state.globals[index];
  }

  private set({ space, index }: Scalar, value: Possible): true {
    (space === 'frame' ? this.frame.slots : this.state.globals)[index] = value;
    return true;
  }

  /** The vector that holds an array, and where in it the element at `offset` may lie. */
  private elements({ space, record }: Stored, offset: Possible): [Possible[], number[]] {
    const [base, count] = [this.sizes[record + FIELDS.BASE], this.sizes[record + FIELDS.COUNT]];
    const offsets = valuesOf(offset) ?? Array.from({ length: count }, (_, at) => at);
    this.work += 4 * WORK.value * offsets.length;
    return [
      space === 'global' ? this.state.globals : this.frame.arrays,
      offsets.filter((at) => at >= 0 && at < count).map((at) => base + at),
    ];
  }

  /** Addresses count through the globals, and then through the arrays of each frame in turn. */
  private addressOf({ space, record }: Stored): number {
    const { globals, frames } = this.state;
    const below =
      space === 'global' ? [] : [globals, ...frames.slice(0, -1).map(({ arrays }) => arrays)];
    return below.reduce((total, { length }) => total + length, this.sizes[record + FIELDS.BASE]);
  }

  /** The cells that an access may reach. Through a reference to who knows what, any that is referred to. */
  private reach(array: Stored, offset: Possible): [Possible[], number[]][] {
    if (array.reference === undefined) return [this.elements(array, offset)];
    const { storage } = this.executable;
    const { globals, frames } = this.state;
    const scopes = [storage.globals, ...frames.map(({ routine }) => storage.frames[routine])];
    const addresses = valuesOf(offset);
    let first = 0;
    return [globals, ...frames.map(({ arrays }) => arrays)].map((cells, depth) => {
      const places = addresses
        ? addresses.map((address) => address - first).filter((at) => at >= 0 && at < cells.length)
        : [...scopes[depth].variables.values()].flatMap((stored) =>
            stored.isReferred ? this.elements(stored, ANY)[1] : [],
          );
      first += cells.length;
      this.work += WORK.step;
      return [cells, places];
    });
  }

  private stop(span: Span, message: string): false {
    const { faults } = this.found;
    if (!faults.some((fault) => fault.span === span)) faults.push({ span, message });
    return false;
  }

  /** Says whether some path gets past the step. */
  private perform(step: Step): boolean {
    switch (step.kind) {
      case 'move':
        return this.set(step.target, this.get(step.operand));
      case 'unary': {
        const values = valuesOf(this.get(step.operand));
        return this.set(step.target, values ? oneOf(values.map(UNARY[step.operator])) : ANY);
      }
      case 'binary': {
        const { apply, divides, compares } = BINARY[step.operator];
        const [left, right] = [this.get(step.left), this.get(step.right)];
        if (divides && right === 0) return this.stop(step.span, DIVISION_BY_ZERO);
        if (typeof left === 'number' && typeof right === 'number') {
          return this.set(step.target, apply(left, right));
        }
        const lefts = valuesOf(left);
        const rights = valuesOf(right)?.filter((value) => !divides || value !== 0);
        if (!lefts || !rights || lefts.length * rights.length > MOST_PAIRS) {
          return this.set(step.target, compares ? oneOf([0, 1]) : ANY);
        }
        this.work += WORK.meeting + WORK.value * lefts.length * rights.length;
        const results = lefts.flatMap((first) => rights.map((second) => apply(first, second)));
        return this.set(step.target, oneOf(results));
      }
      case 'check': {
        // The length of a reference depends on what it stands for.
        const [indexes, length] = [valuesOf(this.get(step.index)), this.get(step.length)];
        if (typeof length !== 'number') return true;
        if (!indexes || indexes.some((index) => index >= 0 && index < length)) return true;
        const name = sourceName(step.array.variable);
        return this.stop(step.span, outOfBounds(indexes.join(' or '), name, length));
      }
      case 'locate':
        return this.set(step.target, this.addressOf(step.array));
      case 'load': {
        const values = this.reach(step.array, this.get(step.offset)).flatMap(([cells, places]) => {
          if (cells === this.state.globals) for (const at of places) this.found.read.add(at);
          return places.map((at) => cells[at]);
        });
        return this.set(step.target, values.length > 0 ? values.reduce(either) : ANY);
      }
      case 'store': {
        const reached = this.reach(step.array, this.get(step.offset));
        const value = this.get(step.operand);
        const isSure = reached.reduce((count, [, places]) => count + places.length, 0) === 1;
        for (const [cells, places] of reached) {
          for (const at of places) cells[at] = isSure ? value : either(cells[at], value);
        }
        return true;
      }
      case 'clear': {
        const [cells, places] = this.elements(step.array, ANY);
        for (const at of places) cells[at] = 0;
        return true;
      }
      case 'effect': {
        const isZero = this.get(step.operand) === 0;
        return isDemand(step.effect) && isZero ? this.stop(step.span, UNMET[step.effect]) : true;
      }
    }
  }

  /** Gives the blocks at which the state's innermost frame may go on. */
  private leave(exit: Exit): number[] {
    const operands = exit.operands.map((operand) => this.get(operand));
    const { state, found } = this;
    switch (exit.kind) {
      case 'jump':
        return exit.next;
      case 'branch':
        if (operands[0] === 0) return [exit.next[1]];
        return mayBe(operands[0], 0) ? exit.next : [exit.next[0]];
      case 'call': {
        const callee = this.newFrame(exit.routine, exit.target);
        callee.slots.splice(0, operands.length, ...operands);
        state.frames.push(callee);
        return [0];
      }
      case 'return': {
        const { target } = state.frames.pop()!;
        this.frame = state.frames.at(-1)!;
        this.set(target!, operands[0]);
        return this.executable.routines[this.frame.routine].blocks[this.frame.block]!.exit.next;
      }
      case 'halt':
        if (found.cells) cover(found.cells, state.globals);
        found.cells ??= state.globals;
        return [];
      case 'decide': {
        const answer = this.ask(exit.decision, operands);
        if (!exit.target) return [...new Set(valuesOf(answer)!.map((action) => exit.next[action]))];
        this.set(exit.target, answer);
        return exit.next;
      }
    }
  }

  private ask(decision: number, tuple: Possible[]): Possible {
    const { holeIndex, shape } = this.executable.decisions[decision];
    const values = declaredOutcomes(shape);
    this.found.reachedHoles.add(holeIndex);
    this.work += WORK.meeting;
    if (!tuple.every((value) => typeof value === 'number')) return { values, decision };
    const question = { decision, tuple, key: `${decision}:${tuple.join()}` };
    if (question.key === this.supposed?.question.key) return this.supposed.outcome;
    this.found.questions.set(question.key, question);
    return { values, decision, question };
  }
}
