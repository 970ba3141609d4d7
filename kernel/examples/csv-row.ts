// The values in one row of a table. They are read before the sketch is known, as numbers where they can
// be and as text elsewhere, and again when the types are known. Only then is a cell refused.
import { fail, HncpError } from '../diagnostics/diagnostics.ts';
import { type Span, textOf } from '../diagnostics/source.ts';
import { parseCell, parseTexts, WORD } from './cell.ts';
import type { Example, Shaped, Written } from './example.ts';
import type { Side } from './names.ts';
import {
  type ListOrigin,
  listWithOrigin,
  type Origin,
  type Reading,
  withOrigin,
} from './origin.ts';
import { type DecimalMarks, parseReals } from './real-cell.ts';
import {
  BARE_HEXADECIMAL,
  checkShaped,
  emptyRecord,
  type Fault,
  LEADING_ZERO,
  numberIn,
  type Refuse,
  saysNothing,
} from './rules.ts';
import { type Row, spanOfCell, type Table, textOfCell, withCellName } from './table.ts';

interface Variable {
  readonly side: Side;
  readonly name: string;
  /** If its heading is like `input.v[2]`. */
  readonly element?: { readonly array: string; readonly index: number };
  /** What its cells other than lone digits are, which tells what such a digit is to a `char`. */
  hasCharacters: boolean;
  hasNumbers: boolean;
  /** Some cell can be nothing but a text. */
  hasTexts: boolean;
  /** The first row whose cell looks like hexadecimal numbers without their `0x`. */
  firstBareHexadecimal?: RowOfValues;
}

/** A column without a heading must stay empty, unless it comes first, where pandas and R number the rows. */
export type Column = Variable | 'ignored' | 'unnamed';

export interface Header {
  readonly table: Table;
  /** Empty cells at its end are here too, though they make no column. */
  readonly row: Row;
  readonly columns: readonly Column[];
  readonly marks: DecimalMarks;
  readonly hasElements: boolean;
}

export function isVariable(column: Column | undefined): column is Variable {
  return typeof column === 'object';
}

type Value = Shaped<Written | null>;

const DIGIT = /^\d$/;
const CHARACTER = /^(?:(.)|'(.)')$/su;
/** Nearly every cell is such a number, or a short list of them, which needs no careful reading. */
const PLAIN_NUMBER = /^(?:0|-?[1-9]\d{0,9})$/;
const PLAIN_FRACTION = /^-?\d+\.0*[1-9]\d*$/;
const PLAIN_LIST = /^\d{1,9}(?: \d{1,9}){1,999}$/;

/** It is made once, since a column of texts throws it for every cell. */
const NOT_NUMBERS = new SyntaxError('not numbers');

function giveUp(): never {
  throw NOT_NUMBERS;
}

function isWhole(value: Value | undefined): boolean {
  if (Array.isArray(value)) return value.every(isWhole);
  return typeof value === 'number' ? Number.isSafeInteger(value) : typeof value !== 'string';
}

/** Narrows a cell to the word that `indices` lead to, unless they lead to a whole list. */
function spanOfWord(cell: Span, value: unknown, indices: readonly number[]): Span {
  const isGrid = Array.isArray(value) && Array.isArray(value[0]);
  if (indices.length !== (isGrid ? 2 : 1) || textOf(cell).includes('(')) return cell;
  const position = isGrid ? indices[0] * (value[0] as unknown[]).length + indices[1] : indices[0];
  const word = [...textOf(cell).matchAll(WORD)].at(position);
  if (!word) return cell;
  const start = cell.start + word.index;
  return { ...cell, start, end: start + word[0].length };
}

class CellOfList implements ListOrigin {
  constructor(
    private readonly row: RowOfValues,
    private readonly index: number,
  ) {}

  textOf(list: object): string | undefined {
    return this.row.isAsRead(this.index, list) ? this.row.text(this.index) : undefined;
  }
}

