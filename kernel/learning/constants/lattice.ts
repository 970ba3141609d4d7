// The point of a lattice that is near a target: basis reduction (Lenstra, Lenstra and Lovász, 1982), and
// then rounding by nearest planes (Babai, 1986). The basis stays exact, and only its geometry is rounded.

/** The customary value: nearer to 1, the basis gets shorter and takes longer. */
const LOVASZ = 0.99;

/** Rounding errors could keep a reduction going for ever. One of n vectors takes about 20 n² steps. */
const MOST_STEPS_PER_PAIR = 200;

/** Each coordinate is multiplied by its `weight` when lengths are measured. It is near, but may not be nearest. */
export function* nearPoint(
  vectors: readonly (readonly number[])[],
  target: readonly number[],
  weights: readonly number[],
  spend: (work: number) => void,
): Generator<undefined, number[]> {
  const basis = vectors.map((vector) => [...vector]);
  const orthogonal: number[][] = [];
  const squares: number[] = [];
  const weighted = (vector: readonly number[]): number[] =>
    vector.map((each, at) => each * weights[at]);

  /** Takes whole multiples of the first `count` basis vectors off the vector, and gives its part across them. */
  function reduce(vector: number[], count: number): { across: number[]; along: number } {
    for (let pass = 0; ; pass++) {
      const across = weighted(vector);
      let [along, isChanged] = [0, false];
      for (let at = count - 1; at >= 0; at--) {
        const times = Math.round(dot(across, orthogonal[at]) / squares[at]);
        if (times === 0) continue;
        subtract(vector, basis[at], times);
        subtract(across, weighted(basis[at]), times);
        isChanged = true;
      }
      spend(500 + 12 * count * vector.length);
      if (isChanged && pass < 3) continue;
      for (let at = 0; at < count; at++) {
        along = dot(across, orthogonal[at]) / squares[at];
        subtract(across, orthogonal[at], along);
      }
      return { across, along };
    }
  }

  let at = 0;
  for (let left = MOST_STEPS_PER_PAIR * basis.length ** 2; at < basis.length && left > 0; left--) {
    const { across, along } = reduce(basis[at], at);
    [orthogonal[at], squares[at]] = [across, dot(across, across)];
    if (at === 0 || squares[at] >= (LOVASZ - along ** 2) * squares[at - 1]) at++;
    else [basis[at - 1], basis[at--]] = [basis[at], basis[at - 1]];
    if (left % 64 === 0) yield;
  }
  const rest = [...target];
  reduce(rest, at);
  return target.map((each, place) => each - rest[place]);
}

function dot(first: readonly number[], second: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at] * second[at];
  return total;
}

function subtract(from: number[], vector: readonly number[], times: number): void {
  for (let at = 0; at < from.length; at++) from[at] -= times * vector[at];
}
