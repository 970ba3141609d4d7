// `float`: data that comes from the input, and that only holes look at. An engine holds an address for it,
// so it must never be taken for an integer. `checkAny` refuses it, and the few uses that it has ask for it.
import type { Operand, Place } from '../../core/checked.ts';
import type { Expression as Size, Variable } from '../../core/core.ts';
import { isRealPlace } from '../../core/queries.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { contains, variableOf } from '../../core/walk.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { textOf } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { checkAnyOrReal } from './expressions.ts';
import { scalarIn } from './initialisers.ts';

function openSizesOf({ variable, indexes }: Place): readonly Size[] {
  return variable.dimensions.slice(indexes.length);
}

function printRealType(sizes: readonly Size[]): string {
  return `float${sizes.map((size) => `[${printExpression(size)}]`).join('')}`;
}

export const ABOUT_DIFFERENCES =
  'observe both values, as in ??(a, b, 0..1), since a hole can learn their difference';

export function withoutReal(operand: Operand, hint?: string): Operand {
  if (!isRealPlace(operand)) return operand;
  const text = textOf(operand.span);
  const what = openSizesOf(operand).length > 0 ? 'an array of floats' : 'a float';
  return fail(
    operand.span,
    `'${text}' is ${what}, which only a hole can look at`,
    hint ?? `observe it, as in ??(${text}, 0..1), or pass it to a parameter of its own type`,
  );
}

/** What is passed as, or first stored in, a variable of `float` with these sizes. */
export function checkReal(
  context: Context,
  node: Syntax.Expression,
  wanted: readonly Size[],
): Place {
  const { span } = node;
  const place = checkAnyOrReal(context, node);
  const expected = `expected ${printRealType(wanted)}`;
  if (!isRealPlace(place)) {
    fail(span, `${expected}, which '${textOf(span)}' is not`, 'floats come only from the input');
  }
  const given = openSizesOf(place);
  const agrees = (size: Size, at: number): boolean => {
    const way = printExpression(size) === printExpression(wanted[at]) ? 'evaluate' : 'fix';
    const [one, other] = [size, wanted[at]].map((each) =>
      context.constants[way]({ ...each, span }, 'the size of this argument'),
    );
    return one === other;
  };
  return given.length === wanted.length && given.every(agrees)
    ? place
    : fail(span, `${expected}, but '${textOf(span)}' is ${printRealType(given)}`);
}

export function checkRealDeclaration(
  { initialiser, name, specifiers, span }: Syntax.VariableDeclaration,
  storage: Variable['storage'],
  rank: number,
): void {
  const hint = 'declare it as a global, and give it in the input';
  if (specifiers.storage === 'static') fail(span, 'a float cannot be static', hint);
  if (storage === 'global') {
    if (initialiser) fail(initialiser.span, 'a global float gets its value only from the input');
    return;
  }
  if (rank > 0) fail(span, 'an array of floats is a global or a parameter', hint);
  if (!initialiser || !scalarIn(initialiser)) {
    fail(span, `'${name.name}' needs a value here, since a float cannot be changed`);
  }
}

/** The first and only value of a local `float`. */
export function checkRealValue(
  context: Context,
  node: Syntax.Expression,
  variable: Variable,
): Place {
  const value = checkReal(context, node, []);
  if (contains(value, (part) => variableOf(part) === variable)) {
    fail(node.span, `'${variable.name}' has no value yet`);
  }
  context.localReals.push(variable);
  return value;
}

/** The lengths of an observed value. A network is made for them, so examples cannot change them. */
export function observedShape(context: Context, value: Operand): number[] {
  if (!isRealPlace(value)) return [];
  const { span } = value;
  const shape = openSizesOf(value).map((size) =>
    context.constants.fix({ ...size, span }, 'the size of an observed array'),
  );
  return shape.includes(0) ? fail(span, 'a hole cannot observe an empty array') : shape;
}
