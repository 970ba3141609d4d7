// What every part of the Python printer works with.
import { ANY, SIZE } from '../../core/bounds/bounds.ts';
import type { Sizing } from '../../core/bounds/estimator.ts';
import type { Core } from '../../core/core.ts';
import { sizeMacrosOf } from '../../core/queries.ts';
import { type SharedContext, sharedContextFor } from '../context.ts';
import type { ExportRequest } from '../target.ts';
import { isReserved } from './reserved.ts';
import { supportFor, type SupportName } from './support.ts';

export interface Context extends SharedContext<SupportName> {
  /** The code is right only if these hold valid sizes, so the input is checked for that. */
  readonly sizeMacros: ReadonlySet<string>;
}

export function contextFor(request: ExportRequest, core: Core): Context {
  const sizeMacros = sizeMacrosOf(core);
  const sizing: Sizing = {
    macro: (name) => (sizeMacros.has(name) ? SIZE : ANY),
    length: ({ storage, dimensions }, at) => (storage === 'global' ? undefined : dimensions[at]),
  };
  const definitions = supportFor(request.checked);
  return { ...sharedContextFor(request, core, { isReserved, definitions, sizing }), sizeMacros };
}
