// The Python of each list difference. Two are translated on each run from difference.json, which is
// what Coq extracts from Difference.v. It is committed, so that the experiment needs no Coq.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { extract, PACKAGE_FOLDER } from '../../kernel/index.ts';
import { readMiniMl, readSource } from '../../kernel/internal.ts';
import { structuralPython } from './structural.ts';
import type { ProgramName } from './trial.ts';

export const FOLDER = join(PACKAGE_FOLDER, 'harness', 'extraction');

/** Each has `difference(lefts, rights)`, from Python's lists to a list of pairs. */
export const MODULES: Record<ProgramName, string> = {
  structural: 'structural_boundary',
  remedy: 'remedy',
  'hncp-extract': 'extracted',
  'hand-written': 'hand_written',
  faulty: 'faulty',
};

export const EXTRACTED_FILES: Partial<Record<ProgramName, string>> = {
  structural: 'structural_extracted.py',
  'hncp-extract': 'extracted.py',
};

/** By their names. */
export function programFiles(): Record<string, string> {
  const written = readdirSync(join(FOLDER, 'python')).filter((name) => name.endsWith('.py'));
  const json = readSource(join(FOLDER, 'difference.json'));
  return {
    'structural_extracted.py': structuralPython(readMiniMl(json), 'difference'),
    'extracted.py': extract(json).text,
    ...Object.fromEntries(
      written.map((name) => [name, readSource(join(FOLDER, 'python', name)).text]),
    ),
  };
}
