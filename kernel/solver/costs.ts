// What z3 will make of some formulas. Its own limit counts steps, which says too little about time and memory.
import { operandsOf } from './evaluate.ts';
import type { Formula } from './formulas.ts';
import { hull, widthOf } from './ranges.ts';

/** Measured on chains of each operator: z3's resource units for turning one bit of it into clauses. */
const PER_BIT = { logic: 8, sum: 40, product: 22, quotient: 48, quotientByNumber: 15 };

function onesIn(value: number): number {
  return (value >>> 0).toString(2).replaceAll('0', '').length;
}

function blastingOfPart(part: Formula): number {
  if (part.kind !== 'binary') return part.kind === 'number' ? 0 : PER_BIT.logic * widthOf(part);
  const { operator, left, right } = part;
  const width = widthOf(hull(left, right));
  const number = right.kind === 'number' ? right.value : undefined;
  switch (operator) {
    case '*': {
      const rows = number ? onesIn(Math.abs(number)) : Math.min(widthOf(left), widthOf(right));
      return PER_BIT.product * widthOf(part) * rows;
    }
    case '/':
    case '%':
    case 'u/':
    case 'u%':
      if (number && onesIn(number) === 1) return PER_BIT.sum * width;
      return (number ? PER_BIT.quotientByNumber : PER_BIT.quotient) * width ** 2;
    case '<<':
    case '>>':
    case 'u>>':
      return number ? width : PER_BIT.sum * widthOf(hull(part, left));
    case '&':
    case '|':
    case '^':
    case '==':
      return (number === undefined ? PER_BIT.logic : 2) * width;
    default:
      return PER_BIT.sum * width;
  }
}

/** The resource units that bit-blasting takes, unless simplifying has done away with some parts. */
export function blastingOf(parts: readonly Formula[]): number {
  return parts.reduce((sum, part) => sum + blastingOfPart(part), 0);
}

/** Bounds the size of the formulas once all their sums and products are multiplied out. The parts are in order. */
export function expansionOf(parts: readonly Formula[]): number {
  const sizes = new Map<Formula, number>();
  let total = 0;
  for (const part of parts) {
    const [left, right] = operandsOf(part).map((operand) => sizes.get(operand)!);
    const operator = part.kind === 'binary' ? part.operator : undefined;
    let size = part.kind === 'number' ? 1 : 2;
    if (operator === '*') size = left * right;
    else if (operator && '+-&|^'.includes(operator)) size = left + right;
    sizes.set(part, size);
    total += size;
  }
  return total;
}
