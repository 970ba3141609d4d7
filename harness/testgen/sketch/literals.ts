// Random constants, as a sketch writes them.
import { TYPES } from '../../../kernel/internal.ts';
import { several } from '../several.ts';
import { oneOf, onlyIf, type Scope, wordFrom } from './scope.ts';
import { cornerOf, ENUMERATORS } from './types.ts';

const SMALL_NUMBERS = '0 1 1 2 2 3 4 5 (-1) (-2)';
const WIDE_NUMBERS = "7 31 32 33 255 0x7fff 65536 1000003 'a' 2147483647 (-2147483647-1) (-65537)";
const LIMITS = "INT8_MIN UINT8_MAX INT16_MAX UINT16_MAX INT32_MIN UINT32_MAX 0377 '\\xff' '\\n'";

/** They mean something in a format, a comment or another language's strings. None begins with a digit. */
const PIECES = ['HNCP', 'x', 'z7', ' ', '  ', '%', '%d', '{}', '/*', '//', "'", 'é', '→'];
const ESCAPES = ['\\n', '\\t', '\\\\', '\\"', '\\377', '\\200', '\\0'];

/** A decimal constant above INT_MAX would be a `long` without its suffix. */
export function spelled({ random }: Scope, value: number): string {
  if (value < 0) return value === TYPES.int.low ? `(${value + 1}-1)` : `(${value})`;
  const suffix = random.pick(['', '', 'u', 'U']);
  if (random.below(2)) return `0x${value.toString(16)}${suffix}`;
  return `${value}${value > TYPES.int.high ? 'u' : suffix}`;
}

export function literal(scope: Scope): string {
  const { random, isWide, isEveryday, types } = scope;
  const drawn = oneOf(random, [
    [3, () => wordFrom(scope, SMALL_NUMBERS)],
    ...onlyIf(isWide, [isEveryday ? 1 : 3, () => wordFrom(scope, WIDE_NUMBERS)]),
    ...onlyIf(isEveryday, [1, () => wordFrom(scope, `0u 1u 2U 3u true false ${ENUMERATORS}`)]),
    ...onlyIf(
      isEveryday && isWide,
      [3, () => spelled(scope, cornerOf(random, random.pick(types)))],
      [0.5, () => wordFrom(scope, LIMITS)],
    ),
  ]);
  // C would read `0xfe+1` as one malformed number.
  return /^0x.*e$/.test(drawn) ? `(${drawn})` : drawn;
}

/** A text of some pieces, each of which has one byte or more. */
export function drawText({ random }: Scope, least: number, most: number): string {
  return several(random, least, most, () => random.pick(PIECES)).join('');
}

/** It has `least` bytes or more before its last zero, and may be written in two parts. */
export function stringLiteral(scope: Scope, least = 0): string {
  const { random } = scope;
  const escape = random.below(3) === 0 ? random.pick(ESCAPES) : '';
  const joint = random.below(6) === 0 ? '" "' : '';
  return `"${drawText(scope, least, least + 2)}${escape}${joint}${drawText(scope, 0, 1)}"`;
}
