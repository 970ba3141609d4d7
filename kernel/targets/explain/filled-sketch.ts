// The user's own text with each hole replaced by what fills it, and the lookups added at its end.
//
// Holes are found among the tokens after macros are expanded, since a macro may hold a hole, a part of
// one, or more than one. Such a use of a macro is written out, and the macros inside it keep their names.
import { groups, range } from 'd3-array';
import { block } from '../../core/build.ts';
import type { Statement } from '../../core/core.ts';
import { remembered } from '../../core/remembered.ts';
import { indented, spaced } from '../../core/text/lines.ts';
import { printSignature } from '../../core/text/print-core.ts';
import { lineOf, type Source, type Span, textOf, wholeOf } from '../../diagnostics/source.ts';
import { preprocessText } from '../../language/parse.ts';
import type { Preprocessed } from '../../language/preprocessor.ts';
import { type Token, tokenize } from '../../language/tokens.ts';
import type { Filled } from '../fill/fill.ts';
import { HncpPrinter } from './print-hncp.ts';
import { type Copy, printShortHole, type Run, shortRunAt } from './short-holes.ts';

/** A part of the sketch's text, and what takes its place. */
interface Edit {
  readonly start: number;
  readonly end: number;
  readonly print: () => string;
}

type Hole = Run & { readonly print: () => string };

/** What must be replaced in the text to replace `token`. */
function placeOf(token: Token): Span {
  return token.use ?? token.span;
}

/** Each with its final semicolon. */
function holesAmong(tokens: readonly Token[]): Run[] {
  const indexesOf = (...texts: string[]): number[] =>
    range(tokens.length).filter((at) => texts.includes(tokens[at].text));
  const closers = indexesOf('%>', '%)');
  return indexesOf('<%', '(%').map((first, at) => ({ first, end: closers[at] + 2 }));
}

/** The holes, widened to whole uses of macros, and joined where they then overlap. */
function regionsOf(tokens: readonly Token[], holes: readonly Run[]): Run[] {
  const continues = (at: number): boolean =>
    at > 0 && at < tokens.length && placeOf(tokens[at]) === placeOf(tokens[at - 1]);
  const regions: Run[] = [];
  for (let { first, end } of holes) {
    while (continues(first)) first--;
    while (continues(end)) end++;
    const last = regions.at(-1);
    if (last && first < last.end) [first, end] = [regions.pop()!.first, Math.max(end, last.end)];
    regions.push({ first, end });
  }
  return regions;
}

/** Where one statement is wanted, braces keep several together and keep an `if` from taking an `else`. */
function printInPlace(
  printer: HncpPrinter,
  statements: Statement[],
  before: Token | undefined,
): string[] {
  const declares = statements.some(({ kind }) => kind === 'declare');
  const lines = printer.statements(declares ? [block(statements, statements[0].span)] : statements);
  const isInList = [';', '{', '}'].includes(before?.text ?? ';');
  const isOne =
    declares ||
    (statements.length === 1 &&
      statements[0].kind !== 'if' &&
      (lines.length === 1 || statements[0].kind === 'block'));
  if (lines.length === 0) return [isInList ? ';' : '{}'];
  return isInList || isOne ? lines : ['{', ...indented(lines), '}'];
}

