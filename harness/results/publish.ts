// Every file of a run, made in memory, so that a failure on the way does not mix two runs' files.
import { picturesOf } from '../figures/pictures.ts';
import { asJson, documentsOf, type Finding } from './findings.ts';
import { hashOf, type Occasion, provenanceOf } from './provenance.ts';
import { type Illustrated, reportOf } from './report.ts';
import { JOBS_FILE, PICTURE_FORMATS, pictureFile, PROVENANCE_FILE, REPORT_FILE } from './stored.ts';

/** By their paths under the output folder. Provenance is last, and has the hashes of the others. */
export async function filesOf(
  findings: readonly Finding[],
  occasion: Occasion,
): Promise<Map<string, string | Uint8Array>> {
  const files = new Map<string, string | Uint8Array>(documentsOf(findings));
  const illustrated: Illustrated[] = [];
  for (const finding of findings) {
    const pictures = await picturesOf(finding.spec);
    for (const format of PICTURE_FORMATS) {
      files.set(pictureFile(finding.experiment, format), pictures[format]);
    }
    illustrated.push({ ...finding, svg: pictures.svg });
  }
  const lines = occasion.finished.map(({ job, result }) => `${JSON.stringify({ job, result })}\n`);
  files.set(JOBS_FILE, lines.join(''));

  const { jobs, ...provenance } = provenanceOf(occasion);
  files.set(REPORT_FILE, reportOf(illustrated, { ...provenance, jobs }));
  const hashes = Object.fromEntries([...files].map(([path, content]) => [path, hashOf(content)]));
  return files.set(PROVENANCE_FILE, asJson({ ...provenance, hashes, jobs }));
}
