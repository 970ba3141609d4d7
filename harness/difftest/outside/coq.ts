// Has Coq evaluate exports, each of which ends by computing one value.
import { HncpError } from '../../../kernel/index.ts';
import { withCoq } from '../../../kernel/internal.ts';
import type { Exit, Runner } from './process.ts';

/** Coq has no limit on processor time, so this one allows for a busy machine. */
const SECONDS_FOR_EACH = 60;

/** They share one start of Coq. Its first error ends them all, so a batch that fails is halved. */
export const runCoq: Runner = async (texts) => {
  const modules = texts.map((text, at) => `Module Export${at}.\n${text}End Export${at}.\n`);
  const text = `Set Default Timeout ${SECONDS_FOR_EACH}.\n${modules.join('')}`;
  try {
    const output = await withCoq({}, (coq) => coq.compile('Batch', { name: 'Batch.v', text }));
    const values = output.split(/^ +: .*\n/m);
    return texts.map((_, at): Exit => ({ stdout: values[at] ?? '', stderr: '', status: 0 }));
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    if (texts.length === 1) {
      return [{ stdout: '', stderr: `error: ${error.message}`, status: 'Coq refused it' }];
    }
    const half = texts.length >> 1;
    return [...(await runCoq(texts.slice(0, half))), ...(await runCoq(texts.slice(half)))];
  }
};
