// Filled Core → Minor. The sketch's functions and globals are global symbols, and `main` is a weak one.
import { analyse } from '../../../core/bounds/analyse.ts';
import { exactly } from '../../../core/bounds/bounds.ts';
import { literal } from '../../../core/build.ts';
import type { Core, Routine, Variable } from '../../../core/core.ts';
import { Footprints } from '../../../core/footprints.ts';
import { withReferences } from '../../../core/passes/references.ts';
import { variablesChangedIn } from '../../../core/pointer-flow.ts';
import { everyNode, publicGlobals } from '../../../core/queries.ts';
import { everyRoutine } from '../../../core/rewrite.ts';
import { LIMITS } from '../../../diagnostics/limits.ts';
import { fileNameOf, lineOf, type Source, type Span } from '../../../diagnostics/source.ts';
import type { BuiltInput } from '../../../dvm/built-input.ts';
import { mayLeaveLineOpen } from '../../context.ts';
import { frameSizeOf, USUAL_STACK } from '../../frames.ts';
import { withoutReplaced, withStatus, withValuesAssigned } from '../../initialisers.ts';
import type { ExportRequest } from '../../target.ts';
import { Names } from '../../text/names.ts';
import type { Datum, Heading, Unit } from '../languages/code.ts';
import type { MinorFunction } from '../languages/minor.ts';
import type { Pseudo } from '../languages/rtl.ts';
import { leaf } from '../languages/terms.ts';
import { Builder } from './builder.ts';
import { type Context, roomFor, type Scope } from './context.ts';
import { entranceFromC } from './from-c.ts';
import { takeStartingValues } from './globals.ts';
import { printGlobals } from './output.ts';
import { isReserved } from './reserved.ts';
import { lowerStatements } from './statements.ts';
import { Support } from './support.ts';

const START = 'hncp.start';

const isForC = ({ standard }: Routine): boolean => !standard;
const takesPointers = ({ parameters }: Routine): boolean =>
  parameters.some(({ pointer }) => pointer);
const keepsItsName = (routine: Routine): boolean => isForC(routine) && !takesPointers(routine);

/** The lines of a hole's routine are in no file, so they all count as `heading.line`, which is the hole's. */
function lowerRoutine(
  context: Context,
  routine: Routine,
  source: Source,
  heading: Omit<Heading, 'arrayBytes'>,
): MinorFunction {
  const { parameters, body } = routine;
  const pointers = parameters.filter(({ pointer }) => pointer);
  const code = new Builder(parameters.length + pointers.length, heading.line);
  const line = (span: Span): number =>
    span.source === source ? lineOf(span).number : heading.line;
  const scope: Scope = { ...context, code, scalars: new Map(), arrays: new Map(), lineOf: line };
  const given = [...code.parameters];
  for (const parameter of parameters) {
    if (parameter.pointer) {
      scope.arrays.set(parameter, [leaf(given.shift()!), leaf(given.shift()!)]);
    } else scope.scalars.set(parameter, given.shift()!);
  }
  lowerStatements(scope, body);
  code.leave();
  const isAddressed = [...scope.arrays.keys()].some((each) => each.isAddressed && !each.pointer);
  return code.finish({ ...heading, mayLendArrays: isAddressed && pointers.length > 0 });
}

/** It runs the start, and then prints the globals that are `shown`, if any. */
function entry(context: Context, isDeep: boolean, shown?: readonly Variable[]): MinorFunction {
  const { support } = context;
  function runIn(code: Builder): Pseudo {
    const result = code.variable();
    code.call(START, [], result);
    if (shown) printGlobals(context, code, shown);
    return result;
  }
  const main = new Builder(0, 0);
  if (isDeep) {
    const thread = support.define('thread', 0, (code) => code.stop('exit', [leaf(runIn(code))]));
    support.onDeepStack(main, thread);
  } else {
    main.leave(leaf(runIn(main)));
  }
  return main.finish({ name: 'main', line: 0, linkage: 'weak' });
}

/** Whether the usual stack is too small, and the calls that have to be counted. */
function stackUseOf(
  core: Core,
  footprints: Footprints,
  built: BuiltInput,
): Pick<Context, 'counted'> & { isDeep: boolean } {
  const frames = everyRoutine(core).map((routine): [Routine, number] => {
    const size = frameSizeOf(routine);
    return [routine, size ? built.evaluate(size)! : 0];
  });
  const total = frames.reduce((sum, [, cells]) => sum + cells, 0);
  const mayOverflow = ([routine, cells]: [Routine, number]): boolean =>
    footprints.leadsToRecursion(routine) || (cells > 0 && total > LIMITS.cells);
  const counted = new Map(frames.filter(mayOverflow));
  return { counted, isDeep: counted.size > 0 || total > USUAL_STACK };
}

export function lower(request: ExportRequest): Unit<MinorFunction> {
  const { source, checked, printsGlobals } = request;
  const built = request.bind();
  const referring = withReferences(withoutReplaced(request.core, built), isForC);
  const { core: started, runs } = takeStartingValues(referring, built);
  const core = withValuesAssigned(withStatus(started), () => false);
  const nodes = everyNode(core);
  const assigned = variablesChangedIn(core);
  const isFixed = (variable: Variable): boolean => variable.readOnly && !assigned.has(variable);
  const fixedScalars = core.globals.filter((each) => isFixed(each) && !each.dimensions.length);
  const footprints = new Footprints();
  const { counted, isDeep } = stackUseOf(core, footprints, built);
  const names = new Names(core, isReserved, { namesLocals: false });
  const context: Context = {
    checked,
    tracksLine: printsGlobals && mayLeaveLineOpen(core),
    built,
    names,
    symbolOf: (routine) => (keepsItsName(routine) ? names.of(routine) : `${names.of(routine)}.own`),
    estimator: analyse(core, footprints, {
      macro: (name) => exactly(built.macro(name)),
      length: (array, dimension) => literal(built.length(array, dimension), array.span),
    }),
    support: new Support(fileNameOf(source)),
    constants: new Map(fixedScalars.map((each) => [each, runs.get(each)?.[0]?.values[0] ?? 0])),
    counted: checked ? counted : new Map(),
  };

  const calls = new Map(
    nodes.filter((node) => node.kind === 'call').map((node) => [node.callee, node]),
  );
  const functions = everyRoutine(core).map((routine) => {
    const { span } = routine.span.source === source ? routine : (calls.get(routine) ?? routine);
    const isStart = routine === core.start;
    return lowerRoutine(context, routine, source, {
      name: isStart ? START : context.symbolOf(routine),
      line: lineOf(span).number,
      linkage: !isStart && keepsItsName(routine) ? 'global' : 'local',
    });
  });
  const entrances = core.routines
    .filter((routine) => isForC(routine) && takesPointers(routine))
    .map((routine) => entranceFromC(context, routine));
  const main = entry(context, isDeep, printsGlobals ? publicGlobals(core) : undefined);
  const data = core.globals.map((variable): Datum => ({
    kind: 'integers',
    name: names.of(variable),
    linkage: variable.storage === 'global' ? 'global' : 'local',
    type: variable.type,
    length: roomFor(built, variable),
    runs: runs.get(variable) ?? [],
    isReadOnly: isFixed(variable),
  }));
  const support = context.support.unit();
  return {
    data: [...data, ...support.data],
    functions: [...functions, ...entrances, main, ...support.functions],
  };
}
