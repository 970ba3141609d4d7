// Reads the error with which `coqc` ended, as a diagnostic at its place in the user's text.
import type { Diagnostic } from '../diagnostics/diagnostics.ts';
import type { Source, Span } from '../diagnostics/source.ts';

/** Warnings start in the same way, but with their own word. */
const ERROR_START = /^(?:File "(.*)", line (\d+), characters (-?\d+)-(-?\d+):\n)?Error:/gm;

/** The hypotheses with which Coq opens an error inside a proof. Long ones go on, indented. */
const ENVIRONMENT = /^In environment\n(?:[^\s,"]+(?:,\s+[^\s,"]+)*\s+:=?\s.*\n(?:[ \t].*\n)*)*/;

const LONGEST_MESSAGE = 200;
const LINES_AT_EACH_END = 20;

/** Both ends are kept: an error opens with its cause, and a goal closes with what is to be shown. */
export function abridged(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim());
  const excess = lines.length - 2 * LINES_AT_EACH_END;
  if (excess > 1) lines.splice(LINES_AT_EACH_END, excess, `… ${excess} more lines`);
  return lines.join('\n');
}

/** Coq counts bytes of UTF-8, after any byte-order mark. */
export function spanOfBytes(source: Source, from: number, to: number): Span {
  const mark = source.text.startsWith('\ufeff') ? 1 : 0;
  const bytes = Buffer.from(source.text.slice(mark));
  const unitsBefore = (byte: number): number => mark + bytes.toString('utf8', 0, byte).length;
  return { source, start: unitsBefore(from), end: unitsBefore(to) };
}

/** `from` and `to` count from the start of the line, and may reach before it or past its end. */
function spanAt(source: Source, line: number, from: number, to: number): Span {
  const earlier = source.text
    .replace(/^\ufeff/, '')
    .split('\n')
    .slice(0, line - 1);
  const start = earlier.reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0);
  return spanOfBytes(source, start + from, start + to);
}

/** `file` is the name under which Coq was given `source`. */
export function errorIn(complaints: string, file: string, source: Source): Diagnostic | undefined {
  const found = [...complaints.matchAll(ERROR_START)].at(-1);
  if (!found) return undefined;
  const [opening, path, line, from, to] = found;
  const whole = complaints
    .slice(found.index + opening.length)
    .replaceAll(`./${file}`, () => source.name)
    .trim();
  const cause = whole.replace(ENVIRONMENT, '');
  const sentence = cause.replace(/\s+/g, ' ').replace(/\.$/, '');
  const isLong = sentence.length > LONGEST_MESSAGE;
  const end = source.text.trimEnd().length;
  return {
    message: isLong ? `${cause.slice(0, LONGEST_MESSAGE).split('\n')[0]}…` : sentence,
    // What has no place, such as a proof left open, was noticed at the end of the file.
    span: path === `./${file}` ? spanAt(source, +line, +from, +to) : { source, start: end, end },
    quotation: isLong || cause !== whole ? abridged(whole) : undefined,
  };
}
