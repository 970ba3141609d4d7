// The quick way through JSON Lines as programs write them. It gives up, by returning undefined, on
// any fault and on anything that JSON.parse might change in silence; json.ts then has the last word.
import type { Source } from '../diagnostics/source.ts';
import type { Example } from './example.ts';
import { checkExample, checkInput, isRecord, writtenAt } from './rules.ts';

function giveUp(): never {
  throw new SyntaxError('not plain JSON');
}

function countKeys(value: unknown): number {
  if (!isRecord(value)) return 0;
  return Object.values(value).reduce((count: number, item) => count + 1 + countKeys(item), 0);
}

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Without a point or an exponent nothing is rounded, and with a key for each colon none is lost. */
function parsePlain(text: string): unknown {
  const value: unknown = JSON.parse(text);
  const isPlain = (code: string): boolean =>
    !/\d[.e]/i.test(code) && countKeys(value) === code.split(':').length - 1;
  return isPlain(text) || isPlain(text.replace(STRING, '')) ? value : giveUp();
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
