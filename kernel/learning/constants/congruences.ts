// Reads a tape as linear congruences, once some unknowns have values. It works back from each goal through
// remainders, masks, shifts and divisions, and forward from the unknowns through sums and multiples. It
// ignores some overflows and signs, so its solutions are guesses to be checked.
import { writtenAs } from '../../core/operators.ts';
import type { Operation, Tape, Values } from './tape.ts';

/** The value of operation `at` is from `low` to `low + slack`, modulo the modulus. */
interface Fact {
  readonly at: number;
  readonly low: number;
  readonly slack: number;
  /** 0 is the modulus that is being sought. */
  readonly modulus: number;
}

/** `Σ coefficient · unknown` is from `low` to `low + slack`, modulo the modulus. */
export interface Congruence {
  readonly coefficients: readonly bigint[];
  readonly low: bigint;
  readonly slack: number;
  readonly modulus: number;
}

/** A coefficient for each open unknown, and last the constant term. */
type Form = readonly bigint[];

const WORD = 2 ** 32;

function operatorOf({ kind }: Operation): string {
  return kind === 'number' || kind === 'unknown' || kind === 'conditional' ? kind : writtenAs(kind);
}

function isMask(value: number): boolean {
  return value > 0 && (value & (value + 1)) === 0;
}

function remainder(value: number, modulus: number): number {
  return modulus === 0 ? value : ((value % modulus) + modulus) % modulus;
}

class Reader {
  /** What each operation gives, or NaN if that depends on an open unknown. */
  private readonly known: number[] = [];

  constructor(
    private readonly tape: Tape,
    private readonly values: Values,
    private readonly open: readonly number[],
  ) {
    this.propagate([]);
  }

  /** An example shows what its goals are, so each is a fresh start for what is computed from it. */
  propagate(shown: readonly Fact[]): void {
    const { known, tape } = this;
    const pins = new Map(shown.map(({ at, low }) => [at, low | 0]));
    tape.operations.forEach(
      (operation, at) => (known[at] = pins.get(at) ?? this.compute(operation)),
    );
    tape.spend(500 + 30 * known.length);
  }

  private compute(operation: Operation): number {
    const { kind, apply, first, second, third } = operation;
    const { known } = this;
    if (kind === 'number') return first;
    if (kind === 'unknown') return Number.isNaN(this.values[first]) ? NaN : this.values[first] | 0;
    if (Number.isNaN(known[first])) return NaN;
    if (!apply) return known[known[first] ? second : third];
    const isOpen =
      Number.isNaN(known[second]) || (known[second] === 0 && operatorOf(operation) === '%');
    return isOpen ? NaN : apply(known[first], known[second]);
  }

  /** What a fact says about the operands, where that is simpler. */
  private inward(fact: Fact): Fact[] | undefined {
    const { at, low, slack, modulus } = fact;
    const operation = this.tape.operations[at];
    const { first, second, third } = operation;
    if (!operation.apply && operation.kind !== 'conditional') return undefined;
    const [left, right] = [this.known[first], this.known[second]];
    const [other, number] = Number.isNaN(right) ? [second, left] : [first, right];
    const isWhole = slack === 0 && modulus === WORD;
    const operator = operatorOf(operation);
    if (operator === 'conditional') {
      return Number.isNaN(left) ? undefined : [{ ...fact, at: left ? second : third }];
    }
    if (Number.isNaN(number)) return operator === '|' && isWhole ? this.fields(fact) : undefined;
    if (operator === '+') return [{ ...fact, at: other, low: low - number }];
    if (operator === '-') {
      return [{ ...fact, at: other, low: other === first ? low + right : left - low - slack }];
    }
    if (operator === '^' && slack === 0 && isMask(modulus - 1)) {
      return [{ ...fact, at: other, low: low ^ number }];
    }
    const least = modulus === WORD ? low >>> 0 : remainder(low, modulus);
    if (operator === '&' && isMask(number) && modulus > 0) {
      return [{ at: other, low: least, slack, modulus: Math.min(modulus, number + 1) }];
    }
    if (Number.isNaN(right)) return undefined;
    if (
      operator === '%' &&
      (modulus === WORD || least + modulus >= right) &&
      right >= 0 &&
      modulus > 0
    ) {
      return [{ at: first, low: modulus === WORD ? low | 0 : least, slack, modulus: right }];
    }
    const scale = operator === '>>' ? 2 ** (right & 31) : operator === '/' ? right : 0;
    if (scale <= 0 || modulus === 0) return undefined;
    const start = modulus === WORD ? low | 0 : least;
    // A division rounds towards zero.
    const lowest = operator === '/' && start < 0 ? (start - 1) * scale + 1 : start * scale;
    return [
      {
        at: first,
        low: lowest,
        slack: (slack + 1) * scale - 1,
        modulus: Math.min(WORD, modulus * scale),
      },
    ];
  }

