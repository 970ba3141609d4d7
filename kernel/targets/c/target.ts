// The export to C: one file for plain `gcc`, with its input built in and no undefined behaviour.
import { typeOf } from '../../core/build.ts';
import type { Core, Declaration, Macro, Node, Routine } from '../../core/core.ts';
import { isListable } from '../../core/initial-values.ts';
import { calleesIn, everyNode } from '../../core/queries.ts';
import { everyRoutine } from '../../core/rewrite.ts';
import { comments, indented, spaced } from '../../core/text/lines.ts';
import { within } from '../../core/text/printed.ts';
import { nodesIn } from '../../core/walk.ts';
import type { Span } from '../../diagnostics/source.ts';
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
import { printConstant } from './expressions.ts';
import { printNetwork } from './network.ts';
import { printInteger } from './numbers.ts';
import { printPerceiver } from './perceiver.ts';
import { hasExtent } from './pointers.ts';
import { printingOfGlobals } from './printing.ts';
import { FEATURES } from './reserved.ts';
import { printStatements } from './statements.ts';
import { headersFor, SIGNED_CHAR } from './support.ts';
import { printDeclarator, printGlobal } from './variables.ts';
import { printPragmas } from './warnings.ts';

function printMacro(context: Context, { name, value }: Macro): string[] {
  if (!value) return [];
  const { built, names } = context;
  const isOwn = built.evaluate(value) === built.macro(name);
  const text = isOwn
    ? printConstant(context, value)
    : printInteger(built.macro(name), typeOf(value));
  return [`#define ${names.ofMacro(name)} ${within(text, Infinity)}`];
}

function printSignature(context: Context, routine: Routine): string {
  const parameters = routine.parameters.map((parameter) => printDeclarator(context, parameter));
  const type = routine.result ? context.types.print(routine.result) : 'void';
  return `static ${type} ${context.names.of(routine)}(${parameters.join(', ') || 'void'})`;
}

function printBody(context: Context, routine: Routine): string[] {
  const { checked, footprints, names, support } = context;
  const { network, perceiver } = annotationsOf(routine);
  if (network) return printNetwork(context, routine, network);
  const receiving = routine.parameters.flatMap((parameter, at) =>
    hasExtent(context, parameter)
      ? `${support.use('RECEIVE')}(${at + 1}, ${names.of(parameter)});`
      : [],
  );
  const statements = [...receiving, ...printStatements(context, routine.body, routine.result)];
  if (perceiver) return printPerceiver(context, routine, perceiver, statements);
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
  return [...early].filter(({ standard }) => !standard);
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
  const body = printStatements(context, core.start.body, core.start.result);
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

function reliesOnSignedChar(core: Core): boolean {
  const values = core.macros.flatMap(({ value }) => value ?? []);
  const relies = (node: Node): boolean =>
    node.kind === 'number'
      ? !!node.character && node.value < 0
      : (node.kind === 'place' || node.kind === 'convert') && typeOf(node).name === 'char';
  return (
    core.routines.some(({ result }) => result?.name === 'char') ||
    everyNode(core).some(relies) ||
    nodesIn(values).some(relies)
  );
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
  const { core: whole, initialisers } = prepare(request, built);
  const { context, core } = contextFor(request, whole, built);
  const remarksOn = (thing: { span: Span }): string[] =>
    comments('//', annotationsOf(thing).remark ?? request.commentsOn(thing));

  const sketch = spaced([
    core.macros.flatMap((macro) => [...remarksOn(macro), ...printMacro(context, macro)]),
    context.types.printDefinitions(remarksOn, (size) => printConstant(context, size).text),
    core.globals.flatMap((variable) => [
      ...remarksOn(variable),
      ...printGlobal(context, variable, initialisers.get(variable)),
    ]),
    calledEarly(core).map((routine) => `${printSignature(context, routine)};`),
    ...core.routines.map((routine) => [
      ...remarksOn(routine),
      ...printFunction(printSignature(context, routine), printBody(context, routine)),
    ]),
    ...printStart(context, core, remarksOn(core.start)),
  ]);
  const code = context.types.around(sketch);
  const supporting = context.support.print();
  const oneLiners = supporting.filter(({ length }) => length === 1).flat();
  const support = spaced(supporting).filter((line, at, all) => {
    return line || !(oneLiners.includes(all[at - 1]) && oneLiners.includes(all[at + 1]));
  });
  const headers = headersFor([...support, ...code]);
  return spaced([
    comments('//', request.heading),
    headers.length > 0 ? [FEATURES, ...headers.map((header) => `#include <${header}>`)] : [],
    printPragmas(context, core),
    reliesOnSignedChar(core) ? [SIGNED_CHAR] : [],
    support.length > 0
      ? ['// ---- Support: integers wrap at 32 bits, and a fault ends the run.']
      : [],
    support,
    support.length > 0 ? ['// ---- The sketch.'] : [],
    code,
  ]);
}

export const C: Target = { computesNetworks: true, buildsRealsIn: true, print };
