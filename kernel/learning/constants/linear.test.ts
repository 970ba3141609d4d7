import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { BitSystem, LinearSystem } from './linear.ts';

const small = fc.integer({ min: -20, max: 20 });

test('a system modulo a number is solved exactly when trying every value solves it', () => {
  const equations = fc.array(fc.tuple(small, small, small), { maxLength: 3 });
  const property = fc.property(fc.integer({ min: 2, max: 24 }), equations, (modulus, rows) => {
    const holds = ([x, y]) => rows.every(([a, b, c]) => (a * x + b * y - c) % modulus === 0);
    const pairs = Array.from({ length: modulus ** 2 }, (_, at) => [
      at % modulus,
      Math.floor(at / modulus),
    ]);
    const count = pairs.filter(holds).length;
    const system = new LinearSystem(2, BigInt(modulus));
    expect(rows.every(([a, b, c]) => system.add([a, b], c))).toBe(count > 0);
    if (count === 0) return;
    const found = [system.solution(), ...system.otherSolutions()].map((each) => each.map(Number));
    expect(found.every(holds)).toBe(true);
    expect(found.length > 1).toBe(count > 1);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('over the integers it gives whole solutions, or the modulus that would mend it', () => {
  const [exact, wrapped] = [new LinearSystem(2), new LinearSystem(2)];
  for (const x of [3, 1000, 77, 4242, 31337, 9, 512]) {
    exact.add([x, 1], 60 * x - 7);
    wrapped.add([x, 1], (1103 * x + 12) % 65521);
  }
  expect(exact.solution()).toEqual([60n, -7n]);
  expect(wrapped.discrepancy).toBe(65521n);
});

test('vectors of bits are combined exactly when some choice of them gives the target', () => {
  const vector = fc.bigInt({ min: 0n, max: 63n });
  const property = fc.property(fc.array(vector, { maxLength: 6 }), vector, (vectors, target) => {
    const total = (choice) =>
      vectors.reduce((sum, each, at) => ((choice >> BigInt(at)) & 1n ? sum ^ each : sum), 0n);
    const choices = Array.from({ length: 2 ** vectors.length }, (_, at) => BigInt(at));
    const system = new BitSystem();
    for (const each of vectors) system.add(each);
    const found = system.solution(target);
    expect(found !== undefined && total(found) === target).toBe(
      choices.map(total).includes(target),
    );
    expect(2 ** system.idle.length).toBe(choices.filter((each) => total(each) === 0n).length);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
