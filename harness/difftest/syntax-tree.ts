// A sketch's syntax tree, walked without listing its kinds of node, and its text, changed by their spans.
import { parseSyntax, type Syntax, wholeOf } from '../../kernel/internal.ts';

export type Node = Syntax.Statement | Syntax.Initialiser;

export function treeOf(text: string): Syntax.Statement[] {
  const { statements } = parseSyntax([wholeOf({ name: 'sketch', text })]);
  return statements.filter(({ span }) => !span.source.isHeader);
}

const EXPRESSIONS: Record<Syntax.Initialiser['kind'], true> = {
  ...{ name: true, number: true, string: true, macro: true, list: true, 'short hole': true },
  ...{ index: true, call: true, prefix: true, increment: true, binary: true, logical: true },
  ...{ conditional: true, assign: true, sequence: true, cast: true, 'size of type': true },
};

export function isExpression(node: Node): node is Syntax.Initialiser {
  return node.kind in EXPRESSIONS;
}

/** Fields that hold no part of the program's code. */
const SKIPPED = new Set(['span', 'origin', 'name', 'callee', 'specifiers']);

function nodesIn(value: unknown): Node[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'kind' in value ? [value as Node] : fieldsOf(value);
}

function fieldsOf(value: object): Node[] {
  return Object.entries(value).flatMap(([key, field]) => (SKIPPED.has(key) ? [] : nodesIn(field)));
}

/** The nodes directly inside, in the order of the text. A use of a macro has none. */
export function partsOf(node: Node): Node[] {
  if (node.kind === 'macro') return [];
  return fieldsOf(node).sort((first, second) => first.span.start - second.span.start);
}

/** The node, and then all that it holds. */
export function descendantsOf(node: Node): Node[] {
  return [node, ...partsOf(node).flatMap(descendantsOf)];
}

export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export type Replacement = readonly [Stretch, string];

/** One that begins inside an earlier one is passed over. */
export function replaced(text: string, replacements: readonly Replacement[]): string {
  let [result, done] = ['', 0];
  for (const [{ start, end }, by] of replacements.toSorted(([a], [b]) => a.start - b.start)) {
    if (start >= done) [result, done] = [result + text.slice(done, start) + by, end];
  }
  return result + text.slice(done);
}
