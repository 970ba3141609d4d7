// An expression's text, with what it takes to set it inside another.
import { type Span, textOf } from '../../diagnostics/source.ts';
import type { Expression } from '../core.ts';

export interface Printed {
  readonly text: string;
  /** By the target's own scale, on which more binds tighter. */
  readonly precedence: number;
  /** The infix operator that it is made with, if it is. */
  readonly symbol?: string;
}

export function atom(text: string): Printed {
  return { text, precedence: Infinity };
}

export function call(name: string, ...operands: readonly Printed[]): Printed {
  return atom(`${name}(${operands.map(({ text }) => text).join(', ')})`);
}

/** In parentheses if it binds more loosely than `loosest`. */
export function within({ text, precedence }: Printed, loosest: number): string {
  return precedence < loosest ? `(${text})` : text;
}

const COMPARISON = /^([<>]=?|[=!]=)$/;

/** Few readers are sure how these bind, and `gcc -Wall` asks for parentheses too. */
function isUnclear(outer: string, { symbol, text }: Printed): boolean {
  const isBitwise = /^([&|^]|<<|>>)$/.test(outer);
  if (symbol === undefined) return text.startsWith('!') && (isBitwise || COMPARISON.test(outer));
  if (isBitwise) return symbol !== outer;
  return COMPARISON.test(outer) ? COMPARISON.test(symbol) : outer === '||' && symbol === '&&';
}

/** For an operator that groups from the left. */
export function infix(left: Printed, symbol: string, right: Printed, precedence: number): Printed {
  const [first, second] = [left, right].map((side, at) =>
    isUnclear(symbol, side) ? `(${side.text})` : within(side, precedence + at),
  );
  return { text: `${first} ${symbol} ${second}`, precedence, symbol };
}

export function prefix(symbol: string, operand: Printed, precedence: number): Printed {
  const wouldFuse = symbol === '-' && operand.text.startsWith('-');
  return { text: symbol + within(operand, wouldFuse ? Infinity : precedence), precedence };
}

/** In C and Python. The sketch's own digits, if it has them at `span`, keep their case and leading zeros. */
export function inHexadecimal(value: number, span?: Span): string {
  const written = span && /^0[xb][\da-f]+/i.exec(textOf(span))?.[0];
  return written && Number(written) === value ? written : `0x${value.toString(16).toUpperCase()}`;
}

/** A character constant that C and Python write alike, without its quotes. */
export function characterIn(node: Expression & { kind: 'number' }): string | undefined {
  return node.character?.match(/^'([ !#-&(-[\]-~]|\\[nt\\])'$/)?.[1];
}
