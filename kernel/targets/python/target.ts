// The export to Python: one module that needs only the standard library of Python 3.8 or newer.
import type { Core, Declaration, Routine, Variable } from '../../core/core.ts';
import { isListable } from '../../core/initial-values.ts';
import { withReferences } from '../../core/passes/references.ts';
import { withoutSwitches } from '../../core/passes/switches.ts';
import { variablesChangedIn } from '../../core/pointer-flow.ts';
import { variablesAssignedIn } from '../../core/queries.ts';
import { comments, spaced } from '../../core/text/lines.ts';
import { inHexadecimal } from '../../core/text/printed.ts';
import { MEMORY } from '../../core/variables.ts';
import { nodesIn } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { isOneHot } from '../../dvm/model/encoders.ts';
import { annotationsOf } from '../annotations.ts';
import { frameSizeOf } from '../frames.ts';
import { firstValuesOf, takeInitialisers, withValuesAssigned } from '../initialisers.ts';
import type { ExportRequest, Target } from '../target.ts';
import { type Context, contextFor } from './context.ts';
import { printFirstValue } from './effects.ts';
import { printEntries, printGlobalStatement, printReset } from './entry.ts';
import { print } from './expressions.ts';
import { printLineTable, withoutMarks } from './fault-lines.ts';
import { printNetwork } from './network.ts';
import { printLayers, printPerceiving } from './perceiver.ts';
import { printStatements, suite } from './statements.ts';
import { FAULT, MODULES } from './support.ts';

const DOCSTRING = [
  '"""Call run(**inputs) for the globals that the program ends with, or run this file as a script.',
  '',
  'A bad input raises ValueError, and a run that goes wrong raises Fault.',
  '"""',
];

/** Python's parser takes no more. */
const MOST_BRACKETS = 199;

function printBody(context: Context, routine: Routine): string[] {
  const { names, support, checked, footprints, boxes } = context;
  const assigned = [...variablesAssignedIn(nodesIn(routine.body))];
  const globals = assigned
    .filter(({ storage, dimensions }) => storage !== 'local' && dimensions.length === 0)
    .filter((variable) => variable !== MEMORY && !boxes.has(variable));
  const statements = printStatements(context, routine.body);
  const size = checked && footprints.isRecursive(routine) && frameSizeOf(routine);
  return [
    ...printGlobalStatement(globals.map((variable) => names.of(variable))),
    ...(size
      ? suite(`with ${support.use('frame')}(${print(context, size).text})`, statements)
      : statements),
  ];
}

function printRoutine(
  context: Context,
  request: ExportRequest,
  routine: Routine,
  name: string,
): string[] {
  const { names, support } = context;
  const { network, perceiver, remark = request.commentsOn(routine) } = annotationsOf(routine);
  const parameters = routine.parameters.map((parameter) => names.of(parameter)).join(', ');
  const head = `def ${name}(${parameters})`;
  if (!network) {
    const ending = perceiver ? printPerceiving(context, routine, perceiver) : [];
    return [...comments('#', remark), ...suite(head, [...printBody(context, routine), ...ending])];
  }
  const data = names.add(name.toUpperCase());
  const encode = support.use(isOneHot(network.network) ? 'embed' : 'encode');
  const body = [`return ${support.use('answer')}(${data}, ${encode}(${data}, ${parameters}))`];
  return spaced([printNetwork(data, network), suite(head, body)], 2);
}

/** Whether it is the same in every run, as a hole's table is. */
function isPermanent(own: Declaration, assigned: ReadonlySet<unknown>): boolean {
  const { variable } = own;
  const parts = nodesIn([...variable.dimensions, ...own.cells.map(({ value }) => value)]);
  return (
    variable.storage === 'static' &&
    variable.dimensions.length > 0 &&
    !assigned.has(variable) &&
    parts.every(({ kind }) => kind === 'number' || kind === 'unary' || kind === 'convert')
  );
}

function checkBrackets(lines: readonly string[]): void {
  for (const line of lines.filter((each) => each.length > MOST_BRACKETS && !/^\s*#/.test(each))) {
    let depth = 0;
    for (const character of line.replace(/"(\\.|[^"\\])*"/g, '')) {
      depth += Number('(['.includes(character)) - Number(')]'.includes(character));
      if (depth > MOST_BRACKETS) {
        fail(undefined, 'an expression is nested more deeply than Python allows', 'split it up');
      }
    }
  }
}

function printEnums({ enumerators }: Context, { types }: Core): string[][] {
  return types.flatMap((type) => {
    if (type.kind !== 'enum') return [];
    const constants = type.constants.map(
      (each) =>
        `${enumerators.get(each)} = ${each.isHexadecimal ? inHexadecimal(each.value) : each.value}`,
    );
    return [[...comments('#', type.name ? [`enum ${type.name}`] : []), ...constants]];
  });
}

interface Prepared {
  readonly core: Core;
  /** The lasting ones, each with its first value. */
  readonly variables: Declaration[];
  readonly literals: Set<Variable>;
  /** Those whose cells the program may change. */
  readonly assigned: Set<Variable>;
}

/** Python has its own `printf` and the like, and needs no names for string literals. */
function prepare({ core: filled }: ExportRequest): Prepared {
  const { core, initialisers } = takeInitialisers(withReferences(filled), isListable);
  const rest = withValuesAssigned(withoutSwitches(core), isListable);
  const assigned = variablesChangedIn(rest);
  const literals = new Set(core.globals.filter((each) => each.literal && !assigned.has(each)));
  const globals = core.globals.filter((each) => !literals.has(each));
  const variables = firstValuesOf(globals, initialisers);
  const routines = rest.routines.filter(({ standard }) => !standard);
  return { core: { ...rest, globals, routines }, variables, literals, assigned };
}

function printModule(request: ExportRequest): string[] {
  const { core, variables, literals, assigned } = prepare(request);
  const context = contextFor(request, core, literals);
  const { names, support } = context;
  const permanent = variables.filter((own) => isPermanent(own, assigned));
  const start = names.add('main');

  const own = [
    ...printEnums(context, core),
    ...permanent.map((table) => printFirstValue(context, `${names.of(table.variable)} = `, table)),
    printReset(
      context,
      request,
      core,
      variables.filter((each) => !isPermanent(each, assigned)),
    ),
    ...core.routines.map((routine) => printRoutine(context, request, routine, names.of(routine))),
    printRoutine(context, request, core.start, start),
    ...core.routines.flatMap((routine) => printLayers(context, routine)),
  ];
  const entries = printEntries(context, request, core, start);
  const code = spaced(
    [
      ['# ---- Support: integers wrap at 32 bits, and a fault ends the run.'],
      FAULT,
      ...support.print(),
      ['# ---- The sketch.'],
      ...own,
    ],
    2,
  );
  checkBrackets(code);
  const bare = [...code, ...entries.flat()]
    .map((line) => line.replace(/^\s*#.*|\bb"(\\.|[^"\\])*"/g, ''))
    .join('\n');
  const imports = MODULES.filter((name) => new RegExp(`\\b${name}\\.\\w`).test(bare));
  // The docstring keeps the user's text off the first two lines, where Python looks for an encoding.
  const head = spaced([
    [...DOCSTRING, ...comments('#', request.heading)],
    imports.map((name) => `import ${name}`),
  ]);
  const marked = spaced([head, code], 2);
  const table = context.namesLines ? printLineTable(context, marked) : [];
  return spaced([withoutMarks(marked), table, ...entries], 2);
}

export const PYTHON: Target = { computesNetworks: true, print: printModule };
