// Every file of a run, made in memory, so that a failure on the way does not mix two runs' files.
import { type Experiment, stemOf } from '../experiments/experiment.ts';
import { EXPERIMENTS } from '../experiments/experiments.ts';
import { picturesOf, svgOf } from '../figures/pictures.ts';
import { asJson, documentsOf, type Finding, findingsOf } from './findings.ts';
import { measuredFile } from './measured.ts';
import { hashOf, type Occasion, provenanceOf } from './provenance.ts';
import { type Illustrated, reportOf } from './report.ts';
import {
  JOBS_FILE,
  PICTURE_FORMATS,
  pictureFile,
  PROVENANCE_FILE,
  REPORT_FILE,
  sourceFile,
  type StoredRun,
} from './stored.ts';

/** They are carried over and not taken anew, so that a kept file that was altered still shows it. */
function keptHashes({ selection, hashes }: StoredRun): [string, string][] {
  const owns = (experiment: Experiment, path: string): boolean =>
    path === sourceFile(experiment) || path.includes(`/${stemOf(experiment)}.`);
  return Object.entries(hashes).filter(([path]) =>
    selection.experiments.some((experiment) => owns(experiment, path)),
  );
}

/**
 * By their paths under the output folder. The verdicts and the report cover what is `kept` too.
 * Provenance is last, and has the hashes of the others.
 */
export async function filesOf(
  fresh: readonly Finding[],
  occasion: Occasion,
  kept?: StoredRun,
): Promise<Map<string, string | Uint8Array>> {
  const findings = [...fresh, ...(kept ? await findingsOf(kept) : [])].sort(
    (first, second) =>
      EXPERIMENTS.indexOf(first.experiment) - EXPERIMENTS.indexOf(second.experiment),
  );
  const files = new Map<string, string | Uint8Array>(documentsOf(fresh, findings));
  const illustrated: Illustrated[] = [];
  for (const finding of findings) {
    const svg = await svgOf(finding.spec);
    illustrated.push({ ...finding, svg });
    if (!fresh.includes(finding)) continue;
    const pictures = await picturesOf(svg);
    for (const format of PICTURE_FORMATS) {
      files.set(pictureFile(finding.experiment, format), pictures[format]);
    }
  }
  for (const [experiment, measured] of occasion.measurements) {
    files.set(measuredFile(experiment), asJson(measured));
  }

  const keptExperiments = kept?.selection.experiments ?? [];
  const keepsJobs = kept && keptExperiments.some(({ instrument }) => !instrument);
  const lines = occasion.finished.map(({ job, result }) => `${JSON.stringify({ job, result })}\n`);
  if (!keepsJobs) files.set(JOBS_FILE, lines.join(''));

  const present = [...occasion.selection.experiments, ...keptExperiments];
  const { jobs, ...provenance } = {
    ...(keepsJobs ? kept.provenance : provenanceOf(occasion)),
    experiments: EXPERIMENTS.filter((each) => present.includes(each)).map(stemOf),
  };
  const measurements = new Map([...(kept?.measurements ?? []), ...occasion.measurements]);
  files.set(REPORT_FILE, reportOf(illustrated, { ...provenance, jobs }, measurements));
  const hashes = Object.fromEntries([
    ...(kept ? keptHashes(kept) : []),
    ...[...files].map(([path, content]) => [path, hashOf(content)] as const),
  ]);
  return files.set(PROVENANCE_FILE, asJson({ ...provenance, hashes, jobs }));
}
