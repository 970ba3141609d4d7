// Finding and respelling parts of a sketch's syntax tree.
import { BINARY } from '../../core/operators.ts';
import { type Span, textOf } from '../../diagnostics/source.ts';
import type { DecoderArgument, Expression, Hole, Statement } from '../../language/syntax.ts';

export type Node = Expression | Statement;

/** In either spelling. */
export type AnyHole = Hole | (Expression & { kind: 'short hole' });

/** The arguments of a hole's decoder. A `??` is like `id`, whose argument is its range. */
export function argumentsOf(hole: AnyHole): Omit<DecoderArgument, 'span'>[] {
  return hole.kind === 'hole' ? hole.decoder.operands : [{ range: hole.range }];
}

/** The nodes directly inside a part of the syntax tree. A macro counts as a leaf. */
export function childrenOf(part: object): Node[] {
  return Object.entries(part).flatMap(([field, value]: [string, unknown]): Node[] => {
    if (typeof value !== 'object' || !value || field === 'span') return [];
    if ('kind' in part && part.kind === 'macro') return [];
    return 'kind' in value && value.kind !== 'list' ? [value as Node] : childrenOf(value);
  });
}

export function within(node: Node): Node[] {
  return [node, ...childrenOf(node).flatMap(within)];
}

export function spelling({ span }: { span: Span }): string {
  return textOf(span).replace(/\s+/g, ' ');
}

export function numberIn(node: Expression): number | undefined {
  if (node.kind === 'number') return node.value;
  const isNegative = node.kind === 'prefix' && node.operator === '-';
  return isNegative && node.operand.kind === 'number' ? -node.operand.value : undefined;
}

/** The text of `node + by`, as a person would write it. */
export function shifted(node: Expression, by: number): string {
  const plus = (text: string, amount: number): string =>
    amount === 0 ? text : `${text} ${amount > 0 ? '+' : '-'} ${Math.abs(amount)}`;
  const number = numberIn(node);
  if (number !== undefined) return String(number + by);
  if (node.kind === 'binary' && node.right.kind === 'number') {
    if (node.operator === '+') return plus(spelling(node.left), by + node.right.value);
    if (node.operator === '-') return plus(spelling(node.left), by - node.right.value);
  }
  const isLoose =
    node.kind === 'binary'
      ? BINARY[node.operator].precedence! < BINARY['+'].precedence!
      : ['logical', 'conditional', 'assign', 'sequence'].includes(node.kind);
  return plus(isLoose ? `(${spelling(node)})` : spelling(node), by);
}
