// Puts rows in the order of their values. Fitting rules does this for every expression that it tries,
// and the built-in sort was a third of a training on values that lie far apart.

/** Up to this many rows are sorted by insertion, unless their values lie as close. The rest go by radix, a byte at a time. */
const FEW = 40;

export class Sorter {
  /** The work of the latest sort; see `Problem.work`. */
  work = 0;
  private order: Int32Array;
  private spare: Int32Array;
  private readonly starts = new Int32Array(257);

  constructor(private readonly rows: readonly number[]) {
    [this.order, this.spare] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  }

  /**
   * A row's value is `values[offset + row]`, which lies from `low` to `high`. Rows with one value keep
   * their order. The result is valid until the next call.
   */
  sort(values: Int32Array, offset: number, low: number, high: number): Int32Array {
    const { rows, starts } = this;
    const { length } = rows;
    if (length <= FEW && high - low > FEW) return this.insert(values, offset);
    this.order.set(rows);
    this.work = 0;
    for (let shift = 0; shift < 32 && (high - low) >>> shift > 0; shift += 8) {
      const { order, spare } = this;
      const last = Math.min(255, (high - low) >>> shift);
      for (let byte = 0; byte <= last; byte++) starts[byte] = 0;
      for (let at = 0; at < length; at++) {
        starts[(((values[offset + order[at]] - low) >>> shift) & 255) + 1]++;
      }
      for (let byte = 1; byte <= last; byte++) starts[byte] += starts[byte - 1];
      for (let at = 0; at < length; at++) {
        spare[starts[((values[offset + order[at]] - low) >>> shift) & 255]++] = order[at];
      }
      this.order = spare;
      this.spare = order;
      this.work += 2 * last + 8 * length;
    }
    return this.order;
  }

  private insert(values: Int32Array, offset: number): Int32Array {
    const { rows, order } = this;
    for (let count = 0; count < rows.length; count++) {
      const value = values[offset + rows[count]];
      let at = count;
      for (; at > 0 && values[offset + order[at - 1]] > value; at--) order[at] = order[at - 1];
      order[at] = rows[count];
    }
    this.work = rows.length * rows.length;
    return order;
  }
}
