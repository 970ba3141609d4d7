// What every part of the C printer works with.
import { ANY, exactly, includes, SIZE } from '../../core/bounds/bounds.ts';
import type { Sizing } from '../../core/bounds/estimator.ts';
import { literal } from '../../core/build.ts';
import type { Core, Expression, Variable } from '../../core/core.ts';
import { sizeMacrosOf } from '../../core/queries.ts';
import type { BuiltInput } from '../../dvm/built-input.ts';
import { type SharedContext, sharedContextFor } from '../context.ts';
import type { ExportRequest } from '../target.ts';
import { isReserved } from './reserved.ts';
import { SUPPORT, type SupportName } from './support.ts';

export interface Context extends SharedContext<SupportName> {
  readonly built: BuiltInput;
}

/** The size that the sketch gives to an array, unless the input has given it another. */
export function sizeOf(built: BuiltInput, array: Variable, dimension: number): Expression {
  const [size, length] = [array.dimensions[dimension], built.length(array, dimension)];
  return built.evaluate(size) === length ? size : literal(length, size.span);
}

/** A reader may well edit a `#define`, so nothing is concluded from the value of one that may change. */
export function contextFor(request: ExportRequest, core: Core, built: BuiltInput): Context {
  const sizes = sizeMacrosOf(core);
  const fixed = new Set(core.macros.filter(({ fixedBy }) => fixedBy).map(({ name }) => name));
  const sizing: Sizing = {
    macro(name) {
      if (fixed.has(name)) return exactly(built.macro(name));
      return sizes.has(name) && includes(SIZE, built.macro(name)) ? SIZE : ANY;
    },
    length: (array, dimension) => sizeOf(built, array, dimension),
  };
  return {
    ...sharedContextFor(request, core, { isReserved, definitions: SUPPORT, sizing }),
    built,
  };
}
