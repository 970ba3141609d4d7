// The oracle for the soft engine: the loss as it is defined, in forward mode, from runs of the exact engine.
//
//     loss = −Σ over cells ln Σ over the sequences that leave the cell right Π over choices probability
import type { Chances, Question } from '../../../kernel/index.ts';
import { constant, type Dual, negativeLogarithm, product, sum, variable } from './dual.ts';
import { cellsOf, type Choices, type Output } from './outputs.ts';

/** Names the variable that is the probability of one outcome. */
export function nameOf({ key }: Question, outcome: number): string {
  return `outcome ${outcome} of ${key}`;
}

function probabilityOf({ choices }: Choices, chances: Chances): Dual {
  return choices
    .map(({ question, outcome }) => {
      const position = question.outcomes.indexOf(outcome!);
      return variable(nameOf(question, outcome!), chances(question)[position]);
    })
    .reduce(product, constant(1));
}

export function sumOverChoices(
  sequences: readonly Choices[],
  output: Output,
  chances: Chances,
): Dual {
  const names = Object.keys(output);
  const endings = sequences.flatMap((sequence) => {
    const { globals } = sequence;
    if (!globals) return [];
    const cells = names.flatMap((name) => [globals[name]].flat(2));
    return { cells, probability: probabilityOf(sequence, chances) };
  });
  return sum(
    cellsOf(output).flatMap((expected, place) => {
      if (expected === null) return [];
      const right = endings.filter(({ cells }) => cells[place] === expected);
      return negativeLogarithm(sum(right.map(({ probability }) => probability)));
    }),
  );
}
