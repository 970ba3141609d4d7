// The export to C: one file for plain `gcc`, with its input built in and no undefined behaviour.
import type { Core, Declaration, Expression, Macro, Routine, Variable } from '../../core/core.ts';
import { isListable, listedValues } from '../../core/initial-values.ts';
import { calleesIn, everyNode, publicGlobals, variablesAssignedIn } from '../../core/queries.ts';
import { everyRoutine } from '../../core/rewrite.ts';
import { comments, indented, quoted, spaced } from '../../core/text/lines.ts';
import { within } from '../../core/text/printed.ts';
import type { BuiltInput } from '../../dvm/built-input.ts';
import { annotationsOf } from '../annotations.ts';
import { frameSizeOf, USUAL_STACK } from '../frames.ts';
import {
  type Initialised,
  takeInitialisers,
  withoutReplaced,
  withStatus,
  withValuesAssigned,
} from '../initialisers.ts';
import type { ExportRequest, Target } from '../target.ts';
import { type Context, contextFor } from './context.ts';
import { printConstant, printNumber, printSize } from './expressions.ts';
import { printNetwork } from './network.ts';
import { FEATURES } from './reserved.ts';
import { printArray, printDeclarator, printStatements } from './statements.ts';
import { HEADERS } from './support.ts';
import { printPragmas } from './warnings.ts';

function printMacro(context: Context, { name, value }: Macro): string[] {
  if (!value) return [];
  const { built, names } = context;
  const isOwn = built.evaluate(value) === built.macro(name);
  const text = isOwn ? printConstant(context, value) : printNumber(built.macro(name));
  return [`#define ${names.ofMacro(name)} ${within(text, Infinity)}`];
}

function printGlobal(
  context: Context,
  variable: Variable,
  own?: Declaration,
  isConst = false,
): string[] {
  const head = `static ${isConst ? 'const ' : ''}int ${printDeclarator(context, variable)}`;
  const given = context.built.given(variable);
  const number = (value: number): string => printNumber(value).text;
  if (typeof given === 'number') return [`${head} = ${number(given)};`];
  if (given) {
    const values = given.map((item) => (Array.isArray(item) ? item.map(number) : number(item)));
    return printArray(context, head, variable, values);
  }
  if (!own) return [`${head};`];
  const constant = (value: Expression): string => printConstant(context, value).text;
  if (variable.dimensions.length === 0) return [`${head} = ${constant(own.cells[0].value)};`];
  return printArray(context, head, variable, listedValues(own, constant));
}

function printSignature({ names }: Context, routine: Routine): string {
  const parameters = routine.parameters.map((parameter) => `int ${names.of(parameter)}`);
  const type = routine.result ? 'int' : 'void';
  return `static ${type} ${names.of(routine)}(${parameters.join(', ') || 'void'})`;
}

function printBody(context: Context, routine: Routine): string[] {
  const { checked, footprints, support } = context;
  const { network } = annotationsOf(routine);
  if (network) return printNetwork(context, routine, network);
  const statements = printStatements(context, routine.body);
  if (!checked || !footprints.isRecursive(routine)) return statements;
  const size = frameSizeOf(routine);
  return [
    `${support.use('COUNT_CALL')}(${size ? printConstant(context, size).text : 0});`,
    ...statements,
  ];
}

function printFunction(signature: string, body: readonly string[]): string[] {
  return [`${signature} {`, ...indented(body), '}'];
}

/** The routines that are called before they are defined. */
function calledEarly({ routines }: Core): Routine[] {
  const [defined, early] = [new Set<Routine>(), new Set<Routine>()];
  for (const routine of routines) {
    defined.add(routine);
    for (const callee of calleesIn(routine.body)) if (!defined.has(callee)) early.add(callee);
  }
  return [...early];
}