export class RowOfValues implements Origin {
  constructor(
    private readonly row: Row,
    private readonly header: Header,
  ) {}

  read(): Pick<Example, 'input' | 'output'> {
    const sides = { input: emptyRecord<Value>(), output: emptyRecord<Value>() };
    let hasOutput = false;
    this.forEachVariable((column, index) => {
      const value = this.numbersOrText(column, index);
      if (value === undefined) return;
      sides[column.side][column.name] = value;
      if (Array.isArray(value)) listWithOrigin(value, new CellOfList(this, index));
      hasOutput ||= column.side === 'output' && !saysNothing(value);
      if (typeof value === 'number') column.hasNumbers ||= this.row.cells[index].length > 1;
      if (typeof value !== 'string') return;
      if (BARE_HEXADECIMAL.test(value)) column.firstBareHexadecimal ??= this;
      column.hasCharacters ||= CHARACTER.test(value);
      column.hasTexts ||= !LEADING_ZERO.test(this.row.cells[index]);
    });
    if (!hasOutput) {
      // An empty cell or `null` may yet turn out to be a text.
      this.forEachVariable(({ side, name }, index) => {
        if (side === 'output') sides.output[name] = this.text(index);
      });
    }
    const input = withOrigin(sides.input, this) as Example['input'];
    return { input, output: withOrigin(sides.output, this) };
  }

  /** Once all rows are read, a column with texts gives every cell as one, so that any copy means the same. */
  spellOut(sides: Pick<Example, Side>): void {
    this.forEachVariable(({ side, name, hasTexts }, index) => {
      if (hasTexts) (sides[side] as Record<string, Value>)[name] = this.text(index);
    });
  }

  reread(
    side: Side,
    values: Example['output'],
    readingOf: (name: string) => Reading | undefined,
  ): Example['output'] {
    const result = Object.assign(emptyRecord<Value>(), values);
    this.forEachVariable((column, index) => {
      if (column.side !== side) return;
      const [given, reading] = [
        values[column.name],
        readingOf(column.element?.array ?? column.name),
      ];
      const isSettled =
        reading === 'reals' ? typeof given !== 'string' : reading === 'integers' && isWhole(given);
      if (reading === undefined || isSettled || !this.isAsRead(index, given)) return;
      // That cell is refused first, since it shows that the others are not decimal either.
      if (reading === 'integers') column.firstBareHexadecimal?.typed(column, index, reading);
      const value = this.typed(column, index, reading);
      if (value === undefined) delete result[column.name];
      else result[column.name] = value;
    });
    return this.header.hasElements ? this.withElementsJoined(side, result, readingOf) : result;
  }

  /** An array of `float` may have a column for each element. */
  private withElementsJoined(
    side: Side,
    values: Example['output'],
    readingOf: (name: string) => Reading | undefined,
  ): Example['output'] {
    const [lists, joined] = [emptyRecord<Value[]>(), new Set<string>()];
    this.forEachVariable(({ side: own, name, element }, index) => {
      if (own !== side || !element || !(name in values)) return;
      if (readingOf(element.array) !== 'reals') return;
      const list = (lists[element.array] ??= []);
      const heading = (): Span => spanOfCell(this.header.row, index);
      if (element.array in values) fail(heading(), `'${element.array}' is given twice`);
      if (element.index !== list.length) {
        const message = `expected the column ${side}.${element.array}[${list.length}] here`;
        fail(heading(), message, "an array's columns come in order, from [0]");
      }
      list.push(values[name]);
      joined.add(name);
    });
    const result = Object.assign(emptyRecord(), lists) as Record<string, Value>;
    for (const name in values) if (!joined.has(name)) result[name] = values[name];
    return result;
  }

