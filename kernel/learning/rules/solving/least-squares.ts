// Least squares, by the modified Gram-Schmidt method.

/** A column that keeps less of its length than this lies in the span of the earlier ones. Doubles have 16 digits. */
const DEPENDENT = 1e-10;

export function dot(first: Float64Array, second: Float64Array): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at] * second[at];
  return total;
}

export function onRows(column: Float64Array, rows: readonly number[]): Float64Array {
  const values = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) values[at] = column[rows[at]];
  return values;
}

/** An orthonormal basis for the span of some columns. */
export class Span {
  private readonly basis: { unit: Float64Array; column: number; parts: number[] }[] = [];
  private columns = 0;

  get rank(): number {
    return this.basis.length;
  }

  /** Turns the column into the direction that it adds to the span, and says whether there is one. */
  add(unit: Float64Array): boolean {
    const [column, before] = [this.columns++, Math.sqrt(dot(unit, unit))];
    const parts = this.reduce(unit);
    const length = Math.sqrt(dot(unit, unit));
    if (length <= DEPENDENT * before) return false;
    for (let at = 0; at < unit.length; at++) unit[at] /= length;
    parts.push(length);
    this.basis.push({ unit, column, parts });
    return true;
  }

  /** The weights of the columns that come nearest to `target`, which is left as the residual. */
  solve(target: Float64Array): number[] {
    const rest = this.reduce(target);
    const weights = new Array<number>(this.columns).fill(0);
    for (let at = rest.length - 1; at >= 0; at--) {
      const { column, parts } = this.basis[at];
      weights[column] = rest[at] / parts[at];
      for (let earlier = 0; earlier < at; earlier++) {
        rest[earlier] -= weights[column] * parts[earlier];
      }
    }
    return weights;
  }

  private reduce(vector: Float64Array): number[] {
    const parts = [];
    for (const { unit } of this.basis) {
      const part = dot(unit, vector);
      for (let at = 0; at < vector.length; at++) vector[at] -= part * unit[at];
      parts.push(part);
    }
    return parts;
  }
}

/** The span of a column of ones and then `columns`, on some rows. */
export function affineSpan(columns: readonly Float64Array[], rows: readonly number[]): Span {
  const span = new Span();
  span.add(new Float64Array(rows.length).fill(1));
  for (const column of columns) span.add(onRows(column, rows));
  return span;
}
