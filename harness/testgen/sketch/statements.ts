// Random statements that stand between a sketch's constructs.
import { indented } from '../../../kernel/internal.ts';
import { several } from '../several.ts';
import { condition, effect, expression, place, storable } from './expressions.ts';
import { LENGTH, oneOf, type Scope, wordFrom } from './scope.ts';

/** An expression without the parentheses around the whole of it. */
export function bare(text: string): string {
  let depth = 0;
  const closing = [...text].findIndex((each) => (depth += +(each === '(') - +(each === ')')) === 0);
  return text.startsWith('(') && closing === text.length - 1 ? text.slice(1, -1) : text;
}

export function value(scope: Scope, depth = 2): string {
  return bare(storable(scope, expression(scope, depth)));
}

function assignment(scope: Scope): string {
  return `${place(scope)} = ${value(scope)};`;
}

/** A block whose variable hides another. C would not let the hidden one into the initialiser. */
function hiding(scope: Scope): string[] {
  const name = scope.random.pick(scope.scalars);
  const outside = { ...scope, scalars: scope.scalars.filter((other) => other !== name) };
  const start = scope.isPlainC || scope.random.below(2) ? ` = ${value(outside, 1)}` : '';
  const uses = [
    assignment(scope),
    `${place(outside)} = ${bare(storable(scope, `(${name} + ${place(outside)})`))};`,
  ];
  return ['{', ...indented([`int ${name}${start};`, ...uses]), '}'];
}

/** An array that starts afresh each time, or a variable that does not. */
function declaring(scope: Scope): string[] {
  const lines = oneOf(scope.random, [
    [
      1,
      () => {
        const within = { ...scope, arrays: [{ name: 'cells', dimensions: ['3'] }] };
        const cell = (): string => `cells[abs(${expression(scope, 1)} % 3)]`;
        const start = `${wordFrom(scope, '[0] [1] [2]')} = ${value(scope, 1)}`;
        return [
          `int cells[3] = {${start}};`,
          `${cell()} += 2;`,
          `${place(scope)} = ${cell()} - ${expression(within, 0)};`,
        ];
      },
    ],
    [
      1,
      () => [
        `static int visits = ${wordFrom(scope, '0 1 -2')};`,
        `${place(scope)} = visits++ % 4;`,
      ],
    ],
  ]);
  return ['{', ...indented(lines), '}'];
}

/** A loop that declares its counter. The compiler has instructions for some of these, and not for others. */
function counting(scope: Scope): string[] {
  const within = { ...scope, readOnly: [...scope.readOnly, 'k'] };
  const limit = wordFrom(scope, `1 2 3 ${LENGTH}`);
  const test = `k ${wordFrom(scope, '< < <=')} ${limit}`;
  const jump = `if (${bare(condition(within))}) ${wordFrom(scope, 'break continue k++')};`;
  const body = [
    ...(scope.random.below(2) ? [jump] : []),
    `${place(scope)} ^= k;`,
    assignment(within),
  ];
  return [`for (int k = ${wordFrom(scope, '0 0 1 -1')}; ${test}; k++) {`, ...indented(body), '}'];
}

/** A switch that jumps into the middle of another statement. */
function jumpingIn(scope: Scope): string[] {
  const [first, second, third] = scope.random.shuffled(['case 0:', 'case 2:', 'default:']);
  const labelled = (label: string): string[] => [label, ...indented([assignment(scope)])];
  const test = bare(condition(scope));
  const inside = scope.random.below(2)
    ? [`if (${test}) {`, ...labelled(second), '} else {', ...labelled(third), '}']
    : [
        'do {',
        ...labelled(second),
        ...indented([`if (${test}) continue;`]),
        ...labelled(third),
        '} while (0);',
      ];
  return [`switch (${expression(scope, 1)} & 3) {`, first, ...indented(inside), '}'];
}

function printing(scope: Scope): string {
  const { random, isPlainC, arrays } = scope;
  const item = (): string =>
    isPlainC || random.below(3) > 0 ? bare(expression(scope, 1)) : random.pick(arrays).name;
  return random.below(3) > 0
    ? `print(${several(random, 1, 3, item).join(', ')});`
    : `putchar(${scope.isWide ? "'a'" : '48'} + (${expression(scope, 1)} & 7));`;
}

/** `jumps` are the statements that may leave this place early. */
export function statement(scope: Scope, jumps: readonly string[]): string[] {
  const { random, isPlainC } = scope;
  const [test, change] = [(): string => condition(scope), (): string => effect(scope, 1)];
  return oneOf(random, [
    [10, () => [assignment(scope)]],
    [4, () => [`${bare(change())};`]],
    [2, () => [`swap(${place(scope)}, ${place(scope)});`]],
    [1, () => [`${test()} ${wordFrom(scope, '&& ||')} ${change()};`]],
    [0.5, () => [`${test()} ? ${change()} : (${change()}, ${change()});`]],
    [
      1,
      () => [
        `if (${bare(test())}) ${assignment(scope)}`,
        `else if (${bare(test())}) ${assignment(scope)}`,
      ],
    ],
    [1.5, () => [printing(scope)]],
    [1, () => hiding(scope)],
    [1, () => declaring(scope)],
    [1.5, () => counting(scope)],
    [0.5, () => jumpingIn(scope)],
    [jumps.length, () => [`if (${bare(test())}) ${random.pick(jumps)};`]],
    [isPlainC ? 0 : 0.2, () => [`assert(${test()} || ${test()});`]],
  ]);
}
