// What one cell of a CSV file holds: a number, `null`, or a list with or without brackets.
// Numbers stay text here, for the rules to judge.
import { retypingHint } from '../language/lookalikes.ts';
import { shortened } from './rules.ts';

/** Only plain white space parts words: spreadsheets group thousands with no-break spaces. */
export const WORD = /[^ \t\r\n,[\]]+/g;

type Refuse = (message: string, hint: string) => never;

/** White space that stands where a comma would, as NumPy prints arrays. */
const GAP = /(?<=[^\s,[])[ \t\r\n]+(?=[^\s,\]])/g;

function valueOfWord(word: string): string | null {
  if (word.startsWith('"') && word.endsWith('"')) return word.slice(1, -1);
  return word.toLowerCase() === 'null' ? null : word;
}

/** With its commas put in and its words quoted, a list in brackets is JSON. */
function parseBrackets(text: string): unknown {
  return JSON.parse(
    text.replace(GAP, ',').replace(WORD, (word) => JSON.stringify(valueOfWord(word))),
  );
}

/** `text` is trimmed and not empty. `decimalComma` says that the file may write 1000 as 1.000. */
export function parseCell(text: string, decimalComma: boolean, refuse: Refuse): unknown {
  if (text.startsWith('[')) {
    try {
      return parseBrackets(text);
    } catch {
      const hint = retypingHint(text) ?? 'write it like [3, 1, 2]';
      refuse(`'${shortened(text)}' is not a well-formed list`, hint);
    }
  }
  if (/[[\]]|^,|,(?! +[^ ,])/.test(text)) {
    refuse(
      `cannot tell whether '${shortened(text)}' is a number or a list`,
      'write a list like 3 1 2 or [3,1,2], and a number in digits alone',
    );
  }
  const values = text.match(WORD)?.map(valueOfWord) ?? [];
  const grouped =
    decimalComma && values.find((word) => /^[+-]?[1-9]\d{0,2}\.000$/.test(word ?? ''));
  if (grouped) {
    refuse(
      `'${grouped}' may be ${Number(grouped)} or ${Number(grouped) * 1000}`,
      'write a number in digits alone',
    );
  }
  return values.length === 1 ? values[0] : values;
}
