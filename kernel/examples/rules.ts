// The rules that every example obeys, wherever it came from. A reader hands over plain values,
// with any number that it could not hold exactly left as text, and says how to point at them.
import { didYouMean } from '../language/diagnostics.ts';
import { retypingHint } from '../language/lookalikes.ts';
import type { Example, Shaped } from './example.ts';

export type Side = 'input' | 'output';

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

export const SAMPLE = '{"input": {"a": [3, 1, 2]}, "output": {"a": [1, 2, 3]}}';

const DECIMAL = /^[+-]?(\d+)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
/** Nearly every number in a CSV file, which can then skip the careful look at its digits. */
const PLAINLY_WHOLE = /^-?\d{1,9}(?:\.0*)?$/;
const LONGEST_QUOTATION = 40;

/** What to say about a value that is no integer, by its type. */
const HINTS: Partial<Record<string, string>> = {
  boolean: 'write 1 for true and 0 for false',
  string: "use only the digits 0 to 9 and '-', or null for an output that may be anything",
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

export function sideNamed(name: string): Side | undefined {
  const side = name.trim().toLowerCase();
  return side === 'input' || side === 'output' ? side : undefined;
}

export function shortened(text: string): string {
  return text.length > LONGEST_QUOTATION ? `${text.slice(0, LONGEST_QUOTATION)}…` : text;
}

function shown(value: unknown): string {
  if (isList(value)) return 'a list';
  if (typeof value === 'string') return `'${shortened(value)}'`;
  if (kindOf(value) === '[object Map]') return 'a Map';
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** `input.a[1][0]` */
function nameOf([side, variable, ...indices]: Path): string {
  return `${side}.${shortened(String(variable))}${indices.map((index) => `[${index}]`).join('')}`;
}

/** Judged by its digits, since a double would round 3.0000000000000001 to 3. */
function isFraction([, whole, decimals = '', exponent = '0']: RegExpExecArray): boolean {
  const point = Math.max(0, whole.length + Number(exponent));
  return /[1-9]/.test((whole + decimals).slice(point));
}

function checkInteger(value: unknown, path: Path, refuse: Refuse): number {
  const written = typeof value === 'number' || typeof value === 'bigint' ? String(value) : value;
  const decimal = typeof written === 'string' ? DECIMAL.exec(written.trim()) : null;
  if (!decimal) {
    const hint = (typeof value === 'string' && retypingHint(value)) || HINTS[typeof value];
    refuse({ path, message: `${nameOf(path)} is ${shown(value)}, not an integer`, hint });
  }
  const number = Number(decimal[0]);
  if (!isFraction(decimal) && number === (number | 0)) return number | 0;
  const subject = `${nameOf(path)} is ${shortened(decimal[0])}`;
  if (isFraction(decimal)) refuse({ path, message: `${subject}, not an integer` });
  const hint = 'integers run from -2147483648 to 2147483647';
  return refuse({ path, message: `${subject}, which does not fit in 32 bits`, hint });
}

function checkShaped(value: unknown, side: Side, at: Path, refuse: Refuse): Shaped<number | null> {
  function cell(item: unknown, ...indices: number[]): number | null {
    if (typeof item === 'number' && item === (item | 0)) return item | 0;
    if (typeof item === 'string' && PLAINLY_WHOLE.test(item)) return Number(item) | 0;
    const path = [...at, ...indices];
    if (item === null && side === 'input') {
      refuse({ path, message: `${nameOf(path)} is null, which only an output may be` });
    }
    if (indices.length === 2 && isList(item)) {
      refuse({ path, message: `${nameOf(at)} has more than two dimensions` });
    }
    return item === null ? null : checkInteger(item, path, refuse);
  }

  if (!isList(value)) return cell(value);
  const items = Array.from(value);
  const [first] = items;
  if (!isList(first)) return items.map((item, index) => cell(item, index));
  return items.map((row, index) => {
    if (isList(row) && row.length === first.length) {
      return Array.from(row).map((item, column) => cell(item, index, column));
    }
    const path = [...at, index];
    const found = isList(row) ? `has length ${row.length}` : `is ${shown(row)}`;
    const message = `${nameOf(path)} ${found}, but the first row is a list of ${first.length}`;
    return refuse({ path, message });
  });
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
  const variables = emptyRecord<Shaped<number | null>>();
  for (const name of Object.keys(value)) {
    variables[name] = checkShaped(value[name], side, [key, name], refuse);
  }
  return variables;
}

/** Checks what stands under an example's `input`, however that `key` is spelt. */
export function checkInput(value: unknown, key: string, refuse: Refuse): Example['input'] {
  return checkVariables(value, 'input', key, refuse) as Example['input'];
}

/** An empty list does say something: its length. */
function saysNothing(value: Shaped<number | null>): boolean {
  return Array.isArray(value) ? value.length > 0 && value.every(saysNothing) : value === null;
}

export function checkExample(value: unknown, refuse: Refuse): Example {
  if (!isRecord(value)) {
    const message = `expected an example but found ${shown(value)}`;
    refuse({ path: [], message, hint: `write it like ${SAMPLE}` });
  }
  const keys: Partial<Record<Side, string>> = {};
  for (const key of Object.keys(value)) {
    const side = sideNamed(key);
    if (!side) {
      const hint = didYouMean(key, ['input', 'output']) ?? `write an example like ${SAMPLE}`;
      refuse({ path: [key], inKey: true, message: `unknown key ${shown(key)}`, hint });
    }
    if (keys[side]) refuse({ path: [key], inKey: true, message: `the ${side} is given twice` });
    keys[side] = key;
  }
  const input = checkInput(keys.input ? value[keys.input] : {}, keys.input ?? 'input', refuse);
  const output = keys.output && checkVariables(value[keys.output], 'output', keys.output, refuse);
  if (!output || Object.values(output).every(saysNothing)) {
    const hint = 'give at least one output value that is not null';
    refuse({ path: [], message: 'this example specifies no output', hint });
  }
  return { input, output };
}
