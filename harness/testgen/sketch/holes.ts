// Random holes, of every form that the language has.
import { type IntegerType, TYPES } from '../../../kernel/internal.ts';
import { several } from '../several.ts';
import { bare, condition, expression, place, twoPlaces, typedPlace, value } from './expressions.ts';
import { spelled } from './literals.ts';
import { isScalar, oneOf, type Scope, wordFrom } from './scope.ts';

/** Most have few values, so that a table or a network can know them all. */
function observed(scope: Scope): string {
  const { random, isWide } = scope;
  return oneOf(random, [
    [isWide ? 1 : 4, () => place(scope)],
    [2, () => `${expression(scope, 1)} ${random.pick(['% 3', '& 3', '& 1'])}`],
  ]);
}

function transform(scope: Scope): string {
  const layer = (): string =>
    wordFrom(scope, 'linear(2) linear(3) linear(5) tanh() sigmoid() relu()');
  const layers = several(scope.random, 0, 3, layer);
  return layers.length > 0 ? ` transform(${layers.join(', ')});` : '';
}

/** What a hole has decided then steers the run, and is used again after the test. */
function steering(scope: Scope, decided: string): string {
  const test = `${decided} ${wordFrom(scope, '> < == != &')} ${wordFrom(scope, '1 2')}`;
  return `if (${test}) ${place(scope)} = ${decided};`;
}

/** A few values of the type. */
function rangeIn(scope: Scope, { low, high }: IntegerType): string {
  return high === 1 ? '0..1' : wordFrom(scope, `0..1 0..2 1..4${low < 0 ? ' -1..1' : ''}`);
}

/** `??` in one of its forms, for a place of this type. */
function asking(scope: Scope, type: IntegerType): string {
  const { random, isWide } = scope;
  if (random.below(6) === 0) return '??';
  const { low, high } = type;
  const wide = (least: number): string => `${spelled(scope, least)} .. ${spelled(scope, high)}`;
  const range = oneOf<string[]>(random, [
    [3, () => []],
    [3, () => [rangeIn(scope, type)]],
    [+isWide, () => [wide(Math.max(low, high - 2))]],
    [+isWide, () => [wide(random.pick([low, 1]))]],
  ]);
  const seen = random.below(4) > 0 ? several(random, 1, 3, () => bare(observed(scope))) : [];
  const operands = [...seen, ...range];
  return operands.length > 0 ? `??(${operands.join(', ')})` : '??';
}

/** `??` in each kind of place that gives it a type, and in some that leave it an `int`. */
function shortHole(scope: Scope): string[] {
  const { random, types } = scope;
  const calm = { ...scope, isPlainC: true };
  const { text: target, type } = typedPlace(calm);
  const own = random.pick(types);
  const [number, test] = [asking(calm, TYPES.int), asking(calm, TYPES.bool)];
  return oneOf(random, [
    [4, () => [`${target} = ${asking(calm, type)};`, steering(calm, target)]],
    [1, () => [`{ ${own.spelling} asked = ${asking(calm, own)}; ${target} = asked / 2; }`]],
    [2, () => [`if (${test}) swap(${twoPlaces(calm).join(', ')});`]],
    [1, () => [`if (${condition(calm)} ${wordFrom(scope, '&& ||')} !${test}) ${target}++;`]],
    [1, () => [`${target} = ${test} ? ${value(calm, 1)} : ${value(calm, 1)};`]],
    [2, () => [`${target} = ${expression(calm, 1)} ${wordFrom(scope, '+ - ^ & * <')} ${number};`]],
    [1, () => [`${target} ${wordFrom(scope, '+= ^=')} ${number};`]],
    [0.5, () => [`printf("%d\\n", ${number});`]],
    [0.5, () => [`${target} = ROTATE(${number}, 1);`]],
  ]);
}

function fullHole(scope: Scope): string[] {
  const { random, isPlainC, isWide, variables } = scope;
  // Some places in a hole take no effects, and in the others an effect only hides what the hole does.
  const calm = { ...scope, isPlainC: true };
  const [first, second, ...others] = random.shuffled(variables.filter(isScalar));
  const alike = [first, second, ...others].filter(({ type }) => type.name === first.type.name);
  const three = alike.slice(0, 3).map(({ name }) => name);
  // `permute` and the bare actions name a place twice, which a pointer to a row does not allow.
  const repeatable = (): string[] => twoPlaces({ ...calm, isEveryday: false });
  const permuted = three.length === 3 && random.below(2) ? three : repeatable();
  const ranged = [first, second].map(({ name, type }) => `${name}: ${rangeIn(scope, type)}`);
  const choose = (action: () => string): string =>
    `choose(${several(random, 2, 3, action).join(', ')})`;
  const arithmetic = `+ - max min INC DEC dup${isWide ? ' *' : ''}${isPlainC ? '' : ' / mod'}`;
  const change = (): string =>
    oneOf(random, [
      [2, () => wordFrom(scope, 'nop swap INC DEC')],
      [1, () => `${wordFrom(scope, 'INC DEC')}(${place(calm)})`],
      [1, () => `swap(${twoPlaces(calm).join(', ')})`],
      [2, () => `${place(calm)} = ${value(calm, 1)}`],
    ]);

  const anything = (): string[] => several(random, 1, 3, () => bare(observed(scope)));
  const { text: decided, type } = typedPlace(calm);
  const range = (): string => rangeIn(scope, type);
  const target = `${decided} = `;
  const [assigned, seen, decoder] = oneOf<[string, string[], string]>(random, [
    [2, () => [target, anything(), `choose(${range()})`]],
    [2, () => [target, anything(), choose(() => value(calm, 1))]],
    [2, () => [target, twoPlaces(calm), choose(() => wordFrom(scope, arithmetic))]],
    [3, () => ['', repeatable(), choose(change)]],
    [1, () => ['', anything(), `permute(${permuted.join(', ')})`]],
    [1, () => ['', anything(), `manipulate(${ranged.join(', ')})`]],
    [1, () => [target, anything(), random.below(4) ? `id(${range()})` : 'id']],
  ]);
  const observe = `observe(${seen.join(', ')})`;
  const encoder = random.below(2) ? `encoder(${observe})` : observe;
  const text = `<% ${assigned}${encoder};${transform(scope)} decoder(${decoder}) %>;`;
  return assigned && random.below(2) ? [text, steering(calm, decided)] : [text];
}

export function hole(scope: Scope): string[] {
  return scope.isEveryday && scope.random.below(3) > 0 ? shortHole(scope) : fullHole(scope);
}
