// Checked tree → stack IR.
import type { Decision, Hole, Routine, Sketch } from '../../core/core.ts';
import { printExpression } from '../../core/print-expression.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { Emitter, Names } from './emitter.ts';
import { type DecisionShape, type IrHole, type IrProgram, type IrRoutine, START } from './ir.ts';
import { compileStatement, type Targets } from './statements.ts';

export function compile(sketch: Sketch): IrProgram {
  const globals = new Names();
  // Globals are named before static variables, because examples know them by their names.
  for (const variable of sketch.globals) if (variable.storage === 'global') globals.of(variable);
  for (const variable of sketch.globals) globals.of(variable);

  const decisions = new Map<Hole, number>();
  let decisionCount = 0;
  for (const hole of sketch.holes) {
    decisions.set(hole, decisionCount);
    decisionCount += hole.decisions.length;
  }
  let room: number = LIMITS.instructions;
  const compileNext = (routine: Routine, exit: Targets['exit']): IrRoutine => {
    const out = new Emitter(new Names(globals), room);
    const compiled = compileRoutine(out, routine, { decisions, exit });
    room -= compiled.code.length;
    return compiled;
  };
  return {
    macros: sketch.macros.map((macro) => ({
      ...macro,
      value: macro.value && globals.sizeOf(macro.value),
    })),
    globals: globals.variables,
    measured: globals.measured,
    holes: sketch.holes.map(shapeOf),
    routines: [
      compileNext({ ...sketch.start, name: START }, 'HALT'),
      ...sketch.routines.map((routine) => compileNext(routine, 'RET')),
    ],
  };
}

function compileRoutine(
  out: Emitter,
  { name, span, parameters, body }: Routine,
  targets: Targets,
): IrRoutine {
  for (const parameter of parameters) out.names.of(parameter);
  for (const statement of body) compileStatement(out, statement, targets);
  if (body.at(-1)?.kind !== 'return') compileStatement(out, { kind: 'return', span }, targets);
  return {
    name,
    span,
    locals: out.names.variables,
    parameterCount: parameters.length,
    code: out.code,
  };
}

function shapeOf({ written, layers, writtenDecisions, span }: Hole): IrHole {
  const observed = written.map((value) => printExpression(value));
  return { observed, layers, decisions: writtenDecisions.map(decisionShapeOf), span };
}

function decisionShapeOf(decision: Decision): DecisionShape {
  if (decision.kind === 'value') {
    return { kind: 'value', target: printExpression(decision.target), values: decision.values };
  }
  const actions = decision.actions.map(
    (effects) => effects.map((effect) => printExpression(effect)).join(', ') || 'nop',
  );
  return { kind: 'action', actions };
}
