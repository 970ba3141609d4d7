// A claim, as data: a measure, whose results it reads, and the values that would bear it
// out. Each seed passes, fails, or is undecided because its value is only bounded. The claim is
// reproduced if every seed passes, not reproduced if every seed fails, and otherwise inconclusive.
import {
  asNumber,
  type Bounds,
  difference,
  type Format,
  isOutside,
  isWithin,
  printSpread,
  ratio,
} from '../measures/bounds.ts';
import { bestOf, type Measure } from '../measures/measure.ts';
import { bySeed, type Run, type Series } from '../measures/runs.ts';

/** Where this matches several series, a seed's best reading stands for them. */
export interface Party extends Partial<Series> {
  readonly method: string;
  /** Whether its `layout` is the one that its method has where none is set. */
  readonly hasUsualLayout?: boolean;
}

export function isOf({ hasUsualLayout, ...party }: Party, series: Party): boolean {
  const known = hasUsualLayout && !series.layout ? { ...series, layout: party.layout } : series;
  return Object.entries(party).every(([key, value]) => known[key as keyof Series] === value);
}

/** A number from the literature, which a figure marks and a claim can have as a rival. */
export interface Published {
  readonly name: string;
  readonly task: string;
  readonly measure: string;
  readonly length?: number;
  readonly value: number;
  /** The series that it is the published result of, if the study runs that method too. */
  readonly beside?: Party;
}

/** What a measure reads: a training's run, or whatever else an experiment takes. */
export interface Sample {
  readonly task: string;
}

type Reading = Party & { readonly seed: number; readonly value: Bounds; readonly at?: number };

const COMPARISONS = {
  ratio: { of: ratio, words: 'divided by', format: asNumber },
  lead: { of: difference, words: 'minus', format: undefined },
};

export interface Claim<Read extends Sample = Run> {
  readonly id: string;
  readonly statement: string;
  /** Where the paper makes it. */
  readonly section: string;
  /** Is there if the paper that the study tests does not make it. */
  readonly isOwn?: true;
  /** The paper's value, or its words where it gives none. */
  readonly paper: string;
  readonly task: string;
  /** The first one's verdict is the verdict on the paper. The others are shown beside it. */
  readonly subjects: readonly Party[];
  readonly measure: Measure<Read, Reading>;
  /** If given, what is tested is the subject's reading against the best of the rivals'. */
  readonly versus?: { readonly by: keyof typeof COMPARISONS; readonly rivals: readonly Party[] };
  /** The tolerance is in here. */
  readonly accepts: Bounds;
}

export const VERDICTS = ['reproduced', 'not reproduced', 'inconclusive'] as const;
export type Verdict = (typeof VERDICTS)[number];

export interface Judgement extends Pick<
  Claim,
  'id' | 'statement' | 'section' | 'isOwn' | 'paper' | 'task'
> {
  readonly method: string;
  /** False for a method that is only shown beside the paper's. */
  readonly judgesPaper: boolean;
  readonly test: string;
  /** The median and the range over seeds, in words. */
  readonly value: string;
  /** In JSON, an end that is not known is null. */
  readonly values: readonly (Bounds & { readonly seed: number })[];
  readonly seeds: number;
  readonly passed: number;
  readonly failed: number;
  readonly verdict: Verdict;
}

export function formatOf({ measure, versus }: Claim<Sample>): Format {
  return (versus && COMPARISONS[versus.by].format) ?? measure.format;
}

function describeTest(claim: Claim<Sample>): string {
  const { measure, versus, accepts, section } = claim;
  const [low, high] = [accepts.low, accepts.high].map(formatOf(claim));
  const range =
    accepts.high === Infinity
      ? `at least ${low}`
      : accepts.low === -Infinity
        ? `at most ${high}`
        : `from ${low} to ${high}`;
  if (!versus) return `${measure.name} is ${range}`;
  const names = versus.rivals.map(({ method }) => method);
  const best = section
    ? 'the best baseline'
    : `the best of ${new Intl.ListFormat('en').format(names)}`;
  const rival = names.length > 1 ? best : names[0];
  return `${measure.name}, ${COMPARISONS[versus.by].words} that of ${rival}, is ${range}`;
}

/** By seed. */
export function valuesOf(
  { measure }: Claim<Sample>,
  party: Party,
  readings: readonly Reading[],
): Map<number, Bounds> {
  const own = readings.filter((reading) => isOf(party, reading));
  return new Map(
    bySeed(own).map((all) => [
      all[0].seed,
      bestOf(
        measure,
        all.map(({ value }) => value),
      ),
    ]),
  );
}

/** A comparison has only the seeds that all its parties ran, and none if their profiles tested other lengths. */
function evidenceOn(
  subject: Party,
  claim: Claim<Sample>,
  readings: Reading[],
): Judgement['values'] {
  const { measure, versus } = claim;
  const parties = [subject, ...(versus?.rivals ?? [])];
  const compared = readings.filter((reading) => parties.some((party) => isOf(party, reading)));
  if (new Set(compared.flatMap(({ at }) => at ?? [])).size > 1) return [];
  const [ofSubject, ...rivals] = parties.map((party) => valuesOf(claim, party, readings));
  return [...ofSubject]
    .filter(([seed]) => rivals.every((rival) => rival.has(seed)))
    .map(([seed, own]) => {
      if (!versus) return { seed, ...own };
      const best = bestOf(
        measure,
        rivals.map((rival) => rival.get(seed)!),
      );
      return { seed, ...COMPARISONS[versus.by].of(own, best) };
    });
}

/** Gives nothing for a subject on which these samples have no bearing. */
export function judge<Read extends Sample>(
  claim: Claim<Read>,
  samples: readonly Read[],
): Judgement[] {
  const { id, statement, section, isOwn, paper, task, subjects, measure, accepts } = claim;
  const readings = measure.read(samples.filter((sample) => sample.task === task));
  return subjects.flatMap((subject, index) => {
    const values = evidenceOn(subject, claim, readings);
    const seeds = values.length;
    if (seeds === 0) return [];
    const passed = values.filter((value) => isWithin(value, accepts)).length;
    const failed = values.filter((value) => isOutside(value, accepts)).length;
    return {
      id,
      statement,
      section,
      ...(isOwn && { isOwn }),
      paper,
      task,
      method: subject.method,
      judgesPaper: index === 0,
      test: describeTest(claim),
      value: printSpread([...values], formatOf(claim)),
      values,
      seeds,
      passed,
      failed,
      verdict:
        passed === seeds ? 'reproduced' : failed === seeds ? 'not reproduced' : 'inconclusive',
    };
  });
}
