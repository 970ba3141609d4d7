// Numbers in C, spelt as the sketch spells them.
import type { Expression } from '../../core/core.ts';
import { INT_MIN, PRECEDENCE } from '../../core/operators.ts';
import { printFloat } from '../../core/text/floats.ts';
import { atom, inHexadecimal, prefix, type Printed } from '../../core/text/printed.ts';
import { INT, isReal, promoted, wrapTo } from '../../core/types.ts';
import type { Types } from './types.ts';

/** Those that every compiler reads alike, and without a warning. */
const CHARACTER = /^'([ -&(-[\]-~]|\\([abfnrtv\\'"?]|[0-7]{1,3}|x[\dA-Fa-f]{1,2}))'$/;

/** The value that 32 bits have in a type, as a constant of the type that C promotes that to. */
export function printInteger(bits: number, type = INT): Printed {
  const value = wrapTo(promoted(type), bits);
  if (value === INT_MIN) return atom(`(${INT_MIN + 1} - 1)`);
  return value < 0
    ? prefix('-', atom(`${-value}`), PRECEDENCE.prefix)
    : atom(value + suffixOf(type));
}

function suffixOf(type = INT): string {
  return promoted(type) === INT ? '' : 'u';
}

export function printNumber(types: Types, node: Expression & { kind: 'number' }): Printed {
  const { value, type, character, enumerator, isHexadecimal, span } = node;
  if (isReal(type)) return atom(`${printFloat(value)}f`);
  if (value >= 0 && isHexadecimal) return atom(inHexadecimal(value, span) + suffixOf(type));
  if (suffixOf(type)) return printInteger(value, type);
  if (enumerator) return atom(types.nameOf(enumerator));
  return character && CHARACTER.test(character) ? atom(character) : printInteger(value);
}
