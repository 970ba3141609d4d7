// Checks of the soft engine's gradient by the holes' probabilities.
import { type Chances, Random, type SoftLoss } from '../../../kernel/index.ts';
import type { Case, Finding } from '../case.ts';
import { abstain } from './allowance.ts';
import { IMPOSSIBLE } from './certain.ts';
import { compareWithDifferences, LOSS_ROUNDING } from './differences.ts';
import type { Dual } from './dual.ts';
import { specifiedCount } from './outputs.ts';
import { nameOf, sumOverChoices } from './sum-over-choices.ts';
import { mergedOf, MOST, randomChances, trialOf } from './trial.ts';

/**
 * Each operation adds at most 2⁻⁵³ to a relative error, and `MOST` keeps those below 10,000 a side. Terms
 * cancel where a value is conditioned, so a derivative's error is relative to the steepest.
 */
const ROUNDING = 3e-12;

const PRUNED = 'a cap dropped unlikely paths or values';

function asDual(recorded: SoftLoss, chances: Chances): Dual {
  const { loss, slopes } = recorded.gradient(chances);
  const named = recorded.questions.flatMap((question, row) =>
    question.outcomes.map((outcome, at) => [nameOf(question, outcome), slopes[row][at]] as const),
  );
  return { value: loss, slopes: new Map(named) };
}

/** A row adds up to 1, which the engine relies on, so only the differences of its slopes are defined. */
function againstFirstOutcomes({ value, slopes }: Dual, { questions }: SoftLoss): Dual {
  const differences = questions.flatMap((question) => {
    const names = question.outcomes.map((outcome) => nameOf(question, outcome));
    return names.map(
      (name) => [name, (slopes.get(name) ?? 0) - (slopes.get(names[0]) ?? 0)] as const,
    );
  });
  return { value, slopes: new Map([...slopes, ...differences]) };
}

/** Says how `actual` differs from `expected`, which comes from `source`. */
function compare(actual: Dual, expected: Dual, cells: number, source: string): Finding {
  // A logarithm turns each cell's relative error into an absolute one.
  if (!(Math.abs(actual.value - expected.value) <= ROUNDING * (cells + expected.value))) {
    return `the loss is ${actual.value}, but ${expected.value} ${source}`;
  }
  const steepest = Math.max(cells, ...[...expected.slopes.values()].map(Math.abs));
  for (const name of new Set([...actual.slopes.keys(), ...expected.slopes.keys()])) {
    const [got, wanted] = [actual, expected].map(({ slopes }) => slopes.get(name) ?? 0);
    if (!(Math.abs(got - wanted) <= ROUNDING * steepest)) {
      return `the derivative by ${name} is ${got}, but ${wanted} ${source}`;
    }
  }
  return undefined;
}

/** Probabilities add up to 1, so slopes that are equal for all outcomes move nothing, and show little. */
function abstainIfFlat(recorded: SoftLoss): undefined {
  const favoursOne = (row: number[]): boolean =>
    row.some((slope) => Math.abs(slope - row[0]) > 1e-9);
  if (!recorded.gradient().slopes.some(favoursOne)) abstain('the gradient is 0');
}

/** Reverse mode without merging, against forward mode over all sequences of choices. */
export async function compareWithSum(subject: Case): Promise<Finding> {
  const { example, chances, sequences, record } = await trialOf(subject);
  if (!sequences) abstain(`there are over ${MOST.sequences} sequences or ${MOST.choices} choices`);
  const recorded = record(chances, false);
  if (recorded.isPruned) abstain(PRUNED);
  const [actual, expected] = [
    asDual(recorded, chances),
    sumOverChoices(sequences, example.output, chances),
  ].map((dual) => againstFirstOutcomes(dual, recorded));
  const cells = specifiedCount(example.output);
  return compare(actual, expected, cells, 'by the sum over all choices') ?? abstainIfFlat(recorded);
}

/** Merging only approximates the loss, so what is checked is the gradient of that approximation. */
export async function differenceMerged(subject: Case): Promise<Finding> {
  const [{ example, chances }, recorded] = [await trialOf(subject), await mergedOf(subject)];
  const { loss, slopes } = recorded.gradient();
  const cells = specifiedCount(example.output);
  const rounding = LOSS_ROUNDING * cells;
  if (recorded.weight > 1 + rounding || loss < -rounding) {
    return `merging makes weight: the run has ${recorded.weight}, and the loss is ${loss}`;
  }
  // Forgetting how cells depend on each other adds endings, and takes none away.
  if (!recorded.isPruned && loss >= IMPOSSIBLE) {
    return 'merging leaves no probability to an output that some choices give';
  }

  const random = new Random(subject.seed + 1);
  const direction = new Map(
    recorded.questions.map((question) => [
      question.key,
      chances(question).map((chance) => chance * random.around(1)),
    ]),
  );
  const terms = [...direction.values()].flatMap((row, at) =>
    row.map((change, position) => change * slopes[at][position]),
  );
  const lossAt = (distance: number): number =>
    recorded.gradient((question) =>
      chances(question).map((chance, at) => chance + distance * direction.get(question.key)![at]),
    ).loss;
  return compareWithDifferences({ lossAt, loss, cells, terms }) ?? abstainIfFlat(recorded);
}

/** Training keeps a circuit while the probabilities move, so one from far away must serve as a new one does. */
export async function reuseCircuit(subject: Case): Promise<Finding> {
  const [{ example, chances, record }, fresh] = [await trialOf(subject), await mergedOf(subject)];
  const random = new Random(subject.seed + 2);
  const stale = record(
    randomChances(() => 1e-4 ** random.fraction()),
    true,
  );
  if (stale.isPruned || fresh.isPruned) abstain(PRUNED);
  if (stale.isCrowded || fresh.isCrowded) abstain('a cap merged the lightest states');
  const cells = specifiedCount(example.output);
  return (
    compare(asDual(stale, chances), asDual(fresh, chances), cells, 'when recorded afresh') ??
    abstainIfFlat(fresh)
  );
}
