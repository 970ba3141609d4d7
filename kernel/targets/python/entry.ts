// How an export to Python is entered: `run(**inputs)`, and the script. Each run sets every macro and
// every lasting variable anew, so nothing is left over from the one before.
import { placeOf } from '../../core/build.ts';
import type { Core, Declaration, Macro, Variable } from '../../core/core.ts';
import { publicGlobals } from '../../core/queries.ts';
import { comments, indented, listing } from '../../core/text/lines.ts';
import { isReal } from '../../core/types.ts';
import { fileNameOf } from '../../diagnostics/source.ts';
import type { SizeRule } from '../../dvm/size-rules.ts';
import { printReals, resultsOf } from '../reals.ts';
import type { ExportRequest } from '../target.ts';
import { type Context, takesTexts } from './context.ts';
import { boxed, printFirstNumber, printFirstValue } from './effects.ts';
import { print } from './expressions.ts';
import { suite } from './statements.ts';

/** Without recursion, a chain of calls through this many routines still fits Python's usual limit. */
const MOST_SHALLOW = 500;

export function printGlobalStatement(names: readonly string[]): string[] {
  return names.length > 0 ? [`global ${names.join(', ')}`] : [];
}

function printMacro(context: Context, { name, value, fixedBy }: Macro): string[] {
  const { names, support, sizeMacros } = context;
  const [given, own] = [names.add('given'), value ? print(context, value).text : 'None'];
  if (!value && !fixedBy) return [];
  const read = fixedBy
    ? `${support.use('fixed')}("${name}", ${own}, ${given})`
    : `${given}.get("${name}", ${own})`;
  if (!value) return [read];
  const checked = sizeMacros.has(name) ? `${support.use('as_size')}("${name}", ${read})` : read;
  return [`${names.ofMacro(name)} = ${checked}`];
}

function printVariable(context: Context, own: Declaration): string[] {
  const { names, support } = context;
  const { variable, cells } = own;
  const [name, key, given] = [names.of(variable), `"${variable.name}"`, names.add('given')];
  if (variable.storage === 'static') return printFirstValue(context, `${name} = `, own);
  if (isReal(variable.type)) {
    const sizes = variable.dimensions.map((size) => print(context, size).text);
    return [`${name} = ${support.use('given_floats')}(${[key, given, ...sizes].join(', ')})`];
  }
  if (
    variable.dimensions.length === 0 &&
    !(cells[0] && context.footprints.of(cells[0].value).faults)
  ) {
    const value = `${given}.get(${key}, ${printFirstNumber(context, own)})`;
    return [`${name} = ${boxed(context, variable, value)}`];
  }
  const widths = variable.dimensions.slice(1).map((size) => print(context, size).text);
  const value = `${given}[${key}]`;
  const taken =
    variable.dimensions.length > 0
      ? `${support.use('given_array')}(${[key, value, ...widths].join(', ')})`
      : boxed(context, variable, value);
  const width = takesTexts(variable) && print(context, variable.dimensions.at(-1)!).text;
  return [
    ...(width ? [`${support.use('fill_texts')}(${key}, ${given}, ${width})`] : []),
    ...printFirstValue(context, `${name} = ${taken} if ${key} in ${given} else `, own),
  ];
}

function printSolution(rule: SizeRule): string {
  if (rule.kind !== 'solved') return 'None';
  const { macro, times, plus, waivers } = rule;
  const aliases = waivers.filter((name) => name !== macro).map((name) => `"${name}"`);
  return `(${[`"${macro}"`, times, plus, ...aliases].join(', ')})`;
}

function printSizeChecks(
  context: Context,
  request: ExportRequest,
  { name, dimensions }: Variable,
): string[] {
  const given = context.names.add('given');
  return dimensions.flatMap((size, dimension) => {
    const rule = request.sizeRule(name, dimension);
    if (rule.kind === 'free' || (rule.kind === 'solved' && rule.waivers.length > 0)) return [];
    const least = rule.kind === 'bounded' ? ['may_be_shorter=True'] : [];
    const operands = [`"${name}"`, given, dimension, print(context, size).text, ...least];
    const waivers = rule.kind === 'checked' ? rule.waivers : [];
    const test = [`"${name}" in ${given}`, ...waivers.map((macro) => `"${macro}" not in ${given}`)];
    return suite(`if ${test.join(' and ')}`, [
      `${context.support.use('check_length')}(${operands.join(', ')})`,
    ]);
  });
}

