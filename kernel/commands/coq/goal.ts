// The goal at which a proof failed. `coqc` does not say, so it is given the file again up to there.
import { HncpError } from '../../language/diagnostics.ts';
import type { Span } from '../../language/source.ts';
import type { Coq } from './coqc.ts';
import { abridged } from './errors.ts';

/** A full stop, and the bullets and braces after it. A wrong guess only costs the goal. */
const SENTENCE_END = /\.\s[\s{}*+-]*/g;

export async function goalAt(coq: Coq, { source, start }: Span): Promise<string | undefined> {
  const before = source.text.slice(0, start);
  const code = before.replace(/\(\*[^]*?\*\)/g, (comment) => ' '.repeat(comment.length));
  const end = [...`${code} `.matchAll(SENTENCE_END)].at(-1);
  if (!end) return undefined;
  const text = `${before.slice(0, end.index + end[0].length)}\nRedirect "goal" Show.\n`;
  const unlessRefused = (error: unknown): undefined => {
    if (!(error instanceof HncpError)) throw error;
  };
  // It always fails, since it ends inside the proof.
  const goal = await coq
    .compile('Unfinished', { ...source, text })
    .catch(unlessRefused)
    .then(() => coq.read('goal.out'))
    .catch(unlessRefused);
  return goal?.includes('=====') ? abridged(goal) : undefined;
}
