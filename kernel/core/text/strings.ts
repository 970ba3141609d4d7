// String literals, as C and HNCP write them.
import { type Format, isField, printField } from '../formats.ts';
import { TYPES, wrapTo } from '../types.ts';

const ESCAPES: Readonly<Record<number, string>> = {
  9: '\\t',
  10: '\\n',
  13: '\\r',
  34: '\\"',
  92: '\\\\',
};

/** It is ASCII, and has no two question marks in a row, which C might read as a trigraph. */
export function quotedBytes(bytes: readonly number[]): string {
  const pieces = bytes.map((byte) => {
    const isVisible = byte >= 32 && byte < 127;
    return (
      ESCAPES[byte] ??
      (isVisible ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, '0')}`)
    );
  });
  return `"${pieces.join('').replace(/(?<=\?)\?/g, '\\?')}"`;
}

const PERCENT = 37;

export function quotedFormat(format: Format): string {
  return quotedBytes(
    format.flatMap((piece) =>
      isField(piece)
        ? [...printField(piece)].map((character) => character.charCodeAt(0))
        : piece.flatMap((byte) => (byte === PERCENT ? [byte, byte] : byte)),
    ),
  );
}

/** A byte of a text as a `char`, and as a character constant. */
export function characterOf(byte: number): { value: number; character: string } {
  const inside = byte === 39 ? "\\'" : quotedBytes([byte]).slice(1, -1);
  return { value: wrapTo(TYPES.char, byte), character: `'${inside}'` };
}
