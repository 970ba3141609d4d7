// The numbers in a model: constants, limits and other numbers in rules, and the entries of tables. The
// examples may allow one a whole range, or let a change in one be made up for by a change in another.
import { sum } from 'd3-array';
import { isUnknownConstant, outcomeType } from '../../core/holes.ts';
import { hasLimit, number, partsOf, type Term, withParts } from '../../core/term.ts';
import { INT, type IntegerType, UNSIGNED, wrapTo } from '../../core/types.ts';
import { allowing, declaredOutcomes, describeTuple } from '../../dvm/model/model.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { isWideConstant } from '../outcomes.ts';
import type { TrialEntry } from '../tables/trial.ts';
import type { Alternative, Change, Inquiry } from './inquiry.ts';

export interface Knob {
  readonly decision: number;
  /** As 32 bits, like the values that it is turned to. */
  readonly value: number;
  /** How the program reads them. */
  readonly type: IntegerType;
  /** The values to try in its place. */
  readonly others: readonly number[];
  readonly turnedTo: (value: number) => Change;
  /** For a number in a rule: the part of the rule that it is an operand of, unless it is the whole. */
  readonly within?: Term;
  readonly entry?: TrialEntry;
}

/** A knob fits the examples with every value of its type from `low` to `high`. */
export interface Latitude {
  readonly knob: Knob;
  readonly low: number;
  readonly high: number;
  /** For some of those values, from the furthest inwards. There is none if no input was found that tells them apart. */
  readonly alternatives: readonly Alternative[];
}

/** A number in a rule is tried this far to either side, when it is turned along with another. */
const NEAR = [1, -1, 2, -2, 3, -3, 4, -4];

/** With more outputs than this for each knob, two entries of one table will not make up for each other. */
const OUTPUTS_FOR_A_KNOB = 4;

/** If each reader has even odds of noticing a wrong entry, this many seldom all miss it. */
const RARE = 16;

const SAMPLES_OF_A_RANGE = 8;

/** Each side of a range is searched for gaps at so many values, or as many as so many runs allow. */
const PROBES = { most: 256, runs: 1e5 };

/** `rebuild` gives the whole rule, with its argument in the place of `term`. */
function* numbersIn(
  term: Term,
  isAction: boolean,
  rebuild: (part: Term) => Term,
  within?: Term,
): Generator<{ value: number; within?: Term; rebuild: (part: Term) => Term }> {
  if (term.kind === 'number' && !isAction) yield { value: term.value, within, rebuild };
  const parts = partsOf(term);
  for (const [at, part] of parts.entries()) {
    const inPlace = (other: Term): Term => rebuild(withParts(term, parts.with(at, other)));
    yield* numbersIn(part, isAction && at > 0, inPlace, term);
  }
}

/** A `??` of type `int` counts as unsigned if it is only ever converted to that. */
function typeOfAnswer({ shape, facts }: DecisionSite): IntegerType {
  const type = outcomeType(shape);
  return type === INT && facts.notation?.isUnsigned && !allowing(shape) ? UNSIGNED : type;
}

/** For a constant that may have any bits: the examples may say nothing about some of them. */
function withABitFlipped(value: number, type: IntegerType): number[] {
  return Array.from({ length: 8 * type.bytes }, (_, bit) => wrapTo(type, value ^ (1 << bit)) | 0);
}

function knobsOfEntries(inquiry: Inquiry, decision: number): Knob[] {
  const site = inquiry.problem.executable.decisions[decision];
  const { hole } = site;
  return inquiry.trial.reached(decision).map((entry) => ({
    decision,
    entry,
    value: entry.outcome,
    type: typeOfAnswer(site),
    others: inquiry.problem.outcomes[decision],
    turnedTo: (value) => ({
      decision,
      outcomeFor: (asked) => (asked === entry ? value : asked.outcome),
      rule: entry.tuple.length > 0 ? undefined : number(value),
      describe() {
        const where = entry.tuple.length > 0 ? `where ${describeTuple(hole, entry.tuple)}: ` : '';
        return where + inquiry.print(decision, number(value));
      },
    }),
  }));
}

