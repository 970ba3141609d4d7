// Inputs that the examples might have had.
import { bisectLeft } from 'd3-array';
import { INT, type IntegerType } from '../../core/types.ts';
import type { Typed } from '../../dvm/values.ts';
import type { Example, Shaped } from '../../examples/example.ts';
import type { Random } from '../random.ts';

type Input = Example<Typed>['input'];

type Range = Pick<IntegerType, 'low' | 'high'>;

/** A text is drawn character by character, so that it stays valid UTF-8. */
const CODE_POINTS: Range = { low: -0x80, high: 0x10ffff };

function codesIn(cell: Typed): number[] {
  return typeof cell === 'string' ? Array.from(cell, (each) => each.codePointAt(0)!) : [cell];
}

function itemsOf(value: Shaped<Typed>): readonly Shaped<Typed>[] | undefined {
  return typeof value === 'number' ? undefined : typeof value === 'string' ? [...value] : value;
}

/** However few characters the examples have, a text may have any of these. */
const PRINTABLE = { low: 0x20, count: 95 };

/** A variable that has had no value just once has no others, if its values leave no gaps or come this often. */
const REPEATS_OF_A_CLOSED_SET = 8;

/** The values that one variable has had, and those that it might have. */
export class Pool {
  private readonly distinct: number[];
  /** The chance that the next value is a new one, which is the share of those seen once (Good and Turing). */
  readonly novelty: number;
  private readonly isClosed: boolean;
  /** The places in `distinct` before which there is room for another value. */
  private gaps?: number[];
  /** What it takes to write one value down. */
  readonly bits: number;

  constructor(
    private readonly values: readonly number[],
    private readonly range: Range,
    private readonly isText: boolean,
  ) {
    const counts = new Map<number, number>();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    this.distinct = [...counts.keys()].sort((first, second) => first - second);
    const shares = Array.from(counts.values(), (count) => count / values.length);
    this.novelty = [...counts.values()].filter((count) => count === 1).length / values.length;
    const isFull =
      counts.size > this.width || values.length >= REPEATS_OF_A_CLOSED_SET * counts.size;
    this.isClosed = this.novelty === 0 && isFull;
    const entropy = shares.reduce((total, share) => total - share * Math.log2(share), 0);
    this.bits = entropy + this.novelty * Math.log2((this.width + 1) / counts.size);
  }

  get size(): number {
    return this.values.length;
  }

  private get width(): number {
    return this.distinct.at(-1)! - this.distinct[0];
  }

  seen(value: number): boolean {
    return this.distinct[bisectLeft(this.distinct, value)] === value;
  }

  inRange(value: number): boolean {
    return value >= this.distinct[0] && value <= this.distinct.at(-1)!;
  }

  /** From the least value to the greatest, and each of them if those between are not to be expected. */
  get extent(): { range: Range; only?: readonly number[] } {
    const { distinct } = this;
    const hasGaps = this.isClosed && distinct.length <= this.width;
    return {
      range: { low: distinct[0], high: distinct.at(-1)! },
      only: hasGaps ? distinct : undefined,
    };
  }

  /** A value as the examples would have it. */
  likely(random: Random): number {
    // Values that fill their range leave little room for new ones, however seldom each was seen.
    const room = 1 - this.distinct.length / (this.width + 2);
    if (random.fraction() >= Math.min(this.novelty, room)) return random.pick(this.values);
    return this.unseen(random, Math.ceil(this.width / this.distinct.length) || 1);
  }

  /** A value between or around the examples'. */
  nearby(random: Random): number {
    if (this.isText && random.below(4) === 0) return PRINTABLE.low + random.below(PRINTABLE.count);
    if (this.isClosed || random.below(2) === 0) return random.pick(this.values);
    return this.unseen(random, Math.max(2, Math.ceil(this.width / 4)));
  }

  /** A new value is as likely to fall into any gap between earlier ones as `beyond` either end. */
  private unseen(random: Random, beyond: number): number {
    const { distinct, range } = this;
    // Values that have never been negative, or 0, are taken to stay so.
    const floor = distinct[0] < 0 ? range.low : Math.min(1, distinct[0]);
    const above = (gap: number): number =>
      distinct[gap - 1] ?? Math.max(floor, distinct[0] - beyond) - 1;
    const below = (gap: number): number =>
      distinct[gap] ?? Math.min(range.high, distinct[gap - 1] + beyond) + 1;
    this.gaps ??= [...distinct.keys(), distinct.length].filter(
      (gap) => below(gap) - above(gap) > 1,
    );
    if (this.gaps.length === 0) return random.pick(this.values);
    const gap = random.pick(this.gaps);
    return above(gap) + 1 + random.below(below(gap) - above(gap) - 1);
  }
}

