// Where each variable lives. Scalars have fixed cells. Whatever depends on an example's sizes, such as
// where an array begins, is an entry in a vector `sizes`, which layout.ts fills in.
import { type IrProgram, type IrVariable, referredIn } from './ir/ir.ts';

export interface Stored {
  readonly variable: IrVariable;
  readonly space: 'frame' | 'global';
  /** A scalar's slot in its frame, or its cell in H. One that is referred to lies among the arrays, and has -1, as has a global of `float`. */
  readonly index: number;
  /** Of a reference: the slot for the address of its first cell. The next one has its length. */
  readonly reference?: number;
  /** A reference may stand for it. A cell before it stays free, so that its address is neither 0 nor another's. */
  readonly isReferred: boolean;
  /** Its first entry in `sizes`; `FIELDS` says what follows. */
  readonly record: number;
}

/**
 * A local array's `base` counts from the first array of its frame, and that of a global of `float` is its address
 * in the run's data. Its lengths follow `LENGTHS`.
 */
export const FIELDS = { GIVEN: 0, BASE: 1, COUNT: 2, LENGTHS: 3 } as const;

export interface Scope {
  readonly variables: ReadonlyMap<string, Stored>;
  readonly scalarCount: number;
  /** The entry of `sizes` that counts the cells of all its arrays. */
  readonly arrayCells: number;
  readonly hasArrays: boolean;
}

export interface Storage {
  /** Entries of `sizes`. */
  readonly macros: ReadonlyMap<string, number>;
  readonly globals: Scope;
  /** One for each routine. */
  readonly frames: Scope[];
  readonly sizeCount: number;
}

export function isAmongArrays({ variable, index, reference }: Stored): boolean {
  return index < 0 && reference === undefined && variable.type !== 'float';
}

export function assignStorage(program: IrProgram): Storage {
  let sizeCount = 0;
  const macros = new Map(program.macros.map(({ name }) => [name, sizeCount++]));

  function scope(
    declared: IrVariable[],
    space: Stored['space'],
    referred: ReadonlySet<string>,
  ): Scope {
    const variables = new Map<string, Stored>();
    let scalarCount = 0;
    for (const variable of declared) {
      const rank = variable.dimensions.length;
      const isReal = variable.type === 'float';
      const isReferred = referred.has(variable.name) && !variable.isReference && !isReal;
      const isScalar = isReal ? space === 'frame' : rank === 0 && !isReferred;
      variables.set(variable.name, {
        variable,
        space,
        index: isScalar ? scalarCount++ : -1,
        reference: variable.isReference ? (scalarCount += 2) - 2 : undefined,
        isReferred,
        record: sizeCount,
      });
      sizeCount += FIELDS.LENGTHS + rank;
    }
    return {
      variables,
      scalarCount,
      arrayCells: sizeCount++,
      hasArrays: [...variables.values()].some(isAmongArrays),
    };
  }

  const referred = program.routines.map(referredIn);
  const globals = scope(
    program.globals,
    'global',
    new Set(referred.flatMap((names) => [...names])),
  );
  const frames = program.routines.map(({ locals }, at) => scope(locals, 'frame', referred[at]));
  return { macros, globals, frames, sizeCount };
}
