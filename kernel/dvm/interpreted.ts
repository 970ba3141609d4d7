// Running a program on Core's interpreter, which the engines are tested against.
import { outOfTurns } from '../core/faults.ts';
import { interpret } from '../core/interpret.ts';
import { publicGlobals } from '../core/queries.ts';
import { isReal } from '../core/types.ts';
import { fail } from '../diagnostics/diagnostics.ts';
import { checkRunInput } from '../examples/read.ts';
import { buildInput } from './built-input.ts';
import { problemIn } from './exact/engine.ts';
import { Printer } from './exact/printer.ts';
import { addressOf } from './layout.ts';
import type { Program } from './program.ts';
import { prepareRun, type Run, type RunOptions } from './run.ts';

/** As `run`, but far slower. It stops with an error after `turnLimit` loop turns and calls. */
export function runInterpreted(
  program: Program,
  options: RunOptions = {},
  turnLimit = Infinity,
): Run {
  const { source, core, executable } = program;
  if (!core) return fail(undefined, `${source.name} is IR, which comes after Core`);
  const { instance, policy, write, checkpoint, conclude } = prepareRun(program, options);
  const built = buildInput(executable, checkRunInput(options.input ?? {}), options.inputSpan);
  if (instance.data) policy.lookAt?.(instance.data);
  const printer = new Printer(write);
  const cells = new Int32Array(instance.layout.globalCells);
  let turns = 0;
  try {
    const { result, globals } = interpret(core, {
      ...built,
      given: (variable) =>
        built.given(variable) === undefined ? undefined : [built.given(variable)!].flat(2),
      decide: (decision, observed) => policy(decision, Int32Array.from(observed)),
      print: (value) => printer.print(value),
      newline: () => printer.newline(),
      putchar: (value) => printer.putchar(value),
      turn(span) {
        if (++turns > turnLimit) fail(span, outOfTurns(turnLimit));
        checkpoint?.();
      },
    });
    for (const variable of publicGlobals(core)) {
      if (isReal(variable.type)) continue;
      const stored = executable.storage.globals.variables.get(variable.name)!;
      cells.set(globals.get(variable)!, addressOf(instance.layout, stored));
    }
    printer.endRun();
    return conclude({ cells, result });
  } catch (thrown) {
    printer.endRun();
    return conclude({ cells, problem: problemIn(thrown) });
  }
}
