// The part of the run-time support that prints arrays. Each function is made once for each type of cell.
import { fieldFor } from '../../../core/formats.ts';
import { INT, type IntegerType, TYPES } from '../../../core/types.ts';
import type { Value } from '../languages/minor.ts';
import type { WordOperator } from '../languages/term.ts';
import { binary, choice, constant, element, leaf } from '../languages/terms.ts';
import type { Builder } from './builder.ts';
import { repeat, type Support } from './support.ts';

function cellAt(cells: Value, index: Value, type: IntegerType): Value {
  return leaf({ address: element(cells, index, type.bytes), type });
}

function stemFor(stem: string, { name }: IntegerType): string {
  return name === INT.name ? stem : `${stem}.${name}`;
}

/** Prints `count` numbers, of which there is at least one, with `gap` between them. */
export function printCells(
  support: Support,
  caller: Builder,
  type: IntegerType,
  cells: Value,
  count: Value,
  gap: string,
): void {
  const callee = support.define(stemFor('print_cells', type), 3, (code, cells, count, format) => {
    code.call('printf', [support.text(fieldFor(type)), leaf({ address: cells, type })]);
    repeat(code, 1, count, (at) => code.call('printf', [format, cellAt(cells, at, type)]));
  });
  caller.call(callee, [cells, count, support.text(gap + fieldFor(type))]);
}

const is = (left: Value, operator: WordOperator, right: number): Value =>
  binary(left, operator, constant(right));

/** Returns 0 from the function unless the bytes are valid UTF-8, in which only zeros follow a zero. */
function requireText(code: Builder, cells: Value, count: Value): void {
  // The next byte lies from `low` to `high`, and the character still lacks `owed` bytes.
  const [owed, low, high] = [0, 1, 2].map(() => code.variable());
  const expect = (...values: Value[]): void =>
    [low, high, owed].forEach((variable, at) => code.assign(variable, values[at]));
  const either = (test: Value, ifTrue: number, ifFalse: number | Value): Value =>
    choice(test, constant(ifTrue), typeof ifFalse === 'number' ? constant(ifFalse) : ifFalse);
  const refuseIf = (test: Value): void => code.when(test, () => code.leave(constant(0)));
  expect(constant(0), constant(0xf4), constant(0));
  repeat(code, 0, count, (at) => {
    const byte = code.copy(cellAt(cells, at, TYPES.uint8));
    refuseIf(binary(binary(byte, '<', leaf(low)), '|', binary(byte, '>', leaf(high))));
    refuseIf(binary(is(leaf(owed), '==', 0), '&', is(is(byte, '-', 0x80), 'u<', 0xc2 - 0x80)));
    const following = either(is(byte, '>=', 0xf0), 3, either(is(byte, '>=', 0xe0), 2, 1));
    const rest = is(is(leaf(owed), '-', 1), 'max', 0);
    const next = code.copy(choice(is(byte, '>=', 0xc2), following, rest));
    expect(constant(0), either(byte, 0xf4, 0), next);
    // The narrower ranges rule out overlong forms, surrogates and what lies beyond U+10FFFF.
    code.when(next, () =>
      expect(
        either(is(byte, '==', 0xe0), 0xa0, either(is(byte, '==', 0xf0), 0x90, 0x80)),
        either(is(byte, '==', 0xed), 0x9f, either(is(byte, '==', 0xf4), 0x8f, 0xbf)),
        next,
      ),
    );
  });
  refuseIf(leaf(owed));
}

/** The function that prints characters as a JSON string, if they are a text, and says whether they are. */
function textPrinter(support: Support): string {
  return support.define('print_text', 2, (code, cells, count) => {
    const write = (format: string, ...values: Value[]): void =>
      code.call('printf', [support.text(format), ...values]);
    requireText(code, cells, count);
    write('"');
    repeat(code, 0, count, (at) => {
      const [byte, written] = [code.copy(cellAt(cells, at, TYPES.uint8)), code.label()];
      const writeIf = (test: Value, ...what: Parameters<typeof write>): void =>
        code.when(test, () => {
          write(...what);
          code.jump(written);
        });
      for (const escaped of '"\\\b\t\n\f\r') {
        writeIf(is(byte, '==', escaped.charCodeAt(0)), JSON.stringify(escaped).slice(1, -1));
      }
      code.when(byte, () => {
        writeIf(is(byte, '<', 0x20), '\\u00%x%x', is(byte, '>>', 4), is(byte, '&', 15));
        code.call('putchar', [byte]);
      });
      code.place(written);
    });
    write('"');
    code.leave(constant(1));
  });
}

/** Prints one dimension as JSON. */
export function printList(
  support: Support,
  caller: Builder,
  type: IntegerType,
  cells: Value,
  count: Value,
): void {
  const callee = support.define(stemFor('print_list', type), 2, (code, cells, count) => {
    if (type.name === 'char') {
      const isText = code.variable();
      code.call(textPrinter(support), [cells, count], isText);
      code.when(leaf(isText), () => code.leave());
    }
    code.call('printf', [support.text('[')]);
    code.when(count, () => printCells(support, code, type, cells, count, ','));
    code.call('printf', [support.text(']')]);
  });
  caller.call(callee, [cells, count]);
}

/** Prints two dimensions as JSON. */
export function printRows(
  support: Support,
  caller: Builder,
  type: IntegerType,
  cells: Value,
  count: number,
  width: number,
): void {
  const callee = support.define(stemFor('print_rows', type), 3, (code, cells, count, width) => {
    code.call('printf', [support.text('[')]);
    repeat(code, 0, count, (row) => {
      code.when(row, () => code.call('printf', [support.text(',')]));
      printList(support, code, type, element(cells, binary(row, '*', width), type.bytes), width);
    });
    code.call('printf', [support.text(']')]);
  });
  caller.call(callee, [cells, constant(count), constant(width)]);
}
