// What numbers, character constants and strings stand for.
import type { Token } from './tokens.ts';

/** What a token's text alone tells of it. */
export type Reading = Pick<Token, 'kind' | 'value' | 'isUnsigned' | 'bytes' | 'problem'>;

export function invalid(message: string, hint?: string): Reading {
  return { kind: 'invalid', problem: { message, hint } };
}

export function readNumber(text: string): Reading {
  const integer = /^(\d+|0x[\da-f]+|0b[01]+)(u?l{0,2}|l{1,2}u)$/i.exec(text);
  if (!integer) {
    return /\.|^(\d+e|0x[\da-f]+p)\d*[fl]?$/i.test(text)
      ? invalid(
          'HNCP has no arithmetic on floats',
          'a float comes from the input, and only holes look at it',
        )
      : invalid(`'${text}' is not a number`);
  }
  const { 1: digits, 2: suffix } = integer;
  const isOctal = /^0\d/.test(digits);
  if (isOctal && /[89]/.test(digits)) {
    return invalid(`'${text}' starts with 0, so it must be octal`);
  }
  const value = isOctal ? parseInt(digits, 8) : Number(digits);
  if (!suffix) return { kind: 'number', value };
  if (/^u$/i.test(suffix)) return { kind: 'number', value, isUnsigned: true };
  return invalid("HNCP has no type 'long'", 'its integers have up to 32 bits; drop the L');
}

const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };
const PIECE = /[^\\]+|\\(?:[0-7]{1,3}|x[\da-fA-F]*|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|[^]?)/gu;
const UTF8 = new TextEncoder();

/** Gives the bytes of plain text or of one escape, or else says what is wrong with the escape. */
function bytesOfPiece(piece: string): Iterable<number> | string {
  if (piece[0] !== '\\') return UTF8.encode(piece);
  const letter = piece.charAt(1);
  if (/['"?\\]/.test(letter)) return [letter.charCodeAt(0)];
  if (letter in ESCAPES) return [ESCAPES[letter]];
  if (!/[0-7xuU]/.test(letter)) return `there is no escape '${piece}'`;
  const code = /\d/.test(letter) ? parseInt(piece.slice(1), 8) : parseInt(piece.slice(2), 16);
  if (letter !== 'u' && letter !== 'U') {
    if (piece === '\\x') return "the escape '\\x' needs hexadecimal digits";
    return code > 255 ? `the escape '${piece}' does not fit in a byte` : [code];
  }
  const digits = letter === 'u' ? 4 : 8;
  if (piece.length < 2 + digits) return `the escape '${piece}' needs ${digits} hexadecimal digits`;
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  if (!isCharacter) return `the escape '${piece}' is no Unicode character`;
  return UTF8.encode(String.fromCodePoint(code));
}

/** `text` includes both of its quotes. */
export function readString(text: string): Reading {
  const bytes: number[] = [];
  for (const [piece] of text.slice(1, -1).matchAll(PIECE)) {
    const more = bytesOfPiece(piece);
    if (typeof more === 'string') return invalid(more, 'a backslash itself is written \\\\');
    for (const byte of more) bytes.push(byte);
  }
  return { kind: 'string', bytes };
}

export function readCharacter(text: string): Reading {
  const { bytes } = readString(text);
  if (bytes?.length !== 1) {
    return invalid('a character constant holds one ASCII character or one escape');
  }
  // A char is signed, as under gcc on x86-64.
  return { kind: 'character', value: (bytes[0] << 24) >> 24 };
}
