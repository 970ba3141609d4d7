// The soft engine as a way of running: where each choice is the model's for certain, it must end as
// the exact engine does. Sums and products of 0 and 1 are exact, so no error is allowed.
import { type Chances, type Example, Sequences, SoftLoss } from '../../../kernel/index.ts';
import { type Case, type Finding, MOST_TURNS } from '../case.ts';
import { abstain, allowance } from './allowance.ts';
import { changed, inNumbers, specifiedCount } from './outputs.ts';
import { valuesFor } from './trial.ts';

/** What the soft engine charges for a cell of probability 0. */
export const IMPOSSIBLE = -Math.log(1e-100);

export function runWithCertainty(subject: Case): Finding {
  const { program, model, input } = subject;
  const sequences = new Sequences(program, input, {
    values: valuesFor(subject),
    turnLimit: MOST_TURNS,
  });
  const { choices, globals, turns } = inNumbers(subject, sequences.of(model));
  const answers = new Map(
    choices.map(({ question, outcome }) => [
      question.key,
      outcome ?? abstain('the model has no answer, and probabilities cannot say so'),
    ]),
  );
  // Any other question comes from a path of no weight, so its answer must not matter.
  const chances: Chances = ({ key, outcomes }) =>
    outcomes.map((outcome) => Number(outcome === (answers.get(key) ?? outcomes[0])));
  const values = [...new Set([...valuesFor(subject), ...answers.values()])];

  for (const merges of [false, true]) {
    // A run that faults gets the turns in which to go wrong, and one that ends gets none to spare.
    const turnLimit = globals ? turns : MOST_TURNS;
    const record = (output: Example['output']): SoftLoss =>
      new SoftLoss(program, { input, output }, chances, {
        merges,
        values,
        turnLimit,
        checkpoint: allowance(),
      });
    const how = `with merging ${merges ? 'on' : 'off'} the soft engine gives`;

    const right = record(changed(globals ?? {}, (value) => value));
    if (right.weight !== (globals ? 1 : 0)) {
      return `${how} a run that ${globals ? 'ends' : 'faults'} the weight ${right.weight}`;
    }
    if (!globals) continue;
    const { loss, slopes } = right.gradient();
    if (!slopes.flat().every(Number.isFinite)) return `${how} a gradient that is not finite`;
    if (loss !== 0) return `${how} the exact engine's globals the loss ${loss}, and not 0`;

    // With its lowest bit changed, a value is still one of its type.
    const wrong = changed(globals, (value) => (value % 2 === 0 ? value + 1 : value - 1));
    const possible = specifiedCount(wrong) - record(wrong).gradient().loss / IMPOSSIBLE;
    // A cell with any probability above 10⁻⁹⁹ would count for more than this.
    if (!(Math.abs(possible) < 0.01)) return `${how} a wrong output a probability above 0`;
  }
  return undefined;
}
