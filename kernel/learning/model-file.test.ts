import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { file } from '../../test/released/observe.js';
import { examplesOf, TASKS } from '../../test/support/sketches.ts';
import { HncpError, parse, readModel, run, train, writeModel } from '../index.ts';

const task = TASKS['a bare swap and nop'];
const { model } = train(parse(task.sketch), examplesOf(task, 300, 2), { learner: 'network' });
const text = writeModel(model);
const read = (content) => readModel({ name: 'sort.json', text: content });

test('a model reads back whole, also after its JSON is laid out anew', () => {
  expect(writeModel(read(text))).toBe(text);
  expect(writeModel(read(JSON.stringify(JSON.parse(text), null, 2)))).toBe(text);
});

test.each([
  [text.slice(0, 200), 'sort.json is a model that has been cut short'],
  [
    JSON.stringify(JSON.parse(text), null, 2).slice(0, 200),
    'sort.json is a model that has been cut',
  ],
  ['', 'sort.json is not a model: it is empty'],
  [text.replace('"seed":', '"note":1,"seed":'), 'sort.json has been edited'],
  [text.replace('"network":', '"note":1,"network":'), 'sort.json has been edited'],
  ['int x;', 'sort.json is not a model'],
  ['{"input": {}}', 'sort.json is not a model'],
  ['null', 'sort.json is not a model'],
  [text.replace('"format":3', '"format":4'), 'sort.json has model format 4'],
  [text.replace(/"verdict":"\w+"/, '"verdict":"memorised"'), 'sort.json has been edited'],
  [text.replace('"seed":1', '"seed":2'), 'sort.json has been edited'],
])('what is not a model is refused by name: %#', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('parts that do not fit together are refused, even under a matching checksum', () => {
  const { format, checksum, ...content } = JSON.parse(text);
  const sealed = () =>
    JSON.stringify({
      format,
      ...content,
      checksum: createHash('sha256').update(JSON.stringify(content)).digest('hex'),
    });
  expect(JSON.parse(sealed()).checksum).toBe(checksum);
  content.fillings[0].outcomes[1] = 2;
  expect(() => read(sealed())).toThrow('has been edited');
});

test('a file of format 2 has no verdict, and its one-hot units must fit its tuples', () => {
  const oneHot = file('sort.model').text;
  expect(read(oneHot).verdict).toBeUndefined();
  expect(() => read(oneHot.replace('"format":2', '"format":1'))).toThrow('has been edited');
  for (const damage of [
    ({ values }) => values.reverse(),
    ({ embeddings }) => embeddings.pop(),
    ({ embeddings }) => embeddings[1].pop(),
  ]) {
    const damaged = read(oneHot);
    damage(damaged.fillings[0].network);
    expect(() => read(writeModel(damaged))).toThrow('has been edited');
  }
});

test('a damaged file is refused, or else means what it did', () => {
  fc.assert(
    fc.property(fc.nat(text.length - 1), fc.string({ maxLength: 2 }), (at, insertion) => {
      let reread;
      try {
        reread = writeModel(read(text.slice(0, at) + insertion + text.slice(at + 1)));
      } catch (error) {
        return error instanceof HncpError;
      }
      return reread === text;
    }),
  );
});

test('a model still fits after comments, layout and sizes change', () => {
  const edited = task.sketch
    .replace('#define n 2', '// Exchange sort\n#define n 3')
    .replace('a[i], a[j]', 'a[ i ],\n(a[j])');
  expect(run(parse(edited), { model, input: { a: [3, 1, 2] } }).globals).toEqual({ a: [1, 2, 3] });
});

test.each([
  ['a[i], a[j]', 'a[j], a[i]'],
  ['nop, swap', 'swap, nop'],
  ['decoder', 'transform(relu()); decoder'],
  ['%>;', '%>; <% observe(); decoder(choose(nop)) %>;'],
])('a model is refused once %s becomes %s', (before, after) => {
  expect(() => run(parse(task.sketch.replace(before, after)), { model })).toThrow(
    'is for another sketch',
  );
});
