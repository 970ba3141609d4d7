// A sketch in ordinary formatting: no comments, and one statement on a line.
import { isExpression, type Node, partsOf, treeOf } from '../syntax-tree.ts';

/** A character or a string, whose spaces must stay as they are. */
const QUOTED = String.raw`('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")`;

function outsideQuotes(text: string, pattern: RegExp, by: string): string {
  const either = new RegExp(`${QUOTED}|${pattern.source}`, 'g');
  return text.replace(either, (_, quoted?: string) => quoted ?? by);
}

/** These may share the line of the `if` or the loop whose body they are. */
const SIMPLE = new Set<Node['kind']>(['expression', 'break', 'continue', 'return']);

/** Where the statement begins. A declaration's own span leaves out its type, and what comes before it. */
export function startOf(node: Node): number {
  const isDeclarator = node.kind === 'variable' || (node.kind === 'function' && !node.body);
  return (isDeclarator ? node.specifiers : node).span.start;
}

/** The depth of each line, by the offset at which it begins. */
function lineStarts(text: string): Map<number, number> {
  const starts = new Map<number, number>();
  const begin = (node: Node, depth: number): void => {
    starts.set(startOf(node), depth);
    enter(node, depth);
  };
  const enter = (node: Node, depth: number): void => {
    const header = node.kind === 'for' ? node.start : [];
    const inner = partsOf(node).filter((part) => !isExpression(part) && !header.includes(part));
    // What a macro stands for is all in one place.
    if (inner[0]?.span.start === node.span.start) return;
    const isBraced = node.kind === 'block' || node.kind === 'function';
    let isUnderLabel = false;
    for (const part of inner) {
      const sharesLine =
        part.kind === 'block' || (SIMPLE.has(part.kind) && node.kind !== 'labelled');
      if (!isBraced && sharesLine) enter(part, depth);
      else begin(part, depth + (isUnderLabel && part.kind !== 'labelled' ? 2 : 1));
      isUnderLabel ||= part.kind === 'labelled';
      // An `else`, or the `while` of a `do`.
      const goesOn = !isBraced && part.span.end < node.span.end;
      if (goesOn && text[part.span.end - 1] !== '}') starts.set(part.span.end, depth);
    }
    if (isBraced && inner.length > 0) starts.set(node.span.end - 1, depth);
  };
  for (const statement of treeOf(text)) begin(statement, 0);
  return starts;
}

/** Throws if the text does not parse. */
export function laidOut(sketch: string): string {
  const text = outsideQuotes(sketch, /\/\/.*|\/\*[^]*?\*\//, ' ');
  const starts = [...new Map([[0, 0], ...lineStarts(text)])].sort(([a], [b]) => a - b);
  const lines = starts.flatMap(([start, depth], at) =>
    text
      .slice(start, starts[at + 1]?.[0])
      .split(/^\s*(#.*)/m)
      .map((piece) => outsideQuotes(outsideQuotes(piece, /\s+/, ' '), /\{ \}/, '{}').trim())
      .filter(Boolean)
      .map((line) => (line.startsWith('#') ? line : '  '.repeat(depth) + line)),
  );
  return `${lines.join('\n')}\n`;
}
