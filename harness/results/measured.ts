// What an experiment's instrument took. It is stored in a file of its own with its own provenance,
// so that it can be renewed without the jobs, and they without it.
import type { Diagnostic } from '../../kernel/index.ts';
import type { Workspace } from '../../kernel/internal.ts';
import { judge, type Sample } from '../claims/claim.ts';
import type { Experiment, Profile } from '../experiments/experiment.ts';
import { type Origin, originOf } from './provenance.ts';

export interface Measured extends Origin {
  /** The instrument's. Measurements without one are stale. */
  readonly codeHash?: string;
  readonly samples: Sample[];
}

export type Measurements = ReadonlyMap<Experiment, Measured>;

/** Those that cannot be measured on this machine, or not as `toRepeat` were, are left out with a notice. */
export function feasibleOf(
  experiments: readonly Experiment[],
  toRepeat?: Measurements,
): {
  feasible: Experiment[];
  notices: Diagnostic[];
} {
  const feasible = [];
  const notices = [];
  for (const experiment of experiments) {
    const { kind, label, instrument } = experiment;
    const lack = instrument?.lack(toRepeat?.get(experiment)?.versions);
    if (lack) notices.push({ ...lack, message: `skipped --${kind} ${label}: ${lack.message}` });
    else feasible.push(experiment);
  }
  return { feasible, notices };
}

export async function measure(
  { instrument }: Experiment,
  profile: Profile,
  progress: Workspace['progress'],
  command?: string,
): Promise<Measured> {
  const started = new Date();
  const codeHash = instrument!.codeHash();
  const { versions, samples } = await instrument!.measure(profile, progress);
  return { ...originOf(profile, started, versions, command), codeHash, samples };
}

/** The numbers vary, so only verdicts are compared, and only those that both could reach. */
export function changedVerdicts(experiment: Experiment, before: Measured, now: Measured): string[] {
  return experiment.claims.flatMap((claim) =>
    judge(claim, before.samples).flatMap(({ method, verdict, value }) => {
      const again = judge(claim, now.samples).find((each) => each.method === method);
      if (!again || again.verdict === verdict) return [];
      return `${claim.id} is now ${again.verdict} for ${method}, at ${again.value}, and was ${verdict}, at ${value}`;
    }),
  );
}
