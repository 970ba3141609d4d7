// The few inputs whose outputs would settle the most.
import type { Globals } from '../../dvm/binding.ts';
import type { TableEntry } from '../tables/tables.ts';
import { countOf, type FieldTest, type Sounding } from './field-test.ts';
import type { Alternative } from './inquiry.ts';

const MOST_QUESTIONS = 3;

/** The first that scores highest, if any scores at all. */
function best(
  soundings: readonly Sounding[],
  scoreOf: (sounding: Sounding) => number,
): Sounding | undefined {
  let [chosen, highest] = [undefined as Sounding | undefined, 0];
  for (const sounding of soundings) {
    const score = scoreOf(sounding);
    if (score > highest) [chosen, highest] = [sounding, score];
  }
  return chosen;
}

function pairsAlikeIn(labels: readonly string[]): number {
  return labels.reduce(
    (pairs, label, at) => pairs + labels.slice(0, at).filter((other) => other === label).length,
    0,
  );
}

/** The part of an output that an example like the sounding's origin would show. */
function shownPart({ origin }: Sounding, output: Globals): unknown {
  const names = Object.keys(origin.output).map((name) => name.toLowerCase());
  return Object.entries(output).filter(([name]) => names.includes(name.toLowerCase()));
}

/** Each tells apart the most pairs of models that the earlier ones do not. For a range, that halves it. */
function separating(
  alternatives: readonly Alternative[],
  fieldTest: FieldTest,
  partOf: typeof shownPart,
): Sounding[] {
  const { soundings, maker } = fieldTest;
  const disputed = soundings.filter((each) =>
    alternatives.some(({ outputs }) => outputs.has(each)),
  );
  // The user may have no answer for a value that no example has, so those come last.
  const familiar = disputed.filter(({ input }) => maker.allValues(input, 'seen'));
  // The first label is the model's own.
  let labels = ['', ...alternatives.map(() => '')];
  const own = new Map(disputed.map((sounding) => [sounding, fieldTest.outputOf(sounding)]));
  const labelsAfter = (sounding: Sounding): string[] =>
    labels.map(
      (label, at) =>
        `${label};${JSON.stringify(partOf(sounding, alternatives[at - 1]?.outputs.get(sounding) ?? own.get(sounding)!))}`,
    );
  const chosen: Sounding[] = [];
  while (chosen.length < MOST_QUESTIONS) {
    const before = pairsAlikeIn(labels);
    const gain = (sounding: Sounding): number => before - pairsAlikeIn(labelsAfter(sounding));
    const next = best(familiar, gain) ?? best(disputed, gain);
    if (!next) break;
    chosen.push(next);
    labels = labelsAfter(next);
  }
  return chosen;
}

/** Each shows the open entries that the most other inputs need. */
function covering(fieldTest: FieldTest, count: number): Sounding[] {
  const shown = new Set<TableEntry>();
  const openIn = ({ gap, guesses }: Sounding): readonly TableEntry[] => (gap ? [gap] : guesses);
  const chosen: Sounding[] = [];
  const likely = fieldTest.soundings.filter(({ isLikely }) => isLikely);
  while (chosen.length < count) {
    const next = best(likely, (sounding) =>
      openIn(sounding).reduce(
        (total, entry) => total + (shown.has(entry) ? 0 : countOf(fieldTest.readers.get(entry))),
        0,
      ),
    );
    if (!next) break;
    chosen.push(next);
    for (const entry of openIn(next)) shown.add(entry);
  }
  return chosen;
}

/** With `coversGuesses`, inputs that reach what no example has shown fill the places that are left. */
export function questionsFor(
  fieldTest: FieldTest,
  alternatives: readonly Alternative[],
  coversGuesses: boolean,
): Sounding[] {
  const shown = separating(alternatives, fieldTest, shownPart);
  const chosen = shown.length > 0 ? shown : separating(alternatives, fieldTest, (_, all) => all);
  const others = coversGuesses ? covering(fieldTest, MOST_QUESTIONS - chosen.length) : [];
  return [
    ...new Map([...chosen, ...others].map((each) => [JSON.stringify(each.input), each])).values(),
  ];
}
