// Reading the format of a `printf`.
import type { Field } from '../../core/formats.ts';
import { type IntegerType, TYPES } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import { NO_LONG } from '../refusals.ts';

/** A field with the type that its argument is converted to, if `h` or `hh` asks for one. */
export type WrittenField = Field & { readonly narrowed?: IntegerType };

const FIELD = /%([-+ #0]*)(\d+|\*)?(\.(?:\*|\d*))?(hh|h|ll|l|z|t|j|L)?([^]?)/g;
const MOST_WIDTH = 4096;

const NARROWED = { h: ['int16', 'uint16'], hh: ['int8', 'uint8'] } as const;

function readField(
  [whole, written, digits, dot, length, letter]: RegExpExecArray,
  span: Span,
): WrittenField {
  const refuse = (hint: string): never => fail(span, `HNCP's printf has no ${whole.trim()}`, hint);
  const conversion = (['d', 'u', 'o', 'x', 'X', 'c', 's'] as const).find(
    (each) => each === letter.replace('i', 'd'),
  );
  if (!conversion) return refuse('it has %d, %i, %u, %o, %x, %X, %c, %s and %%');
  const isNumber = !'cs'.includes(conversion);
  if (/[ #]/.test(written)) refuse('its flags are -, + and 0');
  if (length && (!isNumber || !/^(hh?|l|z|t)$/.test(length))) refuse(NO_LONG.hint);
  if (dot === '.*') refuse('a precision must be a number');
  let width: Field['width'] = digits === '*' ? digits : digits ? Number(digits) : undefined;
  let flags = [...'-+0'].filter((flag) => written.includes(flag)).join('');
  const precision = dot ? Number(dot.slice(1)) : undefined;
  if (precision !== undefined && conversion !== 's') {
    // `%.2x` is a common way to write `%02x`.
    if (conversion === 'd' || !isNumber || digits || precision === 0) {
      refuse('give it a width, as in %04d');
    }
    [width, flags] = [precision, '0'];
  }
  if (typeof width === 'number' && width > MOST_WIDTH) refuse(`a width is at most ${MOST_WIDTH}`);
  if (conversion !== 'd') flags = flags.replace('+', '');
  if (!isNumber || flags.includes('-')) flags = flags.replace('0', '');
  return {
    conversion,
    flags,
    width,
    precision:
      conversion === 's' && precision !== undefined ? Math.min(precision, LIMITS.cells) : undefined,
    narrowed:
      length === 'h' || length === 'hh'
        ? TYPES[NARROWED[length][Number(conversion !== 'd')]]
        : undefined,
  };
}

/** It ends at the first zero. */
export function readFormat(bytes: readonly number[], span: Span): (number[] | WrittenField)[] {
  const end = bytes.includes(0) ? bytes.indexOf(0) : bytes.length;
  const text = bytes
    .slice(0, end)
    .map((byte) => String.fromCharCode(byte))
    .join('');
  const pieces: (number[] | WrittenField)[] = [];
  let from = 0;
  for (const found of text.matchAll(FIELD)) {
    const isPercent = found[0] === '%%';
    pieces.push(bytes.slice(from, found.index + Number(isPercent)));
    if (!isPercent) pieces.push(readField(found, span));
    from = found.index + found[0].length;
  }
  return [...pieces, bytes.slice(from, end)].filter(
    (piece) => !Array.isArray(piece) || piece.length > 0,
  );
}
