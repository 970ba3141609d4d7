// The export to Coq: one file of Gallina that needs only the standard library, and no axiom.
//
//   run : Z -> list binding -> outcome Z
//   Compute report_of (run 1000 [Vector "a" [3; -1; 2]; Scalar "k" 7; Matrix "m" [[1; 2]]]).
//     = Ended 0 [Vector "a" [-1; 2; 3]; …] [49; 10]     main's result or 0, the globals, the bytes printed
//     | Stopped IndexOutOfBounds [49; 10]               or another `fault` of support.ts
//     | Unfinished                                      a loop went round more often than the fuel allows
//
// With an input, `example` is the run on it, and with `printsGlobals` the file ends by computing its
// report. A hole that observes real numbers is one more argument of `run`: see reals.ts.
// Recursion needs no fuel: it is structural in `room`, the calls that the stack can still take.
import { countingOf } from '../../core/bounds/counting.ts';
import { componentsFrom } from '../../core/components.ts';
import type { Core, Routine } from '../../core/core.ts';
import { isListable } from '../../core/initial-values.ts';
import { withReferences } from '../../core/passes/references.ts';
import { withoutSwitches } from '../../core/passes/switches.ts';
import { calleesIn, isLoop } from '../../core/queries.ts';
import { everyRoutine, withBodies } from '../../core/rewrite.ts';
import { spaced } from '../../core/text/lines.ts';
import { isReal } from '../../core/types.ts';
import { nodesIn } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { annotationsOf } from '../annotations.ts';
import {
  firstValuesOf,
  otherTypesIn,
  takeInitialisers,
  withValuesAssigned,
} from '../initialisers.ts';
import { realVariableIn } from '../reals.ts';
import type { ExportRequest, Target } from '../target.ts';
import { type Context, contextFor, type Extra } from './context.ts';
import { printEntries, settingsOf } from './entry.ts';
import { isParameter, printReals, typeOfVariable, withParameters } from './reals.ts';
import { printRecord, printViews } from './record.ts';
import { spilled } from './spill.ts';
import { printBody } from './statements.ts';
import { IMPORTS, supportFor } from './support.ts';
import { printTable } from './table.ts';
import { applied, ended, inset, remarks } from './terms.ts';

const EXTRA_TYPES = { fuel: 'Z', room: 'nat', input: 'list binding' };

const WRITTEN = { name: 'written', rank: 1, comments: ['The bytes printed, the latest first.'] };

/** The routines of each recursion together, after all that they call. */
function inOrder(core: Core): Routine[][] {
  const all = everyRoutine(core);
  const next = (caller?: Routine): Routine[] =>
    caller ? calleesIn(caller.body) : all.toReversed();
  return componentsFrom<Routine | undefined>(undefined, next).slice(1).reverse() as Routine[][];
}

/** Without recursion the stack cannot overflow, and a decision is no call of the sketch's. */
function noteExtras(context: Context, component: Routine[], hasRecursion: boolean): void {
  const nodes = nodesIn(component.flatMap(({ body }) => body));
  const needs: Record<Extra, boolean> = {
    fuel: nodes.some((node) =>
      node.kind === 'call'
        ? context.extras.get(node.callee)?.includes('fuel')
        : isLoop(node) && !countingOf(context, node),
    ),
    room: hasRecursion && !annotationsOf(component[0]).decides,
    input: nodes.some((node) => node.kind === 'block' && node.initialises),
  };
  const extras = (Object.keys(needs) as Extra[]).filter((extra) => needs[extra]);
  for (const routine of component) context.extras.set(routine, extras);
}

function nameOf({ names }: Context, routine: Routine): string {
  return names.of(routine) ?? names.add(routine.name);
}

/** Parameters that all have one type share their binder. */
function printBinders(context: Context, { parameters }: Routine): string[] {
  const names = parameters.map((each) => context.names.of(each));
  const types = parameters.map((each) => typeOfVariable(context, each));
  if (new Set(types).size === 1) return [`(${names.join(' ')} : ${types[0]})`];
  return names.map((name, at) => `(${name} : ${types[at]})`);
}

