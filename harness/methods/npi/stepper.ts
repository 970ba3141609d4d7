// The trained network, one step at a time on plain arrays. Sorting 128 digits takes some 20,000
// steps that no memo holds, each waiting for the one before, and a single TensorFlow.js operation
// costs more than a whole step does here. `Network` is the oracle in the tests.
import type { Matrix } from '../neural/weights.ts';
import { ACT, act, type Call, call } from './domain.ts';
import { ARGUMENT_VALUES, SYMBOLS } from './scratch-pad.ts';

/** Where a call stands after some steps. */
export interface Moment {
  /** Both by layer. */
  readonly hidden: readonly (readonly number[])[];
  readonly cell: readonly (readonly number[])[];
  /** The call to make next, or none to return. */
  readonly next: Call | undefined;
}

/** y = x W + b */
class Affine {
  readonly inputs: number;
  /** W transposed, so that the weights of one output lie side by side. */
  readonly weights: Float64Array;
  readonly bias: number[];

  constructor(rows: readonly number[][], bias = rows[0].map(() => 0)) {
    this.inputs = rows.length;
    this.weights = Float64Array.from(rows[0].flatMap((_, to) => rows.map((row) => row[to])));
    this.bias = bias;
  }

  apply(values: readonly number[]): number[] {
    return this.bias.map((_, output) => this.output(values, output));
  }

  /** Which of `count` outputs, counted from `first`, is the largest. */
  choose(values: readonly number[], first = 0, count = this.bias.length): number {
    let best = 0;
    let largest = -Infinity;
    for (let choice = 0; choice < count; choice++) {
      const logit = this.output(values, first + choice);
      if (logit <= largest) continue;
      best = choice;
      largest = logit;
    }
    return best;
  }

  private output(values: readonly number[], output: number): number {
    const { inputs, weights } = this;
    let sum = this.bias[output];
    for (let from = 0; from < inputs; from++) sum += values[from] * weights[output * inputs + from];
    return sum;
  }
}

const SATURATED = 18;
const KNOTS_PER_UNIT = 512;
const SIGMOIDS = Float64Array.from(
  { length: 2 * SATURATED * KNOTS_PER_UNIT + 2 },
  (_, knot) => 1 / (1 + Math.exp(SATURATED - knot / KNOTS_PER_UNIT)),
);

/** Interpolated, as `Math.exp` took a quarter of a test. It is within 5e-8, as a float32 would be. */
function sigmoid(x: number): number {
  if (x <= -SATURATED) return 0;
  if (x >= SATURATED) return 1;
  const place = (x + SATURATED) * KNOTS_PER_UNIT;
  const knot = place | 0;
  return SIGMOIDS[knot] + (place - knot) * (SIGMOIDS[knot + 1] - SIGMOIDS[knot]);
}

function tanh(x: number): number {
  return 2 * sigmoid(2 * x) - 1;
}

function indicators(values: readonly number[], size: number): number[] {
  const result = Array<number>(values.length * size).fill(0);
  values.forEach((value, field) => (result[field * size + value] = 1));
  return result;
}

/** Gives the next h, and updates `cell`. The gates start from `sums`, and add what they make of `values`. */
function advanceLayer(
  { inputs, weights }: Affine,
  sums: readonly number[],
  values: readonly number[],
  cell: number[],
): number[] {
  const units = cell.length;
  const stride = units * inputs;
  const hidden = cell.slice();
  // A unit's four gates are summed in one loop, since one sum alone would wait for each addition.
  for (let unit = 0, at = 0; unit < units; unit++) {
    let i = sums[unit];
    let f = sums[unit + units];
    let o = sums[unit + 2 * units];
    let g = sums[unit + 3 * units];
    for (let from = 0; from < inputs; from++, at++) {
      const value = values[from];
      i += value * weights[at];
      f += value * weights[at + stride];
      o += value * weights[at + 2 * stride];
      g += value * weights[at + 3 * stride];
    }
    cell[unit] = sigmoid(f) * cell[unit] + sigmoid(i) * tanh(g);
    hidden[unit] = sigmoid(o) * tanh(cell[unit]);
  }
  return hidden;
}

export class Stepper {
  /** Before a call's first step. */
  readonly start: Moment;
  private readonly perception: Affine;
  private readonly encoding: Affine;
  private readonly embeddings: readonly number[][];
  /** The first layer's part for its input, which a memo can hold. */
  private readonly projection: Affine;
  private readonly layers: readonly Affine[];
  private readonly ending: Affine;
  private readonly keys: Affine;
  private readonly arguments: Affine;

  /** Copies a `Network`'s matrices, which may then be disposed. */
  constructor(matrices: readonly Matrix[], layers: number) {
    const unread = [...matrices];
    const matrix = (): number[][] => unread.shift()!.arraySync();
    const layer = (): Affine => new Affine(matrix(), matrix()[0]);
    this.perception = layer();
    this.encoding = layer();
    this.embeddings = matrix();
    // A layer has rows for its input, its bias and h, and columns for the gates i, f, o and g.
    const units = unread[0].shape[1] / 4;
    const [first, ...above] = Array.from({ length: layers }, matrix);
    this.projection = new Affine(first.slice(0, -units - 1), first.at(-units - 1));
    this.layers = [
      new Affine(first.slice(-units)),
      ...above.map((core) => new Affine(core.toSpliced(units, 1), core[units])),
    ];
    this.ending = layer();
    // A key's score is linear in h, so the two products are made into one.
    const [key, [keyBias], keys] = [matrix(), matrix(), new Affine(matrix())];
    this.keys = new Affine(
      key.map((row) => keys.apply(row)),
      keys.apply(keyBias),
    );
    this.arguments = layer();
    const zeros = this.layers.map(() => Array<number>(units).fill(0));
    this.start = { hidden: zeros, cell: zeros, next: undefined };
  }

  /** What a step adds to the first layer's gates whatever came before it. */
  perceive(current: Call, observation: readonly number[]): number[] {
    const seen = [
      ...indicators(observation, SYMBOLS),
      ...indicators(current.arguments, ARGUMENT_VALUES),
    ];
    const state = this.encoding.apply(this.perception.apply(seen).map((x) => Math.max(0, x)));
    return this.projection.apply([...state, ...this.embeddings[current.program]]);
  }

  advance(before: Moment, perceived: readonly number[]): Moment {
    const hidden: number[][] = [];
    const cell: number[][] = [];
    this.layers.forEach((gates, layer) => {
      const own = before.hidden[layer];
      const values = layer === 0 ? own : hidden[layer - 1].concat(own);
      cell.push(before.cell[layer].slice());
      hidden.push(advanceLayer(gates, layer === 0 ? perceived : gates.bias, values, cell[layer]));
    });
    return { hidden, cell, next: this.decide(hidden.at(-1)!) };
  }

  private decide(hidden: readonly number[]): Call | undefined {
    if (this.ending.choose(hidden) === 1) return undefined;
    const program = this.keys.choose(hidden);
    if (program !== ACT) return call(program);
    const argument = (index: number): number =>
      this.arguments.choose(hidden, index * ARGUMENT_VALUES, ARGUMENT_VALUES);
    return act([argument(0), argument(1), argument(2)]);
  }
}
