// Where the cursor is: in a magic's line, in HNCP or in TypeScript, and on which word.
import { wholeOf } from '../../diagnostics/source.ts';
import { tokenize } from '../../language/tokens.ts';
import { kindOf } from '../cells.ts';

/** The word is the code from `start` up to `end`, and may be empty. */
export type Place = { readonly start: number; readonly end: number } & (
  | { readonly kind: 'magic' | 'hncp' | 'string' | 'typescript' | 'data' }
  | {
      readonly kind: 'argument';
      readonly magic: string;
      /** The flag just before the word, without its dashes. */
      readonly flag: string | undefined;
      readonly isQuoted: boolean;
    }
);

/** The parts of a magic's line: words, quoted texts and a quote that is still open. */
const SHELL_PARTS = /(?:\\.|[^\s='"])+|'[^']*'|"[^"]*"|(['"])([^]*)/g;

export function placeAt(code: string, cursor: number): Place {
  const around = (letter: RegExp): { start: number; end: number } => {
    let [start, end] = [cursor, cursor];
    while (letter.test(code.charAt(start - 1))) start--;
    while (letter.test(code.charAt(end))) end++;
    return { start, end };
  };

  const inHncp = (): Place => {
    const tokens = tokenize(wholeOf({ name: 'cell', text: code }));
    const token = tokens.findLast(({ span }) => span.start < cursor && cursor <= span.end);
    if (token?.text === '??') return { kind: 'hncp', start: token.span.start, end: token.span.end };
    const isInText = token?.text[0] === '"' && (token.kind !== 'string' || cursor < token.span.end);
    return isInText
      ? { kind: 'string', start: cursor, end: cursor }
      : { kind: 'hncp', ...around(/\w/) };
  };

  const cell = kindOf({ name: 'cell', text: code });
  const magicStart = [...code.slice(0, cursor + 1).matchAll(/%(?<=^[ \t]*%)/gm)].at(
    cell.kind === 'line magics' ? -1 : 0,
  )?.index;
  const line = magicStart === undefined ? undefined : code.slice(magicStart, cursor);
  if (cell.kind === 'parameters') return { kind: 'data', ...around(/\w/) };
  if (cell.kind === 'code' || line === undefined) return inHncp();
  if (cell.kind === 'cell magic' && line.includes('\n')) {
    const [magic] = cell.header.split(/\s/);
    if (magic === '%%ts') return { kind: 'typescript', ...around(/[$\p{ID_Continue}]/u) };
    return magic === '%%hncp' ? inHncp() : { kind: 'data', ...around(/\w/) };
  }
  if (!/\s/.test(line)) return { kind: 'magic', ...around(/\S/) };

  const parts = [...line.matchAll(SHELL_PARTS)];
  const last = parts.at(-1)!;
  const [whole, quote, quoted] = last;
  const isBegun = last.index + whole.length === line.length;
  const typed = !isBegun ? '' : quote ? quoted : whole;
  return {
    kind: 'argument',
    start: cursor - typed.length,
    end: around(/[^\s='"]/).end,
    magic: parts[0][0],
    flag: /^--(.+)/.exec(parts.at(isBegun ? -2 : -1)?.[0] ?? '')?.[1],
    isQuoted: quote !== undefined,
  };
}
