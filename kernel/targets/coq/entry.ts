// How an export to Coq is entered: `prepare` binds an input by the rules of dvm/binding.ts, and `run`
// goes on from there.
import type { Core, Declaration, Macro, Variable } from '../../core/core.ts';
import { publicGlobals } from '../../core/queries.ts';
import { remembered } from '../../core/remembered.ts';
import { atom, type Printed } from '../../core/text/printed.ts';
import { INT, isReal, wrapTo } from '../../core/types.ts';
import type { SizeRule } from '../../dvm/size-rules.ts';
import { otherTypesIn } from '../initialisers.ts';
import type { ExportRequest } from '../target.ts';
import { ActionWriter, type Context } from './context.ts';
import { cellsOf, newArray, valueOf, widthFieldOf } from './expressions.ts';
import type { Field } from './record.ts';
import {
  applied,
  enclosed,
  ended,
  inset,
  listOf,
  LONGEST_RUN,
  loose,
  numeral,
  operation,
  runsOf,
} from './terms.ts';

const BINDINGS = ['Scalar', 'Vector', 'Matrix'];
const SAID_OF = ['length_in', 'width_in'];

/** Enough for any run that Coq could finish. */
const AMPLE_FUEL = 2 ** 40;

/** A field of the globals, and how it gets its first value. */
export interface Setting extends Field {
  readonly first: (out: ActionWriter) => Printed;
}

/** `print`'s action as one term, whose steps are taken only if it is used. */
function deferred(out: ActionWriter, print: (inner: ActionWriter) => Printed): Printed {
  const inner = new ActionWriter(out.context);
  const last = print(inner);
  return inner.lines.length === 0 ? last : atom(`(${[...inner.lines, last.text].join(' ')})`);
}

function settingOfMacro(
  context: Context,
  request: ExportRequest,
  macro: Macro,
  said: Printed[],
): Setting {
  const { names } = context;
  const first = (out: ActionWriter): Printed => {
    const own = deferred(out, (inner) =>
      applied('ret', macro.value ? valueOf(inner, macro.value) : numeral(0)),
    );
    const implied = said.length > 0 ? applied('size_or', operation('++', ...said), own) : own;
    const action = applied('scalar_or', names.add('input'), `"${macro.name}"`, implied);
    if (!macro.fixedBy) return action;
    const both = [action, own].map((each) => out.bind(out.temporary('value'), each));
    return applied('size_or', listOf(both), own);
  };
  return { name: names.ofMacro(macro.name), rank: 0, comments: request.commentsOn(macro), first };
}

function settingOfVariable(context: Context, request: ExportRequest, own: Declaration): Setting {
  const { names } = context;
  const { variable, cells } = own;
  const rank = variable.dimensions.length;
  const fresh = (out: ActionWriter): Printed =>
    rank > 0
      ? newArray(out, own)
      : applied('ret', cells[0] ? valueOf(out, cells[0].value) : numeral(0));
  const reader = `${BINDINGS[rank].toLowerCase()}_or`;
  const first = (out: ActionWriter): Printed =>
    variable.storage === 'static'
      ? fresh(out)
      : applied(reader, names.add('input'), `"${variable.name}"`, deferred(out, fresh));
  const row = context.memory.rows.get(variable);
  return { name: names.of(variable), rank, row, comments: request.commentsOn(variable), first };
}

function saidOf({ names }: Context, { name }: Variable, dimension: number): Printed {
  return applied(SAID_OF[dimension], names.add('input'), `"${name}"`);
}

/** The macro's value for each of the `lengths`. */
function solved(
  { names }: Context,
  { macro, times, plus, waivers }: SizeRule & { kind: 'solved' },
  lengths: Printed,
): Printed {
  const solution = `(fun size => ${operation('/', operation('-', atom('size'), numeral(plus)), numeral(times)).text})`;
  const values = times === 1 && plus === 0 ? lengths : applied('List.map', solution, lengths);
  const aliases = waivers.filter((name) => name !== macro);
  if (aliases.length === 0) return values;
  const tests = aliases.map((name) => applied('is_given', names.add('input'), `"${name}"`));
  return loose(`if ${operation('||', ...tests).text} then [] else ${values.text}`);
}

function settingOfWidth(context: Context, variable: Variable): Setting {
  const first = (out: ActionWriter): Printed => {
    const own = deferred(out, (inner) => applied('ret', valueOf(inner, variable.dimensions[1])));
    return applied('size_or', saidOf(context, variable, 1), own);
  };
  return { name: widthFieldOf(context, variable), rank: 0, comments: [], first };
}

