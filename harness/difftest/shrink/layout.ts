// A sketch in ordinary formatting: no comments, and one statement on a line.
import { isExpression, type Node, partsOf, treeOf } from '../syntax-tree.ts';

const COMMENT = /('(?:\\.|[^'\\])*')|\/\/.*|\/\*[^]*?\*\//g;

/** These may share the line of the `if` or the loop whose body they are. */
const SIMPLE = new Set<Node['kind']>(['expression', 'break', 'continue', 'return']);

/** Where the statement begins. A declaration's own span leaves out its type, and what comes before it. */
export function startOf(text: string, { kind, span }: Node): number {
  if (kind !== 'variable' && kind !== 'function') return span.start;
  const type = /(\b(int|void|signed|const|static|extern)\s+)*$/.exec(text.slice(0, span.start));
  return type!.index;
}

/** The depth of each line, by the offset at which it begins. */
function lineStarts(text: string): Map<number, number> {
  const starts = new Map<number, number>();
  const before = (offset: number): string => text.slice(0, offset).trimEnd();
  const begin = (node: Node, depth: number): void => {
    const start = startOf(text, node);
    if (!before(start).endsWith(',')) starts.set(start, depth);
    enter(node, depth);
  };
  const enter = (node: Node, depth: number): void => {
    const header = node.kind === 'for' ? node.start : [];
    const inner = partsOf(node).filter((part) => !isExpression(part) && !header.includes(part));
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
  const text = sketch.replace(COMMENT, (_, character?: string) => character ?? ' ');
  const starts = [...new Map([[0, 0], ...lineStarts(text)])].sort(([a], [b]) => a - b);
  const lines = starts.flatMap(([start, depth], at) =>
    text
      .slice(start, starts[at + 1]?.[0])
      .split(/^\s*(#.*)/m)
      .map((piece) => piece.replace(/\s+/g, ' ').replace(/\{ \}/g, '{}').trim())
      .filter(Boolean)
      .map((line) => (line.startsWith('#') ? line : '  '.repeat(depth) + line)),
  );
  return `${lines.join('\n')}\n`;
}
