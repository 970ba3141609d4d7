// What the printer of every target works with.
import { analyse } from '../core/bounds/analyse.ts';
import type { Estimator, Sizing } from '../core/bounds/estimator.ts';
import type { Core } from '../core/core.ts';
import { Footprints } from '../core/footprints.ts';
import { endingOf } from '../core/formats.ts';
import { everyNode } from '../core/queries.ts';
import type { ExportRequest } from './target.ts';
import { type IsReserved, Names } from './text/names.ts';
import { Support } from './text/support.ts';

export interface SharedContext<SupportName extends string> {
  readonly checked: boolean;
  readonly printsGlobals: boolean;
  /** Whether the program has to know if its last line is unfinished. */
  readonly tracksLine: boolean;
  readonly names: Names;
  readonly support: Support<SupportName>;
  readonly footprints: Footprints;
  readonly estimator: Estimator;
}

interface Language<SupportName extends string> {
  readonly isReserved: IsReserved;
  readonly definitions: Readonly<Record<SupportName, string>>;
  readonly sizing: Sizing;
}

export function mayLeaveLineOpen(core: Core): boolean {
  return everyNode(core).some((node) => {
    const format = node.kind === 'call' && node.callee.standard?.format;
    return format ? endingOf(format) !== 'closed' : node.kind === 'putchar';
  });
}

export function sharedContextFor<SupportName extends string>(
  { checked, printsGlobals }: ExportRequest,
  core: Core,
  { isReserved, definitions, sizing }: Language<SupportName>,
): SharedContext<SupportName> {
  const names = new Names(core, isReserved);
  const footprints = new Footprints();
  return {
    checked,
    printsGlobals,
    tracksLine: printsGlobals && mayLeaveLineOpen(core),
    names,
    support: new Support(definitions, names),
    footprints,
    estimator: analyse(core, footprints, sizing),
  };
}
