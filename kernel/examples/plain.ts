// The quick way through JSON Lines as programs write them. It gives up, by returning undefined, on
// any fault and on anything that JSON.parse might change in silence; json.ts then has the last word.
import type { Source } from '../diagnostics/source.ts';
import type { Example } from './example.ts';
import { checkExample, checkInput, isRecord, numberIn, REAL, writtenAt } from './rules.ts';

function giveUp(): never {
  throw new SyntaxError('not plain JSON');
}

function countKeys(value: unknown): number {
  if (!isRecord(value)) return 0;
  return Object.values(value).reduce((count: number, item) => count + 1 + countKeys(item), 0);
}

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/**
 * A double rounds a fraction to an integer of 32 bits only if its digits have a long run of zeros or nines,
 * or if it is tiny. This finds such a place, or a very long integer, and takes the number up to there and after.
 */
const MAY_BE_ROUNDED = /(?:[0.]{6}|[9.]{6}|e-\d{3}|[^\d.]\d{16})(?<=([\d.e+-]+))([\d.e+-]*)/gi;

function hasRoundedNumber(text: string): boolean {
  if (text.search(MAY_BE_ROUNDED) < 0) return false;
  for (const [, start, rest] of text.matchAll(MAY_BE_ROUNDED)) {
    if (REAL.test(start + rest) && typeof numberIn(start + rest) === 'string') return true;
  }
  return false;
}

/** With a key for each colon, none is lost. */
function parsePlain(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (hasRoundedNumber(text)) giveUp();
  const hasAllKeys = (code: string): boolean => countKeys(value) === code.split(':').length - 1;
  return hasAllKeys(text) || hasAllKeys(text.replace(STRING, '')) ? value : giveUp();
}

export function readPlainLines(source: Source): Example[] | undefined {
  try {
    return Array.from(source.text.matchAll(/\S.*/g), ({ 0: rest, index: start }) => {
      const line = rest.trimEnd();
      const span = { source, start, end: start + line.length };
      return writtenAt(span, checkExample(parsePlain(line), giveUp));
    });
  } catch {
    return undefined;
  }
}

export function readPlainInput(source: Source): Example['input'] | undefined {
  try {
    return checkInput(parsePlain(source.text), 'input', giveUp);
  } catch {
    return undefined;
  }
}
