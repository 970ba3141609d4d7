// The words that HNCP adds to C or gives its own meaning, each with its form and its meaning.
import type { AnyLayer } from '../../core/layers.ts';

type Entry = readonly [form: string, meaning: string];
type Entries = Readonly<Record<string, Entry>>;

export const GLOSSARY = {
  'built-in': {
    print: ['print(x, …)', 'Writes numbers or arrays with spaces between them, then a newline.'],
    putchar: ['putchar(c)', 'Writes the low byte of c, and gives that byte.'],
    swap: [
      'swap(x, y)',
      'Exchanges two variables or elements. Bare in choose: the first two observed.',
    ],
    min: ['min(x, y)', 'Gives the lesser. Bare in choose: of the first two observed values.'],
    max: ['max(x, y)', 'Gives the greater. Bare in choose: of the first two observed values.'],
    abs: ['abs(x)', 'Gives the magnitude of x.'],
    len: ['len(a)', 'Gives the length of an array, or with len(m[0]) of its rows.'],
    assert: ['assert(x)', 'Stops the run if x is 0.'],
    printf: [
      'printf(format, …)',
      'Writes as in C, with %d %i %u %x %X %c %s %%, widths and zero padding.',
    ],
    puts: ['puts(s)', 'Writes a text, then a newline.'],
    strlen: ['strlen(s)', 'Gives the number of bytes before the first zero.'],
  },
  type: {
    float: [
      'float x, picture[28][28];',
      'Real numbers from the input. They may be indexed, passed and observed by holes, but not computed with or changed.',
    ],
  },
  property: {
    property: [
      'property name(int x, int a[N]) { … }',
      'Must pass its asserts for all values that pass its assumes. %check decides that, and %train learns from it.',
    ],
    assume: ['assume(x);', 'In a property: leaves out the values for which x is 0.'],
  },
  hole: {
    '??': [
      '??, ??(1..99), ??(x, y), ??(x, y, 0..9)',
      'An unknown constant, or an unknown function of these values. A range limits its result.',
    ],
  },
  'hole part': {
    observe: ['observe(e, …)', "Lists the values that the hole's decision may depend on."],
    encoder: ['encoder(observe(e, …))', 'Embeds the observed values. It may be left out.'],
    transform: ['transform(layer, …)', 'Puts layers after the encoder. It may be left out.'],
    decoder: [
      'decoder(choose(…))',
      'Says what the hole decides: choose, permute, manipulate or id.',
    ],
  },
  layer: {
    linear: ['linear(N)', 'A learned affine layer with N outputs.'],
    tanh: ['tanh()', 'Takes the hyperbolic tangent of each value.'],
    sigmoid: ['sigmoid()', 'Takes 1 / (1 + exp(-x)) of each value.'],
    relu: ['relu()', 'Takes max(0, x) of each value.'],
    conv: [
      'conv(channels, size)',
      'A learned convolution of each observed picture, without padding. It comes before any linear.',
    ],
    pool: [
      'pool(size)',
      'Keeps the greatest value in each square of each observed picture. It comes before any linear.',
    ],
  } satisfies Record<AnyLayer['kind'], Entry>,
  decoder: {
    choose: [
      'choose(action, …)',
      'Picks one action: an expression, one of a range 0..9, swap, nop, INC…',
    ],
    permute: ['permute(x, y, …)', "Picks one of the orderings of the variables' values."],
    manipulate: ['manipulate(x, y: 0..9, …)', 'Writes a learned value to each variable.'],
    id: [
      'id, id(0..9)',
      'Gives the target a learned value: one in the range, or else in the examples.',
    ],
  },
  action: {
    nop: ['nop', 'In choose: does nothing.'],
    noop: ['noop', 'In choose: does nothing.'],
    INC: [
      'INC(x), INC',
      'In choose: x++, or x + 1 for the target. Bare: on the first observed value.',
    ],
    DEC: [
      'DEC(x), DEC',
      'In choose: x--, or x - 1 for the target. Bare: on the first observed value.',
    ],
    dup: ['dup', 'In choose: gives the target the first observed value.'],
    mod: ['mod', 'In choose: gives the target the first observed value modulo the second.'],
  },
} as const satisfies Record<string, Entries>;

export type WordKind = keyof typeof GLOSSARY;

export const HOLE_FORM =
  '<% target = observe(e, …); transform(layer, …); decoder(choose(action, …)) %>;';

export function helpOnWord(word: string): string | undefined {
  const entries = Object.values<Entries>(GLOSSARY).find((group) => Object.hasOwn(group, word));
  if (!entries) return undefined;
  const standsAlone = [GLOSSARY['built-in'], GLOSSARY.type, GLOSSARY.property, GLOSSARY.hole].some(
    (group) => group === entries,
  );
  const inHole = standsAlone ? [] : [`A hole: ${HOLE_FORM}`];
  return [...entries[word], ...inHole].join('\n\n');
}
