// The values that globals and statics start with. They are data, so C can call a function of the sketch
// without its `main` having run.
import type { Core, Declaration, Variable } from '../../../core/core.ts';
import type { BuiltInput } from '../../../dvm/built-input.ts';
import type { Run } from '../languages/code.ts';
import { lengthsOf } from './context.ts';

export interface Started {
  /** Without the initialisers that `runs` stand for. */
  readonly core: Core;
  readonly runs: ReadonlyMap<Variable, readonly Run[]>;
}

/** Nothing, if the declaration has to be run: it faults. */
function constantRuns(built: BuiltInput, { variable, cells }: Declaration): Run[] | undefined {
  const lengths = lengthsOf(built, variable);
  const numbers = new Map<number, number>();
  for (const { indexes, value } of cells) {
    const number = built.evaluate(value);
    if (number === undefined || indexes.some((index, at) => index >= lengths[at])) return undefined;
    const position = indexes.reduce((rows, index, at) => rows * lengths[at] + index, 0);
    numbers.set(position, number | 0);
  }
  const runs: { start: number; values: number[] }[] = [];
  for (const position of Int32Array.from(numbers.keys()).sort()) {
    if (!numbers.has(position - 1)) runs.push({ start: position, values: [] });
    runs.at(-1)!.values.push(numbers.get(position)!);
  }
  return runs;
}

export function takeStartingValues(core: Core, built: BuiltInput): Started {
  const runs = new Map<Variable, Run[]>();
  for (const variable of core.globals) {
    const given = built.given(variable);
    if (given !== undefined) {
      runs.set(variable, [{ start: 0, values: [given].flat(2).map((value) => value | 0) }]);
    }
  }
  const body = core.start.body.filter((node) => {
    if (node.kind !== 'declare' || node.variable.storage === 'local') return true;
    const known = constantRuns(built, node);
    if (known) runs.set(node.variable, known);
    return !known;
  });
  return { core: { ...core, start: { ...core.start, body } }, runs };
}
