// The rules that every example obeys, wherever it came from and whatever the sketch. A reader hands over
// plain values, and says how to point at them. dvm/values.ts has the rules that depend on types.
import { retypingHint } from '../diagnostics/lookalikes.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Example, Shaped, Written } from './example.ts';
import { readLabel, type Side, slipIn } from './names.ts';
import {
  folderOf,
  listWithOrigin,
  originOf,
  originOfList,
  withFolder,
  withOrigin,
} from './origin.ts';

/** The keys and indices that lead from an example to one of its values. */
export type Path = readonly (string | number)[];

export interface Fault {
  readonly path: Path;
  readonly message: string;
  readonly hint?: string;
  /** Set if the fault is in the last key of `path`, not in its value. */
  readonly inKey?: boolean;
}

/** Throws the fault as an error that says where it is. */
export type Refuse = (fault: Fault) => never;

/** It may be a number with needless zeros, or a row of digits. */
export const LEADING_ZERO = /^0\d+$/;

/** Hexadecimal digits with a letter among them, as one number or a list. */
export const BARE_HEXADECIMAL = /^(?=[^a-f]*[a-f])[\da-f\s,[\]]+$/i;

export const SAMPLE = '{"input": {"a": [3, 1, 2]}, "output": {"a": [1, 2, 3]}}';

export const REAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

const DECIMAL = /^[+-]?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEXADECIMAL = /^[+-]?0x[\da-f]+$/i;
/** Nearly every number in a CSV file, which can then skip the careful look at its digits. */
const PLAINLY_WHOLE = /^-?\d{1,9}(?:\.0*)?$/;
const LONGEST_QUOTATION = 40;

/** What to say about a value that is no integer, by its type. */
const HINTS: Partial<Record<string, string>> = {
  boolean: 'write 1 for true and 0 for false',
  string: 'write a number like -12 or 0x1d0f; only an array of plain char takes a text',
};

/**
 * Having no prototype, it treats `__proto__` and `constructor` as the ordinary names they are.
 * `Object.create(null)` would make a hash table, which takes three times the memory.
 */
export function emptyRecord<Value>(): Record<string, Value> {
  return Object.setPrototypeOf({}, null) as Record<string, Value>;
}

