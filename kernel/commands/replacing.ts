// What `--out FILE` may replace: any writable file that does not hold a user's own work.
import { accessSync, closeSync, constants, openSync, readSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { fail } from '../diagnostics/diagnostics.ts';
import { type Source, wholeOf } from '../diagnostics/source.ts';
import { looksLikeExamples } from '../examples/read.ts';
import { tokenize } from '../language/tokens.ts';
import { decode, orFail } from '../system/files.ts';
import { isWriteProtected, refuseAmongInputs } from '../system/writing.ts';

/** So much of a file is read to tell what it holds. */
const HEAD_BYTES = 2 ** 19;

/** Each is recognised even with a mistake in it, since a draft is as easily lost. The first that fits counts. */
const WORKS = {
  'a model': ({ text }) => /^\s*\{\s*"(format|checksum)"\s*:/.test(text),
  // The second pattern is the header of a notebook that jupytext or Quarto keeps as text.
  'a notebook': ({ name, text }) =>
    /\.(ipynb|qmd)$/i.test(name) ||
    /^\s*\{\s*"cells"\s*:|^[ /#]*(jupytext|kernelspec):\s*$/m.test(text),
  examples: (source) =>
    /\.(csv|tsv|jsonl|xlsx?|ods|parquet|pkl|gz|zip)$/i.test(source.name) ||
    looksLikeExamples(source),
  'a sketch with holes': hasHoles,
} satisfies Record<string, (source: Source) => boolean>;

export type Work = keyof typeof WORKS;

/** Prose and other languages have `??` too, but after an operand. In a sketch that is only a macro's name. */
function isShortHole(text: string, at: number, tokens: readonly string[]): boolean {
  if (text !== '??') return false;
  const followsOperator = /^(return|[-+*/%&|^<>=!~:,;?([{]+)$/.test(tokens[at - 1] ?? '');
  return followsOperator || tokens[at - 2] === 'define' || tokens[at + 1] === '(';
}

function hasHoles(source: Source): boolean {
  if (/\.ir$/i.test(source.name)) return /^\s*\.(hole|short)\b/m.test(source.text);
  // Exported assembly quotes the sketch in its comments.
  const text = source.text.replace(/#(?!\s*define).*/g, '');
  const tokens = tokenize(wholeOf({ ...source, text })).map((token) => token.text);
  const words = new Set(tokens);
  // Assembly has `(%` too, as in `8(%rsp)`.
  return words.has('<%') || tokens.some(isShortHole) || (words.has('(%') && words.has('%)'));
}

function workIn(path: string): Work | undefined {
  const head = Buffer.alloc(HEAD_BYTES);
  const file = openSync(path, 'r');
  try {
    const source = { name: path, text: decode(head.subarray(0, readSync(file, head))) };
    return (Object.keys(WORKS) as Work[]).find((work) => WORKS[work](source));
  } finally {
    closeSync(file);
  }
}

export interface Replacement {
  /** The command's own inputs, which are never replaced. */
  readonly inputs: readonly string[];
  readonly force: boolean;
  /** What will be written, if that may replace another of its kind. */
  readonly by?: Work;
}

/** Refuses, before long work begins, a path that cannot or should not be written. */
export function checkReplaceable(path: string, { inputs, force, by }: Replacement): void {
  const existing = orFail('write', path, () => {
    accessSync(dirname(path), constants.W_OK);
    return statSync(path, { throwIfNoEntry: false });
  });
  if (!existing) return;
  if (!existing.isFile()) fail(undefined, `cannot write ${path}: it is not a plain file`);
  refuseAmongInputs(path, inputs);
  if (force) return;
  const hint = 'give --out another name, or add --force to replace it';
  if (isWriteProtected(path)) fail(undefined, `${path} is write-protected`, hint);
  const work = existing.size > 0 && orFail('read', path, () => workIn(path));
  if (work && work !== by) fail(undefined, `${path} holds ${work}, which would be lost`, hint);
}
