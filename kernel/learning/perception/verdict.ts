// Whether a model that looks at real numbers has learned anything from them. docs/trust.md gives the reasoning.
import { groups, least, mode, rollup, sum } from 'd3-array';
import { counted, type Diagnostic, percent } from '../../diagnostics/diagnostics.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import type { Cause } from '../causes/cause.ts';
import type { HeldBack } from '../search.ts';
import type { Course } from './course.ts';
import { leadOver } from './marks.ts';

export interface HeldBackScore extends HeldBack {
  /** Of their outputs. A long output is seldom wholly right, even if nearly all its cells are. */
  readonly cells: number;
  readonly correctCells: number;
}

export interface Assessment {
  readonly beatsGuessing: boolean;
  readonly heldBack: HeldBackScore;
  readonly causes: Cause[];
  readonly notices: Diagnostic[];
}

/** Gives the wrong cells of each, under the model. */
type Marker = (examples: readonly BoundExample[]) => number[];

/** In standard deviations. Luck gives such a lead over one guess about once in forty times. */
const CLEAR_LEAD = 2;

/** With fewer held-back examples, even a good model seldom has that lead. */
const FEWEST_TELLING = 10;

/** A smaller share of pictures that were learned from too does not flatter the held-back examples much. */
const NOTABLE_OVERLAP = 0.1;

/** The wrong cells of each example, if every cell is given the value that is commonest for it `among` some. */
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

/** Whether it does better than with the real numbers of another example, if most examples have another of their shape. */
function needsItsOwnData(examples: readonly BoundExample[], marksOf: Marker): boolean {
  const alike = groups(examples, ({ layout }) => layout).flatMap(([, all]) =>
    all.length > 1 ? [all] : [],
  );
  const misled = alike.flatMap((all) =>
    all.map((each, at) => ({ ...each, data: all[(at + 1) % all.length].data })),
  );
  return (
    misled.length < examples.length / 2 ||
    leadOver(marksOf(alike.flat()), marksOf(misled)) > CLEAR_LEAD
  );
}

function causesOfImpossible({ impossible }: Course): Cause[] {
  const first = least(impossible, ({ example }) => example.span?.start ?? 0)?.example;
  if (!first) return [];
  const message = `no answers of the holes give the output of ${counted(impossible.length, 'example')}${first.span ? ', such as this one' : ''}`;
  const hint = "check the outline, and that each hole's range has every value that it needs";
  return [{ kind: 'unreachable', span: first.span, message, hint }];
}

function causeOfGuessing({ heldBack: { length } }: Course): Cause {
  const which = counted(length, 'held-back example');
  if (length < FEWEST_TELLING) {
    return {
      kind: 'search',
      message: `with only ${which}, nothing shows that it beats guessing`,
      hint: 'add examples',
    };
  }
  const hint =
    'check that the outputs follow from what the holes observe; if they do, add examples, shorter ones above all, or raise --budget';
  return { kind: 'search', message: `on ${which} it does no better than guessing`, hint };
}

function noticesOfOverlap({ heldBack, lessons }: Course): Diagnostic[] {
  const namesIn = (examples: readonly BoundExample[]): string[] =>
    examples.flatMap(({ data }) => data!.flatMap(({ name }) => name ?? []));
  const [held, taught] = [namesIn(heldBack), new Set(namesIn(lessons))];
  const both = held.filter((name) => taught.has(name)).length;
  if (both <= NOTABLE_OVERLAP * held.length) return [];
  const message = `${percent(both, held.length)} of the files and items in the held-back examples are in other examples too, so expect less on new ones`;
  return [{ message, hint: 'for a fair score, give --test examples that share none with these' }];
}

export function assess(course: Course, marksOf: Marker): Assessment {
  const { heldBack, lessons, impossible } = course;
  const marks = marksOf(heldBack);
  const guesses = guessed(heldBack, lessons.length > 0 ? lessons : heldBack);
  const beatsGuessing = leadOver(marks, guesses) > CLEAR_LEAD && needsItsOwnData(heldBack, marksOf);
  const isHopeless = lessons.length === 0 && impossible.length >= heldBack.length;
  const cells = sum(heldBack, ({ expected }) => expected.values.length);
  const correct = marks.filter((wrong) => wrong === 0).length;
  return {
    beatsGuessing,
    heldBack: { examples: heldBack.length, correct, cells, correctCells: cells - sum(marks) },
    causes: [
      ...causesOfImpossible(course),
      ...(beatsGuessing || isHopeless ? [] : [causeOfGuessing(course)]),
    ],
    notices: noticesOfOverlap(course),
  };
}
