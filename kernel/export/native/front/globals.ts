// The values that globals and statics start with. They are data, so C can call a function of the sketch
// without its `main` having run.
import { isConstant } from '../../../language/constants.ts';
import type { Declaration, Sketch, Variable } from '../../../language/sketch.ts';
import type { BuiltInput } from '../../built-input.ts';
import { lengthsOf } from './context.ts';

/** Data may have this many zeros before its last value, and as many more for each value. Else the run sets it. */
const MOST_ZEROS = { first: 2 ** 20, each: 64 };

export interface Started {
  /** Without the initialisers that `values` stand for. */
  readonly sketch: Sketch;
  /** The first cells of a variable. The others are 0. */
  readonly values: ReadonlyMap<Variable, readonly number[]>;
}

/** Nothing, if the declaration has to be run: it is not constant, or it faults. */
function constantCells(built: BuiltInput, { variable, cells }: Declaration): number[] | undefined {
  const lengths = lengthsOf(built, variable);
  const values: number[] = [];
  for (const { indexes, value } of cells) {
    const number = isConstant(value) ? built.evaluate(value) : undefined;
    if (number === undefined || indexes.some((index, at) => index >= lengths[at])) return undefined;
    const position = indexes.reduce((rows, index, at) => rows * lengths[at] + index, 0);
    if (position > MOST_ZEROS.first + MOST_ZEROS.each * cells.length) return undefined;
    values[position] = number;
  }
  return Array.from(values, (value = 0) => value);
}

export function takeStartingValues(sketch: Sketch, built: BuiltInput): Started {
  const values = new Map<Variable, number[]>();
  for (const variable of sketch.globals) {
    const given = built.given(variable);
    if (given !== undefined) values.set(variable, [given].flat(2));
  }
  const body = sketch.start.body.filter((node) => {
    if (node.kind !== 'declare' || node.variable.storage === 'local') return true;
    const cells = values.get(node.variable) ?? constantCells(built, node);
    if (cells) values.set(node.variable, cells);
    return !cells;
  });
  return { sketch: { ...sketch, start: { ...sketch.start, body, returnsValue: true } }, values };
}
