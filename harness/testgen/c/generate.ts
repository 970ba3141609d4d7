// The C dialect: a specification and a seed give program.c and derivative.c, the same bytes each time.
import { Random } from '../../../kernel/index.ts';
import type { Func, Specification } from '../specification.ts';
import { drawRoutine, drawVariable } from './draw-routine.ts';
import { Formulas, LARGE_INTS, SMALL_INTS } from './formulas.ts';
import { printDerivative } from './print-derivative.ts';
import { printProgram } from './print-program.ts';
import { type CProgram, eachOf, type Signature } from './program.ts';

/** The names that the C files use for their own ends, and so no function or struct may have. */
export const NAMES_OF_C_FILES =
  /^(d?([xyvarzwm]|global)\d+|(d|test|cancel|turns)_.*|dresult|wrap|pass|inputs|INPUT|OUTPUT|SHOW)$/;

function drawSignature(func: Func, formulas: Formulas): Signature {
  const outputs = eachOf(func.outputs);
  const returned = outputs.findIndex(({ type }) => type === func.type);
  return {
    name: func.name,
    recursion: func.recursion,
    inputs: eachOf(func.inputs).map(({ type, isPointer }, at) =>
      drawVariable(formulas, `x${at + 1}`, type, isPointer),
    ),
    outputs: outputs.map(({ type }, at) =>
      drawVariable(formulas, `y${at + 1}`, type, at !== returned),
    ),
  };
}

/** A small function that hands its inputs to `callee` in calls that cancel out. */
function cancellingCallerOf(callee: Func): Func {
  return {
    name: `cancel_${callee.name}`,
    type: 'double',
    inputs: callee.inputs,
    outputs: [{ type: 'double', isPointer: false, count: 1 }],
    locals: [],
    nests: [],
    calls: [callee.name],
    recursion: 0,
  };
}

export function drawCProgram(asked: Specification, seed: number): CProgram {
  const { options, structs } = asked;
  const random = new Random(seed);
  const formulas = new Formulas(random, options.has('large-ints') ? LARGE_INTS : SMALL_INTS);
  const callers = (options.has('cancelling-calls') ? asked.functions : [])
    .filter(({ inputs }) => inputs.some(({ isPointer }) => isPointer))
    .map(cancellingCallerOf);
  const functions = [...asked.functions, ...callers];
  const cancelling = new Set(callers.map(({ name }) => name));
  const pure = new Set(cancelling);
  for (const caller of pure) {
    for (const callee of functions.find(({ name }) => name === caller)!.calls) pure.add(callee);
  }

  const globals = eachOf(asked.globals).map(({ type }, at) =>
    drawVariable(formulas, `global${at + 1}`, type),
  );
  const signatures = new Map(functions.map((func) => [func.name, drawSignature(func, formulas)]));
  const specification = { ...asked, functions };
  const setting = { specification, signatures, globals, cancelling, pure, formulas, random };
  const routines = functions.map((func) => drawRoutine(setting, func));
  return { structs, globals, routines, options, reach: formulas.ints.reach };
}

export function filesOf(program: CProgram): Map<string, string> {
  return new Map([
    ['program.c', printProgram(program)],
    ['derivative.c', printDerivative(program)],
  ]);
}

export function generateC(
  specification: Specification,
  seed: number,
): { files: Map<string, string>; program: CProgram } {
  const program = drawCProgram(specification, seed);
  return { files: filesOf(program), program };
}
