// A disagreement → a small sketch on which the same way disagrees in the same manner. It knows nothing
// of where the sketch came from. A way for which a smaller sketch means nothing abstains, which ends that try.
import { type Example, HncpError } from '../../../kernel/index.ts';
import type { Ending } from '../case.ts';
import { judge, type Judgement, type Sample } from '../judge.ts';
import { replaced } from '../syntax-tree.ts';
import { ENDLESS } from '../ways/engines.ts';
import { PASSES } from './edits.ts';
import { laidOut } from './layout.ts';

type Input = Example['input'];
type Value = Input[string];

/** What it has by then is given as it is. */
const MOST_MILLISECONDS = 300_000;

/** Every step lowers it, so shrinking ends. A name weighs more than `int`, that more than a number, and 2 more than 1. */
function weightOf({ text, input }: Sample): number {
  const tokens = `${text} ${JSON.stringify(input)}`.match(/\w+|\S/g) ?? [];
  const weigh = (token: string): number => {
    if (/^\d/.test(token)) return 1 + Math.log1p(parseInt(token)) / 100 || 1;
    return token === 'int' ? 1.3 : /\w/.test(token) ? 1.5 : 1;
  };
  return tokens.reduce((total, token) => total + weigh(token), 10 * text.split('\n').length);
}

function simplerValues(value: Value): Value[] {
  if (typeof value === 'string') return [Number(value) || 'a'];
  if (!Array.isArray(value)) return [0, Math.trunc(Number(value) / 2)];
  const items = value as readonly Value[];
  const changed = items.flatMap((item, at) => simplerValues(item).map((by) => items.with(at, by)));
  return [items.slice(0, -1), ...changed] as Value[];
}

function simplerInputs(input: Input): Input[] {
  return Object.entries(input).flatMap(([name, value]) => [
    Object.fromEntries(Object.entries(input).filter(([other]) => other !== name)),
    ...simplerValues(value).map((simpler) => ({ ...input, [name]: simpler })),
  ]);
}

/** Laid out, with no input for names that are gone, and with a model of its own. */
function variant({ seed, isPlainC }: Sample, text: string, given: Input): Sample | undefined {
  const words = new Set(text.match(/\w+/g));
  const input = Object.fromEntries(Object.entries(given).filter(([name]) => words.has(name)));
  try {
    return { text: laidOut(text), input, seed, isPlainC };
  } catch (error) {
    if (error instanceof HncpError) return undefined;
    throw error;
  }
}

type Candidates = (sample: Sample) => (() => Sample | undefined)[];

const CANDIDATES: Candidates[] = [
  ...PASSES.map(
    (pass): Candidates =>
      (sample) =>
        pass(sample.text).map(
          (edit) => () => variant(sample, replaced(sample.text, edit), sample.input),
        ),
  ),
  (sample) => simplerInputs(sample.input).map((input) => () => ({ ...sample, input })),
];

export async function shrink(sample: Sample, way: string): Promise<Sample> {
  const kindIn = ({ verdicts }: Judgement): string | undefined =>
    verdicts.find((verdict) => verdict.way === way)?.difference?.kind;
  const [original] = await judge([sample], [way]);
  const [kind, expected] = [kindIn(original), original.verdicts[0].ending!];
  // If no way ends it, nothing says that it should end.
  if (!kind || (kind === ENDLESS && expected.crash)) return sample;

  const deadline = Date.now() + MOST_MILLISECONDS;
  const tried = new Set<string>();
  // So no other way is asked to run a sketch that has stopped ending.
  const matters = ({ crash }: Ending): boolean => !crash === !expected.crash;
  const disagrees = async (candidate: Sample): Promise<boolean> => {
    const key = JSON.stringify(candidate);
    if (tried.has(key) || Date.now() > deadline) return false;
    tried.add(key);
    const [judgement] = await judge([candidate], [way], matters);
    return kindIn(judgement) === kind;
  };

  let best = variant(sample, sample.text, sample.input);
  if (!best || !(await disagrees(best))) return sample;
  for (let before; before !== best;) {
    before = best;
    for (const candidatesOf of CANDIDATES) {
      let candidates = candidatesOf(best);
      for (let at = 0; at < candidates.length; at++) {
        const candidate: Sample | undefined = candidates[at]();
        if (!candidate || weightOf(candidate) >= weightOf(best)) continue;
        if (!(await disagrees(candidate))) continue;
        best = candidate;
        candidates = candidatesOf(best);
        at--;
      }
    }
  }
  return best;
}
