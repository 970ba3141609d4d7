// Whether two runs ended alike.
import type { Globals } from '../../kernel/index.ts';
import type { Ending } from './case.ts';

export interface Difference {
  /** What shrinking must keep. */
  readonly kind: string;
  readonly words: string;
}

const SHOWN_CHARACTERS = 60;

/** Both, from a little before where they part. */
function contrast(first: unknown, second: unknown): string {
  const [one, other] = [first, second].map((value) => JSON.stringify(value) ?? 'none');
  const parting = one.split('').findIndex((letter, at) => letter !== other[at]);
  const start = Math.max(0, parting - SHOWN_CHARACTERS / 2);
  const excerpt = (text: string): string => {
    const end = start + SHOWN_CHARACTERS;
    return `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
  };
  return `${excerpt(other)}, where exact has ${excerpt(one)}`;
}

/** Crashes are of one kind if they differ only in names, numbers and the lines around the error. */
export function differenceOfCrash(crash: string): Difference {
  const [how, ...log] = crash.split('\n');
  const cause = log.find((line) => /error: /i.test(line))?.replace(/^\S+:\d+: /, '');
  const words = cause ? `${how}: ${cause}` : how;
  return { kind: words.replace(/'.*'|".*"|\xe2.*\x99|\(.*\)|-?\d+/g, '_'), words };
}

/** For a way that gives only numbers: chars become the text that is expected, if they spell it. */
export function withTextsOf(expected: Ending, ending: Ending): Ending {
  const like = (model: unknown, value: unknown): unknown => {
    if (typeof value !== 'object' || typeof model === 'number' || model === undefined) return value;
    if (typeof model === 'string') {
      const [cells, bytes] = [value as number[], new Int8Array(Buffer.from(model))];
      const isSame =
        cells.length >= bytes.length && cells.every((it, at) => it === (bytes[at] ?? 0));
      return isSame ? model : cells;
    }
    const entries = Object.entries(value!).map(([key, it]) => [
      key,
      like((model as Globals)[key], it),
    ]);
    return Array.isArray(value) ? entries.map(([, it]) => it) : Object.fromEntries(entries);
  };
  return { ...ending, globals: like(expected.globals, ending.globals) as Ending['globals'] };
}

/** For a way that may name a pointer where the exact engine names its array, or the other way round. */
export function withoutName(ending: Ending): Ending {
  const { fault } = ending;
  if (typeof fault !== 'string') return ending;
  return { ...ending, fault: fault.replace(/(?<=out of bounds) for '.*'/, '') };
}

/** IR does not keep how a rule's numbers are written. */
function kindOf(fault: Ending['fault']): Ending['fault'] {
  if (typeof fault !== 'string') return fault;
  return fault.replace(/(?<=its rule) .*(?= divides| gives)/, '');
}

/** Whether both or neither fault, and then in the same manner and at the same line. */
function faultsAlike(expected: Ending, { fault, line }: Ending): boolean {
  if (fault === true) return !!expected.fault;
  return kindOf(fault) === kindOf(expected.fault) && (line ?? expected.line) === expected.line;
}

export function differenceBetween(expected: Ending, actual: Ending): Difference | undefined {
  if (actual.crash) return differenceOfCrash(actual.crash);
  if (expected.crash) return { kind: 'ends', words: `it ends, but on exact ${expected.crash}` };
  if (!faultsAlike(expected, actual)) {
    const key = kindOf(actual.fault) === kindOf(expected.fault) ? 'line' : 'fault';
    return { kind: key, words: `${key}: ${contrast(expected[key], actual[key])}` };
  }
  // A way may have globals of its own, as the filled sketch does.
  const globals = Object.entries((actual.globals && expected.globals) ?? {});
  const pairs: [string, unknown, unknown][] = [
    ...(['printed', 'result', 'status'] as const)
      .filter((key) => actual[key] !== undefined)
      .map((key): [string, unknown, unknown] => [key, expected[key], actual[key]]),
    ...globals.map(([name, value]): [string, unknown, unknown] => [
      name,
      value,
      actual.globals![name],
    ]),
  ];
  const odd = pairs.find(([, one, other]) => JSON.stringify(one) !== JSON.stringify(other));
  return odd && { kind: 'values', words: `${odd[0]}: ${contrast(odd[1], odd[2])}` };
}
