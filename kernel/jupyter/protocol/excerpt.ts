// The start and the end of a text that is too long for a page. A browser's work grows with the lines
// as well as with the characters, so both are counted.

export interface Size {
  readonly characters: number;
  /** The number of line breaks. */
  readonly lines: number;
}

/** JupyterLab lays a cell's whole text out again whenever it grows. This much takes it a moment. */
export const HEAD: Size = { characters: 200_000, lines: 5000 };
export const TAIL: Size = { characters: 10_000, lines: 100 };

export function sizeOf(text: string): Size {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return { characters: text.length, lines };
}

/** As much of the start as fits in `room`. It never ends inside a character. */
export function headOf(text: string, room: Size): string {
  if (room.characters <= 0 || room.lines <= 0) return '';
  const start = text.slice(0, room.characters).replace(/\p{Surrogate}$/u, '');
  const lines = start.split('\n', room.lines + 1);
  return lines.length > room.lines ? lines.with(-1, '').join('\n') : start;
}

/** As much of the end as fits in `TAIL`. It starts with a line if it can, and never inside a character. */
export function tailOf(text: string): string {
  const end =
    text.length > TAIL.characters
      ? text.slice(-TAIL.characters).replace(/^[^\n]*\n(?!$)|^\p{Surrogate}/u, '')
      : text;
  const lines = end.split('\n');
  return lines.slice(-TAIL.lines - (end.endsWith('\n') ? 1 : 0)).join('\n');
}

/** `text`, or if that is too long, its start and its end with a note between them. */
export function excerptOf(text: string): string {
  const head = headOf(text, HEAD);
  const tail = tailOf(text.slice(head.length));
  const omitted = text.length - head.length - tail.length;
  return omitted === 0 ? text : `${head.trimEnd()}\n[${omitted} characters left out.]\n${tail}`;
}
