// The size of everything, and so its place in H, once the macros and the input's lengths are known.
import { evaluateConstant, type Sizes } from '../core/constants.ts';
import { TYPES, wrapTo } from '../core/types.ts';
import { counted, fail, HncpError } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Span } from '../diagnostics/source.ts';
import { sourceName } from './ir/ir.ts';
import type { Executable } from './steps.ts';
import { FIELDS, isAmongArrays, type Scope, type Storage, type Stored } from './storage.ts';

export interface Layout {
  /** See storage.ts. */
  readonly sizes: Int32Array;
  /** The cells of H that the globals take: scalars first, then arrays. */
  readonly globalCells: number;
}

/** What an input says about sizes. */
export interface Sizing {
  readonly macros: ReadonlyMap<string, number>;
  /** The globals that it sets, with their lengths. */
  readonly lengths: ReadonlyMap<string, readonly number[]>;
}

/** Whether the input sets this global. */
export function isGiven({ sizes }: Layout, { record }: Stored): boolean {
  return sizes[record + FIELDS.GIVEN] !== 0;
}

export function sizesIn({ macros, globals }: Storage, sizes: Int32Array): Sizes<string> {
  return {
    macro: (name) => sizes[macros.get(name)!],
    length: (name, dimension) =>
      sizes[globals.variables.get(name)!.record + FIELDS.LENGTHS + dimension],
  };
}

/** `span` is where the input is written. */
export function layOut({ ir, storage }: Executable, sizing: Sizing, span?: Span): Layout {
  const sizes = new Int32Array(storage.sizeCount);
  const known = sizesIn(storage, sizes);

  ir.macros.forEach(({ name, type = 'int', value, fixedBy, span: definition }, index) => {
    const own = (): number | undefined => value && evaluateConstant(value, known, definition);
    const given = sizing.macros.get(name);
    if (fixedBy && given !== undefined && given !== own()) {
      throw new HncpError({
        message: `'${name}' cannot be set to ${wrapTo(TYPES[type], given)}`,
        span,
        notes: [fixedBy],
      });
    }
    sizes[index] = given ?? own() ?? 0;
  });

  let reals = 0;
  function placeArrays(scope: Scope, first: number): number {
    let next = first;
    for (const stored of scope.variables.values()) {
      const { variable, record, space } = stored;
      if (stored.isReferred) next++;
      const given = space === 'global' ? sizing.lengths.get(variable.name) : undefined;
      const lengths = variable.dimensions.map(
        (size, dimension) => given?.[dimension] ?? evaluateConstant(size, known, variable.span),
      );
      const count = lengths.reduce((product, length) => product * length, 1);
      const isReal = variable.type === 'float';
      sizes.set([Number(given !== undefined), isReal ? reals : next, count, ...lengths], record);
      if (isAmongArrays(stored)) next += count;
      else if (isReal && space === 'global') reals += count;
      const [taken, most] = isReal ? [reals, LIMITS.reals] : [next, LIMITS.cells];
      if (lengths.some((length) => length < 0 || length > most) || taken > most) {
        const limit = `sizes are not negative, and all arrays together hold at most ${counted(most, isReal ? 'float' : 'integer')}`;
        fail(
          variable.span,
          `'${sourceName(variable)}' cannot have the size ${lengths.join(' by ')}`,
          limit,
        );
      }
    }
    sizes[scope.arrayCells] = next - first;
    return next;
  }

  const globalCells = placeArrays(storage.globals, storage.globals.scalarCount);
  for (const frame of storage.frames) placeArrays(frame, 0);
  return { sizes, globalCells };
}

/** A global's first cell in H, or for one of `float` its address in the run's data. */
export function addressOf({ sizes }: Layout, { index, record }: Stored): number {
  return index >= 0 ? index : sizes[record + FIELDS.BASE];
}

export function lengthsOf({ sizes }: Layout, { variable, record }: Stored): number[] {
  return variable.dimensions.map((_, dimension) => sizes[record + FIELDS.LENGTHS + dimension]);
}
