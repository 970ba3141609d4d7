// Which rows of a batch are worth taking backwards. Once a network is mostly right, nearly all of the gradient
// comes from a few. So rows are drawn by the size of their slopes, and scaled so that the gradient is the same on
// average (importance sampling: Katharopoulos and Fleuret, 2018).

/** What goes into a chain, and the loss's slope by what comes out. */
export interface Lesson {
  readonly inputs: Float32Array;
  readonly slopes: Float32Array;
}

/**
 * A row whose slopes are at least as large as the mean is always taken. One of a tenth of that is taken a tenth
 * of the time, and then counts tenfold. This adds at most a quarter to the variance that the rows have anyway.
 * Each `phase` from 0 up to 1 gives a draw.
 */
export function sampled({ inputs, slopes }: Lesson, outputs: number, phase: number): Lesson {
  const sizes = new Float64Array(slopes.length / outputs);
  slopes.forEach((slope, at) => (sizes[Math.floor(at / outputs)] += slope * slope));
  sizes.forEach((square, row) => (sizes[row] = Math.sqrt(square)));
  const mean = sizes.reduce((total, size) => total + size, 0) / sizes.length;
  const chances = sizes.map((size) => (size < mean ? size / mean : 1));
  let due = phase;
  const rows = [...chances.keys()].filter(
    (row) => Math.floor(due) < Math.floor((due += chances[row])),
  );

  const width = inputs.length / sizes.length;
  const taken = {
    inputs: new Float32Array(rows.length * width),
    slopes: new Float32Array(rows.length * outputs),
  };
  rows.forEach((row, to) => {
    taken.inputs.set(inputs.subarray(row * width, (row + 1) * width), to * width);
    for (let at = 0; at < outputs; at++) {
      taken.slopes[to * outputs + at] = slopes[row * outputs + at] / chances[row];
    }
  });
  return taken;
}
