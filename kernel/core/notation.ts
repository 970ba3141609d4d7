// A learned number as the sketch would write it.
import type { Span } from '../diagnostics/source.ts';
import { binary, literal, unary } from './build.ts';
import type { Expression } from './core.ts';
import { INT_MIN } from './operators.ts';
import { type Enumerator, INT, UNSIGNED } from './types.ts';

/** Without any of these, a number is a signed decimal. */
export interface Notation {
  readonly isUnsigned?: boolean;
  readonly isHexadecimal?: boolean;
  readonly isCharacter?: boolean;
  /** The constants of an enum. */
  readonly names?: readonly Enumerator[];
}

export function worksOnBits(operator: string): boolean {
  return ['&', '|', '^', '<<', '>>', '~'].includes(operator);
}

function characterFor(code: number): string | undefined {
  if (code === 9 || code === 10) return code === 9 ? "'\\t'" : "'\\n'";
  if (code < 32 || code > 126) return undefined;
  return `'${String.fromCharCode(code).replace(/['\\]/, '\\$&')}'`;
}

/** An expression with these 32 bits. It is an `int`, unless the notation is unsigned and they need that. */
export function numberIn(notation: Notation, bits: number, span: Span): Expression {
  const { isUnsigned, isHexadecimal, isCharacter, names } = notation;
  const number = { kind: 'number', type: INT, value: bits, span } as const;
  const enumerator = names?.find(({ value }) => value === bits);
  if (enumerator) return { ...number, enumerator };
  if (bits >= 0) {
    const character = isCharacter && !isHexadecimal ? characterFor(bits) : undefined;
    return { ...number, isHexadecimal, character };
  }
  if (isUnsigned) return { ...number, type: UNSIGNED, value: bits >>> 0, isHexadecimal };
  if (isHexadecimal) return unary('~', numberIn({ isHexadecimal }, ~bits, span));
  // C reads -2147483648 as a `long`.
  return bits === INT_MIN ? binary(literal(bits + 1, span), '-', 1) : number;
}
