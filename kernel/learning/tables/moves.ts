// The changes that annealing tries on tables.
import type { TableEngine } from '../../dvm/exact/table-engine.ts';
import { compareTuples } from '../../dvm/model/tuples.ts';
import type { Random } from '../random.ts';
import type { Chain } from './chain.ts';

/** A row changes in one column, and in each other with this chance, up to about `most` of them. */
const OTHER_COLUMNS = { chance: 0.3, most: 2 };

/** For programs: the chances that a row is moved, and that one more row changes too. */
const CHANCES = { move: 0.1, more: 0.3 };

export class Moves {
  /** For each table, the outcomes of each column. */
  private readonly columns: (readonly number[])[][];
  /** The rows in the order of their tables and tuples. */
  private sorted: number[] = [];

  constructor(
    private readonly engine: TableEngine,
    outcomes: readonly (readonly number[])[],
    private readonly random: Random,
  ) {
    this.columns = engine.map.shapes.map(({ decisions }) => decisions.map((at) => outcomes[at]));
  }

  /** How many ways there are to change one entry. */
  get count(): number {
    const ways = this.columns.map((columns) => columns.flat().length);
    return this.engine.rows.reduce((total, { table }) => total + ways[table], 0);
  }

  /** Gives every entry a random outcome. It outdates any chain. */
  scramble(): void {
    const { memory, rows } = this.engine;
    for (const { table, first } of rows) {
      this.columns[table].forEach((among, at) => (memory[first + at] = this.random.pick(among)));
    }
  }

  /** Changes a row that the example reads. */
  inTable(chain: Chain, example: number): void {
    const reads = chain.reads[example];
    if (reads.length > 0) this.redraw(chain, reads[this.random.below(reads.length)]);
  }

  /** Lines of a program work together and in order, and one that nothing reads now may be jumped to later. */
  inProgram(chain: Chain, example: number): void {
    const { random } = this;
    const { length } = this.engine.rows;
    if (length === 0) return;
    if (random.fraction() < CHANCES.move) {
      this.move(chain, random.below(length), random.below(length));
    } else this.inTable(chain, example);
    while (random.fraction() < CHANCES.more) this.redraw(chain, random.below(length));
  }

  private redraw(chain: Chain, row: number): void {
    const { random } = this;
    const columns = this.columns[this.engine.rows[row].table];
    const chosen = random.below(columns.length);
    const chance = Math.min(OTHER_COLUMNS.chance, OTHER_COLUMNS.most / columns.length);
    for (let column = 0; column < columns.length; column++) {
      if (column !== chosen && random.fraction() >= chance) continue;
      chain.change(row, column, columns[column][random.below(columns[column].length)]);
    }
  }

  /** Takes a row out and puts it in elsewhere, so that those between move up. Half the time it comes back changed. */
  private move(chain: Chain, from: number, to: number): void {
    const { rows } = this.engine;
    if (this.sorted.length < rows.length) {
      this.sorted = [...rows.keys()].sort(
        (first, second) =>
          rows[first].table - rows[second].table ||
          compareTuples(rows[first].tuple, rows[second].tuple),
      );
    }
    const { sorted } = this;
    const { table } = rows[sorted[from]];
    if (table !== rows[sorted[to]].table) return;
    for (let column = 0; column < this.columns[table].length; column++) {
      const moved = chain.outcome(sorted[from], column);
      for (let at = from, step = Math.sign(to - from); at !== to; at += step) {
        chain.change(sorted[at], column, chain.outcome(sorted[at + step], column));
      }
      chain.change(sorted[to], column, moved);
    }
    if (this.random.fraction() < 0.5) this.redraw(chain, sorted[to]);
  }
}
