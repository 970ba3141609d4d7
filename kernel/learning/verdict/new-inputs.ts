// Inputs that the examples might have had.
import { bisectLeft } from 'd3-array';
import { INT_MAX, INT_MIN } from '../../core/operators.ts';
import type { Example, Shaped } from '../../examples/example.ts';
import type { Random } from '../random.ts';

type Input = Example['input'];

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

  constructor(private readonly values: readonly number[]) {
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

  /** A value as the examples would have it. */
  likely(random: Random): number {
    // Values that fill their range leave little room for new ones, however seldom each was seen.
    const room = 1 - this.distinct.length / (this.width + 2);
    if (random.fraction() >= Math.min(this.novelty, room)) return random.pick(this.values);
    return this.unseen(random, Math.ceil(this.width / this.distinct.length) || 1);
  }

  /** A value between or around the examples'. */
  nearby(random: Random): number {
    if (this.isClosed || random.below(2) === 0) return random.pick(this.values);
    return this.unseen(random, Math.max(2, Math.ceil(this.width / 4)));
  }

  /** A new value is as likely to fall into any gap between earlier ones as `beyond` either end. */
  private unseen(random: Random, beyond: number): number {
    const { distinct } = this;
    // Values that have never been negative, or 0, are taken to stay so.
    const floor = distinct[0] < 0 ? INT_MIN : Math.min(1, distinct[0]);
    const above = (gap: number): number =>
      distinct[gap - 1] ?? Math.max(floor, distinct[0] - beyond) - 1;
    const below = (gap: number): number =>
      distinct[gap] ?? Math.min(INT_MAX, distinct[gap - 1] + beyond) + 1;
    this.gaps ??= [...distinct.keys(), distinct.length].filter(
      (gap) => below(gap) - above(gap) > 1,
    );
    const gap = random.pick(this.gaps);
    return above(gap) + 1 + random.below(below(gap) - above(gap) - 1);
  }
}

/** A pool for each variable, by its name in lower case. */
export function poolsOf(sides: readonly Example['output'][]): Map<string, Pool> {
  const values = new Map<string, number[]>();
  for (const [name, value] of sides.flatMap((side) => Object.entries(side))) {
    const key = name.toLowerCase();
    if (!values.has(key)) values.set(key, []);
    for (const cell of [value].flat(2)) if (cell !== null) values.get(key)!.push(cell);
  }
  return new Map(
    [...values].flatMap(([name, all]) => (all.length > 0 ? [[name, new Pool(all)] as const] : [])),
  );
}

function isAscending(value: Shaped<number>): boolean {
  return !Array.isArray(value) || value.every((cell, at) => at === 0 || value[at - 1] <= cell);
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
    private readonly random: Random,
  ) {
    this.pools = poolsOf(inputs);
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

  /** Shaped like `origin`, with each cell drawn afresh. */
  likely(origin: Input): Input {
    return this.redrawn(origin, (pool) => pool.likely(this.random));
  }

  /** With some cells between or around the examples' values, or with longer or shorter lists. */
  nearby(origin: Input): Input {
    const { random } = this;
    const lists = Object.values(origin).filter((value) => Array.isArray(value));
    if (lists.length > 0 && random.below(2) === 0) {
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

  /** Whether each of its values is one that the examples have, or at least lies within their range. */
  allValues(input: Input, are: 'seen' | 'inRange'): boolean {
    return Object.entries(input).every(([name, value]) =>
      [value].flat(2).every((cell) => this.pools.get(name.toLowerCase())?.[are](cell)),
    );
  }

  /** Every dimension and macro that was `from` becomes `to`. */
  private resized(origin: Input, from: number, to: number): Input {
    const resize = (value: Shaped<number>): Shaped<number> => {
      if (!Array.isArray(value) || value.length === 0) return value;
      const length = value.length === from ? to : value.length;
      return Array.from({ length }, (_, at) => resize(value[at % value.length])) as number[];
    };
    return Object.fromEntries(
      Object.entries(origin).map(([name, value]) => [
        name,
        this.macros.has(name.toLowerCase()) && value === from ? to : resize(value),
      ]),
    );
  }

  private redrawn(origin: Input, draw: (pool: Pool, old: number) => number): Input {
    const entries = Object.entries(origin).map(([name, given]): [string, Shaped<number>] => {
      const pool = this.pools.get(name.toLowerCase());
      if (!pool || this.macros.has(name.toLowerCase())) return [name, given];
      const redraw = (value: Shaped<number>): Shaped<number> =>
        Array.isArray(value) ? (value.map(redraw) as number[]) : draw(pool, value);
      const value = redraw(given);
      const isSorted = this.ascending.has(name) && Array.isArray(value);
      return [name, isSorted ? (value as number[]).sort((first, second) => first - second) : value];
    });
    return Object.fromEntries(entries);
  }
}
