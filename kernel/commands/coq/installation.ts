// Finds Coq on the PATH. From version 9 it is called Rocq, and may have no program but `rocq`.
import { spawnSync } from 'node:child_process';

/** The words that start each tool. */
export interface Installation {
  readonly compiler: readonly string[];
  readonly checker: readonly string[];
}

const INSTALLATIONS: readonly Installation[] = [
  { compiler: ['coqc'], checker: ['coqchk'] },
  { compiler: ['rocq', 'compile'], checker: ['rocq', 'check'] },
];

export const HOW_TO_GET_COQ = 'apt-get install coq, or opam install rocq-prover';

/** Both tools come from one installation, since a checker reads only its own version's files. */
export function findCoq(): Installation | undefined {
  return INSTALLATIONS.find(
    ({ compiler: [program] }) => !spawnSync(program, ['--version'], { timeout: 60_000 }).error,
  );
}
