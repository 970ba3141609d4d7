// Tells the kinds of cell apart by how they begin.
import { type Source, wholeOf } from '../diagnostics/source.ts';
import { tokenize } from '../language/tokens.ts';

/** In a `body` the lines of options and the header are empty, so that the rest keep their numbers. */
export type CellKind =
  | { readonly kind: 'code' | 'parameters'; readonly body: Source }
  /** `?name`, `name?` or the same with `??`, as in IPython. None of them is HNCP. */
  | { readonly kind: 'question'; readonly name: string }
  /** `%%NAME …` on the first line. */
  | { readonly kind: 'cell magic'; readonly header: string; readonly body: Source }
  | { readonly kind: 'line magics'; readonly magics: readonly LineMagic[] };

export interface LineMagic {
  /** Starts with `%`, and has the lines that continue it. */
  readonly text: string;
  /** Where it starts in the cell, counted from 1. */
  readonly line: number;
}

/** Quarto's options at the top of a cell, such as `//| echo: false`. */
const OPTIONS = /^(?:\s*(?:\/\/|#) ?\|.*)+/;

const QUESTION = /^(?:\?\??(%*\w+)|(%*\w+)\?\??)$/;

const CELL_TEXTS = new WeakMap<Source, string>();

/** The whole text of the cell, if the source is a cell's body. */
export function cellTextOf(source: Source): string | undefined {
  return CELL_TEXTS.get(source);
}

function magicsIn(text: string): LineMagic[] {
  let next = 1;
  return text.split(/\n(?=[ \t]*%)/).flatMap((part) => {
    const line = next;
    next += part.split('\n').length;
    return part.trim() ? { text: part.trim(), line } : [];
  });
}

export function kindOf({ name, text: whole }: Source): CellKind {
  const bodyOf = (text: string): Source => {
    const body = { name, text };
    CELL_TEXTS.set(body, whole);
    return body;
  };
  const text = whole.replace(OPTIONS, (options) => options.replace(/./g, ''));
  const [header] = /^%%.*/.exec(text.trimStart()) ?? [];
  if (header) return { kind: 'cell magic', header, body: bodyOf(text.replace(header, '')) };
  const blanked = text.replace(/^[ \t]*\/\/.*/gm, '');
  const uncommented = blanked.trim();
  const [, before, after] = QUESTION.exec(uncommented) ?? [];
  if (before ?? after) return { kind: 'question', name: before ?? after };
  if (uncommented.startsWith('%')) return { kind: 'line magics', magics: magicsIn(blanked) };
  return { kind: /^val[ \t]+\w/.test(uncommented) ? 'parameters' : 'code', body: bodyOf(text) };
}

/** Whether a breakpoint on this line of a cell can ever stop a run. */
export function canStopAt(code: string, line: number): boolean {
  const read = kindOf({ name: '', text: code });
  if (read.kind === 'line magics') {
    return read.magics.some((magic) => magic.line === line && /^%run\b/.test(magic.text));
  }
  return read.kind === 'code' || (read.kind === 'cell magic' && /^%%hncp\b/.test(read.header));
}

export function hasHoles(source: Source): boolean {
  const openers = ['<%', '(%', '??'].filter((opener) => source.text.includes(opener));
  return openers.length > 0 && tokenize(wholeOf(source)).some(({ text }) => openers.includes(text));
}

/** Whether each `property` begins one. A cell that uses the word in another way may have made it a type. */
export function hasProperties(source: Source): boolean {
  const tokens = source.text.includes('property') ? tokenize(wholeOf(source)) : [];
  const uses = [...tokens.keys()].filter((at) => tokens[at].text === 'property');
  const begins = (at: number): boolean =>
    tokens[at + 1]?.kind === 'word' && tokens[at + 2]?.text === '(';
  return uses.length > 0 && uses.every(begins);
}
