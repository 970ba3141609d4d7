// What the functions of one module share: the host's functions, the map of memory, and their numbers.
import { LIMITS } from '../../../diagnostics/limits.ts';
import type { Layout } from '../../layout.ts';
import { analyseLiveness, type Liveness } from '../../liveness.ts';
import type { Executable } from '../../steps.ts';
import type { Site } from '../generate.ts';
import type { Shortcut } from '../policy.ts';
import { ARRAY_CELLS, type TableMap } from '../table-map.ts';
import { call, type Code, constant } from './encoding.ts';
import { MOST_UNROLLED } from './inlining.ts';
import { type Facts, factsOf } from './routines.ts';

export const IMPORTS = {
  refuel: { parameters: 0 },
  decide: { parameters: 1 },
  print: { parameters: 1 },
  newline: { parameters: 1 },
  putchar: { parameters: 1 },
  // These never return.
  fault: { parameters: 3 },
  halt: { parameters: 2 },
  giveUp: { parameters: 0 },
};

export type Import = keyof typeof IMPORTS;
const IMPORT_NAMES = Object.keys(IMPORTS);

export function host(name: Import, ...operands: Code[]): Code {
  return [operands, call(IMPORT_NAMES.indexOf(name))];
}

/** The first cells of memory. H follows them. */
export const CELLS = {
  fuel: 0,
  /** These three serve runs on tables: see `ENDINGS` and table-map.ts. */
  ending: 1,
  run: 2,
  logged: 3,
  observed: 4,
  globals: 4 + LIMITS.observed,
};

/** A run on tables ends by returning from every call, since to throw takes longer than most such runs. */
export const ENDINGS = { none: 0, halted: 1, failed: 2 };

/** Every function's first parameters: the weight of the calls in progress, and the cells of their arrays. */
export const [DEPTH, TOP] = [0, 1];

/** A function that is still to be written. A deep one holds all the routines of a recursion. */
export interface Wanted {
  readonly routine: number;
  readonly isDeep: boolean;
}

export class Program {
  readonly facts: Facts[];
  readonly sites: Site[] = [];
  readonly wanted: Wanted[] = [];
  /** The cells of memory that have been given out. */
  cells: number;
  /** The first cell of the local arrays, and how many there is room for. */
  readonly arrays: { readonly first: number; readonly count: number };
  /** Calls are checked only where they repeat, so this leaves room for the longest chain of others. */
  readonly deepest: number;
  private analysed?: Liveness;
  private readonly numbers = new Map<string, number>();
  private readonly places = new Map<string, number>();

  constructor(
    readonly executable: Executable,
    readonly layout: Layout,
    readonly shortcutOf: (decision: number) => Shortcut | undefined,
    /** Makes a module for many short runs on these tables, which counts turns exactly as JavaScript does. */
    readonly tables?: TableMap,
  ) {
    this.facts = factsOf(executable);
    this.deepest =
      this.facts.reduce<number>((room, { weight }) => room - weight, LIMITS.callDepth) -
      MOST_UNROLLED;
    this.cells = tables?.end ?? CELLS.globals + layout.globalCells;
    const most = this.facts.reduce(
      (total, { cycle }, number) =>
        total + this.arrayCellsOf(number) * (cycle.length > 0 ? LIMITS.callDepth : 1),
      0,
    );
    const count = Math.min(most, tables ? ARRAY_CELLS : LIMITS.cells);
    this.arrays = { first: this.reserve('arrays', count), count };
  }

  get liveness(): Liveness {
    return (this.analysed ??= analyseLiveness(this.executable));
  }

  arrayCellsOf(routine: number): number {
    return this.layout.sizes[this.executable.storage.frames[routine].arrayCells];
  }

  /** The first cell of what is kept under this name. Memory costs nothing until it is used. */
  reserve(name: string, count: number): number {
    if (!this.places.has(name)) {
      this.places.set(name, this.cells);
      this.cells += count;
    }
    return this.places.get(name)!;
  }

  site(at: Site): Code {
    return constant(this.sites.push(at) - 1);
  }

  callTo(wanted: Wanted): Code {
    const key = `${wanted.routine} ${wanted.isDeep}`;
    if (!this.numbers.has(key)) this.numbers.set(key, this.wanted.push(wanted) - 1);
    return call(IMPORT_NAMES.length + this.numbers.get(key)!);
  }
}
