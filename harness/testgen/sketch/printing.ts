// Random statements that print.
import { several } from '../several.ts';
import { bare, expression, place, text } from './expressions.ts';
import { drawText } from './literals.ts';
import { isScalar, oneOf, onlyIf, type Scope, wordFrom } from './scope.ts';

/** A field of a format, and then its arguments. */
function field(scope: Scope): string[] {
  const { random } = scope;
  const number = (): string => bare(expression(scope, 1));
  const conversion = wordFrom(scope, 'd d i u u x x X o c s s hhd hu');
  const isNumber = !'cs'.includes(conversion);
  const flags = random.pick(['', '', '-', ...(isNumber ? ['0', '0', '+', '+0', '-0'] : [])]);
  const width = random.pick(['', '', '1', '2', '4', '8', '12', '*']);
  const precision = conversion === 's' ? random.pick(['', '', '', '.0', '.2']) : '';
  return [
    `%${flags}${width}${precision}${conversion}`,
    ...(width === '*' ? [`(int)${expression(scope, 0)} % 9`] : []),
    conversion === 's' ? text(scope) : number(),
  ];
}

/** The arguments of a `printf`. */
function formatted(scope: Scope): string {
  const fields = several(scope.random, 0, 3, () => field(scope));
  const between = (): string => drawText(scope, 0, 1).replace('%', '%%');
  const format = fields.map(([written]) => between() + written).join('') + between();
  const ending = scope.random.below(4) > 0 ? '\\n' : '.';
  return [`"${format}${ending}"`, ...fields.flatMap((each) => each.slice(1))].join(', ');
}

export function printing(scope: Scope): string {
  const { random, isPlainC, variables } = scope;
  const arrays = variables.filter((each) => !isScalar(each) && !each.isPointer);
  const item = (): string =>
    isPlainC || random.below(3) > 0 ? bare(expression(scope, 1)) : random.pick(arrays).name;
  return oneOf(random, [
    [2, () => `print(${several(random, 1, 3, item).join(', ')});`],
    [1, () => `putchar(${scope.isWide ? "'a'" : '48'} + (${expression(scope, 1)} & 7));`],
    ...onlyIf(
      scope.isEveryday,
      [4, () => `printf(${formatted(scope)});`],
      [0.5, () => `${place(scope, 0)} = printf(${formatted(scope)});`],
      [0.5, () => `SAY(${formatted(scope)});`],
      [0.5, () => `SHOW(${bare(expression(scope, 1))});`],
      [1, () => `puts(${text(scope)});`],
    ),
  ]);
}