/** In the order in which they get their values. `variables` are the globals with their initialisers. */
export function settingsOf(
  context: Context,
  request: ExportRequest,
  core: Core,
  variables: readonly Declaration[],
): Setting[] {
  const said = new Map<string, Printed[]>();
  for (const variable of publicGlobals(core)) {
    variable.dimensions.forEach((_, dimension) => {
      const rule = request.sizeRule(variable.name, dimension);
      if (rule.kind !== 'solved') return;
      const lengths = saidOf(context, variable, dimension);
      remembered(said, rule.macro, () => []).push(solved(context, rule, lengths));
    });
  }
  return [
    ...core.macros
      .filter(({ value, fixedBy }) => value ?? fixedBy)
      .map((macro) => settingOfMacro(context, request, macro, said.get(macro.name) ?? [])),
    ...variables.flatMap((own) => [
      settingOfVariable(context, request, own),
      ...(own.variable.storage === 'global' && own.variable.dimensions.length === 2
        ? [settingOfWidth(context, own.variable)]
        : []),
    ]),
  ];
}

function bindingOf(name: string, rank: number, value: Printed): string {
  return applied(BINDINGS[rank], `"${name}"`, value).text;
}

function printSettings(context: Context, settings: readonly Setting[]): string[] {
  const out = new ActionWriter(context);
  if (settings.length > LONGEST_RUN) {
    for (const piece of runsOf(settings)) out.bind('_', printSettings(context, piece));
  } else {
    for (const { name, first } of settings) {
      out.beginStatement();
      const action = first(out);
      out.write(name, atom(out.bind(out.temporary(name), action)));
    }
  }
  return out.giving(atom('tt'));
}

/** The input under the sketch's own spelling of its names. */
function builtIn({ input, bind, sizeRule, core: whole }: ExportRequest, core: Core): Printed {
  const built = bind();
  // Of real numbers it keeps only the sizes that they imply.
  const implied = whole.globals
    .filter(({ type }) => isReal(type))
    .flatMap(({ name, dimensions }) => dimensions.map((_, at) => sizeRule(name, at)))
    .flatMap((rule) => (rule.kind === 'solved' ? rule.macro : []));
  const [globals, types] = [publicGlobals(core), otherTypesIn(core)];
  const exact = new Set([...core.macros, ...globals].map(({ name }) => name));
  const respelt = Object.keys(input).filter((key) => !exact.has(key));
  const isSet = (name: string): boolean =>
    Object.hasOwn(input, name) || respelt.some((key) => key.toLowerCase() === name.toLowerCase());
  return listOf([
    ...core.macros
      .filter(({ name }) => isSet(name) || implied.includes(name))
      .map(({ name }) =>
        bindingOf(name, 0, numeral(wrapTo(types.get(name) ?? INT, built.macro(name)))),
      ),
    ...globals.flatMap((variable) => {
      const value = built.given(variable);
      if (value === undefined) return [];
      const term = typeof value === 'number' ? numeral(value) : cellsOf(value);
      return bindingOf(variable.name, variable.dimensions.length, term);
    }),
  ]);
}

/** `start` is the action that runs the sketch once its globals are bound, and gives its result. */
export function printEntries(
  context: Context,
  request: ExportRequest,
  core: Core,
  settings: readonly Setting[],
  start: string,
): string[][] {
  const { names } = context;
  const [fuel, input, globals] = ['fuel', 'input', 'g'].map((stem) => names.add(stem));
  const bindings = publicGlobals(core).map((variable) =>
    bindingOf(variable.name, variable.dimensions.length, applied(names.of(variable), globals)),
  );
  const macros = core.macros.map(({ name }) => bindingOf(name, 0, numeral(0)));
  const shapes = operation('++', listOf(macros), applied('bindings', 'blank'));
  const example = (): string[] => [
    ...enclosed(
      'Definition example_input : list binding :=',
      [`${builtIn(request, core).text}.`],
      '',
    ),
    `Definition example := run ${AMPLE_FUEL} example_input.`,
    ...(request.printsGlobals ? ['Compute report_of example.'] : []),
  ];
  return [
    [
      `Definition bindings (${globals} : globals) : list binding :=`,
      ...inset([`${listOf(bindings).text}.`]),
      'Definition report_of := report_with bindings.',
    ],
    [
      '(* Gives the macros and the globals the values that a run starts with. *)',
      `Definition prepare (${input} : list binding) : action unit :=`,
      ...inset([`${applied('accept', shapes, input).text} ;;`]),
      ...inset(ended(printSettings(context, settings))),
    ],
    [
      '(* Each loop that is not plainly counted may go round [fuel] times each time it is entered. *)',
      `Definition run (${fuel} : Z) (${input} : list binding) : outcome Z :=`,
      ...inset([`(prepare ${input} ;; ${start}) blank.`]),
    ],
    request.printsGlobals || Object.keys(request.input).length > 0 ? example() : [],
  ];
}
