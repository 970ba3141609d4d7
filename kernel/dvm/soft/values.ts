// Uncertain integers.
//
// A `Source` is one independent random draw. A `Soft` value is a function of some sources, held as a
// table over every combination of their outcomes. So `x - x` is 0, `!go` knows about `go`, and an
// operator costs no gate at all: probabilities are multiplied only when a value is kept or tested.
import { type Node, ONE, type Recorder } from './circuit.ts';

/** Outcome `k` has probability `weights[k] · scale`. */
export interface Source {
  readonly weights: readonly Node[];
  readonly scale: Node;
}

export interface Soft {
  readonly sources: readonly Source[];
  /** One for each combination of outcomes. The last source varies fastest. */
  readonly values: readonly number[];
}

export type Value = number | Soft;

/** The most values that one cell can be uncertain between. The least likely are dropped. */
const MOST_VALUES = 1024;

/** The most combinations that one operator or hole goes through. */
const MOST_COMBINATIONS = 4096;

/** A plain integer if the values are all the same. */
export function softOrCertain(sources: readonly Source[], values: readonly number[]): Value {
  for (let index = 1; index < values.length; index++) {
    if (values[index] !== values[0]) return { sources, values };
  }
  return values[0];
}

function combinationCount(sources: readonly Source[]): number {
  let count = 1;
  for (let index = 0; index < sources.length; index++) count *= sources[index].weights.length;
  return count;
}

/** The value at each combination of `sources`, which include its own. */
export function spread(value: Value, sources: readonly Source[]): readonly number[] {
  if (typeof value === 'number') return new Array<number>(combinationCount(sources)).fill(value);
  if (value.sources === sources || (sources.length === 1 && value.sources.length === 1)) {
    return value.values;
  }
  let offsets = [0];
  for (const source of sources) {
    const axis = value.sources.indexOf(source);
    const stride = axis < 0 ? 0 : combinationCount(value.sources.slice(axis + 1));
    const count = source.weights.length;
    const longer: number[] = [];
    for (let index = 0; index < offsets.length; index++) {
      for (let outcome = 0; outcome < count; outcome++) {
        longer.push(offsets[index] + outcome * stride);
      }
    }
    offsets = longer;
  }
  for (let index = 0; index < offsets.length; index++) {
    offsets[index] = value.values[offsets[index]];
  }
  return offsets;
}

/** The scale of a very unlikely source is up to 10¹⁰⁰, and a product of more than two can overflow. */
function withFewScales(recorder: Recorder, sources: readonly Source[]): readonly Source[] {
  if (sources.length <= 2 || sources.filter(({ scale }) => scale !== ONE).length <= 2) {
    return sources;
  }
  return sources.map(({ weights, scale }) => ({
    weights: weights.map((weight) => recorder.product(weight, scale)),
    scale: ONE,
  }));
}

/** Several sources as one, with an outcome for each combination. */
export function combine(recorder: Recorder, given: readonly Source[]): Source {
  const sources = withFewScales(recorder, given);
  let { weights, scale } = sources[0] ?? { weights: [ONE], scale: ONE };
  for (let axis = 1; axis < sources.length; axis++) {
    const inner = sources[axis].weights;
    const products: Node[] = [];
    for (let outer = 0; outer < weights.length; outer++) {
      for (let index = 0; index < inner.length; index++) {
        products.push(recorder.product(weights[outer], inner[index]));
      }
    }
    weights = products;
    scale = recorder.product(scale, sources[axis].scale);
  }
  return { weights, scale };
}

/** Adds up weighted values into one distribution, which depends on no earlier source. */
export class Mixture {
  private readonly nodes = new Map<number, Node>();

  constructor(private readonly recorder: Recorder) {}

  add(value: Value, weight: Node): this {
    const { recorder } = this;
    if (typeof value === 'number') {
      recorder.add(this.nodeOf(value), weight, ONE);
      return this;
    }
    const { weights, scale } = combine(recorder, value.sources);
    const factor = recorder.product(weight, scale);
    for (let index = 0; index < weights.length; index++) {
      recorder.add(this.nodeOf(value.values[index]), weights[index], factor);
    }
    return this;
  }

  finish(most = MOST_VALUES): Value {
    let { nodes } = this;
    if (nodes.size > most) {
      const { values } = this.recorder;
      const byWeight = [...nodes].sort(([, first], [, second]) => values[second] - values[first]);
      nodes = new Map(byWeight.slice(0, most));
      this.recorder.isPruned = true;
    }
    return softOrCertain([{ weights: [...nodes.values()], scale: ONE }], [...nodes.keys()]);
  }

  private nodeOf(value: number): Node {
    let node = this.nodes.get(value);
    if (node === undefined) this.nodes.set(value, (node = this.recorder.node()));
    return node;
  }
}

/** The value as it is kept in a variable: a function of several sources forgets which they were. */
export function settle(recorder: Recorder, value: Value): Value {
  const isSettled = typeof value === 'number' || value.sources.length === 1;
  return isSettled ? value : new Mixture(recorder).add(value, ONE).finish();
}

/** Some values, side by side over all the combinations of their sources. */
export interface Joint {
  readonly sources: readonly Source[];
  readonly columns: (readonly number[])[];
}

function sourcesOf(values: readonly Value[]): Source[] {
  const sources: Source[] = [];
  for (const value of values) {
    if (typeof value === 'number') continue;
    for (const source of value.sources) if (!sources.includes(source)) sources.push(source);
  }
  return sources;
}

export function join(recorder: Recorder, given: readonly Value[]): Joint {
  const values = [...given];
  let sources = sourcesOf(values);
  // While there are too many combinations, the value with the most gives up its less likely half.
  while (combinationCount(sources) > MOST_COMBINATIONS) {
    const counts = values.map((value) => (typeof value === 'number' ? 1 : value.values.length));
    const widest = counts.indexOf(Math.max(...counts));
    values[widest] = new Mixture(recorder).add(values[widest], ONE).finish(counts[widest] >> 1);
    sources = sourcesOf(values);
  }
  return { sources, columns: values.map((value) => spread(value, sources)) };
}
