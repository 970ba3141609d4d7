// Takes the trials, one process at a time.
import { cross, range } from 'd3-array';
import type { Workspace } from '../../kernel/internal.ts';
import { inFolder } from '../difftest/outside/process.ts';
import type { Instrument, Profile } from '../experiments/experiment.ts';
import { builtFile } from '../jobs/built-file.ts';
import { reachOf } from '../jobs/code/reach.ts';
import { digest } from '../jobs/digest.ts';
import { drawLists, INPUTS, TELLING_PAIR } from './inputs.ts';
import { EXTRACTED_FILES, programFiles } from './programs.ts';
import { complaintsAbout, lackOfPython, runCapped, runToEnd, versionOf } from './python.ts';
import { type Caps, type ProgramName, PROGRAMS, TASK, TRIAL, type Trial } from './trial.ts';

const PLANS: Record<Profile, { seeds: number; caps: Caps }> = {
  quick: { seeds: 1, caps: { mebibytes: 256, seconds: 15 } },
  full: { seeds: 3, caps: { mebibytes: 256, seconds: 60 } },
};

async function trialOf(
  folder: string,
  method: ProgramName,
  seed: number,
  caps: Caps,
): Promise<Trial> {
  // It goes first, and so compiles the program.
  const { output: onTellingPair } = await runToEnd(folder, method, TELLING_PAIR);
  const runs: Trial['runs'] = [];
  for (const input of INPUTS) {
    const ending = await runCapped(folder, method, drawLists(input.left, input.right, seed), caps);
    const found =
      'costs' in ending ? { ...ending.costs, outputHash: digest(ending.output) } : ending;
    runs.push({ ...input, ...found });
  }
  return { task: TASK, method, seed, caps, onTellingPair, runs };
}

async function takeTrials(
  files: Record<string, string>,
  profile: Profile,
  progress: Workspace['progress'],
): Promise<{ versions: Record<string, string>; samples: Trial[] }> {
  const { seeds, caps } = PLANS[profile];
  const flake8 = versionOf('flake8');
  const planned = cross(range(1, seeds + 1), PROGRAMS);
  const samples: Trial[] = [];
  await inFolder(files, async (folder) => {
    for (const [seed, method] of planned) {
      progress({ fraction: samples.length / planned.length, text: `${method}, seed ${seed}` });
      const file = flake8 && EXTRACTED_FILES[method];
      const complaints = file ? await complaintsAbout(folder, file) : undefined;
      samples.push({ ...(await trialOf(folder, method, seed, caps)), complaints });
    }
  });
  return { versions: { python: versionOf('python3')!, ...(flake8 && { flake8 }) }, samples };
}

export const INSTRUMENT: Instrument<Trial> = {
  expectedSeconds: { quick: 60, full: 240 },
  schema: TRIAL,
  lack: lackOfPython,
  // The extractor counts only through the Python that it writes.
  codeHash() {
    const code = reachOf([{ path: builtFile('../extraction/instrument.js'), name: 'takeTrials' }]);
    return digest([code.hash, Object.entries(programFiles()).sort()]);
  },
  measure: (profile, progress) => takeTrials(programFiles(), profile, progress),
};
