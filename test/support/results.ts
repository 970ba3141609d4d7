/** A made-up run of the harness, trained at length 2. `accuracies` is keyed by test length. */
export function madeUpRun(accuracies: Record<number, number>, fields = {}) {
  return {
    method: 'hncp-paper',
    layout: '',
    task: 'sort',
    trainingLength: 2,
    lengths: [2],
    seed: 1,
    examples: 272,
    converged: true,
    trainingAccuracy: 1,
    tests: Object.entries(accuracies).map(([length, accuracy]) => ({
      length: Number(length),
      accuracy,
    })),
    ...fields,
  };
}

/** One that passes every length up to `reach`, of those from 2 to 128. */
export function runReaching(reach: number, fields = {}) {
  const lengths = [2, 3, 4, 8, 12, 16, 24, 32, 64, 128];
  return madeUpRun(
    Object.fromEntries(lengths.map((length) => [length, length <= reach ? 1 : 0])),
    fields,
  );
}
