// How much room a call takes, for the exports that have to tell a stack overflow from a crash.
import { binary, literal } from '../core/build.ts';
import type { Expression, Routine } from '../core/core.ts';
import { variablesDeclaredIn } from '../core/queries.ts';
import { isReal } from '../core/types.ts';
import { nodesIn } from '../core/walk.ts';

/** The integers that the frames of a program without recursion may hold on the usual stack. */
export const USUAL_STACK = 2 ** 16;

/** The limit on calls in progress is limit enough for frames with no more scalars than this. */
const FEW_SCALARS = 100;

/** The integers that one call holds, as a constant expression, unless they are too few to count. */
export function frameSizeOf({ parameters, body, span }: Routine): Expression | undefined {
  const locals = [...parameters, ...variablesDeclaredIn(nodesIn(body))];
  const arrays = locals.filter(
    ({ dimensions, pointer, type }) => dimensions.length > 0 && !pointer && !isReal(type),
  );
  const scalars = locals.length - arrays.length;
  const sizes = [
    ...arrays.map(({ dimensions }) => dimensions.reduce((rows, row) => binary(rows, '*', row))),
    ...(scalars > FEW_SCALARS ? [literal(scalars, span)] : []),
  ];
  return sizes.length > 0 ? sizes.reduce((total, size) => binary(total, '+', size)) : undefined;
}