/** A pool for each variable, by its name in lower case. */
export function poolsOf(
  sides: readonly Example<Typed>['output'][],
  typeOf: (name: string) => IntegerType | undefined = () => INT,
): Map<string, Pool> {
  const found = new Map<string, { values: number[]; range: Range }>();
  for (const [name, value] of sides.flatMap((side) => Object.entries(side))) {
    const key = name.toLowerCase();
    if (!found.has(key)) found.set(key, { values: [], range: typeOf(name) ?? INT });
    const pool = found.get(key)!;
    for (const cell of [value].flat(2)) {
      if (typeof cell === 'number') pool.values.push(cell);
      else if (cell !== null) {
        for (const code of codesIn(cell)) pool.values.push(code);
        pool.range = CODE_POINTS;
      }
    }
  }
  return new Map(
    [...found].flatMap(([name, { values, range }]) =>
      values.length > 0 ? [[name, new Pool(values, range, range === CODE_POINTS)] as const] : [],
    ),
  );
}

function isAscending(value: Shaped<Typed>): boolean {
  return (
    !Array.isArray(value) ||
    value.every((cell, at) => typeof cell !== 'string' && (at === 0 || value[at - 1] <= cell))
  );
}

/** Lists of so many items in all are not in order by chance. */
const ITEMS_IN_ORDER = 12;

export class InputMaker {
  private readonly pools: Map<string, Pool>;
  private readonly ascending = new Set<string>();

  /** `macros` are in lower case. Their values are sizes, and are never drawn. */
  constructor(
    inputs: readonly Input[],
    private readonly macros: ReadonlySet<string>,
    typeOf: (name: string) => IntegerType | undefined,
    private readonly random: Random,
  ) {
    this.pools = poolsOf(inputs, typeOf);
    for (const name of Object.keys(inputs[0])) {
      const lists = inputs.map((input) => input[name]).filter((value) => Array.isArray(value));
      const steps = lists.reduce((total, { length }) => total + length - 1, 0);
      if (steps >= ITEMS_IN_ORDER && lists.every(isAscending)) this.ascending.add(name);
    }
  }

  /** Whether real inputs would give a macro new values, which those that are made here lack. */
  get missesMacros(): boolean {
    return [...this.macros].some((name) => (this.pools.get(name)?.novelty ?? 0) > 0);
  }

  valuesOf(name: string): Pool['extent'] | undefined {
    return this.pools.get(name.toLowerCase())?.extent;
  }

  /** Shaped like `origin`, with each cell drawn afresh. */
  likely(origin: Input): Input {
    return this.redrawn(origin, (pool) => pool.likely(this.random));
  }

  /** With some cells between or around the examples' values, or with longer or shorter lists. */
  nearby(origin: Input, mayResize = true): Input {
    const { random } = this;
    const lists = Object.values(origin)
      .map(itemsOf)
      .filter((items) => items !== undefined);
    if (mayResize && lists.length > 0 && random.below(2) === 0) {
      const { length } = random.pick(lists);
      return this.likely(
        this.resized(origin, length, Math.max(1, length + random.pick([-1, 1, 2]))),
      );
    }
    // An input that keeps most of an example keeps most of what makes that a valid one.
    const share = lists.length > 0 ? random.pick([0.25, 1]) : 1;
    return this.redrawn(origin, (pool, old) =>
      random.fraction() < share ? pool.nearby(random) : old,
    );
  }

  /** With `value` in a share of the cells of those variables whose range it lies in. */
  having(origin: Input, value: number, share: number): Input {
    return this.redrawn(origin, (pool, old) =>
      pool.inRange(value) && this.random.fraction() < share ? value : old,
    );
  }

  /** Whether each of its values is one that the examples have, or at least lies within their range. */
  allValues(input: Input, are: 'seen' | 'inRange'): boolean {
    return Object.entries(input).every(([name, value]) =>
      [value]
        .flat(2)
        .flatMap(codesIn)
        .every((cell) => this.pools.get(name.toLowerCase())?.[are](cell)),
    );
  }

  /** Every dimension and macro that was `from` becomes `to`. */
  private resized(origin: Input, from: number, to: number): Input {
    const resize = (value: Shaped<Typed>): Shaped<Typed> => {
      const items = itemsOf(value);
      if (!items || items.length === 0) return value;
      const length = items.length === from ? to : items.length;
      const repeated = Array.from({ length }, (_, at) => items[at % items.length]);
      return typeof value === 'string' ? repeated.join('') : (repeated.map(resize) as Typed[]);
    };
    return Object.fromEntries(
      Object.entries(origin).map(([name, value]) => [
        name,
        this.macros.has(name.toLowerCase()) && value === from ? to : resize(value),
      ]),
    );
  }

  private redrawn(origin: Input, draw: (pool: Pool, old: number) => number): Input {
    const entries = Object.entries(origin).map(([name, given]): [string, Shaped<Typed>] => {
      const pool = this.pools.get(name.toLowerCase());
      if (!pool || this.macros.has(name.toLowerCase())) return [name, given];
      // Where other examples give lists, the pool has negative bytes, which are no characters.
      const character = (old: number): string => String.fromCodePoint(Math.abs(draw(pool, old)));
      const redraw = (value: Shaped<Typed>): Shaped<Typed> => {
        if (typeof value === 'string') return codesIn(value).map(character).join('');
        return Array.isArray(value) ? (value.map(redraw) as Typed[]) : draw(pool, value);
      };
      const value = redraw(given);
      const isSorted = this.ascending.has(name) && Array.isArray(value);
      return [name, isSorted ? (value as number[]).sort((first, second) => first - second) : value];
    });
    return Object.fromEntries(entries);
  }
}
