// Random statements that stand between a sketch's constructs.
import { indented, TYPES } from '../../../kernel/internal.ts';
import {
  bare,
  condition,
  effect,
  expression,
  operation,
  place,
  storable,
  twoPlaces,
  value,
} from './expressions.ts';
import { literal, stringLiteral } from './literals.ts';
import { pointing } from './pointers.ts';
import { printing } from './printing.ts';
import {
  including,
  isScalar,
  keeping,
  LENGTH,
  oneOf,
  onlyIf,
  reading,
  type Scope,
  wordFrom,
} from './scope.ts';
import { declarationOf } from './variables.ts';

function block(lines: string[]): string[] {
  return ['{', ...indented(lines), '}'];
}

function assignment(scope: Scope): string {
  return `${place(scope)} = ${value(scope)};`;
}

/** A variable that hides another. C would not let the hidden one into the initialiser. */
function hiding(scope: Scope): string[] {
  const { random, variables, types } = scope;
  const inner = { ...random.pick(variables.filter(isScalar)), type: random.pick(types) };
  const outside = keeping(scope, ({ name }) => name !== inner.name);
  const start = scope.isPlainC || random.below(2) ? ` = ${value(outside, 1)}` : '';
  return [
    `${declarationOf(inner)}${start};`,
    assignment(including(scope, inner)),
    `${place(outside)} = ${bare(storable(scope, `(${inner.name} + ${place(outside)})`))};`,
  ];
}

/** An array that starts afresh each time, or a variable that does not. */
function declaring(scope: Scope): string[] {
  const { random, types } = scope;
  const cells = { name: 'cells', type: random.pick(types), dimensions: ['3'] };
  const cell = (): string => `cells[abs(${expression(scope, 1)} % 3)]`;
  const letters = { name: 'letters', type: TYPES.char, dimensions: ['2'], isText: true };
  const withLetters = including(scope, letters);
  return oneOf(random, [
    [
      1,
      () => [
        `${declarationOf(cells)} = {${wordFrom(scope, '[0] [1] [2]')} = ${value(scope, 1)}};`,
        `${cell()} += 2;`,
        `${place(scope)} = ${cell()} - ${expression(including(scope, cells), 0)};`,
      ],
    ],
    [
      1,
      () => [
        `static ${cells.type.spelling} visits = ${literal(scope)};`,
        `${place(scope)} = visits++ % 4;`,
      ],
    ],
    [
      +scope.isEveryday,
      () => [
        `char letters[${random.pick(['', '24'])}] = ${stringLiteral(scope, 2)};`,
        `letters[${random.below(2)}] ${operation(scope, 0, '=')};`,
        assignment(withLetters),
        'puts(letters);',
      ],
    ],
  ]);
}

/** A loop that declares its counter. The compiler has instructions for some of these, and not for others. */
function counting(scope: Scope): string[] {
  const within = reading(scope, 'k');
  // A bool would stay at 1 for ever.
  const { spelling } = scope.random.pick(scope.types.filter(({ high }) => high > 1));
  const limit = wordFrom(scope, `1 2 3 ${LENGTH}`);
  const test = `k ${wordFrom(scope, '< < <=')} ${limit}`;
  const jump = `if (${bare(condition(within))}) ${wordFrom(scope, 'break continue k++')};`;
  const body = [
    ...(scope.random.below(2) ? [jump] : []),
    `${place(scope)} ^= k;`,
    assignment(within),
  ];
  return [
    `for (${spelling} k = ${wordFrom(scope, '0 0 1 -1')}; ${test}; k++) {`,
    ...indented(body),
    '}',
  ];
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

/** A switch whose labels are converted to the type of its subject, once that is promoted. */
function choosing(scope: Scope): string[] {
  const labels = scope.random.shuffled([
    '-1',
    '255',
    '65535',
    'INT32_MIN',
    '-128',
    'BUSY + 3u',
    '0',
  ]);
  const arms = [...labels.slice(0, 3).map((label) => `case ${label}:`), 'default:'].flatMap(
    (label) => [label, ...indented([assignment(scope), 'break;'])],
  );
  return [`switch (${bare(expression(scope, 1))}) {`, ...arms, '}'];
}

/** `jumps` are the statements that may leave this place early. */
export function statement(scope: Scope, jumps: readonly string[], mayPoint = true): string[] {
  const { random, isPlainC } = scope;
  const [test, change] = [(): string => condition(scope), (): string => effect(scope, 1)];
  return oneOf(random, [
    [10, () => [assignment(scope)]],
    [4, () => [`${bare(change())};`]],
    [2, () => [`swap(${twoPlaces(scope).join(', ')});`]],
    [1, () => [`${test()} ${wordFrom(scope, '&& ||')} ${change()};`]],
    [0.5, () => [`${test()} ? ${change()} : (${change()}, ${change()});`]],
    [
      1,
      () => [
        `if (${bare(test())}) ${assignment(scope)}`,
        `else if (${bare(test())}) ${assignment(scope)}`,
      ],
    ],
    [scope.isEveryday ? 4 : 1.5, () => [printing(scope)]],
    [1, () => block(hiding(scope))],
    [1, () => block(declaring(scope))],
    [1.5, () => counting(scope)],
    [0.5, () => jumpingIn(scope)],
    [jumps.length, () => [`if (${bare(test())}) ${random.pick(jumps)};`]],
    [isPlainC ? 0 : 0.2, () => [`assert(${test()} || ${test()});`]],
    ...onlyIf(
      scope.isEveryday,
      [mayPoint ? 6 : 0, () => block(pointing(scope, (within) => statement(within, jumps, false)))],
      [0.5, () => choosing(scope)],
      [0.5, () => [`TOGGLE(${place(scope)}, ${value(scope, 1)});`]],
    ),
  ]);
}