/** Unlike `instanceof`, this also knows a value that was made in another realm. */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return kindOf(value) === '[object Object]';
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function shortened(text: string): string {
  return text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION)}…` : text;
}

export function shown(value: unknown): string {
  if (isList(value)) return 'a list';
  if (typeof value === 'string') return `'${shortened(value)}'`;
  if (kindOf(value) === '[object Map]') return 'a Map';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** `input.a[1][0]`, whether the side and the variable are one key or two. */
export function nameOf([first, ...rest]: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'number' ? `[${key}]` : `.${shortened(key)}`;
  return shortened(String(first)) + rest.map(step).join('');
}

/** Judged by its digits, since a double would round 3.0000000000000001 to 3. */
function isFraction([, whole, decimals = '', exponent = '0']: RegExpExecArray): boolean {
  const point = Math.max(0, whole.length + Number(exponent));
  return /[1-9]/.test((whole + decimals).slice(point));
}

/** The number that a `REAL` text stands for. It stays a text where a double would pass for an integer that it is not. */
export function numberIn(text: string): number | string {
  const number = Number(text);
  if (Number.isFinite(number) && !Number.isInteger(number)) return number;
  return Number.isSafeInteger(number) && !isFraction(DECIMAL.exec(text)!) ? number + 0 : text;
}

export function hintAboutText(text: string): string | undefined {
  if (text === '...') return 'NumPy has shortened this array; save array.tolist() in its place';
  if (/^\s*[[(]/.test(text)) return 'this is a list in quotes, which makes it a text';
  if (readLabel(text).name) return 'a second header must be the same as the first';
  return retypingHint(text);
}

function hintAboutWord(word: string): string | undefined {
  if (!BARE_HEXADECIMAL.test(word)) return hintAboutText(word);
  return 'write 0x before every hexadecimal number, as in 0x1f 0x10; only an array of plain char takes a text';
}

/** Whether the number fits its variable is seen later. */
export function checkInteger(value: unknown, path: Path, refuse: Refuse): number {
  const isWritten = ['number', 'bigint', 'string'].includes(typeof value);
  const written = isWritten ? String(value).trim() : '';
  const decimal = DECIMAL.exec(written);
  if (!decimal && !HEXADECIMAL.test(written)) {
    const hint = (typeof value === 'string' && hintAboutWord(value)) || HINTS[typeof value];
    refuse({ path, message: `${nameOf(path)} is ${shown(value)}, not an integer`, hint });
  }
  const refuseAs = (fault: string, hint?: string): never =>
    refuse({ path, message: `${nameOf(path)} is ${shortened(written)}, ${fault}`, hint });
  if (decimal && isFraction(decimal)) {
    const hint =
      path[0] === 'input'
        ? 'a global takes real numbers if the sketch declares it as float'
        : 'only an input may have real numbers';
    refuseAs('not an integer', hint);
  }
  const size = Number(written.replace(/^[+-]/, ''));
  if (!Number.isSafeInteger(size)) refuseAs('which does not fit in 32 bits');
  return written.startsWith('-') ? 0 - size : size;
}

/** Which values a reader lets through. */
interface Allowed {
  /** A string is kept, since it may be a text or a file's name. Otherwise it must be a number. */
  readonly strings: boolean;
  /**
   * Fractions and up to four dimensions, in an input, as a variable of `float` takes. A fraction in an output is
   * kept too, since what is wrong with it depends on its variable.
   */
  readonly reals: boolean;
}

function isNumbers(value: unknown): value is number[] {
  if (!Array.isArray(value)) return false;
  for (const item of value) if (typeof item !== 'number') return false;
  return true;
}

/** Gives a copy, except that the lists of numbers in an input, which may be very many, are shared. */
export function checkShaped(
  value: unknown,
  side: Side,
  at: Path,
  refuse: Refuse,
  { strings, reals }: Allowed,
): Shaped<Written | null> {
  const isText = (item: unknown): item is string => strings && typeof item === 'string';
  const mayBeReal = reals && side === 'input';
  const indices: number[] = [];

  function cell(item: unknown): Written | null {
    if (typeof item === 'number' && item === (item | 0)) return item | 0;
    if (isText(item) || typeof item === 'boolean') return item;
    if (typeof item === 'string' && PLAINLY_WHOLE.test(item)) return Number(item) | 0;
    if (typeof item === 'number' && (mayBeReal || (reals && Number.isFinite(item)))) return item;
    if (typeof item === 'string' && mayBeReal && REAL.test(item)) return numberIn(item);
    const path = [...at, ...indices];
    if (item === null && side === 'input') {
      refuse({ path, message: `${nameOf(path)} is null, which only an output may be` });
    }
    if (mayBeReal && (item === undefined || typeof item === 'object')) {
      refuse({ path, message: `${nameOf(path)} is ${shown(item)}, not a number` });
    }
    return item === null ? null : checkInteger(item, path, refuse);
  }

  function checked(part: unknown): Shaped<Written | null> {
    if (!isList(part)) return cell(part);
    if (indices.length === (mayBeReal ? 4 : 2)) {
      const message = `${nameOf(at)} has more than ${mayBeReal ? 'four' : 'two'} dimensions`;
      refuse({ path: [...at, ...indices], message });
    }
    if (mayBeReal && isNumbers(part)) return part;
    const items = Array.from(part);
    const first = items.find((item) => !isText(item));
    // Deeper down, only the sketch's own lengths tell which row is at fault.
    const isTop = indices.length === 0;
    return items.map((item, index) => {
      indices.push(index);
      if (isTop && isList(first) && !isText(item)) checkRow(item, first.length);
      const copy = isTop && !isList(first) && !mayBeReal ? cell(item) : checked(item);
      indices.pop();
      return copy;
    }) as Shaped<Written | null>;
  }

  function checkRow(row: unknown, length: number): void {
    if (isList(row) && row.length === length) return;
    const path = [...at, ...indices];
    const found = isList(row) ? `has length ${row.length}` : `is ${shown(row)}`;
    refuse({ path, message: `${nameOf(path)} ${found}, but the first row is a list of ${length}` });
  }

  return checked(value);
}

function checkedCopy(value: unknown, side: Side, at: Path, refuse: Refuse): Shaped<Written | null> {
  const copy = checkShaped(value, side, at, refuse, { strings: true, reals: true });
  const isCopy = Array.isArray(copy) && copy !== value;
  return isCopy ? listWithOrigin(copy, originOfList(value as object)) : copy;
}

function checkVariables(
  value: unknown,
  side: Side,
  key: string,
  refuse: Refuse,
): Example['output'] {
  if (!isRecord(value)) {
    const message = `the ${side} is ${shown(value)}, not an object that names variables`;
    refuse({ path: [key], message, hint: 'write it like {"a": [3, 1, 2]}' });
  }
  const variables = emptyRecord<Shaped<Written | null>>();
  for (const name of Object.keys(value)) {
    variables[name] = checkedCopy(value[name], side, [key, name], refuse);
  }
  return withFolder(withOrigin(variables, originOf(value)), folderOf(value));
}

/** Checks what stands under an example's `input`, however that `key` is spelt. */
export function checkInput(value: unknown, key: string, refuse: Refuse): Example['input'] {
  return checkVariables(value, 'input', key, refuse) as Example['input'];
}

/** An empty list does say something: its length. */
export function saysNothing(value: Shaped<Written | null>): boolean {
  return Array.isArray(value) ? value.length > 0 && value.every(saysNothing) : value === null;
}

export const NO_OUTPUT: Fault = {
  path: [],
  message: 'this example specifies no output',
  hint: 'give at least one output value that is not null',
};

export function checkExample(value: unknown, refuse: Refuse): Example {
  if (!isRecord(value)) {
    const message = `expected an example but found ${shown(value)}`;
    refuse({ path: [], message, hint: `write it like ${SAMPLE}` });
  }
  const sides: Partial<Record<Side, Record<string, Shaped<Written | null>>>> = {};
  const nested = new Set<Side>();
  const ignored = [];
  for (const key of Object.keys(value)) {
    const refuseKey = (message: string, hint?: string): never =>
      refuse({ path: [key], inKey: true, message, hint });
    const { side, name } = readLabel(key);
    if (!side) {
      const hint = slipIn(key);
      if (hint) refuseKey(`unknown key ${shown(key)}`, hint);
      ignored.push(key);
      continue;
    }
    if (sides[side] && (name === undefined || nested.has(side))) {
      refuseKey(`the ${side} is given twice`);
    }
    if (name === undefined) {
      nested.add(side);
      sides[side] = checkVariables(value[key], side, key, refuse);
    } else {
      const variables = (sides[side] ??= emptyRecord());
      if (name in variables) refuseKey(`${side}.${shortened(name)} is given twice`);
      variables[name] = checkedCopy(value[key], side, [key], refuse);
    }
  }
  const { input = emptyRecord(), output } = sides;
  if (!output) {
    const hint = `write an example like ${SAMPLE}, or from pandas with orient="records"`;
    refuse({ ...NO_OUTPUT, hint });
  }
  if (Object.values(output).every(saysNothing)) refuse(NO_OUTPUT);
  const example = { input: input as Example['input'], output };
  return ignored.length > 0 ? { ...example, ignored } : example;
}

/** Spreading the example would be shorter, but would double the memory that each takes. */
export function writtenAt(span: Span, { input, output, ignored }: Example): Example {
  return ignored ? { input, output, span, ignored } : { input, output, span };
}
