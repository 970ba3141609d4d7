// What the examples say about one decision, with everything else held as it is.

/** For one tuple: how many more bits of errors each outcome would cost than the best one does. */
export interface Clue {
  readonly tuple: readonly number[];
  /** The best comes first. */
  readonly outcomes: readonly number[];
  readonly regrets: readonly number[];
  /** The regret of any outcome that is not listed. */
  readonly otherwise: number;
  /** What becomes of a rule's value, if the decision's type is narrow. */
  readonly convert?: (value: number) => number;
}

export function regretOf({ outcomes, regrets, otherwise, convert }: Clue, value: number): number {
  const outcome = convert ? convert(value) : value;
  for (let index = 0; index < outcomes.length; index++) {
    if (outcomes[index] === outcome) return regrets[index];
  }
  return otherwise;
}

/** Whether only one outcome will do. */
export function isDecisive({ regrets, otherwise }: Clue): boolean {
  return (regrets[1] ?? otherwise) > 0;
}

/** Decisive clues first, taking their outcomes in turn, so that any first few tell rules apart. */
export function mostTellingFirst(clues: readonly Clue[]): Clue[] {
  const counts = new Map<number, number>();
  const ranked = clues.map((clue) => {
    if (!isDecisive(clue)) return { clue, rank: clues.length };
    const rank = counts.get(clue.outcomes[0]) ?? 0;
    counts.set(clue.outcomes[0], rank + 1);
    return { clue, rank };
  });
  return ranked.sort((first, second) => first.rank - second.rank).map(({ clue }) => clue);
}
