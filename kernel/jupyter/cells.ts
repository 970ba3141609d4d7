// Tells the kinds of cell apart by how they begin.
import { type Source, wholeOf } from '../language/source.ts';
import { tokenize } from '../language/tokens.ts';

export type CellKind =
  | { readonly kind: 'code' }
  /** `%%NAME …` on the first line. `body` has that line emptied, so that the rest keep their numbers. */
  | { readonly kind: 'cell magic'; readonly header: string; readonly body: Source }
  /** Each of `lines` starts with `%`, and has the lines that continue it. */
  | { readonly kind: 'line magics'; readonly lines: readonly string[] };

export function kindOf({ name, text }: Source): CellKind {
  const [header] = /^%%.*/.exec(text.trimStart()) ?? [];
  if (header) return { kind: 'cell magic', header, body: { name, text: text.replace(header, '') } };
  const uncommented = text.replace(/^[ \t]*\/\/.*/gm, '').trim();
  if (!uncommented.startsWith('%')) return { kind: 'code' };
  return { kind: 'line magics', lines: uncommented.split(/\n[ \t]*(?=%)/) };
}

export function hasHoles(source: Source): boolean {
  return tokenize(wholeOf(source)).some(({ text }) => text === '<%' || text === '(%');
}
