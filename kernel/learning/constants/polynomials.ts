// Finds an unknown that the sketch uses as a modulus for polynomials over bits, as a CRC or a shift
// register does. For two inputs of one length, the outputs then differ by D mod P, for some polynomial D
// that does not depend on P. Runs with several trial values of P give D, by the Chinese remainder theorem.
// The true P divides D plus the true difference, and so is the greatest common divisor over a few pairs.
import { groups } from 'd3-array';
import { congruentIn } from './equations.ts';
import { type Attempt, countOf, randomValues } from './method.ts';
import type { Tape, Values } from './tape.ts';

/** Below this degree, all values are soon tried. */
const LEAST_DEGREE = 6;

/** A common divisor may have a spare factor of up to this degree, which is found by trial. */
const MOST_SPARE = 12;

/** Each pair leaves a spare factor with a chance of about one half. */
const LEAST_PAIRS = 3;

/** Among more examples than this, no further pairs are sought. */
const MOST_EXAMPLES = 48;

/** Each coefficient is a bit. */
type Polynomial = bigint;

function degreeOf(polynomial: Polynomial): number {
  const digits = polynomial.toString(16);
  return 4 * digits.length + 27 - Math.clz32(parseInt(digits[0], 16));
}

function reversed(bits: bigint, width: number): bigint {
  return BigInt(`0b${[...bits.toString(2).padStart(width, '0')].reverse().join('')}`);
}

function withBytesReversed(bits: bigint, width: number): bigint {
  return BigInt(
    `0x${bits
      .toString(16)
      .padStart(width / 4, '0')
      .match(/../g)!
      .reverse()
      .join('')}`,
  );
}

class Arithmetic {
  constructor(private readonly spend: (work: number) => void) {}

  /** It is quickest with the shorter one second. */
  times(first: Polynomial, second: Polynomial): Polynomial {
    let product = 0n;
    this.spend((120 + degreeOf(first) / 16) * (degreeOf(second) + 8));
    for (; second > 0n; first <<= 1n, second >>= 1n) if (second & 1n) product ^= first;
    return product;
  }

  divide(rest: Polynomial, divisor: Polynomial): [quotient: Polynomial, rest: Polynomial] {
    const [high, low] = [degreeOf(rest), degreeOf(divisor)];
    this.spend((120 + high / 16) * (Math.max(0, high - low) + 8));
    let quotient = 0n;
    for (let shift = BigInt(high - low); shift >= 0n; shift--) {
      const less = rest ^ (divisor << shift);
      if (less < rest) [quotient, rest] = [quotient | (1n << shift), less];
    }
    return [quotient, rest];
  }

  gcd(first: Polynomial, second: Polynomial): Polynomial {
    while (second !== 0n) [first, second] = [second, this.divide(first, second)[1]];
    return first;
  }

  inverse(value: Polynomial, modulus: Polynomial): Polynomial | undefined {
    let [rest, next, factor, nextFactor] = [modulus, value, 0n, 1n];
    while (next !== 0n) {
      const [quotient, left] = this.divide(rest, next);
      [rest, next, factor, nextFactor] = [
        next,
        left,
        nextFactor,
        factor ^ this.times(nextFactor, quotient),
      ];
    }
    return rest === 1n ? factor : undefined;
  }
}

/** How the sketch writes a polynomial as its unknown, and how its outputs hold a remainder. */
interface Coding {
  readonly write: (modulus: Polynomial) => bigint;
  readonly read: (bits: bigint) => Polynomial;
}

function codingsFor(degree: number): Coding[] {
  const [width, top] = [BigInt(degree), 1n << BigInt(degree)];
  const writers = [
    (modulus: Polynomial) => modulus ^ top,
    (modulus: Polynomial) => reversed(modulus ^ top, degree),
    (modulus: Polynomial) => modulus,
    (modulus: Polynomial) => reversed(modulus, degree + 1),
    ...[16n, 32n].map((bits) => (modulus: Polynomial) => (modulus ^ top) << (bits - width)),
  ];
  const orders = [
    (bits: bigint) => bits,
    ...(degree % 8 === 0 ? [(bits: bigint) => withBytesReversed(bits, degree)] : []),
  ];
  const readers = orders.flatMap((order) => [
    order,
    (bits: bigint) => reversed(order(bits), degree),
  ]);
  return writers.flatMap((write) => readers.map((read) => ({ write, read })));
}

type Pair = readonly [Tape, Tape];

class PolynomialSearch {
  readonly degree: number;
  private readonly arithmetic: Arithmetic;
  private readonly base: number[];
  /** For each goal, the bits that depend on the unknown. */
  private readonly masks: number[];

  constructor(
    private readonly attempt: Attempt,
    private readonly unknown: number,
    private readonly pairs: readonly Pair[],
  ) {
    this.arithmetic = new Arithmetic(attempt.spend);
    this.base = randomValues(attempt);
    const [[tape]] = pairs;
    const outputs = Array.from({ length: 24 }, () =>
      this.outputsOf(tape, this.base.with(unknown, randomValues(attempt)[unknown])),
    );
    this.masks = outputs[0].map((first, at) =>
      outputs.reduce((mask, each) => mask | (each[at] ^ first), 0),
    );
    this.degree = this.masks.reduce(
      (count, mask) => count + (mask >>> 0).toString(2).replaceAll('0', '').length,
      0,
    );
  }

