// `print`, `putchar` and the printing of the globals → Minor.
import { typeOf } from '../../../core/build.ts';
import type { Expression, Variable } from '../../../core/core.ts';
import { fieldFor } from '../../../core/formats.ts';
import { isArrayItem } from '../../../core/queries.ts';
import type { IntegerType } from '../../../core/types.ts';
import type { Value } from '../languages/minor.ts';
import { binary, constant, leaf, symbol } from '../languages/terms.ts';
import { printCells, printList, printRows } from './arrays.ts';
import type { Builder } from './builder.ts';
import { type Context, lengthsOf, product, type Scope } from './context.ts';
import { addressOf, indexesOf, valueOf } from './expressions.ts';
import type { Support } from './support.ts';

/** With its format, these fill no more argument registers than every processor has. */
const NUMBERS_A_CALL = 5;

const NEWLINE = constant(10);

/** A text without `%`, a number, or what writes the code for anything else. */
type Piece = string | { value: Value; type: IntegerType } | (() => void);

function write(code: Builder, support: Support, pieces: readonly Piece[]): void {
  let [format, numbers]: [string, Value[]] = ['', []];
  const flush = (): void => {
    if (format) code.call('printf', [support.text(format), ...numbers]);
    [format, numbers] = ['', []];
  };
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      format += piece;
    } else if (typeof piece === 'function') {
      flush();
      piece();
    } else {
      if (numbers.length === NUMBERS_A_CALL) flush();
      format += fieldFor(piece.type);
      numbers.push(piece.value);
    }
  }
  flush();
}

/** All items are evaluated first. A row's index is checked only when its turn to be written comes. */
export function printLine(scope: Scope, items: readonly Expression[]): void {
  const { code, support, built, tracksLine } = scope;
  const pieces: Piece[] = [];
  let gap = '';
  for (const item of items) {
    if (item.kind === 'place' && isArrayItem(item)) {
      const indexes = indexesOf(scope, item);
      const count = product(lengthsOf(built, item.variable).slice(indexes.length));
      if (count === 0) continue;
      let cells: Value;
      pieces.push(() => (cells = addressOf(scope, item, indexes)));
      pieces.push(gap, () => printCells(support, code, typeOf(item), cells, constant(count), ' '));
    } else {
      pieces.push(gap, { value: valueOf(scope, item), type: typeOf(item) });
    }
    gap = ' ';
  }
  write(code, support, [...pieces, '\n']);
  if (tracksLine) code.assign(support.variable('mid_line'), constant(0));
}

export function printByte({ code, support, tracksLine }: Scope, byte: Value): void {
  if (!tracksLine) return code.call('putchar', [byte]);
  const written = code.variable();
  code.call('putchar', [byte], written);
  code.assign(support.variable('mid_line'), binary(leaf(written), '!=', NEWLINE));
}

export function printGlobals(context: Context, code: Builder, globals: readonly Variable[]): void {
  const { support, names, built, tracksLine } = context;
  if (tracksLine) {
    code.when(leaf(support.variable('mid_line')), () => code.call('putchar', [NEWLINE]));
  }
  const entries = globals.flatMap((variable, at): Piece[] => {
    const [key, address] = [`${at ? ',' : ''}"${variable.name}":`, symbol(names.of(variable))];
    const { type } = variable;
    const [count, width] = lengthsOf(built, variable);
    if (count === undefined) return [key, { value: leaf({ address, type }), type }];
    if (width !== undefined) {
      return [key, () => printRows(support, code, type, address, count, width)];
    }
    return [key, () => printList(support, code, type, address, constant(count))];
  });
  write(code, support, ['{', ...entries, '}\n']);
}
