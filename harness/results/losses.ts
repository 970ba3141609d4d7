// What a folder would lose by a run, once its study has been edited. The study may no longer declare those
// results, so they are known only by the names that the provenance records.
import { groups } from 'd3-array';
import { type Profile, stemOf } from '../experiments/experiment.ts';
import { identityOf } from '../jobs/cache.ts';
import type { Job } from '../jobs/job.ts';
import { jobsIn, type Part } from './parts.ts';
import { measuredFile } from './paths.ts';
import type { StoredFolder, StoredRun } from './stored.ts';

const MEASUREMENTS = /^results\/(figure|table)-.+\.json$/;

/** Parts, and the jobs of theirs that have a result or are about to get one. */
export interface Renewal {
  readonly parts: readonly Part[];
  readonly jobs: readonly Job[];
}

function covers(parts: readonly Part[], stem: string, method: string, profile: Profile): boolean {
  return parts.some(
    (part) =>
      stemOf(part.experiment) === stem &&
      part.method === method &&
      (part.profile === 'full' || profile === 'quick'),
  );
}

/** The results that are neither `kept` nor renewed in at least their profile, as "figure-8 (full: npi)". */
export function lossesOf(
  { study, lines, recorded, hashes }: StoredFolder,
  kept: readonly StoredRun[],
  renewal: Renewal,
): string[] {
  const keptParts = kept.flatMap(({ parts }) => parts);
  const staying = new Set([...jobsIn(keptParts), ...renewal.jobs].map(identityOf));
  const leaving = lines
    .filter((line) => line !== undefined)
    .filter(({ job }) => !staying.has(identityOf(job)));
  const trained = recorded.flatMap(({ profile, parts }, index) => {
    const own = leaving.filter(({ provenance }) => provenance.runs?.includes(index));
    return groups(own, ({ job }) => job.method).flatMap(([method]) => {
      const stems = Object.keys(parts).filter((stem) => parts[stem].includes(method));
      const unrenewed = stems.filter((stem) => !covers(renewal.parts, stem, method, profile));
      const gone = unrenewed.filter((stem) => !covers(keptParts, stem, method, profile));
      // If no part is renewed or gone, the jobs have left one that stays.
      const hasShrunk = gone.length === 0 && unrenewed.length === stems.length;
      const losing = stems.length === 0 ? ['jobs'] : hasShrunk ? stems : gone;
      return losing.map((stem) => `${stem} (${profile}: ${method})`);
    });
  });
  const ofRemovedTasks = leaving
    .filter(({ job }) => !study.tasks.some(({ name }) => name === job.task))
    .map(({ job }) => `the task '${job.task}'`);
  const declared = study.experiments.filter(({ instrument }) => instrument).map(measuredFile);
  const measured = Object.keys(hashes).filter(
    (path) => MEASUREMENTS.test(path) && !declared.includes(path),
  );
  return [...new Set([...trained, ...ofRemovedTasks]), ...measured];
}