  refuse({ path: [side, name, ...indices], message, hint }: Fault): never {
    const { row, header } = this;
    const index = header.columns.findIndex(
      (each) => isVariable(each) && each.side === side && each.name === name,
    );
    if (index < 0 && indices.length > 0) {
      this.refuse({ path: [side, `${name}[${indices[0]}]`, ...indices.slice(1)], message, hint });
    }
    const cell = index < 0 ? row.span : spanOfCell(row, index);
    const isWholeCell = cell === row.span || indices.length === 0;
    const span = isWholeCell ? cell : this.spanOfItem(cell, indices as number[]);
    const error = new HncpError({ span, message, hint });
    throw header.table.isSheet ? withCellName(error) : error;
  }

  isAsRead(index: number, value: unknown): boolean {
    if (value === this.text(index)) return true;
    const read = this.numbersOrText(this.header.columns[index] as Variable, index);
    return JSON.stringify(value) === JSON.stringify(read);
  }

  private spanOfItem(cell: Span, indices: readonly number[]): Span {
    try {
      return spanOfWord(cell, parseCell(textOf(cell), false, giveUp), indices);
    } catch {
      return cell;
    }
  }

  private forEachVariable(take: (column: Variable, index: number) => void): void {
    this.header.columns.forEach((column, index) => isVariable(column) && take(column, index));
  }

  text(index: number): string {
    return textOfCell(this.row, index, this.header.row, this.header.table);
  }

  private numbersOrText(column: Variable, index: number): Value | undefined {
    const cell = this.row.cells[index];
    if (PLAIN_NUMBER.test(cell)) return Number(cell);
    if (PLAIN_LIST.test(cell)) return cell.split(' ').map(Number);
    if (this.header.marks.isInDoubt(cell)) return this.text(index);
    if (column.side === 'input' && PLAIN_FRACTION.test(cell)) return numberIn(cell);
    try {
      return this.numbers(column, index, giveUp, true);
    } catch {
      return this.text(index);
    }
  }

  /** Gives nothing for an output that is not to be compared. */
  private numbers(
    { side, name }: Variable,
    index: number,
    refuse: Refuse,
    reals = false,
  ): Value | undefined {
    const { isSheet, separator } = this.header.table;
    const [cell, path] = [this.row.cells[index], [side, name]];
    const refuseCell = (message: string, hint: string): never => refuse({ path, message, hint });
    if (LEADING_ZERO.test(cell)) return cell;
    if (cell !== '') {
      const parsed = parseCell(cell, separator !== ',', refuseCell);
      return checkShaped(parsed, side, path, refuse, { strings: false, reals });
    }
    if (side === 'input') {
      refuseCell(`input.${name} is empty`, 'give it a value; an empty list is written []');
    }
    if (!isSheet) return undefined;
    const message = `output.${name} is empty, merged, or a formula without a result`;
    return refuseCell(message, 'give it a value, or write null if any will do');
  }

  private typed(column: Variable, index: number, reading: Reading): Value | undefined {
    const { side, name, hasCharacters, hasNumbers } = column;
    const [text, path] = [this.text(index), [side, name]];
    const refuse = (fault: Fault): never => this.refuse(fault);
    const refuseCell = (message: string, hint: string): never => refuse({ path, message, hint });
    const cell = this.row.cells[index];
    if (reading === 'reals' && cell !== '') {
      const parsed = parseReals(cell, this.header.marks, refuseCell);
      return checkShaped(parsed, side, path, refuse, { strings: true, reals: true });
    }
    if (reading === 1) return text;
    if (reading === 2 && /['"]/.test(text)) {
      return checkShaped(parseTexts(text, refuseCell), side, path, refuse, {
        strings: true,
        reals: false,
      });
    }
    if (reading === 0 && DIGIT.test(text)) {
      if (hasCharacters !== hasNumbers) return hasCharacters ? text : Number(text);
      const message = `${side}.${name} may be the number ${text} or the character '${text}'`;
      refuseCell(message, `write 0x0${text} or '${text}'`);
    }
    const [, bare, quoted] = (reading === 0 && CHARACTER.exec(text)) || [];
    return bare ?? quoted ?? this.numbers(column, index, refuse);
  }
}
