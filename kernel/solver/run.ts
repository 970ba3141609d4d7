// Runs Core on symbols: what a run gives, as formulas over the unknowns in its input and its holes.
import type { Core, Variable } from '../core/core.ts';
import { firstRealOf } from '../core/queries.ts';
import { fail } from '../diagnostics/diagnostics.ts';
import { type Formula, type Formulas, TooLarge } from './formulas.ts';
import { Frame } from './frame.ts';
import { Machine, type Stop, type SymbolicOptions } from './machine.ts';
import { Places } from './places.ts';

/** Exactly one of `finishes`, `faults` and `isCutShort` holds. The values mean something only if it finishes. */
export interface SymbolicRun {
  readonly result?: Formula;
  /** The cells of each global, row after row. It has none if the run grew too large. */
  readonly globals: ReadonlyMap<Variable, readonly Formula[]>;
  readonly finishes: Formula;
  readonly faults: Formula;
  /** The run was not followed to its end, so nothing is known of it. */
  readonly isCutShort: Formula;
  /** At most one holds. */
  readonly stops: readonly Stop[];
}

/** They take a second or two, and some hundreds of megabytes. */
const STEPS = 1e6;

/** What the program prints is left out. */
export function runOnSymbols(
  core: Core,
  formulas: Formulas,
  options: SymbolicOptions,
): SymbolicRun {
  const real = firstRealOf(core);
  if (real) fail(real.span, `the solver takes no floats such as '${real.name}'`);
  const machine = new Machine(formulas, options);
  const places = new Places(machine);
  const globals = new Map<Variable, Formula[]>();
  let result: Formula | undefined;
  formulas.room = options.steps ?? STEPS;
  try {
    for (const variable of core.globals) {
      machine.span = variable.span;
      const region = places.regionOf(variable);
      options.given?.(variable)?.forEach((cell, at) => machine.state.write(region, at, cell));
    }
    result = new Frame(machine, places, core.start).run([]);
    for (const variable of core.globals) {
      const region = places.regionOf(variable);
      globals.set(
        variable,
        Array.from({ length: region.length }, (_, at) => machine.state.read(region, at)),
      );
    }
  } catch (thrown) {
    if (!(thrown instanceof TooLarge)) throw thrown;
    machine.stops.push({
      kind: 'size',
      span: machine.span ?? core.start.span,
      when: machine.goesOn,
    });
    machine.goesOn = formulas.FALSE;
  } finally {
    formulas.room = Infinity;
  }
  const { stops } = machine;
  const finishes = machine.state.isReached ? machine.goesOn : formulas.FALSE;
  const cuts = stops.filter(({ kind }) => kind !== 'fault').map(({ when }) => when);
  const faults = stops.filter(({ kind }) => kind === 'fault').map(({ when }) => when);
  return {
    result: result ?? (core.start.result && formulas.FALSE),
    globals,
    finishes,
    faults: formulas.any(faults),
    isCutShort: formulas.any(cuts),
    stops,
  };
}