  private outputsOf(tape: Tape, values: Values): number[] {
    const results = tape.run(values);
    return tape.goals.map(({ at, isTest }) => (isTest ? 0 : results[at]));
  }

  private valuesFor(modulus: Polynomial, { write }: Coding): number[] {
    const value = Number(BigInt.asUintN(32, write(modulus)));
    const { range } = this.attempt.unknowns[this.unknown];
    return this.base.with(
      this.unknown,
      congruentIn(range, value, 2 ** 32) ?? congruentIn(range, value, countOf(range))!,
    );
  }

  /** With a trial modulus, or else in the examples. */
  private difference(pair: Pair, coding: Coding, modulus?: Polynomial): Polynomial {
    const [first, second] = pair.map((tape) =>
      modulus
        ? this.outputsOf(tape, this.valuesFor(modulus, coding))
        : tape.goals.map(({ value }) => value),
    );
    let bits = 0n;
    this.masks.forEach((mask, at) => {
      for (let bit = 31; bit >= 0; bit--) {
        if ((mask >> bit) & 1) bits = (bits << 1n) | BigInt(((first[at] ^ second[at]) >> bit) & 1);
      }
    });
    this.attempt.spend(6000);
    return coding.read(bits);
  }

  private randomOdd(degree: number): Polynomial {
    return BigInt(2 ** degree + this.attempt.random.below(2 ** degree)) | 1n;
  }

  /** Remainders by two moduli must agree modulo a factor that those share. */
  isBorneOut(coding: Coding): boolean {
    const { arithmetic, pairs } = this;
    return [0, 1, 2].every((round) => {
      const factor = this.randomOdd(this.degree - 2);
      const [first, second] = [0b101n, 0b111n].map((other) =>
        this.difference(pairs[round % pairs.length], coding, arithmetic.times(factor, other)),
      );
      return arithmetic.divide(first ^ second, factor)[1] === 0n;
    });
  }

  /** A multiple of the true modulus. Each step of a tape raises the degree by 1 at most. */
  private *multipleFrom(pair: Pair, coding: Coding): Generator<undefined, Polynomial> {
    const { arithmetic } = this;
    let [whole, product, agreeing] = [0n, 1n, 0];
    for (let left = 200 + pair[0].operations.length; agreeing < 2 && left > 0; left--) {
      yield;
      const modulus = this.randomOdd(this.degree);
      const inverse = arithmetic.inverse(arithmetic.divide(product, modulus)[1], modulus);
      if (inverse === undefined) continue;
      const gap = this.difference(pair, coding, modulus) ^ arithmetic.divide(whole, modulus)[1];
      agreeing = gap === 0n ? agreeing + 1 : 0;
      whole ^= arithmetic.times(
        product,
        arithmetic.divide(arithmetic.times(gap, inverse), modulus)[1],
      );
      product = arithmetic.times(product, modulus);
    }
    return whole ^ this.difference(pair, coding);
  }

  *guesses(coding: Coding): Generator<Values | undefined> {
    const { arithmetic, degree } = this;
    let common = 0n;
    for (const pair of this.pairs) {
      common = arithmetic.gcd(yield* this.multipleFrom(pair, coding), common);
      if (common > 0n && degreeOf(common) <= degree) break;
    }
    const spare = degreeOf(common) - degree;
    const least = Math.min(spare, degree);
    if (least < 0 || least > MOST_SPARE) return;
    for (let factor = 1n << BigInt(least); factor < 2n << BigInt(least); factor++) {
      const [quotient, rest] = arithmetic.divide(common, factor);
      yield rest === 0n ? this.valuesFor(least === spare ? quotient : factor, coding) : undefined;
    }
  }
}

function pairsIn(sample: readonly Tape[]): Pair[] {
  const telling = sample.filter(({ goals }) => goals.some(({ isTest }) => !isTest));
  const pairs = groups(telling, ({ shape }) => shape).flatMap(([, [first, ...others]]) =>
    others.map((other): Pair => [first, other]),
  );
  return pairs.filter(([{ goals }]) => goals.length === pairs[0][0].goals.length);
}

/** Guesses for one unknown. The values of the others mean nothing. */
export function* polynomialsFor(attempt: Attempt, unknown: number): Generator<Values | undefined> {
  let pairs: Pair[] = [];
  for (let count = 4; pairs.length < LEAST_PAIRS && count <= MOST_EXAMPLES; count += 2) {
    yield* attempt.atLeast(count);
    pairs = pairsIn(attempt.sample);
  }
  if (pairs.length === 0) return;
  const search = new PolynomialSearch(attempt, unknown, pairs);
  if (search.degree < LEAST_DEGREE || search.degree > 32) return;
  for (const coding of codingsFor(search.degree)) {
    if (search.isBorneOut(coding)) yield* search.guesses(coding);
    yield;
  }
}
