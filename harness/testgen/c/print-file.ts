// What program.c and derivative.c have in common, which is all but their statements and how they report.
// `int` and `double` hold data and nothing else. Whatever only counts is a `long`.
import { indented, spaced } from '../../../kernel/internal.ts';
import { countersOf, DEPTH } from '../outline.ts';
import { printOutline } from '../print-outline.ts';
import type { Struct } from '../specification.ts';
import {
  type Prefix,
  printConstant,
  printDefinition,
  printParameter,
  printPlace,
  printType,
} from './print-expression.ts';
import {
  type Call,
  type CProgram,
  numbersIn,
  parametersOf,
  type Place,
  placesIn,
  returnedBy,
  type Routine,
  type Statement,
  typeOf,
  type Variable,
} from './program.ts';

/** Writes the statements of one function. Its other methods are asked after all of those. */
export interface Writer {
  statement(statement: Statement): string[];
  declarations(variables: readonly Variable[]): string[];
}

export interface Edition {
  /** Each variable is declared once with each. */
  readonly prefixes: readonly Prefix[];
  /** It defines SHOW(name, value). */
  readonly heading: readonly string[];
  writer(): Writer;
  /** The lines around the call in a function's test. */
  before(inputs: readonly Named[]): string[];
  after(outputs: readonly Named[]): string[];
  /** What `main` does with a test. */
  run(test: string, inputs: readonly Named[]): string[];
}

/** An input or an output, as the function's test holds it. */
export interface Named {
  readonly name: string;
  readonly place: Place;
}

const held = (variable: Variable): Variable => ({ ...variable, isPointer: false });

export function namedIn(routine: Routine, role: 'inputs' | 'outputs'): Named[] {
  return placesIn(routine[role].map(held)).map((place) => ({
    name: `${routine.name}.${printPlace(place)}`,
    place,
  }));
}

export function wordsIn(lines: readonly string[]): Set<string> {
  return new Set(lines.join(' ').match(/\w+/g));
}

function braced(head: string, lines: readonly string[], end = ''): string[] {
  return [`${head} {`, ...indented(lines), `}${end}`];
}

function wrapWithin(reach: number): string[] {
  return [
    '/* Keeps an int from overflowing. Its derivative is 1. */',
    ...braced('int wrap(int n)', [
      `while (n > ${reach}.5) n -= ${2 * reach};`,
      `while (n < -${reach}.5) n += ${2 * reach};`,
      'return n;',
    ]),
  ];
}

export function printFile(program: CProgram, edition: Edition): string {
  const { routines, options } = program;
  const { prefixes } = edition;
  const definition = (variable: Variable): string =>
    prefixes.map((prefix) => printDefinition(variable, prefix)).join(' ');
  const tally = ({ name }: Routine, counter: string): string => `turns_${name}_${counter}`;

  function head(routine: Routine): string {
    const parameters = [
      ...parametersOf(routine).flatMap((it) => prefixes.map((d) => printParameter(it, d))),
      ...(routine.recursion ? [`long ${DEPTH}`] : []),
      ...(returnedBy(routine) && prefixes.includes('d') ? ['double *dresult'] : []),
    ];
    return `${typeOf(routine)} ${routine.name}(${parameters.join(', ') || 'void'})`;
  }

  function printRoutine(routine: Routine): string[] {
    const writer = edition.writer();
    const body = printOutline(routine.body, {
      step: (statements) => statements.flatMap((statement) => writer.statement(statement)),
      test: (text) => text,
      turn: (counter) =>
        options.has('count')
          ? [`${tally(routine, counter)}${prefixes.includes('d') ? ' += pass == 0' : '++'};`]
          : [],
    });
    const used = wordsIn(body);
    const returned = returnedBy(routine);
    const locals = routine.locals.filter(({ name }) => used.has(name));
    const counters = countersOf(routine.body);
    const declarations = [
      ...(returned ? [returned, ...locals] : locals).map(definition),
      ...(counters.length > 0 ? [`long ${counters.join(', ')};`] : []),
      ...writer.declarations([...routine.inputs, ...locals]),
    ];
    const ending = placesIn(options.has('print') ? routine.outputs : []).map(
      (place) => `SHOW("${printPlace(place)} in ${routine.name}", ${printPlace(place)});`,
    );
    if (returned && prefixes.includes('d')) ending.push(`*dresult = d${returned.name};`);
    if (returned) ending.push(`return ${returned.name};`);
    return braced(head(routine), spaced([declarations, [...body, ...ending]]));
  }

  /** It puts the globals back first, so that no test depends on another. */
  function printTest(routine: Routine): string[] {
    const returned = returnedBy(routine);
    const value: Call = {
      kind: 'call',
      type: typeOf(routine),
      callee: routine.name,
      passes: new Map(parametersOf(routine).map((parameter) => [parameter, held(parameter)])),
      depth: routine.recursion ? `${routine.recursion}` : undefined,
    };
    const writer = edition.writer();
    const target = returned && placesIn([returned])[0];
    const call = writer.statement({ target, operator: '=', value });
    const resets = placesIn(globals).map((place) =>
      prefixes
        .map((d) => `${printPlace(place, d)} = ${d ? 0 : printConstant(place.type, place.start)};`)
        .join(' '),
    );
    const lines = spaced([
      [...routine.inputs, ...routine.outputs].map(held).map(definition),
      [
        ...resets,
        ...edition.before(namedIn(routine, 'inputs')),
        ...call,
        ...edition.after(namedIn(routine, 'outputs')),
      ],
    ]);
    return braced(`void test_${routine.name}(void)`, [...writer.declarations([]), ...lines]);
  }

  function printStruct(struct: Struct): string[][] {
    return prefixes.map((prefix) => {
      const members = numbersIn(struct).map((it) => `${printType(it.type, prefix)} ${it.member};`);
      return braced(printType(struct, prefix), members, ';');
    });
  }

  const definitions = routines.map(printRoutine);
  const used = wordsIn(definitions.flat());
  const globals = program.globals.filter(({ name }) => used.has(name));
  const tested = routines.filter(({ isTested }) => isTested);
  const tallies = (options.has('count') ? routines : []).flatMap((routine) =>
    countersOf(routine.body).map((counter) => tally(routine, counter)),
  );
  const main = braced('int main(void)', [
    ...tested.flatMap((it) => edition.run(`test_${it.name}();`, namedIn(it, 'inputs'))),
    ...tallies.map((name) => `SHOW("${name}", ${name});`),
    'return 0;',
  ]);
  const parts = [
    edition.heading,
    ...program.structs.flatMap(printStruct),
    [...globals.map(definition), ...tallies.map((name) => `long ${name} = 0;`)],
    routines.length > 1 ? routines.map((routine) => `${head(routine)};`) : [],
    used.has('wrap') ? wrapWithin(program.reach) : [],
    ...definitions,
    ...tested.map(printTest),
    main,
  ];
  return `${spaced(parts).join('\n')}\n`;
}