/** `variables` are those that a run may change or an input may set, each with its first value. */
export function printReset(
  context: Context,
  request: ExportRequest,
  core: Core,
  variables: readonly Declaration[],
): string[] {
  const { names, support } = context;
  const shapeOf = ({ name, dimensions }: Variable): string[] =>
    dimensions.map((_, dimension) => printSolution(request.sizeRule(name, dimension)));
  const shapes = new Map([
    ...core.macros.map(({ name }): [string, string[]] => [name, []]),
    ...publicGlobals(core).map((variable): [string, string[]] => [
      variable.name,
      shapeOf(variable),
    ]),
  ]);
  const items = [...shapes].map(([name, shape]) => `"${name}": [${shape.join(', ')}]`);
  const [inputs, given] = [names.add('inputs'), names.add('given')];
  const typeItems = [...context.inputTypes].map(([name, type]) => `"${name}": "${type.name}"`);
  const types = context.hasTypes && names.add('types');
  const set = [
    given,
    ...core.macros.filter(({ value }) => value).map(({ name }) => names.ofMacro(name)),
    ...variables.map(({ variable }) => names.of(variable)),
  ];
  return suite(`def ${names.add('reset')}(${inputs})`, [
    '"""Gives the macros and the globals the values that a run starts with."""',
    ...printGlobalStatement(set),
    ...(types ? listing(`${types} = `, '{}', typeItems, '') : []),
    ...listing(
      `${given} = ${support.use('read_inputs')}(${inputs}, `,
      '{}',
      items,
      types ? `, ${types})` : ')',
    ),
    ...core.macros.flatMap((macro) => [
      ...comments('#', request.commentsOn(macro)),
      ...printMacro(context, macro),
    ]),
    ...variables.flatMap((own) => [
      ...comments('#', request.commentsOn(own.variable)),
      ...printVariable(context, own),
    ]),
    ...resultsOf(core).flatMap((variable) => printSizeChecks(context, request, variable)),
  ]);
}

/** An input may spell a name in another letter case, unless some other thing has that spelling. */
function globalNamed(core: Core, written: string): Variable | undefined {
  if (core.macros.some(({ name }) => name === written)) return undefined;
  const alike = publicGlobals(core).filter(
    ({ name }) => name.toLowerCase() === written.toLowerCase(),
  );
  return alike.find(({ name }) => name === written) ?? alike[0];
}

function printBuiltInput(name: string, { core, input, bind }: ExportRequest): string[] {
  const entries = Object.entries(input).flatMap(([key, value]) => {
    const variable = globalNamed(core, key);
    const reals = variable && isReal(variable.type) && bind().reals(variable);
    if (reals) return printReals(`"${key}": `, '[]', reals, ',');
    if (!Array.isArray(value)) return [`"${key}": ${JSON.stringify(value)},`];
    const items = value.map((item) =>
      Array.isArray(item) ? item.map(String) : JSON.stringify(item),
    );
    return listing(`"${key}": `, '[]', items, ',');
  });
  return entries.length > 0 ? [`${name} = {`, ...indented(entries), '}'] : [];
}

/** `start` is the name of the function that the run begins in. */
export function printEntries(
  context: Context,
  request: ExportRequest,
  core: Core,
  start: string,
): string[][] {
  const { names, support, footprints, tracksLine } = context;
  const [reset, inputs, snapshot, result, fault] = [
    'reset',
    'inputs',
    'snapshot',
    'result',
    'fault',
  ].map((stem) => names.add(stem));
  const builtIn = printBuiltInput(names.add('INPUT'), request);
  const isDeep = core.routines.length > MOST_SHALLOW || footprints.hasRecursion(core);
  const run = isDeep ? `${support.use('with_deep_stack')}(${start})` : `${start}()`;
  const values = resultsOf(core).map((variable) => {
    const [name, row] = [names.of(variable), names.add('row')];
    const copyOf = (list: string): string =>
      takesTexts(variable) ? `${support.use('as_text')}(${list})` : `[*${list}]`;
    const copy = [
      print(context, placeOf(variable)).text,
      copyOf(name),
      `[${copyOf(row)} for ${row} in ${name}]`,
    ][variable.dimensions.length];
    return `"${variable.name}": ${copy}`;
  });
  const sketch = JSON.stringify(fileNameOf(request.source));
  const place = context.namesLines ? `${support.use('place_of')}(${fault}, ${sketch}) + ` : '';
  const printGlobals = (): string[] => {
    const dumping = `json.dumps(${snapshot}(), separators=(",", ":")`;
    return [
      ...(tracksLine ? suite(`if ${support.use('mid_line')}`, ['print()']) : []),
      context.hasTexts
        ? `${support.use('puts')}(${dumping}, ensure_ascii=False).encode())`
        : `print(${dumping}))`,
    ];
  };
  return [
    builtIn,
    suite(`def ${snapshot}()`, listing('return ', '{}', values, '')),
    suite(`def run(**${inputs})`, [
      '"""Runs the program with these globals and macros, and gives the globals at its end."""',
      `${reset}(${builtIn.length > 0 ? `{**${names.add('INPUT')}, **${inputs}}` : inputs})`,
      run,
      `return ${snapshot}()`,
    ]),
    suite('if __name__ == "__main__"', [
      ...suite('try', [
        `${reset}(${builtIn.length > 0 ? names.add('INPUT') : '{}'})`,
        `${result} = ${run}`,
      ]),
      ...suite(`except Fault as ${fault}`, [
        'sys.stdout.flush()',
        `sys.exit(${place}f"error: {${fault}}")`,
      ]),
      // Only real numbers can be missing from the input that is built in.
      ...(context.hasReals
        ? suite(`except ValueError as ${fault}`, [`sys.exit(f"error: {${fault}}")`])
        : []),
      ...(request.printsGlobals ? printGlobals() : []),
      `sys.exit(${result})`,
    ]),
  ];
}
