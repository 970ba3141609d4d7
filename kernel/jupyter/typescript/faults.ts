// What a TypeScript cell throws → a diagnostic that points at the cells' lines and at none of ours.
import { inspect, types } from 'node:util';
import { type Diagnostic, HncpError } from '../../diagnostics/diagnostics.ts';
import type { Source, Span } from '../../diagnostics/source.ts';

/** A recursion would show the same few lines without end. */
const MOST_PLACES = 5;

/** Not `^`, which also matches inside a CRLF. */
const LINE = /([ \t]*)(.*)(?:\r\n|[^]|$)/g;

/** The whole line, without its indent: removing the types has moved the columns. */
export function spanOfLine(source: Source, number: number): Span | undefined {
  const line = [...source.text.matchAll(LINE)].at(number - 1);
  if (!line) return undefined;
  const start = line.index + line[1].length;
  return { source, start, end: start + line[2].length };
}

export class Faults {
  readonly #sources: Source[] = [];

  /** The file name to compile `source` under. Cells kept out of the history share their names. */
  fileNameFor(source: Source): string {
    return `${source.name}#${this.#sources.push(source)}`;
  }

  describe(thrown: unknown): HncpError {
    if (!(thrown instanceof Error || types.isNativeError(thrown))) {
      return new HncpError({ message: `uncaught ${inspect(thrown, { breakLength: Infinity })}` });
    }
    const own: Diagnostic =
      thrown instanceof HncpError ? thrown.diagnostic : diagnosticOf(String(thrown));
    const places = this.#placesIn(String(thrown.stack));
    const span = own.span ?? places.shift();
    const callers = places.map((caller) => ({ message: 'called from here', span: caller }));
    const fault = new HncpError({ ...own, span, notes: [...(own.notes ?? []), ...callers] });
    return Object.assign(fault, { name: thrown.name, message: thrown.message });
  }

  #placesIn(stack: string): Span[] {
    const frames = new Set(stack.match(/(?<=In\[\d+\]#)\d+:\d+/g));
    return [...frames].slice(0, MOST_PLACES).flatMap((frame) => {
      const [number, line] = frame.split(':').map(Number);
      const source = this.#sources.at(number - 1);
      return (source && spanOfLine(source, line)) ?? [];
    });
  }
}

/** A diagnostic's message is one line, and that of a failed assertion has many. */
function diagnosticOf(text: string): Diagnostic {
  return { message: text.trim().replace(/\s*\n\s*/g, ' ') };
}
