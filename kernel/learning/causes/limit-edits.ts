// Edits that move a limit: a loop's bound by one, or the ends of a hole's range.
import { BINARY } from '../../core/operators.ts';
import { type Span, through } from '../../diagnostics/source.ts';
import type { Expression, Statement } from '../../language/syntax.ts';
import { type Edit, ODDS, type Replacement } from './edit.ts';
import {
  type AnyHole,
  argumentsOf,
  type Node,
  numberIn,
  shifted,
  spelling,
  within,
} from './syntax-parts.ts';

/** Moving the right side by this much is the same as taking that operator. */
const TWINS: Partial<Record<string, [number, string]>> = {
  '<': [1, '<='],
  '<=': [-1, '<'],
  '>': [-1, '>='],
  '>=': [1, '>'],
};

function movedTests(test: Expression): Replacement[] {
  if (test.kind === 'logical') return [test.left, test.right].flatMap(movedTests);
  if (test.kind !== 'binary' || !BINARY[test.operator].compares) return [];
  const { left, operator, right, span } = test;
  return [-1, 1].map((by) => {
    const [twinBy, twin] = TWINS[operator] ?? [];
    const moved = shifted(right, by);
    const prefersTwin = twinBy === by && moved.length >= spelling(right).length;
    const rest = prefersTwin ? `${twin} ${spelling(right)}` : `${operator} ${moved}`;
    return { span, text: `${spelling(left)} ${rest}` };
  });
}

function movedStarts(start: Statement): Replacement[] {
  const move = (name: Expression, value: Expression): Replacement[] =>
    [-1, 1].map((by) => ({
      span: through(name.span, value.span),
      text: `${spelling(name)} = ${shifted(value, by)}`,
    }));
  return within(start).flatMap((node) => {
    if (node.kind === 'assign' && !node.operator) return move(node.left, node.right);
    if (node.kind !== 'variable' || !node.initialiser || node.initialiser.kind === 'list') {
      return [];
    }
    return move(node.name, node.initialiser);
  });
}

/** A test that ends a recursion or breaks out of a loop is a bound too. */
export function movedBounds(node: Node): Replacement[] {
  if (node.kind === 'while' || node.kind === 'do') return movedTests(node.test);
  if (node.kind === 'for') {
    return [...node.start.flatMap(movedStarts), ...(node.test ? movedTests(node.test) : [])];
  }
  if (node.kind !== 'if') return [];
  const leaves = (body: Statement): boolean =>
    body.kind === 'block' ? body.body.some(leaves) : ['return', 'break'].includes(body.kind);
  return node.arms.flatMap(({ test, body }) => (leaves(body) ? movedTests(test) : []));
}

/** `needed` holds values that the hole is known to need. */
export function widenings(written: AnyHole, hole: number, needed: readonly number[]): Edit[] {
  const edit = (span: Span, text: string, odds: number): Edit => ({
    kind: 'range',
    hole,
    span,
    text,
    odds,
  });
  const operands = argumentsOf(written);
  const listed = operands.flatMap(({ expression }) => (expression && numberIn(expression)) ?? []);
  if (
    written.kind === 'hole' &&
    written.target &&
    listed.length > 0 &&
    listed.length === operands.length
  ) {
    const span = through(written.decoder.operands[0].span, written.decoder.operands.at(-1)!.span);
    const additions = needed.length
      ? [needed]
      : [[Math.max(...listed) + 1], [Math.min(...listed) - 1]];
    return additions.map((more) => {
      const all = [...listed, ...more].sort((first, second) => first - second);
      return edit(span, all.join(', '), needed.length ? ODDS.range : ODDS.element);
    });
  }
  return operands.flatMap(({ range }) => {
    if (!range) return [];
    const span = through(range.low.span, range.high.span);
    const [low, high] = [numberIn(range.low), numberIn(range.high)];
    const widened = (down: number, up: number, odds: number): Edit =>
      edit(span, `${shifted(range.low, -down)}..${shifted(range.high, up)}`, odds);
    const byOne = [widened(0, 1, ODDS.range), widened(1, 0, ODDS.range)];
    if (low === undefined || high === undefined) return byOne;
    return needed.length > 0
      ? [widened(low - Math.min(low, ...needed), Math.max(high, ...needed) - high, ODDS.range)]
      : [...byOne, widened(0, high - low + 1, ODDS.element)];
  });
}
