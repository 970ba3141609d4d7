// Output in C: `print`, the calls of C's library, and the globals as JSON.
import { isZero, typeOf } from '../../core/build.ts';
import type { Call, Core, Expression, Operand, Place, Pointer } from '../../core/core.ts';
import { conflict, NOTHING } from '../../core/footprints.ts';
import { endingOf, fieldFor, isField } from '../../core/formats.ts';
import { isArrayItem } from '../../core/queries.ts';
import { quoted } from '../../core/text/lines.ts';
import { atom, call, type Printed } from '../../core/text/printed.ts';
import { quotedFormat } from '../../core/text/strings.ts';
import { promoted, UNSIGNED } from '../../core/types.ts';
import { MEMORY, variablesOf } from '../../core/variables.ts';
import { resultsOf } from '../reals.ts';
import type { Context } from './context.ts';
import { print, printInfix, printSize } from './expressions.ts';
import { isBare, printExtent, printLineOf, printPointer } from './pointers.ts';
import { forType, listPrinterFor } from './support.ts';
import { printCast, printPointerType } from './variables.ts';

function noting({ support, tracksLine }: Context, ending: 'closed' | 'open'): string[] {
  return tracksLine ? [`${support.use('mid_line')} = ${Number(ending === 'open')};`] : [];
}

/** An array, or one of its rows, as its count of cells and their address. */
function printCells(context: Context, item: Place): Printed[] {
  const { variable, indexes } = item;
  const sizes = variable.dimensions.map((_, dimension) => printSize(context, variable, dimension));
  const [count, width] = sizes.slice(indexes.length);
  const cells = print(context, item);
  if (!width) return [count, cells];
  const type = printPointerType(context, { type: variable.type, readOnly: true });
  return [printInfix(count, '*', width), printCast(type, cells)];
}

export function printLine(context: Context, items: readonly Expression[]): string[] {
  const { support } = context;
  const hasArrays = items.some(isArrayItem);
  const isTyped =
    hasArrays &&
    items.some(
      (item) => (isArrayItem(item) ? typeOf(item) : promoted(typeOf(item))).name !== 'int',
    );
  const operands = items.flatMap((item) => {
    const type = isArrayItem(item) ? typeOf(item) : promoted(typeOf(item));
    return [
      ...(isTyped ? [atom(support.use(forType('read', type)))] : []),
      ...(isArrayItem(item) ? printCells(context, item as Place) : [print(context, item)]),
    ];
  });
  const kinds = items.map((item) => (isArrayItem(item) ? 'a' : 'n')).join('');
  const { text } = hasArrays
    ? call(
        support.use(isTyped ? 'print_typed_line' : 'print_line'),
        atom(`"${kinds}"`),
        ...operands,
      )
    : call('printf', atom(`"${items.map(typeOf).map(fieldFor).join(' ')}\\n"`), ...operands);
  return [`${text};`, ...noting(context, 'closed')];
}

function isChecked({ checked, pointers }: Context, node: Operand): node is Pointer {
  if (!checked || node.kind !== 'pointer') return false;
  return !(node.variable && pointers.isPlainLiteral(node.variable) && isZero(node.offset));
}

/** What the check of a text does. */
const MEASURING = { ...NOTHING, reads: variablesOf([MEMORY]), faults: true };

/** `callee` is C's function, and gets the `first` operands before the call's own. */
function printLibraryCall(
  context: Context,
  node: Call,
  callee: string,
  ...first: Printed[]
): Printed {
  const { footprints, names, support, types } = context;
  const { operands } = node;
  const { parameters, standard } = node.callee;
  const precisions = (standard!.format ?? [])
    .filter(isField)
    .flatMap(({ width, precision }) => (width === '*' ? [undefined, precision] : [precision]));
  // A call that may change a text, or print, has to come before the text is checked.
  const earlier: string[] = [];
  const line = printLineOf(node);
  const checksTexts = operands.length > 1 && operands.some((each) => isChecked(context, each));
  const printed = operands.map((operand, at) => {
    let value =
      operand.kind === 'pointer' ? printPointer(context, operand) : print(context, operand);
    if (checksTexts && conflict(MEASURING, footprints.ofCallsIn(operand))) {
      const type = operand.kind === 'pointer' ? 'const char *' : `${types.print(typeOf(operand))} `;
      const name = names.add(`argument${at + 1}`);
      earlier.push(`${type}${name} = ${value.text};`);
      value = atom(name);
    }
    if (!isChecked(context, operand)) return value;
    const [extent, { name }] = [printExtent(context, operand.variable), parameters[at]];
    const isPlain = isBare(context, operand) && names.of(operand.variable!) === name;
    if (isPlain && precisions[at] === undefined) {
      return call(support.use('TEXT'), value, extent, line);
    }
    const most = atom(`${precisions[at] ?? -1}`);
    return call(support.use('checked_text'), value, extent, atom(quoted(name)), most, line);
  });
  const whole = call(callee, ...first, ...printed);
  return earlier.length > 0 ? atom(`({ ${earlier.join(' ')} ${whole.text}; })`) : whole;
}

/** As a value. C does not say what `puts` gives, so here it is a `printf`. */
export function printStandardCall(context: Context, node: Call): Printed {
  const { format } = node.callee.standard!;
  if (!format) return printCast(UNSIGNED.spelling, printLibraryCall(context, node, 'strlen'));
  const callee = context.tracksLine ? context.support.use('print_format') : 'printf';
  return printLibraryCall(context, node, callee, atom(quotedFormat(format)));
}

export function printStandardStatement(context: Context, node: Call): string[] {
  const { name, format } = node.callee.standard!;
  if (!format) return [`${printCast('void', printLibraryCall(context, node, name)).text};`];
  const ending = endingOf(format);
  if (!ending) return [`${printStandardCall(context, node).text};`];
  const first = name === 'printf' ? [atom(quotedFormat(format))] : [];
  return [`${printLibraryCall(context, node, name, ...first).text};`, ...noting(context, ending)];
}

export function printingOfGlobals(context: Context, core: Core): string[] {
  const { names, support, tracksLine } = context;
  const shown = resultsOf(core);
  const lines = shown.flatMap((variable, at) => {
    const { type, dimensions } = variable;
    const [key, name] = [`${at ? ',' : '{'}"${variable.name}":`, names.of(variable)];
    const sizes = dimensions.map((_, dimension) => printSize(context, variable, dimension).text);
    if (sizes.length === 0) return [`printf(${quoted(key + fieldFor(type))}, ${name});`];
    const printer = support.use(
      sizes.length === 1 ? listPrinterFor(type) : forType('print_rows', type),
    );
    return [`printf(${quoted(key)});`, `${printer}(${[...sizes, name].join(', ')});`];
  });
  return [
    ...(tracksLine ? [`if (${support.use('mid_line')}) putchar('\\n');`] : []),
    ...lines,
    `printf("${shown.length > 0 ? '' : '{'}}\\n");`,
  ];
}
