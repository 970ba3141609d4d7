// Systems of linear equations: over the integers, modulo any number, and over bits. Equations are added
// one at a time, so a caller can stop at the first that contradicts the others.

export function gcd(first: bigint, second: bigint): bigint {
  while (second !== 0n) [first, second] = [second, first % second];
  return first < 0n ? -first : first;
}

/** Gives `[g, s, t]`, where `g = s · first + t · second` is their greatest common divisor. */
function bezout(first: bigint, second: bigint): [bigint, bigint, bigint] {
  let [g, s, t, next, nextS, nextT] = [first, 1n, 0n, second, 0n, 1n];
  while (next !== 0n) {
    const times = g / next;
    [g, s, t, next, nextS, nextT] = [
      next,
      nextS,
      nextT,
      g - times * next,
      s - times * nextS,
      t - times * nextT,
    ];
  }
  return g < 0n ? [-g, -s, -t] : [g, s, t];
}

/** Equations `Σ coefficient · unknown ≡ value`, kept in echelon form by integer row operations (Hermite's). */
export class LinearSystem {
  /**
   * The greatest common divisor of what the refused equations were off by. Over the integers, any modulus
   * for which all the equations hold divides it.
   */
  discrepancy = 0n;
  /** Row `i` starts at unknown `i`, and ends with its value. */
  private rows: bigint[][];

  /** A modulus of 0 stands for the integers. */
  constructor(
    readonly unknowns: number,
    readonly modulus = 0n,
  ) {
    this.rows = Array.from({ length: unknowns }, (_, row) =>
      Array.from({ length: unknowns + 1 }, (_, column) => (column === row ? modulus : 0n)),
    );
  }

  /** Refuses an equation that contradicts the earlier ones, and says whether it was taken. */
  add(coefficients: readonly (number | bigint)[], value: number | bigint): boolean {
    const rows = [...this.rows];
    let row = [...coefficients, value].map((each) => this.reduced(BigInt(each)));
    for (let at = 0; at < this.unknowns; at++) {
      if (row[at] === 0n) continue;
      const [pivot, old] = [rows[at], row];
      const [g, s, t] = bezout(pivot[at], old[at]);
      if (g !== pivot[at]) rows[at] = pivot.map((each, i) => this.reduced(s * each + t * old[i]));
      const [keep, take] = [pivot[at] / g, old[at] / g];
      row = old.map((each, i) => this.reduced(keep * each - take * pivot[i]));
    }
    const left = row[this.unknowns];
    if (left === 0n) this.rows = rows;
    else this.discrepancy = gcd(this.discrepancy, left);
    return left === 0n;
  }

  /**
   * A solution in which each unknown, from the last, is as small as it can be without a sign. Over the
   * integers a free unknown is 0, and there is no result if the others are then not whole.
   */
  solution(): bigint[] | undefined {
    return this.solved(-1);
  }

  /** With a modulus: other solutions, whose differences from `solution()` generate all. */
  otherSolutions(): bigint[][] {
    return this.rows.flatMap((row, at) => (row[at] > 1n ? [this.solved(at)!] : []));
  }

  private solved(moved: number): bigint[] | undefined {
    const { unknowns, modulus } = this;
    const values = new Array<bigint>(unknowns).fill(0n);
    for (let at = unknowns - 1; at >= 0; at--) {
      const row = this.rows[at];
      if (row[at] === 0n) continue;
      let rest = row[unknowns];
      for (let later = at + 1; later < unknowns; later++) rest -= row[later] * values[later];
      rest = this.reduced(rest);
      if (rest % row[at] !== 0n) return undefined;
      values[at] = (rest + (at === moved ? modulus : 0n)) / row[at];
    }
    return values;
  }

  private reduced(value: bigint): bigint {
    const { modulus } = this;
    if (modulus === 0n) return value;
    const rest = value % modulus;
    return rest < 0n ? rest + modulus : rest;
  }
}

/**
 * Finds which of some vectors of bits add up to another, by exclusive or (Gaussian elimination). A choice
 * of vectors has a bit for each, in the order in which they were added.
 */
export class BitSystem {
  /** The choices that add up to nothing. They generate the differences between all solutions. */
  readonly idle: bigint[] = [];
  private readonly basis: { lowest: bigint; vector: bigint; choice: bigint }[] = [];

  add(given: bigint): void {
    const own = 1n << BigInt(this.basis.length + this.idle.length);
    const [vector, choice] = this.reduced(given, own);
    if (vector === 0n) this.idle.push(choice);
    else this.basis.push({ lowest: vector & -vector, vector, choice });
  }

  /** A choice that adds up to `target`, and prefers the earlier vectors. */
  solution(target: bigint): bigint | undefined {
    const [rest, choice] = this.reduced(target, 0n);
    return rest === 0n ? choice : undefined;
  }

  private reduced(vector: bigint, choice: bigint): [bigint, bigint] {
    for (const each of this.basis) {
      if ((vector & each.lowest) === 0n) continue;
      vector ^= each.vector;
      choice ^= each.choice;
    }
    return [vector, choice];
  }
}
