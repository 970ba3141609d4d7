// What every part of the Python printer works with.
import type { Sketch } from '../../language/sketch.ts';
import { ANY, SIZE } from '../bounds/bounds.ts';
import type { Sizing } from '../bounds/estimator.ts';
import { type SharedContext, sharedContextFor } from '../context.ts';
import type { Job } from '../target.ts';
import { sizeMacrosOf } from '../tree/queries.ts';
import { isReserved } from './reserved.ts';
import { supportFor, type SupportName } from './support.ts';

export interface Context extends SharedContext<SupportName> {
  /** The code is right only if these hold valid sizes, so the input is checked for that. */
  readonly sizeMacros: ReadonlySet<string>;
}

export function contextFor(job: Job, sketch: Sketch): Context {
  const sizeMacros = sizeMacrosOf(sketch);
  const sizing: Sizing = {
    macro: (name) => (sizeMacros.has(name) ? SIZE : ANY),
    length: ({ storage, dimensions }, at) => (storage === 'global' ? undefined : dimensions[at]),
  };
  const definitions = supportFor(job.checked);
  return { ...sharedContextFor(job, sketch, { isReserved, definitions, sizing }), sizeMacros };
}