export function knobsOf(inquiry: Inquiry): Knob[] {
  return inquiry.fillings.flatMap((filling, decision): Knob[] => {
    const { picksAction, outcomes, grammar } = inquiry.spaces[decision];
    const site = inquiry.problem.executable.decisions[decision];
    if (filling.kind !== 'rule') return knobsOfEntries(inquiry, decision);
    const isOneAction = picksAction && filling.rule.kind === 'number';
    const numbers = numbersIn(filling.rule, picksAction && !isOneAction, (rule) => rule);
    return Array.from(numbers, ({ value, within, rebuild }) => {
      const isUnsigned = within?.kind === 'binary' && grammar.signs.hasUnsignedOperands(within);
      const type = within ? (isUnsigned ? UNSIGNED : INT) : typeOfAnswer(site);
      const near = [
        ...NEAR.map((step) => (value + step) | 0),
        ...(isWideConstant(site) ? withABitFlipped(value, type) : []),
      ];
      return {
        decision,
        value,
        type,
        within,
        others: declaredOutcomes(site.shape) && !within ? outcomes : near,
        turnedTo: (other) => inquiry.toRule(decision, rebuild(number(other))),
      };
    });
  });
}

/** The furthest value towards `bound` that fits, by doubling steps and then by halving. */
function furthest(from: number, bound: number, fits: (value: number) => boolean): number {
  let [good, bad] = [from, bound + Math.sign(bound - from)];
  for (let step = 1; Math.abs(bad - good) > 1; step *= 2) {
    const next =
      good + Math.sign(bad - good) * Math.min(step, Math.floor(Math.abs(bad - good) / 2));
    if (fits(next)) good = next;
    else bad = next;
  }
  return good;
}

/** The same, but short of any gap that it finds among so many `probes`, since doubling may step over one. */
function furthestUnbroken(
  from: number,
  bound: number,
  fits: (value: number) => boolean,
  probes: number,
): number {
  const end = furthest(from, bound, fits);
  const count = Math.min(probes, Math.abs(end - from));
  for (let at = 1; at < count; at++) {
    const value = from + Math.round(((end - from) * at) / count);
    if (!fits(value)) return furthestUnbroken(from, value - Math.sign(end - from), fits, probes);
  }
  return end;
}

/** For a constant, or a number in a rule. */
export function latitudeOf(inquiry: Inquiry, knob: Knob): Latitude | undefined {
  const { decision, type, within, entry } = knob;
  const value = wrapTo(type, knob.value);
  const turnedTo = (other: number): Change => knob.turnedTo(other | 0);
  if (entry?.tuple.length || (inquiry.spaces[decision].picksAction && !within)) return undefined;
  const { allows } = inquiry.spaces[decision];
  const reached = inquiry.trial.reached(decision);
  function fits(other: number): boolean {
    if (!within && allows && !allows(other | 0)) return false;
    const change = turnedTo(other);
    inquiry.problem.spend(2000 + 40 * reached.length);
    const isIdle = reached.every((each) => change.outcomeFor(each) === each.outcome);
    return (isIdle && !inquiry.problem.isSample) || !inquiry.spoiled([change]);
  }
  const probes = Math.min(
    PROBES.most,
    Math.floor(PROBES.runs / inquiry.problem.allExamples.length),
  );
  const [low, high] = [type.low, type.high].map((bound) =>
    furthestUnbroken(value, bound, fits, probes),
  );
  const samples = Array.from({ length: SAMPLES_OF_A_RANGE }, (_, at) =>
    Math.round(low + ((high - low) * at) / (SAMPLES_OF_A_RANGE - 1)),
  );
  const others = [...new Set(samples)]
    .filter((other) => other !== value)
    .sort((first, second) => Math.abs(second - value) - Math.abs(first - value));
  // Nearly every input meets a constant, and few tell its values apart. Those that have one of them often do.
  const isSought = isUnknownConstant(inquiry.problem.executable.decisions[decision].hole);
  if ((isSought || (isLimit(knob) && inquiry.fieldTest.isBlind)) && others.length > 0) {
    for (const each of new Set([value, ...others])) inquiry.fieldTest.aimAt(each);
  }
  const shown = (): Alternative[] =>
    others.flatMap(
      (other) => inquiry.alternative([turnedTo(other)], isSought ? Infinity : undefined) ?? [],
    );
  let alternatives = shown();
  let isOpen = alternatives.length > 0;
  // Chance seldom hits a narrow gap, or one behind a test that few inputs pass.
  for (const end of isOpen || !(isSought || isLimit(knob)) ? [] : [low, high]) {
    const differs = end !== value && inquiry.aimAgainst([turnedTo(end)]);
    if (differs) alternatives = shown();
    isOpen ||= differs ?? inquiry.fieldTest.isBlind;
  }
  return isOpen ? { knob, low, high, alternatives } : undefined;
}