function printingOfGlobals(context: Context, core: Core): string[] {
  const { names, support, tracksLine } = context;
  const shown = publicGlobals(core);
  const lines = shown.flatMap((variable, at) => {
    const [key, name] = [`${at ? ',' : '{'}"${variable.name}":`, names.of(variable)];
    const sizes = variable.dimensions.map(
      (_, dimension) => printSize(context, variable, dimension).text,
    );
    if (sizes.length === 0) return [`printf(${quoted(`${key}%d`)}, ${name});`];
    const printer = support.use(sizes.length === 1 ? 'print_list' : 'print_rows');
    return [`printf(${quoted(key)});`, `${printer}(${[...sizes, name].join(', ')});`];
  });
  return [
    ...(tracksLine ? [`if (${support.use('mid_line')}) putchar('\\n');`] : []),
    ...lines,
    `printf("${shown.length > 0 ? '' : '{'}}\\n");`,
  ];
}

function needsDeepStack({ built, footprints }: Context, core: Core): boolean {
  const sizes = everyRoutine(core).flatMap((routine) => frameSizeOf(routine) ?? []);
  return (
    sizes.reduce((total, size) => total + built.evaluate(size)!, 0) > USUAL_STACK ||
    footprints.hasRecursion(core)
  );
}

/** The start is C's `main` itself, unless there is something to do around it. */
function printStart(context: Context, core: Core, remarks: readonly string[]): string[][] {
  const { names, support, printsGlobals } = context;
  const body = printStatements(context, core.start.body);
  const isDeep = needsDeepStack(context, core);
  if (!isDeep && !printsGlobals) return [[...remarks, ...printFunction('int main(void)', body)]];
  const [start, result] = [names.add('sketch_main'), names.add('result')];
  const run = isDeep ? `${support.use('with_deep_stack')}(${start})` : `${start}()`;
  const around = printsGlobals
    ? [`int ${result} = ${run};`, ...printingOfGlobals(context, core), `return ${result};`]
    : [`return ${run};`];
  return [
    [...remarks, ...printFunction(`static int ${start}(void)`, body)],
    printFunction('int main(void)', around),
  ];
}

function prepare(request: ExportRequest, built: BuiltInput): Initialised {
  const canWrite = (node: Declaration): boolean =>
    isListable(node) &&
    node.cells.every(({ indexes }) =>
      indexes.every((index, at) => index < built.length(node.variable, at)),
    );
  const { core, initialisers } = takeInitialisers(
    withoutReplaced(request.core, built),
    (node) =>
      canWrite(node) && node.cells.every(({ value }) => built.evaluate(value) !== undefined),
  );
  return { core: withValuesAssigned(withStatus(core), canWrite), initialisers };
}

function print(request: ExportRequest): string[] {
  const built = request.bind();
  const { core, initialisers } = prepare(request, built);
  const context = contextFor(request, core, built);
  const remarksOn = (thing: Macro | Variable | Routine): string[] =>
    comments('//', annotationsOf(thing).remark ?? request.commentsOn(thing));
  const assigned = variablesAssignedIn(everyNode(core));

  const code = spaced([
    core.macros.flatMap((macro) => [...remarksOn(macro), ...printMacro(context, macro)]),
    core.globals.flatMap((variable) => [
      ...remarksOn(variable),
      ...printGlobal(
        context,
        variable,
        initialisers.get(variable),
        variable.readOnly && !assigned.has(variable),
      ),
    ]),
    calledEarly(core).map((routine) => `${printSignature(context, routine)};`),
    ...core.routines.map((routine) => [
      ...remarksOn(routine),
      ...printFunction(printSignature(context, routine), printBody(context, routine)),
    ]),
    ...printStart(context, core, remarksOn(core.start)),
  ]);
  const supporting = context.support.print();
  const oneLiners = supporting.filter(({ length }) => length === 1).flat();
  const support = spaced(supporting).filter((line, at, all) => {
    return line || !(oneLiners.includes(all[at - 1]) && oneLiners.includes(all[at + 1]));
  });
  const headers = Object.keys(HEADERS).filter((header) =>
    [...support, ...code].some((line) => HEADERS[header].test(line)),
  );
  return spaced([
    comments('//', request.heading),
    headers.length > 0 ? [FEATURES, ...headers.map((header) => `#include <${header}>`)] : [],
    printPragmas(context, core),
    support.length > 0
      ? ['// ---- Support: integers wrap at 32 bits, and a fault ends the run.']
      : [],
    support,
    support.length > 0 ? ['// ---- The sketch.'] : [],
    code,
  ]);
}

export const C: Target = { computesNetworks: true, print };
