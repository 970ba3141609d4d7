/** A seeded stream of pseudo-random numbers, the same on every machine. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed | 0;
    this.state = this.bits();
  }

  /** In [0, 1). */
  fraction(): number {
    return this.bits() / 2 ** 32;
  }

  /** From 0 up to, but not including, `count`. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  /** Uniform between `-reach` and `reach`. */
  around(reach: number): number {
    return (2 * this.fraction() - 1) * reach;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let index = result.length - 1; index > 0; index--) {
      const other = this.below(index + 1);
      [result[index], result[other]] = [result[other], result[index]];
    }
    return result;
  }

  /** A new stream, so that how much one user draws does not change what another gets. */
  fork(): Random {
    return new Random(this.bits());
  }

  /** A counter that steps by the golden ratio, through the finaliser of MurmurHash3. */
  private bits(): number {
    let mixed = (this.state = (this.state + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (mixed ^ (mixed >>> 16)) >>> 0;
  }
}
