// A table's cell for a variable of `float`: numbers with either decimal mark, or the names of files.
import { parseCell, parseTexts, WORD } from './cell.ts';
import { FILE_NAME } from './data-files.ts';
import { numberIn, REAL } from './rules.ts';
import type { Table } from './table.ts';

type Refuse = (message: string, hint: string) => never;

/** Its point or comma may mark decimals, or thousands. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/;
const WITH_MARK = /^[+-]?\d*([.,])\d+(?:e[+-]?\d+)?$/i;

/** Which of a point and a comma marks decimals in one table. Where commas part the cells, only a point can. */
export class DecimalMarks {
  /** Those that some number shows to be decimal marks. */
  private readonly seen = new Set<string>();
  private readonly hasOnlyPoints: boolean;

  constructor(private readonly table: Table) {
    this.hasOnlyPoints = table.separator === ',' || table.isSheet === true;
  }

  /** Learns from a cell, and says whether its meaning waits on the other cells or on its variable's type. */
  isInDoubt(cell: string): boolean {
    if (this.hasOnlyPoints) return false;
    let isInDoubt = false;
    for (const word of cell.split(' ')) {
      const mark = WITH_MARK.exec(word)?.[1];
      if (!mark) continue;
      const isAmbiguous = AMBIGUOUS.test(word);
      if (!isAmbiguous) this.seen.add(mark);
      isInDoubt ||= isAmbiguous || mark === ',';
    }
    return isInDoubt;
  }

  withPoints(cell: string, refuse: Refuse): string {
    if (this.hasOnlyPoints || /[[(]/.test(cell)) return cell;
    const usual = this.table.separator === ';' ? ',' : '.';
    const marks = this.seen.size > 0 ? [...this.seen].join('') : usual;
    return cell.replace(/[^ ]+/g, (word) => {
      const [, mark = marks] = AMBIGUOUS.exec(word) ?? [];
      if (mark !== marks) {
        const [small, large] = ['.', ''].map((put) => Number(word.replace(mark, put)));
        refuse(`'${word}' may be ${small} or ${large}`, `write ${word}0 or ${large}`);
      }
      return WITH_MARK.test(word) ? word.replace(',', '.') : word;
    });
  }
}

/** Past four lists the reader refuses it anyway. */
function withNumbers(value: unknown, depth = 0): unknown {
  if (Array.isArray(value) && depth < 4) return value.map((item) => withNumbers(item, depth + 1));
  return typeof value === 'string' && REAL.test(value) ? numberIn(value) : value;
}

/** `cell` is trimmed and not empty. */
export function parseReals(cell: string, marks: DecimalMarks, refuse: Refuse): unknown {
  if (/^\[[\s[]*['"]/.test(cell)) return parseTexts(cell, refuse);
  // A name may have spaces or brackets in it.
  if (FILE_NAME.test(cell)) {
    const words = cell.match(WORD)!;
    return words.length > 1 && words.every((word) => FILE_NAME.test(word)) ? words : cell;
  }
  const text = marks.withPoints(cell, refuse);
  return withNumbers(REAL.test(text) ? text : parseCell(text, false, refuse));
}
