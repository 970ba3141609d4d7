// Core → stack IR.
import { typeOf } from '../../core/build.ts';
import type { Core, Routine } from '../../core/core.ts';
import { withReferences } from '../../core/passes/references.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { Emitter, Names, numbered, typeNameOf } from './emitter.ts';
import { type IrProgram, type IrRoutine, START } from './ir.ts';
import { compileReturn, compileStatements, type Targets } from './statements.ts';
import { type Releases, releasesIn } from './temporaries.ts';

/** Globals are named before static variables, because examples know them by their names. */
export function namesOfGlobals({ globals }: Core): Names {
  const names = new Names();
  for (const variable of globals) if (variable.storage === 'global') names.of(variable);
  for (const variable of globals) names.of(variable);
  return names;
}

export function compile(given: Core): IrProgram {
  const core = withReferences(given);
  const globals = namesOfGlobals(core);

  // Each call of printf has a routine of its own, and so names may repeat.
  const uses = new Map<string, number>();
  const routineNames = new Map(
    core.routines.map((routine) => [routine, numbered(routine.name, uses)]),
  );
  const shapes = core.holes.flatMap(({ decisions }) => decisions);
  let room: number = LIMITS.instructions;
  const compileNext = (routine: Routine, exit: Targets['exit']): IrRoutine => {
    const out = new Emitter(new Names(globals), routineNames, room);
    const compiled = compileRoutine(out, routine, { shapes, exit });
    room -= compiled.code.length;
    return compiled;
  };
  return {
    macros: core.macros.map((macro) => ({
      ...macro,
      type: macro.value && typeNameOf(typeOf(macro.value)),
      value: macro.value && globals.sizeOf(macro.value),
    })),
    globals: globals.variables,
    measured: globals.measured,
    holes: core.holes,
    routines: [
      compileNext({ ...core.start, name: START }, 'HALT'),
      ...core.routines.map((routine) =>
        compileNext({ ...routine, name: routineNames.get(routine)! }, 'RET'),
      ),
    ],
  };
}

function compileRoutine(
  out: Emitter,
  { name, span, parameters, body }: Routine,
  { shapes, exit }: Pick<Targets, 'shapes' | 'exit'>,
): IrRoutine {
  for (const parameter of parameters) out.names.of(parameter);
  let found: Releases | undefined;
  compileStatements(out, body, { shapes, exit, releases: () => (found ??= releasesIn(body)) });
  if (body.at(-1)?.kind !== 'return') compileReturn(out, { span }, exit);
  return {
    name,
    span,
    locals: out.names.variables,
    parameterCount: parameters.length,
    code: out.code,
  };
}
