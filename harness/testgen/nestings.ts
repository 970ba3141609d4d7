// One specification for each way of putting the constructs inside one another.
import { type Construct, CONSTRUCTS, type Nest, type Specification } from './specification.ts';

/** There are 3,905 nestings up to this depth. */
export const DEEPEST_NESTING = 5;

/** The shallow ones first. Each lists its constructs from the outside in. */
function nestingsUpTo(depth: number): Construct[][] {
  if (depth === 0) return [];
  const inner = [[], ...nestingsUpTo(depth - 1)];
  return inner.flatMap((rest) => CONSTRUCTS.map((construct) => [construct, ...rest]));
}

function nestsOf([construct, ...rest]: Construct[]): Nest[] {
  return [{ construct, inside: rest.length > 0 ? nestsOf(rest) : [] }];
}

/** By names such as `for-if`. In each, that nesting takes the place of every function's constructs. */
export function everyNesting(
  specification: Specification,
  depth: number,
): Map<string, Specification> {
  return new Map(
    nestingsUpTo(depth).map((nesting) => {
      const nests = nestsOf(nesting);
      const functions = specification.functions.map((func) => ({ ...func, nests }));
      return [nesting.join('-'), { ...specification, functions }];
    }),
  );
}
