// What surveys prove about a sketch: the examples that no filling explains, alone or in pairs.
import type { BoundExample } from '../../dvm/binding.ts';
import { declaredOutcomes } from '../../dvm/model/model.ts';
import { mayBe, type Possible, type Question } from './possible.ts';
import type { Survey, Surveyor } from './survey.ts';

/** An example that is explained only if the question gets one of these outcomes. */
export interface Need {
  readonly example: BoundExample;
  readonly question: Question;
  readonly outcomes: readonly number[];
}

/** Two needs, of one example or of two, that no answer meets. */
export type Conflict = readonly [Need, Need];

/** An output cell that cannot come to hold what the example expects. */
export interface Unreachable {
  readonly example: BoundExample;
  readonly address: number;
  readonly expected: number;
  readonly possible: Possible;
}

export interface Proofs {
  /** The examples that there was work enough to survey. */
  readonly surveys: Map<BoundExample, Survey>;
  /** Those whose run cannot finish. */
  readonly stopped: BoundExample[];
  readonly unreachable: Unreachable[];
  /** No example is in two of them. */
  readonly conflicts: Conflict[];
  /** How many of the surveyed examples every filling gets wrong, at least. */
  readonly leastMisses: number;
  /** The work that the surveys were allowed. */
  readonly allowance: number;
}

/** Each outcome is supposed in turn for an example's first few questions, unless there are many. */
const SUPPOSED = { questions: 2, outcomes: 12 };

/** One survey may take this share of the allowance, so that a long example does not use it all. */
const SHARE_OF_ONE = 1 / 4;

function unreachableIn(example: BoundExample, cells: readonly Possible[]): Unreachable[] {
  const { addresses, values } = example.expected;
  return addresses
    .map((address, at) => ({ example, address, expected: values[at], possible: cells[address] }))
    .filter(({ possible, expected }) => !mayBe(possible, expected));
}

/** Where an output is a hole's very answer, the example says what that must be. */
function shownNeeds(example: BoundExample, cells: readonly Possible[]): Need[] {
  const { addresses, values } = example.expected;
  return addresses.flatMap((address, at) => {
    const possible = cells[address];
    const question = typeof possible === 'number' ? undefined : possible.question;
    return question ? { example, question, outcomes: [values[at]] } : [];
  });
}

/** Elsewhere, an outcome is ruled out if the output cannot be reached with it. */
function supposedNeeds(
  surveyor: Surveyor,
  example: BoundExample,
  questions: readonly Question[],
  allowance: number,
): Need[] {
  return questions.flatMap((question) => {
    const all = declaredOutcomes(surveyor.executable.decisions[question.decision].shape);
    if (!all || all.length > SUPPOSED.outcomes) return [];
    const outcomes = all.filter((outcome) => {
      const survey = surveyor.survey(example, allowance / all.length, { question, outcome });
      return !survey || (survey.cells && unreachableIn(example, survey.cells).length === 0);
    });
    return outcomes.length > 0 && outcomes.length < all.length
      ? { example, question, outcomes }
      : [];
  });
}

/** Two examples with one input that disagree are no fault of the sketch. */
function haveOneInput(first: BoundExample, second: BoundExample): boolean {
  return first.layout === second.layout && first.input.values.join() === second.input.values.join();
}

function conflictsAmong(needs: readonly Need[]): Conflict[] {
  const conflicts: Conflict[] = [];
  const taken = new Set<BoundExample>();
  const earlier = new Map<string, Need[]>();
  for (const need of needs) {
    if (taken.has(need.example)) continue;
    const others = earlier.get(need.question.key) ?? [];
    const other = others.find(
      ({ example, outcomes }) =>
        !taken.has(example) &&
        !outcomes.some((outcome) => need.outcomes.includes(outcome)) &&
        (example === need.example || !haveOneInput(example, need.example)),
    );
    if (other) {
      conflicts.push([other, need]);
      taken.add(other.example).add(need.example);
    } else {
      others.push(need);
      earlier.set(need.question.key, others);
    }
  }
  return conflicts;
}

/** Surveys the examples in their order, for as long as `allowance` lasts. */
export function prove(
  surveyor: Surveyor,
  examples: readonly BoundExample[],
  allowance: number,
): Proofs {
  const limit = surveyor.work + allowance;
  const surveys = new Map<BoundExample, Survey>();
  const stopped: BoundExample[] = [];
  const unreachable: Unreachable[][] = [];
  const needs: Need[] = [];
  for (const example of examples) {
    if (surveyor.work > limit) break;
    const survey = surveyor.survey(example, SHARE_OF_ONE * allowance);
    if (!survey) continue;
    surveys.set(example, survey);
    const beyond = survey.cells && unreachableIn(example, survey.cells);
    if (!beyond) stopped.push(example);
    else if (beyond.length > 0) unreachable.push(beyond);
    else {
      const shown = shownNeeds(example, survey.cells!);
      const first = [...survey.questions.values()].slice(0, shown.length ? 0 : SUPPOSED.questions);
      const supposed = supposedNeeds(surveyor, example, first, SHARE_OF_ONE * allowance);
      for (const need of [...shown, ...supposed]) needs.push(need);
    }
  }
  const conflicts = conflictsAmong(needs);
  const leastMisses = stopped.length + unreachable.length + conflicts.length;
  return { surveys, stopped, unreachable: unreachable.flat(), conflicts, leastMisses, allowance };
}

/** The cells of an example's input that no run reads, and that it does not merely expect back. */
export function unreadIn(example: BoundExample, { read, cells }: Survey): number[] {
  const expected = new Set(example.expected.addresses);
  return example.input.addresses.filter(
    (address) => cells && !read.has(address) && !expected.has(address),
  );
}
