// Running a program on Core's interpreter, which the engines are tested against and the debugger watches.
import type { Core, Variable } from '../core/core.ts';
import { outOfTurns } from '../core/faults.ts';
import { interpret, type Interpreted, sizeOf, type World } from '../core/interpret.ts';
import { publicGlobals } from '../core/queries.ts';
import { remembered } from '../core/remembered.ts';
import { isReal } from '../core/types.ts';
import { fail } from '../diagnostics/diagnostics.ts';
import { cellsOf, sizesOf } from './built-input.ts';
import type { Data } from './data.ts';
import { type EngineOptions, problemIn } from './exact/engine.ts';
import type { Policy } from './exact/policy.ts';
import { Printer } from './exact/printer.ts';
import { addressOf, isGiven, type Layout } from './layout.ts';
import type { Program } from './program.ts';
import { type PreparedRun, prepareRun, type Run, type RunOptions } from './run.ts';
import type { Executable } from './steps.ts';

/** A run that is ready for the interpreter. */
export interface Interpretation {
  readonly core: Core;
  readonly executable: Executable;
  readonly world: World;
  readonly data: Data;
  /** Writes what has been printed so far. */
  readonly flush: () => void;
}

export type Interpreter = (run: Interpretation) => Interpreted;

interface Setting extends EngineOptions, Pick<World, 'given'> {
  readonly layout: Layout;
  readonly data?: Data;
  readonly policy: Policy;
  readonly turnLimit?: number;
}

/** The part of a world that takes what a program prints. */
export function printingTo(printer: Printer): Pick<World, 'print' | 'newline' | 'putchar'> {
  return {
    print: (value) => printer.print(value),
    newline: () => printer.newline(),
    putchar: (value) => printer.putchar(value),
  };
}

/** As a world's `turn`. */
export function limitTurns(limit: number, checkpoint?: () => void): World['turn'] {
  let turns = 0;
  return (span) => {
    if (++turns > limit) fail(span, outOfTurns(limit));
    checkpoint?.();
  };
}

export function interpretationOf(
  core: Core,
  executable: Executable,
  { layout, data = [], policy, given, write, checkpoint, turnLimit = Infinity }: Setting,
): Interpretation {
  policy.lookAt?.(data);
  const [printer, sizes] = [new Printer(write), sizesOf(executable, layout)];
  const lengths = new Map<Variable, number[]>();
  const world: World = {
    ...printingTo(printer),
    macro: (name) => sizes.macro(name),
    length: (array, dimension) =>
      (remembered(lengths, array, () => [])[dimension] ??= sizes.length(array, dimension)),
    given,
    decide: (decision, observed) => policy(decision, Int32Array.from(observed)),
    turn: limitTurns(turnLimit, checkpoint),
  };
  return { core, executable, world, data, flush: () => printer.flush() };
}

export function prepareInterpretation(
  program: Program,
  options: RunOptions,
): PreparedRun & { run: Interpretation } {
  const { source, core, executable } = program;
  if (!core) return fail(undefined, `${source.name} is IR, which has no statements or names`);
  const prepared = prepareRun(program, options);
  const { layout } = prepared.instance;
  const cells = cellsOf(prepared.instance);
  const given: World['given'] = (variable) => {
    if (variable.storage !== 'global' || isReal(variable.type)) return undefined;
    const stored = executable.storage.globals.variables.get(variable.name)!;
    if (!isGiven(layout, stored)) return undefined;
    const first = addressOf(layout, stored);
    return cells.subarray(first, first + sizeOf(run.world, variable));
  };
  const setting = { ...prepared, ...prepared.instance, given, turnLimit: options.turnLimit };
  const run: Interpretation = interpretationOf(core, executable, setting);
  return { ...prepared, run };
}

/** As `run`, but far slower. */
export function runInterpreted(
  program: Program,
  options: RunOptions = {},
  interpreter: Interpreter = ({ core, world }) => interpret(core, world),
): Run {
  const { run, instance, conclude } = prepareInterpretation(program, options);
  const cells = new Int32Array(instance.layout.globalCells);
  let ended: Interpreted;
  try {
    ended = interpreter(run);
  } catch (thrown) {
    const problem = problemIn(thrown);
    run.flush();
    return conclude({ cells, problem });
  }
  for (const variable of publicGlobals(run.core)) {
    if (isReal(variable.type)) continue;
    const stored = run.executable.storage.globals.variables.get(variable.name)!;
    cells.set(ended.globals.get(variable)!, addressOf(instance.layout, stored));
  }
  run.flush();
  return conclude({ cells, result: ended.result });
}