  /** Takes `high << 16 | low` apart. */
  private fields({ at, low }: Fact): Fact[] | undefined {
    const { operations } = this.tape;
    const { first, second } = operations[at];
    const [upper, lower] = operations[first].kind === '<<' ? [first, second] : [second, first];
    const count = operations[upper].kind === '<<' ? this.known[operations[upper].second] : NaN;
    if (!(count > 0)) return undefined;
    return [
      { at: operations[upper].first, low: low >>> count, slack: 0, modulus: WORD },
      { at: lower, low: low & ((1 << count) - 1), slack: 0, modulus: WORD },
    ];
  }

  /** The innermost facts, and all those on the way that give a whole value. */
  facts(): { innermost: Fact[]; whole: Fact[] } {
    const pending = this.tape.goals.flatMap(({ at, value, isTest }) =>
      isTest ? [] : { at, low: value, slack: 0, modulus: WORD },
    );
    const [innermost, whole] = [[] as Fact[], [] as Fact[]];
    for (const fact of pending) {
      if (!Number.isNaN(this.known[fact.at])) continue;
      if (fact.slack === 0 && fact.modulus === WORD) whole.push(fact);
      const inner = this.inward(fact);
      if (inner) pending.push(...inner);
      else innermost.push(fact);
    }
    return { innermost, whole };
  }

  /** The linear form of each operation that has one, from its operands and not from what it is shown to be. */
  forms(modulus: number): (Form | undefined)[] {
    const { known, open, tape } = this;
    const forms: (Form | undefined)[] = [];
    const zeros = open.map(() => 0n);
    const big = BigInt(modulus);
    const reduced = (value: bigint): bigint => (modulus === 0 ? value : value % big);
    const formOf = (at: number): Form | undefined =>
      Number.isNaN(known[at]) ? forms[at] : [...zeros, BigInt(known[at])];
    const times = (at: number, factor: number): Form | undefined =>
      Number.isNaN(factor) ? undefined : formOf(at)?.map((each) => reduced(each * BigInt(factor)));
    const keeps = (divisor: number): boolean =>
      modulus === 0 ? divisor === 0 : divisor % modulus === 0 && divisor > 0;
    const compute = (operation: Operation): Form | undefined => {
      const { first, second, third } = operation;
      const operator = operatorOf(operation);
      if (operator === 'unknown') return [...open.map((each) => (each === first ? 1n : 0n)), 0n];
      const [left, right] = [known[first], known[second]];
      switch (operator) {
        case 'conditional':
          return Number.isNaN(left) ? undefined : formOf(left ? second : third);
        case '+':
        case '-': {
          const other = times(second, operator === '+' ? 1 : -1);
          return other && formOf(first)?.map((each, place) => each + other[place]);
        }
        case '*':
          return times(first, right) ?? times(second, left);
        case '<<':
          return Number.isNaN(right) ? undefined : times(first, 2 ** (right & 31));
        case '%':
          return keeps(right) ? formOf(first) : undefined;
        case '&':
          // A mask that is wider than the modulus is taken to change nothing.
          return isMask(right) && right + 1 >= modulus && (modulus > 0 || right > 255)
            ? formOf(first)
            : undefined;
        default:
          return undefined;
      }
    };
    tape.operations.forEach((operation, at) => {
      if (this.isOpen[at]) forms[at] = compute(operation);
      tape.spend(forms[at] ? 300 + 120 * open.length : 30);
    });
    return forms;
  }

  /** Before any goal was taken as shown. */
  isOpen: boolean[] = [];

  congruences(): Congruence[] {
    const { innermost, whole } = this.facts();
    if (innermost.length === 0) return [];
    this.isOpen = this.known.map(Number.isNaN);
    this.propagate(whole);
    const moduli = [...new Set(innermost.map(({ modulus }) => modulus))];
    const forms = moduli.map((modulus) => this.forms(modulus));
    return innermost.flatMap(({ at, low, slack, modulus }) => {
      const form = forms[moduli.indexOf(modulus)][at];
      return form
        ? { coefficients: form.slice(0, -1), low: BigInt(low) - form.at(-1)!, slack, modulus }
        : [];
    });
  }
}

/** `values` has NaN for the `open` unknowns. A divisor of 0 stands for a modulus that is being sought. */
export function congruencesOf(tape: Tape, values: Values, open: readonly number[]): Congruence[] {
  return new Reader(tape, values, open).congruences();
}
