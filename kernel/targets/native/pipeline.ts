// The whole back end, as the list of its stages. Each is made only when it is asked for.
import type { ExportRequest } from '../target.ts';
import { allocate } from './allocation/allocate.ts';
import type { Architecture } from './architecture.ts';
import { printAssembly } from './assembly.ts';
import { flatten } from './front/flatten.ts';
import { lower } from './front/lower.ts';
import { select } from './front/selection.ts';
import { runLinear, runLtl, runMach } from './interpreter/locations.ts';
import type { Ending } from './interpreter/process.ts';
import { runMinor, runTrees } from './interpreter/pseudos.ts';
import type { Heading, Unit } from './languages/code.ts';
import { printMinor, printTrees, printUnit } from './languages/listing.ts';
import { printLinear, printLtl, printMach } from './languages/machine-listing.ts';
import { layOutFrame } from './layout/frame.ts';
import { linearize } from './layout/linearize.ts';
import { OPTIMISATIONS } from './optimise/passes.ts';
import { checkAllocation } from './validation/allocation.ts';
import { checkFrame } from './validation/frame.ts';
import { checkLinearization } from './validation/linearization.ts';

export const STAGE_NAMES = [
  'minor',
  'selection',
  'rtl',
  ...Object.keys(OPTIMISATIONS),
  'ltl',
  'linear',
  'mach',
  'assembly',
];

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
  validate?: (before: From, after: To) => void,
): Unit<To> {
  const translate = (before: From): To => {
    const after = pass(before);
    validate?.(before, after);
    return after;
  };
  return { data, functions: functions.map(translate) };
}

export function* stagesOf(request: ExportRequest, architecture: Architecture): Generator<Stage> {
  const { selector, conventions } = architecture;
  const minor = lower(request);
  yield stage('minor', minor, printMinor, runMinor);
  const selected = translated(minor, (func) => select(func, selector));
  yield stage('selection', selected, printTrees, runTrees);
  let rtl = translated(selected, flatten);
  yield stage('rtl', rtl, printTrees, runTrees);
  for (const [name, optimise] of Object.entries(OPTIMISATIONS)) {
    rtl = optimise(rtl, selector);
    yield stage(name, rtl, printTrees, runTrees);
  }
  const ltl = translated(
    rtl,
    (func) => allocate(func, conventions),
    (before, after) => checkAllocation(before, after, conventions),
  );
  yield stage('ltl', ltl, printLtl, (unit) => runLtl(unit, conventions));
  const linear = translated(ltl, linearize, checkLinearization);
  yield stage('linear', linear, printLinear, (unit) => runLinear(unit, conventions));
  const mach = translated(
    linear,
    (func) => layOutFrame(func, conventions),
    (before, after) => checkFrame(before, after, conventions),
  );
  yield stage('mach', mach, printMach, (unit) => runMach(unit, conventions));
  yield { name: 'assembly', print: () => printAssembly(mach, architecture, request) };
}
