// The programs in test/language, for every engine and export to run. Comments say what each does:
//
//   // input: {"a": [1, 2]}   the run's input
//   // prints: 1 2            a line of output; these come in the order in which they are printed
//   // result: 7              what main gives; without it, the program gives nothing
//   // fault: MESSAGE         the run stops at this line
import { readdirSync, readFileSync } from 'node:fs';
import type { Example } from '../../kernel/examples/example.ts';

export interface Behaviour {
  readonly printed: string;
  readonly result: number | null;
  readonly fault?: { line: number; message: string };
}

export interface SuiteProgram {
  /** Its path within the suite. */
  readonly name: string;
  readonly text: string;
  /** Whether it is valid C, given a `print` for integers, with one meaning under `gcc -fwrapv`. */
  readonly isC: boolean;
  readonly input?: Example['input'];
  readonly expected: Behaviour;
}

const FOLDER = new URL('../language/', import.meta.url);

function read(name: string): SuiteProgram {
  const text = readFileSync(new URL(name, FOLDER), 'utf8');
  const marked = (word: string) =>
    text.split('\n').flatMap((line, index) => {
      const found = line.match(`// ${word}: ?(.*)`);
      return found ? { line: index + 1, message: found[1] } : [];
    });
  const [[input], [result], [fault], lines] = ['input', 'result', 'fault', 'prints'].map(marked);
  if (!result && !fault && lines.length === 0) throw new Error(`${name} expects nothing`);
  return {
    name,
    text,
    isC: name.startsWith('c/'),
    input: input && JSON.parse(input.message),
    expected: {
      printed: lines.map(({ message }) => `${message}\n`).join(''),
      result: result ? Number(result.message) : null,
      fault,
    },
  };
}

export const LANGUAGE_SUITE = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.hncp'))
  .sort()
  .map(read);

/** What a process would exit with, if it has no fault. */
export function exitStatusOf({ result }: Behaviour) {
  return (result ?? 0) & 0xff;
}
