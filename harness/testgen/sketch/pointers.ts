// Random pointers, and statements that use them. Each is known to have some cells ahead of it, so it
// leaves its array only where a risk is taken. It is declared after all that it may point to.
import { indented, TYPES } from '../../../kernel/internal.ts';
import {
  bare,
  condition,
  expression,
  index,
  place,
  takesRisk,
  text,
  value,
} from './expressions.ts';
import { including, oneOf, reading, type Scope, type Variable, wordFrom } from './scope.ts';
import { declarationOf } from './variables.ts';

/** The pointers that can be had from a variable. Each has an expression for its name. */
function addressesIn(scope: Scope, variable: Variable): Variable[] {
  const { name, dimensions } = variable;
  const as = (written: string, ...ahead: string[]): Variable => {
    return { ...variable, name: written, dimensions: ahead, isPointer: true, isText: false };
  };
  if (dimensions.length === 0) return [as(`&${name}`, '1')];
  const [length, ...width] = dimensions;
  const at = index(scope, length, 0);
  const skipped = +length ? scope.random.below(+length) : 0;
  const rest = `${+length - skipped || length}`;
  const moved = [
    as(name, ...dimensions),
    as(`&${name}[${at}]`, '1', ...width),
    as(`${name} + ${skipped}`, rest, ...width),
  ];
  if (width.length === 0) return moved;
  return [...moved, as(`${name}[${at}]`, ...width), as(`&${name}[0][0]`, `${+length * +width[0]}`)];
}

function addresses(scope: Scope): Variable[] {
  return scope.variables.flatMap((variable) => addressesIn(scope, variable));
}

/** A value for the pointer `wanted`, if the scope has one. One that only reads may take cells of the other sign. */
export function addressFor(scope: Scope, wanted: Variable): string | undefined {
  const { random } = scope;
  const [length, width] = wanted.dimensions;
  const fit = addresses(scope).flatMap(({ name, type, dimensions, isConst }) => {
    const isLongEnough = dimensions[0] === length || (+dimensions[0] || 1) >= +length;
    if (!isLongEnough || dimensions[1] !== width || (isConst && !wanted.isConst)) return [];
    if (type.name === wanted.type.name) return [name, name];
    const hasBool = [type, wanted.type].some((each) => each.name === 'bool');
    if (!wanted.isConst || width || hasBool || type.bytes !== wanted.type.bytes) return [];
    return [`(${declarationOf({ ...wanted, name: '' })})(${name})`];
  });
  if (fit.length === 0) return undefined;
  if (takesRisk(scope)) {
    return random.pick(['NULL', `${random.pick(fit)} + ${wordFrom(scope, '1 -1')}`]);
  }
  const one = random.pick(fit);
  return random.below(6) > 0 ? one : `${condition(scope, 0)} ? ${one} : ${random.pick(fit)}`;
}

/** Makes a pointer point elsewhere, on some runs. */
export function redirecting(scope: Scope, pointer: Variable): string[] {
  const other = scope.random.below(3) === 0 && addressFor(scope, pointer);
  return other ? [`if (${bare(condition(scope))}) ${pointer.name} = ${other};`] : [];
}

/** A new pointer, and its first value. */
function drawPointer(scope: Scope, stem: string, isFlat: boolean): [Variable, string] {
  const { random, variables } = scope;
  const all = addresses(scope).filter(({ dimensions }) => !isFlat || dimensions.length === 1);
  const long = all.filter(({ dimensions }) => dimensions[0] !== '1');
  const address = random.pick(random.below(4) > 0 ? long : all);
  const isConst = address.isConst || random.below(4) === 0;
  return [{ ...address, name: `${stem}${variables.length}`, isConst }, address.name];
}

type Body = (scope: Scope) => string[];