/** Directives in the midst of a hole may have partners outside it, so they stay. */
function directivesIn(text: string): string {
  const directives = text.match(/(?<=[\r\n])[ \t]*#(\\\r?\n|.)*/g) ?? [];
  return directives.length > 0 ? `\n${directives.join('\n')}\n` : '';
}

class FilledSketch {
  private readonly tokens: readonly Token[];
  private readonly expansions = new Map<number, Preprocessed['expansions'][number][]>();
  private readonly holes = new Map<number, Hole>();
  /** The outer come before those inside them. */
  private readonly edits: Edit[];
  readonly newline: string;

  constructor(
    private readonly source: Source,
    private readonly filled: Filled,
    private readonly printer: HncpPrinter,
  ) {
    const { tokens, expansions } = preprocessText([wholeOf(source)]);
    this.tokens = tokens;
    this.newline = source.text.includes('\r\n') ? '\r\n' : '\n';
    for (const each of expansions) remembered(this.expansions, each.first, () => []).push(each);
    const long = holesAmong(tokens).flatMap((run, at): Hole[] => {
      const statements = filled.replacements[at];
      if (!statements) return [];
      const lines = printInPlace(printer, statements, tokens[run.first - 1]);
      return [{ ...run, print: () => lines.join('\n') }];
    });
    const copies = [...(filled.gathered.shortHoles ?? [])]
      .filter(([, { callee }]) => !filled.isKept(callee.decision!))
      .map(([first, call]): Copy => {
        return { ...shortRunAt(tokens, first), call };
      });
    const short = copies.map((copy): Hole => {
      const observed = (): string[] => copy.observed.map((run) => this.printRun(run));
      return { ...copy, print: () => printShortHole(tokens, [copy], observed(), filled, printer) };
    });
    for (const hole of [...long, ...short]) this.holes.set(hole.first, hole);

    const { edits, others } = this.editsAtOrigins(copies);
    const runs = [...long, ...others].sort((first, second) => first.first - second.first);
    this.edits = [...regionsOf(tokens, runs).map((run) => this.writingOut(run)), ...edits].sort(
      (first, second) => first.start - second.start || second.end - first.end,
    );
  }

  /** The text from `start` to `end`, with its holes filled. */
  print(start: number, end: number): string {
    const { text } = this.source;
    let [result, copied] = ['', start];
    for (const edit of this.edits) {
      if (edit.start < copied || edit.end > end) continue;
      result += text.slice(copied, edit.start) + edit.print();
      copied = edit.end;
    }
    return result + text.slice(copied, end);
  }

  /** A `??` is replaced where it is written, in a macro too, if one text suits all its copies. */
  private editsAtOrigins(all: readonly Copy[]): { edits: Edit[]; others: Copy[] } {
    const { tokens, source, filled, printer } = this;
    const written = all.length > 0 ? tokenize(wholeOf(source)) : [];
    const positions = new Map(written.map(({ span }, at) => [span.start, at]));
    const isQuoted = tokens.some(({ use, bytes, text }) => use && bytes && text.includes('??'));
    const [edits, others]: [Edit[], Copy[]] = [[], []];
    for (const [start, copies] of groups(all, ({ first }) => tokens[first].origin.start)) {
      const run = shortRunAt(written, positions.get(start)!);
      const { end } = written[run.end - 1].span;
      const isAsWritten = ({ call, observed, end: next }: Copy): boolean =>
        call.callee === copies[0].call.callee &&
        observed.length === run.observed.length &&
        tokens[next - 1].origin.end === end;
      const isPlain = written
        .slice(run.first, run.end)
        .every(({ text }) => !['#', '##', '__VA_ARGS__'].includes(text));
      if (isQuoted || !isPlain || !copies.every(isAsWritten)) {
        others.push(...copies);
        continue;
      }
      const print = (): string => {
        const observed = run.observed.map(({ first, end: next }) =>
          this.print(written[first].span.start, written[next - 1].span.end),
        );
        const space = /\w/.test(source.text[start - 1] ?? '') ? ' ' : '';
        return space + printShortHole(tokens, copies, observed, filled, printer);
      };
      edits.push({ start, end, print });
    }
    return { edits, others };
  }

  private writingOut(region: Run): Edit {
    const { tokens, source, newline } = this;
    const [span, { end }] = [placeOf(tokens[region.first]), placeOf(tokens[region.end - 1])];
    const margin = textOf(lineOf(span).span).match(/^[ \t]*/)![0];
    const print = (): string =>
      (directivesIn(source.text.slice(span.start, end)) + this.printRun(region)).replace(
        /\r?\n/g,
        newline + margin,
      );
    return { start: span.start, end, print };
  }

  private printRun(run: Run): string {
    const holes = [...this.holes.values()].filter(({ first }) => first >= run.first);
    const isIntact = ({ first, end }: Run): boolean =>
      first < end &&
      end <= run.end &&
      holes.every((hole) => hole.end <= first || end <= hole.first);
    const pieces: string[] = [];
    for (let at = run.first; at < run.end;) {
      const hole = this.holes.get(at);
      const macro = hole ? undefined : this.expansions.get(at)?.findLast(isIntact);
      pieces.push(hole?.print() ?? macro?.definition.name ?? this.tokens[at].text);
      at = (hole ?? macro)?.end ?? at + 1;
    }
    return pieces.join(' ');
  }
}

export function printFilledSketch(source: Source, filled: Filled): string {
  // A sketch with `??` may be C but for its holes, and then stays so.
  const isForC = !!filled.gathered.shortHoles?.size;
  const printer = new HncpPrinter(filled.gathered, isForC);
  const sketch = new FilledSketch(source, filled, printer);
  const { newline } = sketch;
  const text = sketch.print(0, source.text.length);
  if (filled.lookups.length === 0) return text;
  const lookups = filled.lookups.map((lookup) => printer.lookup(lookup));
  if (!isForC) return [text.trimEnd(), '', ...spaced(lookups), ''].join(newline);
  const [{ span }] = tokenize(wholeOf(source));
  const prototypes = filled.lookups.map(({ routine }) => `${printSignature(routine)};`);
  const declared =
    text.slice(0, span.start) + [...prototypes, '', text.slice(span.start)].join(newline);
  return [declared.trimEnd(), '', ...printer.includes, ...spaced(lookups), ''].join(newline);
}
