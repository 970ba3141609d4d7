// The whole back end, as the list of its stages. Each is made only when it is asked for.
import type { Job } from '../target.ts';
import type { Architecture } from './architecture.ts';
import { flatten } from './front/flatten.ts';
import { lower } from './front/lower.ts';
import { select } from './front/selection.ts';
import type { Ending } from './interpreter/process.ts';
import { runMinor, runTrees } from './interpreter/pseudos.ts';
import type { Heading, Unit } from './languages/code.ts';
import { printMinor, printTrees, printUnit } from './languages/listing.ts';
import { OPTIMISATIONS } from './optimise/passes.ts';

export interface Stage {
  readonly name: string;
  readonly print: () => string[];
  /** Interprets it. Assembly needs a processor instead. */
  readonly run?: () => Ending;
}

function stage<Func extends Heading>(
  name: string,
  unit: Unit<Func>,
  print: (func: Func) => string[],
  run: (unit: Unit<Func>) => Ending,
): Stage {
  return { name, print: () => printUnit(unit, print), run: () => run(unit) };
}

function translated<From extends Heading, To extends Heading>(
  { data, functions }: Unit<From>,
  pass: (func: From) => To,
): Unit<To> {
  return { data, functions: functions.map((func) => pass(func)) };
}

export function* stagesOf(job: Job, architecture: Architecture): Generator<Stage> {
  const { selector } = architecture;
  const minor = lower(job);
  yield stage('minor', minor, printMinor, runMinor);
  const selected = translated(minor, (func) => select(func, selector));
  yield stage('selection', selected, printTrees, runTrees);
  let rtl = translated(selected, flatten);
  yield stage('rtl', rtl, printTrees, runTrees);
  for (const [name, optimise] of Object.entries(OPTIMISATIONS)) {
    rtl = optimise(rtl, selector);
    yield stage(name, rtl, printTrees, runTrees);
  }
}
