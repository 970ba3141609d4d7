// Carries the sketch's comments over to its exports. A comment belongs to the line of code that it
// follows, or else to the next, and goes to the first thing that begins on that line. Those before all
// code are about the whole sketch.
import { isPlainBlock, remark } from '../core/build.ts';
import type { Core, Statement } from '../core/core.ts';
import { remembered } from '../core/remembered.ts';
import { withBodies, withInnerStatements } from '../core/rewrite.ts';
import { variableOf } from '../core/walk.ts';
import { lineOf, type Source, type Span, wholeOf } from '../diagnostics/source.ts';
import { tokenize } from '../language/tokens.ts';

export interface Commented {
  /** With a remark before each statement that has comments. */
  readonly core: Core;
  readonly opening: readonly string[];
  /** Those of a macro, a global, a routine or a type. */
  readonly commentsOn: (definition: { span: Span }) => readonly string[];
}

/** No line has this number. */
const OPENING = 0;

function linesOf(comment: string): string[] {
  const inside = comment.startsWith('//') ? comment.slice(2) : comment.slice(2, -2);
  const lines = inside.trim().split(/\r\n?|\n/);
  return lines.map((line) => line.replace(/^\s*\*+(\s|$)/, '').trim());
}

function commentsByLine(source: Source): Map<number, string[]> {
  const comments = new Map<number, string[]>();
  const lineAt = (start: number): number => lineOf({ source, start, end: start }).number;
  const ending = { start: source.text.length, end: source.text.length };
  let from = 0;
  for (const { start, end } of [...tokenize(wholeOf(source)).map(({ span }) => span), ending]) {
    const gap = source.text.slice(from, start);
    for (const found of gap.includes('/') ? gap.matchAll(/\/\/.*|\/\*[^]*?\*\//g) : []) {
      const follows = lineAt(from + found.index) === lineAt(from);
      const line = from === 0 ? OPENING : lineAt(follows ? from : start);
      for (const text of linesOf(found[0])) remembered(comments, line, () => []).push(text);
    }
    from = end;
  }
  return comments;
}

export function withComments(core: Core, source: Source): Commented {
  const unclaimed = commentsByLine(source);
  const claim = (span: Span): string[] => {
    if (span.source !== source) return [];
    const line = lineOf(span).number;
    const comments = unclaimed.get(line) ?? [];
    unclaimed.delete(line);
    return comments;
  };
  const definitions = [
    ...core.macros,
    ...core.globals.filter(({ literal }) => !literal),
    ...core.routines.filter(({ standard }) => !standard),
    ...core.types,
  ];
  const claimed = new Map(definitions.map(({ span }) => [span, claim(span)]));

  const visit = (node: Statement): Statement[] => {
    const comments =
      node.kind === 'case' || isPlainBlock(node) || variableOf(node)?.literal
        ? []
        : claim(node.span);
    const isHole = node.kind === 'block' && node.hole !== undefined;
    const inner = isHole ? node : withInnerStatements(node, visit);
    // A `for` keeps its first clause free of remarks.
    const kept =
      inner.kind === 'for' && node.kind === 'for' ? { ...inner, start: node.start } : inner;
    return comments.length > 0 ? [remark(comments, node.span), kept] : [kept];
  };
  const hasMore = [...unclaimed.keys()].some((line) => line !== OPENING);
  return {
    core: hasMore
      ? withBodies(core, ({ body, standard }) => (standard ? body : body.flatMap(visit)))
      : core,
    opening: unclaimed.get(OPENING) ?? [],
    commentsOn: ({ span }) => claimed.get(span) ?? [],
  };
}
