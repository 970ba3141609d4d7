// The machine's state as matrices, and what one unit does to it. Every operation is differentiable.
import type { Tensor } from '@tensorflow/tfjs';
import type { Span } from '../../diagnostics/source.ts';
import type { Demand, Effect, Stack } from '../instructions.ts';
import type { Algebra } from './algebra.ts';
import type { Medium, Operation } from './machine.ts';
import type { Axis } from './survey.ts';

export const PARTS = ['S', 'pointerS', 'R', 'pointerR', 'H', 'frame', 'counter'] as const;

/** The rows of every part have mass 1, except that the program counter lacks what has faulted. */
export type State = Record<(typeof PARTS)[number], Tensor>;

/** What a unit needs from outside the machine. */
export interface Surroundings {
  /** Gives a value, or the number of an action. */
  decide(decision: number, observed: Tensor[]): Tensor;
  output?(effect: Exclude<Effect, Demand>, value: Tensor): void;
  /** Sees the mass that each operation has kept. */
  inspect?(mass: Tensor, operation: Operation, operands: Tensor[], span?: Span): void;
}

/** A7 and A8. The pointer rests on the first free row. */
class MatrixStack implements Stack<Tensor> {
  private height = 0;
  /** By their distance from where the unit began, so that each is shifted only once. */
  private readonly pointers: Map<number, Tensor>;

  constructor(
    private readonly algebra: Algebra,
    public memory: Tensor,
    pointer: Tensor,
  ) {
    this.pointers = new Map([[0, pointer]]);
  }

  get pointer(): Tensor {
    return this.pointerAt(this.height);
  }

  push(value: Tensor): void {
    this.memory = this.algebra.write(this.memory, this.pointerAt(this.height++), value);
  }

  pop(): Tensor {
    return this.algebra.read(this.memory, this.pointerAt(--this.height));
  }

  peek(depth: number): Tensor {
    return this.algebra.read(this.memory, this.pointerAt(this.height - 1 - depth));
  }

  private pointerAt(height: number): Tensor {
    const { pointers, algebra } = this;
    if (!pointers.has(height)) pointers.set(height, algebra.shift(pointers.get(0)!, height));
    return pointers.get(height)!;
  }
}

export class Matrices implements Medium<Tensor> {
  readonly S: MatrixStack;
  readonly R: MatrixStack;
  frame: Tensor;
  span?: Span;

  private H: Tensor;
  private counter: Tensor;
  private readonly places: Axis;
  /** The mass that each operation so far has kept. */
  private readonly masses: Tensor[] = [];

  constructor(
    private readonly algebra: Algebra,
    private readonly surroundings: Surroundings,
    state: State,
  ) {
    this.S = new MatrixStack(algebra, state.S, state.pointerS);
    this.R = new MatrixStack(algebra, state.R, state.pointerR);
    ({ H: this.H, frame: this.frame, counter: this.counter } = state);
    this.places = { low: 0, size: state.counter.shape[1]! };
  }

  /** A part that the unit has left alone is the very tensor that it began with. */
  get state(): State {
    const { S, R, H, frame, algebra } = this;
    const counter = this.masses.reduce((rest, mass) => algebra.tf.mul(rest, mass), this.counter);
    return {
      S: S.memory,
      pointerS: S.pointer,
      R: R.memory,
      pointerR: R.pointer,
      H,
      frame,
      counter,
    };
  }

  constant(value: number): Tensor {
    return this.algebra.oneHot([value]);
  }

  compute(operation: Operation, ...operands: Tensor[]): Tensor {
    const result = this.algebra.apply(operation, operands, this.algebra.values);
    const mass = this.algebra.massOf(result);
    this.surroundings.inspect?.(mass, operation, operands, this.span);
    return this.settle(result, mass);
  }

  /** A30. */
  load(address: Tensor): Tensor {
    const value = this.algebra.read(this.H, this.pointerTo(address));
    return this.settle(value, this.algebra.massOf(value));
  }

  /** A29. */
  store(address: Tensor, value: Tensor): void {
    const pointer = this.pointerTo(address);
    this.masses.push(this.algebra.massOf(pointer));
    this.H = this.algebra.write(this.H, pointer, value);
  }

  clear(first: Tensor, count: number): void {
    const pointer = this.algebra.widen(this.pointerTo(first), count);
    this.H = this.algebra.write(this.H, pointer, this.constant(0));
  }

  output(effect: Exclude<Effect, Demand>, value: Tensor): void {
    this.surroundings.output?.(effect, value);
  }

  decide(decision: number, observed: Tensor[]): Tensor {
    return this.surroundings.decide(decision, observed);
  }

  /** A35. */
  jump(place: number): void {
    this.counter = this.algebra.oneHot([place], this.places);
  }

  /** A33, A36 and A38. */
  branch(operation: Operation, operand: Tensor): void {
    this.counter = this.algebra.apply(operation, [operand], this.places);
  }

  private pointerTo(address: Tensor): Tensor {
    return this.algebra.within(address, { low: 0, size: this.H.shape[1]! });
  }

  /**
   * Mass that a value has lost is a path that has faulted, so the program counter pays for it, once.
   * The value goes on as what it is if there was no fault.
   */
  private settle(value: Tensor, mass: Tensor): Tensor {
    this.masses.push(mass);
    return this.algebra.shareOf(value, mass);
  }
}
