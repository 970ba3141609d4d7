// The macros with parameters that a sketch may use.
import { TYPES } from '../../../kernel/internal.ts';
import { operation } from './expressions.ts';
import type { Scope } from './scope.ts';

/** By name. Each uses only those before it. */
function drawMacros(scope: Scope): [string, string][] {
  const variables = [{ name: '(b)', type: TYPES.int, dimensions: [] }];
  const inside = { ...scope, isPlainC: true, variables };
  return [
    ['MIX', `(a, b) ((a) ${operation(inside, 0)})`],
    // Without parentheses, it binds as its text does.
    ['SUM', '(a, b) a + b'],
    ['ROTATE', '(a, by) ((uint32_t)(a) << (by) | (uint32_t)(a) >> (32 - (by)))'],
    ['JOIN', '(a, b) a##b'],
    ['TOGGLE', '(place, bits) do { (place) ^= (bits); } while (0)'],
    ['SAY', '(...) printf(__VA_ARGS__)'],
    ['SHOW', '(a) SAY("%s = %d\\n", #a, a)'],
  ];
}

/** The definitions of those that the lines use. */
export function macrosFor(scope: Scope, lines: readonly string[]): string[] {
  return drawMacros(scope).reduceRight<string[]>((later, [name, rest]) => {
    const isUsed = [...lines, ...later].some((line) => line.includes(`${name}(`));
    return isUsed ? [`#define ${name}${rest}`, ...later] : later;
  }, []);
}
