// What one cell of a CSV file holds: a number, a truth value, `null`, or a list with or without brackets.
// A list may also be as Python, NumPy or R prints it.
// Numbers stay text here, for the rules to judge.
import { retypingHint } from '../diagnostics/lookalikes.ts';
import { shortened } from './rules.ts';

/** Only plain white space parts words: spreadsheets group thousands with no-break spaces. */
export const WORD = /[^ \t\r\n,[\]]+/g;

type Refuse = (message: string, hint: string) => never;

/** White space that stands where a comma would, as NumPy prints arrays. */
const GAP = /(?<=[^\s,[])[ \t\r\n]+(?=[^\s,\]])/g;

const WORDS = new Map([
  ['null', null],
  ['true', true],
  ['false', false],
]);

function valueOfWord(word: string): string | boolean | null {
  if (word.startsWith('"') && word.endsWith('"')) return word.slice(1, -1);
  if (word[0] <= '9') return word;
  const meaning = WORDS.get(word === 'None' ? 'null' : word.toLowerCase());
  return meaning === undefined ? word : meaning;
}

/** With its commas put in and its words quoted, a list in brackets is JSON. */
function parseBrackets(text: string): unknown {
  return JSON.parse(
    text.replace(GAP, ',').replace(WORD, (word) => JSON.stringify(valueOfWord(word))),
  );
}

/** `np.int64(3)`, and the like. */
const NUMPY_NUMBER = /\b(?:np|numpy)\.(?:u?int|float)\d*\(([^(),]*)\)/g;

/** `array([3, 1], dtype=int32)`, and PyTorch's `tensor([3, 1])`. */
const NUMPY_ARRAY = /\b(?:array|tensor|list)\(([^()]*?)(?:,\s*dtype=[\w.]+)?\)/g;

/** Accountants write -1234 as (1,234) and -5 as (5), where Python would write (1, 234) and (5,). */
const IN_THE_RED = /^\(([^,()]+|\d{1,3}(,\d{3})+(\.\d+)?)\)$/;
const IN_THE_RED_WITH_DECIMAL_COMMA = /^\([\d.]+,\d+\)$/;

/** Without the names of types, and with square brackets around tuples and R's vectors. */
function plainly(text: string): string {
  return text
    .replace(NUMPY_NUMBER, '$1')
    .replace(NUMPY_ARRAY, '$1')
    .replace(/\bc\(|\(/g, '[')
    .replace(/(,\s*)?\)/g, ']');
}

/** `written` is trimmed and not empty. `decimalComma` says that the file may write 1000 as 1.000. */
export function parseCell(written: string, decimalComma: boolean, refuse: Refuse): unknown {
  const refuseAsUnclear = (): never =>
    refuse(
      `cannot tell whether '${shortened(written)}' is a number or a list`,
      'write a list like 3 1 2 or [3,1,2], and a number in digits alone',
    );
  const hasParentheses = written.includes('(');
  if (hasParentheses && IN_THE_RED.test(written)) refuseAsUnclear();
  if (decimalComma && IN_THE_RED_WITH_DECIMAL_COMMA.test(written)) refuseAsUnclear();
  const text = hasParentheses ? plainly(written) : written;
  const grouped = decimalComma && /(?<![\w.])[+-]?[1-9]\d{0,2}\.000(?![\w.])/.exec(text)?.[0];
  if (grouped) {
    refuse(
      `'${grouped}' may be ${Number(grouped)} or ${Number(grouped) * 1000}`,
      'write a number in digits alone',
    );
  }
  if (text.startsWith('[')) {
    try {
      return parseBrackets(text);
    } catch {
      const hint = retypingHint(text) ?? 'write it like [3, 1, 2]';
      refuse(`'${shortened(written)}' is not a well-formed list`, hint);
    }
  }
  if (/[[\]]|^,|,(?! +[^ ,])/.test(text)) refuseAsUnclear();
  const values = text.match(WORD)?.map(valueOfWord) ?? [];
  return values.length === 1 ? values[0] : values;
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'/g;

/** A list of texts in JSON, or in single quotes as Python prints it. */
export function parseTexts(written: string, refuse: Refuse): unknown {
  const requoted = (inside: string): string =>
    inside.replace(/\\.|"/g, (piece) => ({ '"': '\\"', "\\'": "'" })[piece] ?? piece);
  try {
    return JSON.parse(
      written.replace(QUOTED, (whole, inside?: string) =>
        inside === undefined ? whole : `"${requoted(inside)}"`,
      ),
    );
  } catch {
    return refuse(`'${shortened(written)}' is not a list of texts`, "write it like ['ab', 'c']");
  }
}
