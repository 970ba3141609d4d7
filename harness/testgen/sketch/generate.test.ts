import { expect, test } from '@jest/globals';
import { range } from 'd3-array';
import { parse, Random, run } from '../../../kernel/index.ts';
import { drawSpecification } from '../draw-specification.ts';
import { drawModel } from './draw-model.ts';
import { generateSketch } from './generate.ts';

function sketchesWith(...options) {
  return range(30).map((seed) => {
    const specification = { ...drawSpecification(new Random(seed)), options: new Set(options) };
    return generateSketch(specification, seed);
  });
}

const FEATURES = {
  'narrow types': /\bu?int(8|16)_t \w/,
  bool: /\bbool \w/,
  casts: /\((unsigned|uint\d+_t|short|char)\)/,
  suffixes: /\d[uU]\b/,
  'a typedef': /\bword \w/,
  'an enum': /\bphase \w/,
  'pointer parameters': /\*x\d/,
  'array parameters': /x\d\[\d*\][,)].*\{/,
  'pointers that move': /\*p\d+\+\+/,
  'differences of pointers': /p\d+ - q\d+/,
  'pointers to rows': /\(\*[pq]\d+\)\[3\] =/,
  NULL: /NULL/,
  'padded fields': /printf\(".*%0\d/,
  strlen: /strlen/,
  'macros that quote': /#define .*[^#]#a/,
  'macros that join': /##/,
  'unknown constants': /\?\?[^(]/,
  'unknown functions': /\?\?\([a-z]/,
};

test('sketches have everyday C unless only ints are asked for', () => {
  const featuresIn = (sketches) =>
    Object.keys(FEATURES).filter((name) => sketches.some(({ text }) => FEATURES[name].test(text)));
  expect(featuresIn(sketchesWith('large-ints'))).toEqual(Object.keys(FEATURES));
  expect(featuresIn(sketchesWith('large-ints', 'only-ints'))).toEqual([]);
});

test('a sketch that is plain C takes its inputs, and does not fault', () => {
  for (const { text, inputs } of sketchesWith('large-ints')) {
    const program = parse(text);
    const model = drawModel(program, 1, { alwaysAnswers: true });
    for (const input of inputs) expect(() => run(program, { model, input })).not.toThrow();
  }
});
