// The theorem and the goal at which a file failed. The compiler says neither, so it is given the file
// again up to there.
import { HncpError } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Coq } from './coqc.ts';
import { abridged } from './errors.ts';
import { NAME, sentencesIn } from './sentences.ts';

export interface Failure {
  /** Such as "the proof of 'sorted'". There is none outside a theorem. */
  readonly part?: string;
  readonly goal?: string;
}

const STATEMENT = new RegExp(
  String.raw`\b(?:Theorem|Lemma|Corollary|Proposition|Fact|Remark|Property|Example)\s+(${NAME})`,
  'u',
);

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof HncpError)) throw error;
}

/** A wrong guess at where the sentence starts costs only the name and the goal. */
export async function failureAt(coq: Coq, { source, start }: Span): Promise<Failure> {
  const sentence = sentencesIn(source.text).find(({ end }) => end > start);
  const stated = STATEMENT.exec(sentence?.text ?? '');
  if (stated) return { part: `the statement of '${stated[1]}'` };
  const before = source.text.slice(0, Math.min(start, sentence?.start ?? start));
  const text = `${before}\nRedirect "name" Show Conjectures. Redirect "goal" Show.\n`;
  // It always fails, since it ends inside the proof or else has no proof to show.
  await coq.compile('Unfinished', { ...source, text }).catch(unlessRefused);
  const answerTo = async (question: string): Promise<string | undefined> =>
    Promise.resolve(`${question}.out`)
      .then((file) => coq.read(file).trimEnd())
      .catch(unlessRefused);
  const [name, goal] = [await answerTo('name'), await answerTo('goal')];
  return {
    part: name ? `the proof of '${name.trim()}'` : undefined,
    goal: goal?.includes('=====') ? abridged(goal) : undefined,
  };
}
