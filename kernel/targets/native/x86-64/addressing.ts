// x86-64 reaches memory by a displacement, a base and a scaled index, or else from the program counter.
import type { Register } from '../architecture.ts';
import { binary, CELL_SIZES, element, FRAME } from '../languages/terms.ts';
import { ANY, between, type Pattern, SYMBOL } from '../tiling/patterns.ts';
import type { AddressingRule } from '../tiling/rules.ts';
import { half, SCRATCH, whole } from './conventions.ts';

/** No array is longer. Two of these and the largest frame still fit in a displacement. */
const NEAR = between(-(2 ** 26), 2 ** 26);

const bytesIn = (constants: readonly number[], size: number): number =>
  size * constants.reduce((sum, each) => sum + each, 0);

/** An index takes part in an address with 64 bits, so it needs its sign there. */
export function extension(index: Register): string {
  return `movslq ${half(index)}, ${whole(SCRATCH)}`;
}

function inData(pattern: Pattern, size: number): AddressingRule {
  return {
    name: 'global',
    pattern,
    access(_, constants, { symbol }) {
      const bytes = bytesIn(constants, size);
      return { before: [], place: `${symbol}${bytes > 0 ? '+' : ''}${bytes || ''}(%rip)` };
    },
  };
}

/** Its operands are the base, unless that is the frame, and then any index. Its constants are added up. */
function based(pattern: Pattern, base: 'stack' | 'base', size: number): AddressingRule {
  return {
    name: base,
    pattern,
    access(registers, constants, { frame }) {
      const [start, index] = base === 'stack' ? ['rsp', ...registers] : registers;
      const bytes = bytesIn(constants, size) + (base === 'stack' ? frame.arrays : 0);
      const scaled = index ? `,${whole(SCRATCH)},${size}` : '';
      const place = `${bytes || ''}(${whole(start)}${scaled})`;
      return { before: index ? [extension(index)] : [], place };
    },
  };
}

function rulesWith(indexes: readonly Pattern[]): AddressingRule[] {
  return CELL_SIZES.flatMap((size) => {
    const at = (base: Pattern, index: Pattern): Pattern => element(base, index, size);
    const from = (start: Pattern): Pattern[] => [
      at(at(start, ANY), NEAR),
      at(start, NEAR),
      ...indexes.flatMap((index) => [at(at(start, NEAR), index), at(start, index)]),
    ];
    return [
      ...[SYMBOL, at(SYMBOL, NEAR)].map((pattern) => inData(pattern, size)),
      ...[FRAME, ...from(FRAME)].map((pattern) => based(pattern, 'stack', size)),
      ...from(ANY).map((pattern) => based(pattern, 'base', size)),
    ];
  });
}

/** These give exactly the address that they mean, so `lea` can compute it. */
export const EXACT_ADDRESSINGS = rulesWith([ANY]);

/**
 * An access may also take the c of `i + c` into its displacement. That is wrong only if the sum wraps, and
 * then it is within c of INT_MIN or INT_MAX, where no array has a cell.
 */
export const ADDRESSINGS = [...rulesWith([binary(ANY, '+', NEAR), ANY]), based(ANY, 'base', 0)];
