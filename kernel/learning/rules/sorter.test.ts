import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Sorter } from './sorter.ts';

test('it orders rows as the built-in sort does', () => {
  const lists = fc
    .constantFrom(3, 300, 70_000, 2 ** 31)
    .chain((size) =>
      fc.array(fc.integer({ min: -size, max: size - 1 }), { maxLength: 200, size: 'max' }),
    );
  fc.assert(
    fc.property(lists, (list) => {
      const rows = [...list.keys()].filter((row) => row % 5 !== 0);
      const values = Int32Array.from([0, ...list]);
      const order = new Sorter(rows).sort(values, 1, Math.min(...list), Math.max(...list));
      expect([...order]).toEqual(rows.toSorted((first, second) => list[first] - list[second]));
    }),
  );
});
