/** A made-up job of the harness, trained at length 2. `accuracies` is keyed by test length. */
export function jobResult(accuracies: Record<number, number>, fields = {}) {
  return {
    method: 'hncp',
    task: 'sort',
    seed: 1,
    training: { length: 2, accuracy: 1 },
    tests: Object.entries(accuracies).map(([length, accuracy]) => ({
      length: Number(length),
      accuracy,
    })),
    ...fields,
  };
}
