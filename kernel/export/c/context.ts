// What every part of the C printer works with.
import type { Expression, Sketch, Variable } from '../../language/sketch.ts';
import { analyse, sizeMacrosOf } from '../bounds/analyse.ts';
import { ANY, exactly, includes, SIZE } from '../bounds/bounds.ts';
import type { Estimator } from '../bounds/estimator.ts';
import type { BuiltInput } from '../built-input.ts';
import type { Job } from '../target.ts';
import { Names } from '../text/names.ts';
import { Support } from '../text/support.ts';
import { literal } from '../tree/build.ts';
import { Footprints } from '../tree/footprints.ts';
import { everyNode } from '../tree/queries.ts';
import { isReserved } from './reserved.ts';
import { SUPPORT, type SupportName } from './support.ts';

export interface Context {
  readonly built: BuiltInput;
  readonly checked: boolean;
  readonly printsGlobals: boolean;
  /** Whether the program has to know if its last line is unfinished. */
  readonly tracksLine: boolean;
  readonly names: Names;
  readonly support: Support<SupportName>;
  readonly footprints: Footprints;
  readonly estimator: Estimator;
}

/** The size that the sketch gives to an array, unless the input has given it another. */
export function sizeOf(built: BuiltInput, array: Variable, dimension: number): Expression {
  const [size, length] = [array.dimensions[dimension], built.length(array, dimension)];
  return built.evaluate(size) === length ? size : literal(length, size.span);
}

/** A reader may well edit a `#define`, so nothing is concluded from the value of one that may change. */
export function contextFor(job: Job, sketch: Sketch, built: BuiltInput): Context {
  const names = new Names(sketch, isReserved);
  const footprints = new Footprints();
  const sizes = sizeMacrosOf(sketch);
  const fixed = new Set(sketch.macros.filter(({ fixedBy }) => fixedBy).map(({ name }) => name));
  const estimator = analyse(sketch, footprints, {
    macro(name) {
      if (fixed.has(name)) return exactly(built.macro(name));
      return sizes.has(name) && includes(SIZE, built.macro(name)) ? SIZE : ANY;
    },
    length: (array, dimension) => sizeOf(built, array, dimension),
  });
  return {
    built,
    checked: job.checked,
    printsGlobals: job.printsGlobals,
    tracksLine: job.printsGlobals && everyNode(sketch).some(({ kind }) => kind === 'putchar'),
    names,
    support: new Support(SUPPORT, names),
    footprints,
    estimator,
  };
}
