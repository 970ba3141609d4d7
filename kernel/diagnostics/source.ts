// Texts that users wrote, and places in them.

/** A sketch, a notebook cell, an examples file: whatever an error may point into. */
export interface Source {
  readonly name: string;
  readonly text: string;
  /** It is HNCP's own text of a standard header, which no user wrote. */
  readonly isHeader?: boolean;
}

/** The UTF-16 units of `source.text` from `start` up to, but not including, `end`. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** Both count from 1, and `column` counts characters. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** Its name without any folders. */
export function fileNameOf({ name }: Source): string {
  return name.split(/[/\\]/).at(-1)!;
}

export function wholeOf(source: Source): Span {
  return { source, start: 0, end: source.text.length };
}

export function textOf({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}

/** The least span that covers both, or just `first` if they are in two texts. */
export function through(first: Span, last: Span): Span {
  if (first.source !== last.source) return first;
  const start = Math.min(first.start, last.start);
  return { source: first.source, start, end: Math.max(first.end, last.end) };
}

const lineStartsBySource = new WeakMap<Source, number[]>();

function lineStarts(source: Source): number[] {
  let starts = lineStartsBySource.get(source);
  if (!starts) {
    starts = [0];
    for (const end of source.text.matchAll(/\r\n?|\n/g)) starts.push(end.index + end[0].length);
    lineStartsBySource.set(source, starts);
  }
  return starts;
}

/** The line on which `span` starts, without its ending. */
export function lineOf({ source, start }: Span): { number: number; span: Span } {
  const starts = lineStarts(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= start) low = middle;
    else high = middle - 1;
  }
  let end = starts[low + 1] ?? source.text.length;
  while (end > starts[low] && '\r\n'.includes(source.text[end - 1])) end--;
  return { number: low + 1, span: { source, start: starts[low], end } };
}

export function positionOf(span: Span): Position {
  const line = lineOf(span);
  // An editor does not count a byte-order mark.
  const before = span.source.text.slice(line.span.start, span.start).replace(/^\ufeff/, '');
  return { line: line.number, column: [...before].length + 1 };
}
