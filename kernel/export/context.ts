// What the printer of every target works with.
import type { Sketch } from '../language/sketch.ts';
import { analyse } from './bounds/analyse.ts';
import type { Estimator, Sizing } from './bounds/estimator.ts';
import type { Job } from './target.ts';
import { type IsReserved, Names } from './text/names.ts';
import { Support } from './text/support.ts';
import { Footprints } from './tree/footprints.ts';
import { everyNode } from './tree/queries.ts';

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

/** `sketch` is the job's, with its effects in sequence. */
export function sharedContextFor<SupportName extends string>(
  { checked, printsGlobals }: Job,
  sketch: Sketch,
  { isReserved, definitions, sizing }: Language<SupportName>,
): SharedContext<SupportName> {
  const names = new Names(sketch, isReserved);
  const footprints = new Footprints();
  return {
    checked,
    printsGlobals,
    tracksLine: printsGlobals && everyNode(sketch).some(({ kind }) => kind === 'putchar'),
    names,
    support: new Support(definitions, names),
    footprints,
    estimator: analyse(sketch, footprints, sizing),
  };
}
