// What a tool is asked, and whether the `name = value` lines that it printed are right.
import { namedIn } from '../../testgen/c/print-file.ts';
import type { CProgram } from '../../testgen/c/program.ts';
import type { NumberType } from '../../testgen/specification.ts';

interface Quantity {
  readonly name: string;
  readonly type: NumberType;
}

/** The tool finds these in interface.json. */
export interface Tested {
  readonly name: string;
  readonly inputs: readonly (Quantity & { readonly value: number })[];
  readonly outputs: readonly Quantity[];
}

export interface Fault {
  /** Shrinking keeps it the same. */
  readonly kind: 'value' | 'derivative' | 'missing' | 'failed' | 'slow';
  readonly words: string;
}

export interface Marks {
  /** Of derivatives. */
  readonly compared: number;
  readonly skipped: number;
  readonly fault?: Fault;
}

/** Of 1 + the size of the number + the size of its output. */
const TOLERANCE = 1e-9;

export function interfaceOf({ routines }: CProgram): Tested[] {
  return routines
    .filter(({ isTested }) => isTested)
    .map((routine) => ({
      name: routine.name,
      inputs: namedIn(routine, 'inputs').map(({ name, place: { type, start } }) => ({
        name,
        type,
        value: start,
      })),
      outputs: namedIn(routine, 'outputs').map(({ name, place: { type } }) => ({ name, type })),
    }));
}

export function linesOf(printed: string): Map<string, string> {
  const pairs = printed.split('\n').map((line) => line.split('=').map((side) => side.trim()));
  return new Map(pairs.filter(({ length }) => length === 2) as [string, string][]);
}

/** `expected` is what derivative.c printed. The fault is the first one. */
export function mark(functions: readonly Tested[], expected: string, printed: string): Marks {
  const [right, given] = [linesOf(expected), linesOf(printed)];
  const areIntsPassive = given.get('ints') === 'passive';
  const faultIn = (name: string, output: string, kind: Fault['kind']): Fault | undefined => {
    const text = given.get(name);
    if (!text) return { kind: 'missing', words: `the tool gives no value for ${name}` };
    const [truth, scale] = [Number(right.get(name)), Number(right.get(output))];
    const allowed = TOLERANCE * (1 + Math.abs(truth) + Math.abs(scale));
    if (Math.abs(Number(text) - truth) <= allowed) return undefined;
    return { kind, words: `${name} is ${truth}, but the tool gives ${text.slice(0, 40)}` };
  };

  const marks = { compared: 0, skipped: 0, fault: undefined as Fault | undefined };
  for (const { inputs, outputs } of functions) {
    for (const output of outputs) {
      marks.fault ??= faultIn(output.name, output.name, 'value');
      for (const input of inputs) {
        const name = `d ${output.name} / d ${input.name}`;
        const isPassive = areIntsPassive && [input.type, output.type].includes('int');
        const isSkipped = isPassive || given.get(name) === 'skipped';
        marks[isSkipped ? 'skipped' : 'compared']++;
        if (!isSkipped) marks.fault ??= faultIn(name, output.name, 'derivative');
      }
    }
  }
  return marks;
}
