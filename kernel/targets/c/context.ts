// What every part of the C printer works with.
import { ANY, exactly, includes, SIZE } from '../../core/bounds/bounds.ts';
import type { Sizing } from '../../core/bounds/estimator.ts';
import { literal } from '../../core/build.ts';
import type { Core, Expression, Variable } from '../../core/core.ts';
import { variablesChangedIn } from '../../core/pointer-flow.ts';
import { sizeMacrosOf } from '../../core/queries.ts';
import { fileNameOf } from '../../diagnostics/source.ts';
import type { BuiltInput } from '../../dvm/built-input.ts';
import { type SharedContext, sharedContextFor } from '../context.ts';
import type { ExportRequest } from '../target.ts';
import { PointerFacts } from './pointer-facts.ts';
import { reservedIn } from './reserved.ts';
import { supportFor, type SupportName } from './support.ts';
import { Types } from './types.ts';

export interface Context extends SharedContext<SupportName> {
  readonly built: BuiltInput;
  readonly types: Types;
  readonly pointers: PointerFacts;
  /** The variables that a statement changes, by their names or through pointers. */
  readonly changed: ReadonlySet<Variable>;
}

/** The size that the sketch gives to an array, unless the input has given it another. */
export function sizeOf(built: BuiltInput, array: Variable, dimension: number): Expression {
  const [size, length] = [array.dimensions[dimension], built.length(array, dimension)];
  return built.evaluate(size) === length ? size : literal(length, size.span);
}

/** A reader may well edit a `#define`, so nothing is concluded from the value of one that may change. */
function sizingFor(core: Core, built: BuiltInput): Sizing {
  const sizes = sizeMacrosOf(core);
  const fixed = new Set(core.macros.filter(({ fixedBy }) => fixedBy).map(({ name }) => name));
  return {
    macro(name) {
      if (fixed.has(name)) return exactly(built.macro(name));
      return sizes.has(name) && includes(SIZE, built.macro(name)) ? SIZE : ANY;
    },
    length: (array, dimension) => sizeOf(built, array, dimension),
  };
}

/** Gives also the Core to print, which lacks what C has itself: string literals and standard routines. */
export function contextFor(
  request: ExportRequest,
  whole: Core,
  built: BuiltInput,
): { context: Context; core: Core } {
  const own = { ...whole, routines: whole.routines.filter(({ standard }) => !standard) };
  const pointers = new PointerFacts(own);
  const core = { ...own, globals: own.globals.filter((each) => !pointers.isPlainLiteral(each)) };
  const isReserved = reservedIn(whole);
  const shared = sharedContextFor(request, core, {
    isReserved,
    definitions: supportFor(fileNameOf(request.source)),
    sizing: sizingFor(core, built),
  });
  const context = {
    ...shared,
    built,
    types: new Types(core, shared.names, isReserved),
    pointers,
    changed: variablesChangedIn(own),
  };
  return { context, core };
}
