// Finds Coq on the PATH. From version 9 it is called Rocq, and may have neither `coqc` nor `coqchk`.
import which from 'which';

/** The words that start each tool. */
export interface Installation {
  readonly compiler: readonly string[];
  readonly checker: readonly string[];
}

export const HOW_TO_GET_COQ = 'apt-get install coq, or opam install rocq-prover';

/** Both tools come from one installation, since a checker reads only its own version's files. */
export function findCoq(): Installation | undefined {
  if (which.sync('coqc', { nothrow: true })) return { compiler: ['coqc'], checker: ['coqchk'] };
  // `rocq check` finds the checker beside itself, and so fails if it is started by its bare name.
  const rocq = which.sync('rocq', { nothrow: true });
  return rocq ? { compiler: [rocq, 'compile'], checker: [rocq, 'check'] } : undefined;
}
