// Some questions to one perceiver, as rows for its encoders, in which each observed value occurs once.
import { remembered } from '../../../core/remembered.ts';
import { countIn, type Data } from '../../data.ts';
import { scaledInput } from '../inputs.ts';
import { featuresOf, type Perceiver } from '../perception.ts';

export interface Asked {
  readonly data: Data;
  readonly observed: ArrayLike<number>;
}

export class Batch {
  /** How many questions it has. */
  count = 0;
  /** How many numbers its encoders and its head are given. */
  size = 0;
  /** For each encoder, the distinct values, and the row of each. */
  private readonly values: { data: Data; observed: number }[][];
  private readonly known: Map<Data, Map<number, number>>[];
  /** The row of each observed value of each question. */
  private readonly rows: number[] = [];
  /** Of each encoder's features, and of all that the head takes. */
  private readonly widths: number[];
  private readonly width: number;

  constructor(private readonly perceiver: Perceiver) {
    const { encoders, uses } = perceiver;
    this.values = encoders.map(() => []);
    this.known = encoders.map(() => new Map<Data, Map<number, number>>());
    // Where one value is observed, what comes of its encoder's chain is the scores themselves.
    this.widths = uses.length === 1 ? [perceiver.outcomes.length] : encoders.map(featuresOf);
    this.width = uses.reduce((total, use) => total + this.widths[use], 0);
  }

  add({ data, observed }: Asked): void {
    const { encoders, uses } = this.perceiver;
    uses.forEach((use, at) => {
      const rows = remembered(this.known[use], data, () => new Map<number, number>());
      const row = remembered(rows, observed[at], () => {
        this.size += countIn(encoders[use].extent) + this.widths[use];
        return this.values[use].push({ data, observed: observed[at] }) - 1;
      });
      this.rows.push(row);
    });
    this.count++;
    this.size += this.width;
  }

  /** For each encoder, its rows. */
  inputs(): Float32Array[] {
    return this.perceiver.encoders.map((encoder, use) => {
      const width = countIn(encoder.extent);
      const inputs = new Float32Array(this.values[use].length * width);
      this.values[use].forEach(({ data, observed }, row) => {
        scaledInput(encoder, data, observed, inputs.subarray(row * width, (row + 1) * width));
      });
      return inputs;
    });
  }

  /** From what each encoder gave, a row for each question. */
  gather(encoded: readonly Float32Array[]): Float32Array {
    const joined = new Float32Array(this.count * this.width);
    this.eachValue((use, inEncoded, inJoined, width) => {
      for (let at = 0; at < width; at++) joined[inJoined + at] = encoded[use][inEncoded + at];
    });
    return joined;
  }

  /** Takes slopes the other way. Those of a value that several questions observe are added. */
  scatter(joined: Float32Array): Float32Array[] {
    const encoded = this.values.map(
      ({ length }, use) => new Float32Array(length * this.widths[use]),
    );
    this.eachValue((use, inEncoded, inJoined, width) => {
      for (let at = 0; at < width; at++) encoded[use][inEncoded + at] += joined[inJoined + at];
    });
    return encoded;
  }

  private eachValue(
    visit: (use: number, inEncoded: number, inJoined: number, width: number) => void,
  ): void {
    const { uses } = this.perceiver;
    let inJoined = 0;
    this.rows.forEach((row, at) => {
      const use = uses[at % uses.length];
      const width = this.widths[use];
      visit(use, row * width, inJoined, width);
      inJoined += width;
    });
  }
}