function printRoutine(
  context: Context,
  request: ExportRequest,
  routine: Routine,
  keyword: string,
): string[] {
  const { names } = context;
  const { decides, remark = request.commentsOn(routine) } = annotationsOf(routine);
  const extras = context.extras.get(routine)!;
  const parameters = routine.parameters.map((parameter) => names.of(parameter));
  const room = names.add('room');
  const head = [
    `${keyword} ${nameOf(context, routine)}`,
    ...extras.map((extra) => `(${names.add(extra)} : ${EXTRA_TYPES[extra]})`),
    ...printBinders(context, routine),
    ...(keyword === 'Definition' ? [] : [`{struct ${room}}`]),
    `: action ${routine.result ? 'Z' : 'unit'} :=`,
  ];
  const body = decides?.entries
    ? printTable(routine, parameters, decides.entries)
    : printBody(context, routine);
  const guarded = extras.includes('room')
    ? [`match ${room} with O => stop StackOverflow | S ${room} =>`, ...inset(body), 'end']
    : body;
  return [...remarks(remark), head.join(' '), ...inset(guarded)];
}

function printComponent(context: Context, request: ExportRequest, component: Routine[]): string[] {
  const keyword = context.footprints.isRecursive(component[0]) ? 'Fixpoint' : 'Definition';
  return ended(
    component.flatMap((routine, at) =>
      printRoutine(context, request, routine, at ? 'with' : keyword),
    ),
  );
}

/** The top level is no call, so it gets room for itself. */
function printStart(context: Context, start: Routine): string {
  const calls = LIMITS.callDepth + (start.name === 'main' ? 0 : 1);
  const extras = context.extras
    .get(start)!
    .map((extra) => (extra === 'room' ? `(Z.to_nat ${calls})` : context.names.add(extra)));
  const { text } = applied(nameOf(context, start), ...extras);
  return start.result ? text : `${text} ;; ret 0`;
}

function printFile(request: ExportRequest): string[] {
  if (!request.checked) {
    fail(
      undefined,
      'an export to Coq cannot be --unchecked',
      'its faults are what a proof rules out',
    );
  }
  const { core: bare, initialisers } = takeInitialisers(withReferences(request.core), isListable);
  const whole = withBodies(withValuesAssigned(withoutSwitches(bare), isListable), spilled);
  const context = contextFor(whole);
  const reals = whole.globals.filter(({ type }) => isReal(type));
  const core = { ...whole, globals: whole.globals.filter(({ type }) => !isReal(type)) };
  if (request.printsGlobals && core.routines.some(isParameter)) {
    fail(
      undefined,
      'Coq cannot compute the globals, since a hole that observes real numbers is a parameter there',
      'leave out --print-globals',
    );
  }
  const components = inOrder(core);
  const hasRecursion = context.footprints.hasRecursion(core);
  for (const component of components) noteExtras(context, component, hasRecursion);
  const variables = firstValuesOf(core.globals, initialisers);
  const settings = settingsOf(context, request, core, variables);
  const named = context.memory.isUsed ? (stem: string) => context.names.add(stem) : undefined;

  return spaced([
    remarks(request.heading),
    [IMPORTS],
    ['(* ---- The macros, the globals and the static variables. *)'],
    printRecord(context, [...settings, WRITTEN]),
    ['(* ---- Support: integers wrap at 32 bits, and a fault ends the run. *)'],
    ['Module Export Support.', '', supportFor(otherTypesIn(core), named), '', 'End Support.'],
    printViews(context, settings),
    ['(* ---- The sketch. *)'],
    realVariableIn(whole) ? printReals(context, reals, request.commentsOn) : [],
    ...withParameters(context, core, [
      ...components
        .filter(([first]) => !isParameter(first))
        .map((component) => printComponent(context, request, component)),
      ...printEntries(context, request, core, settings, printStart(context, core.start)),
    ]),
  ]);
}

export const COQ: Target = { computesNetworks: false, setsDecisionsApart: true, print: printFile };
