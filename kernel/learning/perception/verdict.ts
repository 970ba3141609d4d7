// Whether a model that looks at real numbers has learned anything from them. docs/trust.md gives the reasoning.
import { groups, mode, rollup } from 'd3-array';
import { counted } from '../../diagnostics/diagnostics.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import type { Cause } from '../causes/cause.ts';
import type { Course } from './course.ts';
import { leadOver } from './marks.ts';

/** In standard deviations. Luck gives such a lead over one guess about once in forty times. */
const CLEAR_LEAD = 2;

/** With fewer, not even a faultless model has that lead. */
const FEWEST_TELLING = CLEAR_LEAD ** 2 + 1;

/** The wrong cells of each example, if every cell is given its commonest value. */
function guessed(examples: readonly BoundExample[], among: readonly BoundExample[]): number[] {
  const cells = among.flatMap(({ expected }) =>
    expected.values.map((value, at) => ({ value, address: expected.addresses[at] })),
  );
  const commonest = rollup(
    cells,
    (alike) => mode(alike, ({ value }) => value),
    ({ address }) => address,
  );
  return examples.map(
    ({ expected }) =>
      expected.values.filter((value, at) => value !== commonest.get(expected.addresses[at])).length,
  );
}

/** Each with the real numbers of another of its shape, where there is one. */
function withOthersData(examples: readonly BoundExample[]): Map<BoundExample, BoundExample> {
  const alike = groups(examples, ({ layout }) => layout).filter(([, { length }]) => length > 1);
  return new Map(
    alike.flatMap(([, all]) =>
      all.map((each, at) => [each, { ...each, data: all[(at + 1) % all.length].data }]),
    ),
  );
}

/** On the held-back examples it must beat both the commonest outputs, and itself when it is shown the wrong data. */
export function isBetterThanGuessing(
  course: Course,
  marksOf: (examples: readonly BoundExample[]) => number[],
): boolean {
  const { heldBack, lessons } = course;
  const marks = marksOf(heldBack);
  if (leadOver(marks, guessed(heldBack, lessons.length > 0 ? lessons : heldBack)) <= CLEAR_LEAD) {
    return false;
  }
  const misled = withOthersData(heldBack);
  return (
    misled.size < heldBack.length / 2 ||
    leadOver(marksOf([...misled.keys()]), marksOf([...misled.values()])) > CLEAR_LEAD
  );
}

/** They are worth telling of whatever the verdict. */
export function causeOfImpossible({ impossible }: Course): Cause[] {
  if (impossible.length === 0) return [];
  const first = impossible.reduce((one, other) =>
    (other.example.span?.start ?? 0) < (one.example.span?.start ?? 0) ? other : one,
  );
  return [
    {
      kind: 'unreachable',
      span: first.example.span,
      message: `no answers of the holes give the output of ${counted(impossible.length, 'example')}${first.example.span ? ', such as this one' : ''}`,
      hint: "check the outline, and that each hole's range has every value that it needs",
    },
  ];
}

export function causeOfGuessing(
  { heldBack, lessons, impossible }: Course,
  isLearned: boolean,
): Cause[] {
  if (isLearned && lessons.length === 0 && impossible.length > 0) return [];
  const which = counted(heldBack.length, isLearned ? 'held-back example' : 'example');
  if (heldBack.length < 2 * FEWEST_TELLING) {
    return [
      {
        kind: 'search',
        message: `with only ${which}, nothing shows that it beats guessing`,
        hint: 'add examples',
      },
    ];
  }
  return [
    {
      kind: 'search',
      message: `on ${which} it does no better than guessing`,
      hint: 'check that the outputs follow from what the holes observe; if they do, add examples, shorter ones above all, or raise --budget',
    },
  ];
}
