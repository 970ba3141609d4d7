// What a cell may hold when the holes may answer anything. A set of values may be too large, but never
// too small, so whatever it leaves out is impossible.

/** A decision that was asked about a tuple which no earlier answer had a part in. */
export interface Question {
  readonly decision: number;
  readonly tuple: readonly number[];
  /** The same for the same decision and tuple. */
  readonly key: string;
}

export interface Uncertain {
  /** Left out if it may be any integer. */
  readonly values?: readonly number[];
  /** The decision whose answer it is, unchanged, and what that was asked if this is known. */
  readonly decision?: number;
  readonly question?: Question;
}

export type Possible = number | Uncertain;

export const ANY: Uncertain = {};

/** Enough for digits, letters and the states of a machine. A larger set counts as any integer. */
const MOST_VALUES = 64;

export function valuesOf(possible: Possible): readonly number[] | undefined {
  return typeof possible === 'number' ? [possible] : possible.values;
}

export function mayBe(possible: Possible, value: number): boolean {
  return valuesOf(possible)?.includes(value) ?? true;
}

export function oneOf(values: readonly number[]): Possible {
  const distinct = [...new Set(values)];
  if (distinct.length > MOST_VALUES) return ANY;
  return distinct.length === 1 ? distinct[0] : { values: distinct };
}

/** Gives `first` itself if that already covers `second`. */
export function either(first: Possible, second: Possible): Possible {
  if (first === second || first === ANY) return first;
  const [own, other] = [valuesOf(first), valuesOf(second)];
  if (typeof first !== 'number' && first.decision !== undefined) {
    if (typeof second !== 'number' && second.decision === first.decision) {
      const isSame = !first.question || first.question.key === second.question?.key;
      return isSame ? first : { values: own, decision: first.decision };
    }
  } else if (own && other?.every((value) => own.includes(value))) return first;
  return own && other ? oneOf([...own, ...other]) : ANY;
}