export function isLimit({ within }: Knob): boolean {
  return within !== undefined && hasLimit(within);
}

/** Turns the entries that fewest examples read, where those accept it. In a large table, chance seldom finds them. */
export function* turnedRareEntries(
  { trial, fieldTest }: Inquiry,
  knobs: readonly Knob[],
): Generator<Change[] | undefined> {
  const rare = knobs
    .filter(({ entry }) => entry && entry.readers.size <= RARE && fieldTest.readers.has(entry))
    .sort((first, second) => first.entry!.readers.size - second.entry!.readers.size);
  for (const { entry, value, others, turnedTo } of rare) {
    const readers = [...entry!.readers];
    for (const other of others.filter((each) => each !== value)) {
      const fits = readers.every((reader) => trial.changeIf(entry!, other, [reader]) <= 0);
      yield fits ? [turnedTo(other)] : undefined;
    }
  }
}

/** Turns each knob, and if that spoils an example, each other one that the example depends on. */
export function* turnedKnobs(
  inquiry: Inquiry,
  knobs: readonly Knob[],
): Generator<Change[] | undefined> {
  const { problem, random } = inquiry;
  const positions = new Map(problem.examples.map((example, at) => [example, at]));
  const outputs = sum(problem.allExamples, ({ expected }) => expected.values.length);
  const isSparse = outputs < OUTPUTS_FOR_A_KNOB * knobs.length;
  // Two turns of one rule would each leave the other out.
  const arePartners = (knob: Knob, other: Knob): boolean =>
    other.decision !== knob.decision || (isSparse && !!other.entry && other !== knob);
  const turns = knobs.flatMap((knob) => {
    const isAlone = knob.entry && !isSparse && inquiry.fillings.length === 1;
    const values = isAlone ? inquiry.support.openOutcomes(knob.entry) : knob.others;
    return values.filter((value) => value !== knob.value).map((value) => ({ knob, value }));
  });
  const spoiling = [];
  for (const { knob, value } of random.shuffled(turns)) {
    const change = knob.turnedTo(value);
    const [reader] = knob.entry?.readers ?? [];
    const example = inquiry.spoiled([change], problem.examples[reader]);
    if (example) spoiling.push({ knob, change, example });
    yield example ? undefined : [change];
  }
  for (const { knob, change, example } of spoiling) {
    const position = positions.get(example) ?? -1;
    problem.spend(20 * knobs.length);
    for (const other of knobs) {
      if (!arePartners(knob, other) || other.entry?.readers.has(position) === false) continue;
      for (const value of other.others) {
        const changes = [change, other.turnedTo(value)];
        problem.spend(400);
        yield value === other.value || inquiry.spoiled(changes, example) ? undefined : changes;
      }
    }
  }
}
