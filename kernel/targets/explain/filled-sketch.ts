// The user's own text with each hole replaced by what fills it, and the lookups added at its end.
//
// Holes are found among the tokens after macros are expanded, since a macro may hold a hole, a part of
// one, or more than one. Such a use of a macro is written out, and the macros inside it keep their names.
import { block } from '../../core/build.ts';
import type { Statement } from '../../core/core.ts';
import { remembered } from '../../core/remembered.ts';
import { indented, spaced } from '../../core/text/lines.ts';
import { lineOf, type Source, type Span, textOf, wholeOf } from '../../diagnostics/source.ts';
import { preprocessText } from '../../language/parse.ts';
import type { Preprocessed } from '../../language/preprocessor.ts';
import type { Token } from '../../language/tokens.ts';
import type { Filled } from '../fill/fill.ts';
import { HncpPrinter } from './print-hncp.ts';

/** The tokens from `first` up to, but not including, `end`. */
interface Run {
  readonly first: number;
  readonly end: number;
}

/** What must be replaced in the text to replace `token`. */
function placeOf(token: Token): Span {
  return token.use ?? token.span;
}

/** Each with its final semicolon. */
function holesAmong(tokens: readonly Token[]): Run[] {
  const indexesOf = (...texts: string[]): number[] =>
    tokens.flatMap(({ text }, at) => (texts.includes(text) ? [at] : []));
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
    if (first < (regions.at(-1)?.end ?? 0)) first = regions.pop()!.first;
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

function printRegion(
  tokens: readonly Token[],
  expansions: ReadonlyMap<number, Preprocessed['expansions']>,
  region: Run,
  holes: ReadonlyMap<number, Run & { lines: string[] }>,
): string {
  const isIntact = ({ first, end }: Run): boolean =>
    first < end && [...holes.values()].every((hole) => hole.end <= first || end <= hole.first);
  const pieces: string[] = [];
  for (let at = region.first; at < region.end;) {
    const hole = holes.get(at);
    const macro = hole ? undefined : expansions.get(at)?.findLast(isIntact);
    pieces.push(hole?.lines.join('\n') ?? macro?.definition.name ?? tokens[at].text);
    at = (hole ?? macro)?.end ?? at + 1;
  }
  return pieces.join(' ');
}

/** Directives in the midst of a hole may have partners outside it, so they stay. */
function directivesIn(text: string): string {
  const directives = text.match(/(?<=[\r\n])[ \t]*#(\\\r?\n|.)*/g) ?? [];
  return directives.length > 0 ? `\n${directives.join('\n')}\n` : '';
}

export function printFilledSketch(source: Source, filled: Filled): string {
  const { text } = source;
  const printer = new HncpPrinter(filled.core);
  const { tokens, expansions } = preprocessText([wholeOf(source)]);
  const beginning = new Map<number, (typeof expansions)[number][]>();
  for (const each of expansions) remembered(beginning, each.first, () => []).push(each);
  const holes = holesAmong(tokens).map((run, at) => {
    return { ...run, lines: printInPlace(printer, filled.replacements[at], tokens[run.first - 1]) };
  });
  const byFirst = new Map(holes.map((hole) => [hole.first, hole]));
  const newline = text.includes('\r\n') ? '\r\n' : '\n';

  let [result, copied] = ['', 0];
  for (const region of regionsOf(tokens, holes)) {
    const [span, { end }] = [placeOf(tokens[region.first]), placeOf(tokens[region.end - 1])];
    const margin = textOf(lineOf(span).span).match(/^[ \t]*/)![0];
    const replacement =
      directivesIn(text.slice(span.start, end)) + printRegion(tokens, beginning, region, byFirst);
    result += text.slice(copied, span.start) + replacement.replace(/\r?\n/g, newline + margin);
    copied = end;
  }
  result += text.slice(copied);
  if (filled.lookups.length === 0) return result;
  const lookups = spaced(filled.lookups.map((lookup) => printer.lookup(lookup)));
  return [result.trimEnd(), '', ...lookups, ''].join(newline);
}
