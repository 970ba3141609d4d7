// A claim of the paper, as a test that each seed passes or fails. It is reproduced if every seed
// passes, not reproduced if none does, and otherwise inconclusive.
import { isPeerOf, type JobResult } from './job.ts';

export interface Claim {
  readonly statement: string;
  /** Where the paper makes it. */
  readonly section: string;
  /** Whose results it is judged on. */
  readonly method: string;
  readonly task: string;
  /** `holds`, in words. */
  readonly test: string;
  readonly holds: (result: JobResult) => boolean;
}

export type Verdict = 'reproduced' | 'not reproduced' | 'inconclusive';

export interface Judgement extends Omit<Claim, 'holds'> {
  readonly seeds: number;
  /** How many of them pass the test. */
  readonly passed: number;
  readonly verdict: Verdict;
}

/** Leaves out the claims on which these results have no bearing. */
export function judge(claims: readonly Claim[], results: readonly JobResult[]): Judgement[] {
  return claims.flatMap(({ holds, ...claim }) => {
    const evidence = results.filter(isPeerOf(claim));
    if (evidence.length === 0) return [];
    const seeds = evidence.length;
    const passed = evidence.filter(holds).length;
    return { ...claim, seeds, passed, verdict: verdictOf(passed, seeds) };
  });
}

function verdictOf(passed: number, seeds: number): Verdict {
  if (passed === seeds) return 'reproduced';
  return passed === 0 ? 'not reproduced' : 'inconclusive';
}

export function printJudgement(judgement: Judgement): string {
  const { verdict, statement, section, test, passed, seeds } = judgement;
  return `${verdict}: ${statement} (section ${section}); ${test} on ${passed} of ${seeds} seeds`;
}
