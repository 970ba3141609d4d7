// What every part of the Python printer works with.
import type { Sketch } from '../../language/sketch.ts';
import { analyse, sizeMacrosOf } from '../bounds/analyse.ts';
import { ANY, SIZE } from '../bounds/bounds.ts';
import type { Estimator } from '../bounds/estimator.ts';
import type { Job } from '../target.ts';
import { Names } from '../text/names.ts';
import { Support } from '../text/support.ts';
import { Footprints } from '../tree/footprints.ts';
import { everyNode } from '../tree/queries.ts';
import { isReserved } from './reserved.ts';
import { supportFor, type SupportName } from './support.ts';

export interface Context {
  readonly checked: boolean;
  /** Whether the program has to know if its last line is unfinished. */
  readonly tracksLine: boolean;
  /** The code is right only if these hold valid sizes, so the input is checked for that. */
  readonly sizeMacros: ReadonlySet<string>;
  readonly names: Names;
  readonly support: Support<SupportName>;
  readonly footprints: Footprints;
  readonly estimator: Estimator;
}

export function contextFor({ checked, printsGlobals }: Job, sketch: Sketch): Context {
  const names = new Names(sketch, isReserved);
  const footprints = new Footprints();
  const sizeMacros = sizeMacrosOf(sketch);
  return {
    checked,
    tracksLine: printsGlobals && everyNode(sketch).some(({ kind }) => kind === 'putchar'),
    sizeMacros,
    names,
    support: new Support(supportFor(checked), names),
    footprints,
    estimator: analyse(sketch, footprints, {
      macro: (name) => (sizeMacros.has(name) ? SIZE : ANY),
      length: ({ storage, dimensions }, at) => (storage === 'global' ? undefined : dimensions[at]),
    }),
  };
}