function aliasing(scope: Scope, body: Body): string[] {
  const [pointer, start] = drawPointer(scope, 'p', false);
  const within = including(scope, pointer);
  if (scope.random.below(4) > 0) {
    const declaration = `${declarationOf(pointer)} = ${start};`;
    return [declaration, ...redirecting(scope, pointer), ...body(within), ...body(within)];
  }
  const { name } = pointer;
  const test = scope.random.pick([name, `${name} != NULL`, `!(0 == ${name})`]);
  return [
    `${declarationOf(pointer)} = NULL;`,
    `if (${bare(condition(scope))}) ${name} = ${start};`,
    `if (${takesRisk(scope) ? 1 : test}) {`,
    ...indented(body(within)),
    '}',
  ];
}

/** A loop over the cells or the rows between two pointers. */
function walking(scope: Scope, body: Body): string[] {
  const [first, start] = drawPointer(scope, 'q', false);
  const [length, ...width] = first.dimensions;
  const moving = { ...first, name: first.name.replace('q', 'p'), dimensions: ['1', ...width] };
  const [p, q] = [moving.name, first.name];
  const end = `${q} + ${length}${takesRisk(scope) ? ' + 1' : ''}`;
  const within = reading(including(scope, first, moving), `((int)(${p} - ${q}))`, `(${p} > ${q})`);
  const step = wordFrom(scope, `${p}++ ++${p} ${p}+=1 ${p}=1+${p}`);
  const loop = scope.random.below(3)
    ? [`for (${declarationOf(moving)} = ${q}; ${p} ${wordFrom(scope, '< !=')} ${end}; ${step}) {`]
    : [`${declarationOf(moving)} = ${end};`, `while (${p} > ${q}) {`, ...indented([`${p}--;`])];
  return [`${declarationOf(first)} = ${start};`, ...loop, ...indented(body(within)), '}'];
}

/** Pointers that move as they are used. */
function streaming(scope: Scope): string[] {
  const { random } = scope;
  const [[to, toStart], [from, fromStart]] = ['p', 'q'].map((it) => drawPointer(scope, it, true));
  const [p, q] = [to.name, from.name];
  const target = to.isConst ? place(scope) : `*${p}++`;
  const count = `min(${to.dimensions[0]}, ${from.dimensions[0]})`;
  const isBackwards = random.below(3) === 0;
  const source = isBackwards ? `*--${q}` : `*${q}++`;
  return [
    `${declarationOf(to)} = ${toStart};`,
    `${declarationOf(from)} = ${fromStart}${isBackwards ? ` + ${count}` : ''};`,
    `for (int left = ${count}; left--;) ${target} ${wordFrom(scope, '= = += ^=')} ${source};`,
    `${place(scope)} ^= ${isBackwards ? `*${q}` : `${q}[-1]`};`,
  ];
}

/** A loop over a text, up to its zero. */
function scanning(scope: Scope): string[] {
  const { random, variables } = scope;
  const name = `p${variables.length}`;
  const type = random.pick([TYPES.char, TYPES.uint8]);
  const pointer = { name, type, dimensions: ['1'], isPointer: true, isConst: true };
  const cast = type === TYPES.char ? '' : '(const uint8_t *)';
  const sum = place(scope, 0);
  const loop = random.pick([
    `while (*${name}) ${sum} = ${value(scope, 0)} - *${name}++;`,
    `for (; *${name} != '\\0'; ${name}++) ${sum} += ${expression(including(scope, pointer), 1)};`,
    `for (size_t at = 0; at < strlen((const char *)${name}); at++) ${sum} ^= ${name}[at];`,
  ]);
  return [`${declarationOf(pointer)} = ${cast}(${text(scope)});`, loop];
}

/** The inside of a block. `body` draws a statement. */
export function pointing(scope: Scope, body: Body): string[] {
  return oneOf(scope.random, [
    [3, () => aliasing(scope, body)],
    [3, () => walking(scope, body)],
    [1.5, () => streaming(scope)],
    [1, () => scanning(scope)],
  ]);
}
