// The little that is read from the text of a Coq file, where Coq cannot be asked: its comments, and
// where its sentences start and end.

export const NAME = String.raw`[\p{L}_][\p{L}\p{N}\p{M}_']*`;

export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The outermost comments, and the strings outside them. Comments nest, and may hold strings. */
function commentsAndStringsIn(text: string): Piece[] {
  const pieces: Piece[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|\(\*|\*\)/g)) {
    if (depth === 0 && token === '*)') continue;
    if (depth === 0) start = index;
    if (token === '(*') depth++;
    if (token === '*)') depth--;
    const end = index + token.length;
    if (depth === 0) pieces.push({ start, end, text: text.slice(start, end) });
  }
  return depth > 0 ? [...pieces, { start, end: text.length, text: text.slice(start) }] : pieces;
}

/** Each has its brackets. */
export function commentsIn(text: string): Piece[] {
  return commentsAndStringsIn(text).filter((piece) => piece.text.startsWith('(*'));
}

/** The text with spaces in place of its comments and strings. */
export function codeOf(text: string): string {
  let [code, done] = ['', 0];
  for (const piece of commentsAndStringsIn(text)) {
    code += text.slice(done, piece.start) + piece.text.replace(/[^\n]/g, ' ');
    done = piece.end;
  }
  return code + text.slice(done);
}

/** Each has only its code, from after any bullets and braces up to its full stop. */
export function sentencesIn(text: string): Piece[] {
  return [...codeOf(text).matchAll(/[^\s{}*+-][^]*?(?:\.(?=\s)|$)/g)].map(({ 0: code, index }) => ({
    start: index,
    end: index + code.length,
    text: code,
  }));
}
