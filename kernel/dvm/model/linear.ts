// A linear layer, forwards and backwards. Training spends most of its time here, so the inputs are
// taken four at a time. Each sum still has its terms in the plain order, as in the exports.

/** `weights[input][output]`. */
export interface Linear {
  readonly kind: 'linear';
  readonly bias: number[];
  readonly weights: number[][];
}

/** output = bias + input · weights */
export function applyLinear({ bias, weights }: Linear, input: number[], output: number[]): void {
  const width = output.length;
  for (let unit = 0; unit < width; unit++) output[unit] = bias[unit];
  let from = 0;
  for (; from + 4 <= input.length; from += 4) {
    const x0 = input[from],
      x1 = input[from + 1],
      x2 = input[from + 2],
      x3 = input[from + 3];
    const w0 = weights[from],
      w1 = weights[from + 1],
      w2 = weights[from + 2],
      w3 = weights[from + 3];
    for (let unit = 0; unit < width; unit++) {
      output[unit] = output[unit] + x0 * w0[unit] + x1 * w1[unit] + x2 * w2[unit] + x3 * w3[unit];
    }
  }
  for (; from < input.length; from++) {
    const row = weights[from];
    const value = input[from];
    for (let unit = 0; unit < width; unit++) output[unit] += value * row[unit];
  }
}

/** From the slopes by the outputs, `outer`, fills in those by the inputs and adds to the gradient. */
export function linearBackward(
  { weights }: Linear,
  input: number[],
  outer: number[],
  inner: number[],
  gradient: Linear,
): void {
  const width = outer.length;
  const { bias, weights: sums } = gradient;
  for (let unit = 0; unit < width; unit++) bias[unit] += outer[unit];
  let from = 0;
  for (; from + 4 <= input.length; from += 4) {
    const x0 = input[from],
      x1 = input[from + 1],
      x2 = input[from + 2],
      x3 = input[from + 3];
    const w0 = weights[from],
      w1 = weights[from + 1],
      w2 = weights[from + 2],
      w3 = weights[from + 3];
    const s0 = sums[from],
      s1 = sums[from + 1],
      s2 = sums[from + 2],
      s3 = sums[from + 3];
    let t0 = 0,
      t1 = 0,
      t2 = 0,
      t3 = 0;
    for (let unit = 0; unit < width; unit++) {
      const slope = outer[unit];
      s0[unit] += x0 * slope;
      s1[unit] += x1 * slope;
      s2[unit] += x2 * slope;
      s3[unit] += x3 * slope;
      t0 += w0[unit] * slope;
      t1 += w1[unit] * slope;
      t2 += w2[unit] * slope;
      t3 += w3[unit] * slope;
    }
    inner[from] = t0;
    inner[from + 1] = t1;
    inner[from + 2] = t2;
    inner[from + 3] = t3;
  }
  for (; from < input.length; from++) {
    const row = weights[from];
    const rowSums = sums[from];
    const value = input[from];
    let total = 0;
    for (let unit = 0; unit < width; unit++) {
      rowSums[unit] += value * outer[unit];
      total += row[unit] * outer[unit];
    }
    inner[from] = total;
  }
}
