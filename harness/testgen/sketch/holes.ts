// Random holes, of every form that the language has.
import { several } from '../several.ts';
import { expression, place } from './expressions.ts';
import { oneOf, type Scope, wordFrom } from './scope.ts';
import { bare, value } from './statements.ts';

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

export function hole(scope: Scope): string[] {
  const { random, isPlainC, isWide, scalars } = scope;
  // Some places in a hole take no effects, and in the others an effect only hides what the hole does.
  const calm = { ...scope, isPlainC: true };
  const [first, second, third] = random.shuffled(scalars);
  const range = (): string => wordFrom(scope, '0..1 0..2 -1..1 1..4');
  const choose = (action: () => string): string =>
    `choose(${several(random, 2, 3, action).join(', ')})`;
  const arithmetic = `+ - max min INC DEC dup${isWide ? ' *' : ''}${isPlainC ? '' : ' / mod'}`;
  const change = (): string =>
    oneOf(random, [
      [2, () => wordFrom(scope, 'nop swap INC DEC')],
      [1, () => `${wordFrom(scope, 'INC DEC')}(${place(calm)})`],
      [1, () => `swap(${place(calm)}, ${place(calm)})`],
      [2, () => `${place(calm)} = ${value(calm, 1)}`],
    ]);

  const anything = (): string[] => several(random, 1, 3, () => bare(observed(scope)));
  const twoPlaces = (): string[] => [place(calm), place(calm)];
  const decided = place(calm);
  const target = `${decided} = `;
  const [assigned, seen, decoder] = oneOf<[string, string[], string]>(random, [
    [2, () => [target, anything(), `choose(${range()})`]],
    [2, () => [target, anything(), choose(() => value(calm, 1))]],
    [2, () => [target, twoPlaces(), choose(() => wordFrom(scope, arithmetic))]],
    [3, () => ['', twoPlaces(), choose(change)]],
    [
      1,
      () => [
        '',
        anything(),
        `permute(${random.below(2) ? twoPlaces().join(', ') : `${first}, ${second}, ${third}`})`,
      ],
    ],
    [1, () => ['', anything(), `manipulate(${first}: ${range()}, ${second}: ${range()})`]],
    [1, () => [target, anything(), random.below(4) ? `id(${range()})` : 'id']],
  ]);
  const observe = `observe(${seen.join(', ')})`;
  const encoder = random.below(2) ? `encoder(${observe})` : observe;
  const text = `<% ${assigned}${encoder};${transform(scope)} decoder(${decoder}) %>;`;
  return assigned && random.below(2) ? [text, steering(calm, decided)] : [text];
}
