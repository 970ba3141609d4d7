// Each claim that the results bear on, with all that the report says of it.
import { groups } from 'd3-array';
import {
  type Claim,
  judge,
  type Judgement,
  type Party,
  type Sample,
  valuesOf,
  type Verdict,
} from '../../claims/claim.ts';
import { type Experiment, stemOf } from '../../experiments/experiment.ts';
import type { Bounds } from '../../measures/bounds.ts';
import { strongest } from '../../measures/measure.ts';
import { nameOf, type Series, trainedAt } from '../../measures/runs.ts';
import type { Study } from '../../studies/study.ts';
import type { Finding } from '../findings.ts';

/** What was measured of a subject or a rival, before any comparison. */
export interface Side {
  /** "npi trained at lengths up to 8". Of a party with several series, it names the strongest. */
  readonly name: string;
  readonly bySeed: ReadonlyMap<number, Bounds>;
}

export interface Subject extends Side {
  readonly judgement: Judgement;
}

/** A claim is not judged if only the methods that are shown beside its own were run. */
export type Standing = Verdict | 'not judged';

export interface Case {
  readonly experiment: Experiment;
  readonly claim: Claim<Sample>;
  /** Where the page has its numbers. */
  readonly anchor: string;
  readonly isOfPaper: boolean;
  readonly standing: Standing;
  readonly judged?: Subject;
  readonly beside: readonly Subject[];
  readonly rivals: readonly Side[];
}

function describeParty(party: Party): string {
  if (party.trainingLength === undefined) return party.method;
  return `${nameOf(party as Series)} trained at ${trainedAt(party as Series)}`;
}

function sideOf(
  claim: Claim<Sample>,
  party: Party,
  readings: Parameters<typeof valuesOf>[2],
): Side {
  const series = groups(readings, describeParty)
    .map(([name, own]) => ({ name, values: [...valuesOf(claim, party, own).values()] }))
    .filter(({ values }) => values.length > 0);
  const { name } = strongest(claim.measure, series, ({ values }) => values)!;
  return { name, bySeed: valuesOf(claim, party, readings) };
}

export function casesOf(study: Study, { experiment, samples }: Finding): Case[] {
  return experiment.claims.flatMap((claim) => {
    const readings = claim.measure.read(samples.filter(({ task }) => task === claim.task));
    // One at a time, since a judgement names only its method, which two subjects may share.
    const subjects = claim.subjects.flatMap((party, index) =>
      judge({ ...claim, subjects: [party] }, samples).map((judgement) => ({
        judgement: { ...judgement, judgesPaper: index === 0 },
        ...sideOf(claim, party, readings),
      })),
    );
    if (subjects.length === 0) return [];
    const rivals = (claim.versus?.rivals ?? []).map((rival) => {
      const side = sideOf(claim, rival, readings);
      const wasRun = samples.some((each) => 'method' in each && each.method === rival.method);
      return wasRun ? side : { ...side, name: `${rival.method} as published` };
    });
    const judged = subjects.find(({ judgement }) => judgement.judgesPaper);
    return {
      experiment,
      claim,
      anchor: `${stemOf(experiment)}-${claim.id}`,
      isOfPaper: Boolean(experiment.authors ?? study.paper) && !claim.isOwn,
      standing: judged?.judgement.verdict ?? 'not judged',
      judged,
      beside: subjects.filter((subject) => subject !== judged),
      rivals,
    };
  });
}
