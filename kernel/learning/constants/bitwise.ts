// Solves for the unknowns in which the outputs are linear over bits, as they are in a CRC's start and mask.
// The effect of each bit is found by flipping it. One other unknown may be a polynomial; else all values of
// the others are tried.
import { congruentIn } from './equations.ts';
import { BitSystem } from './linear.ts';
import {
  assignments,
  type Attempt,
  countOf,
  fitsSample,
  randomValues,
  type Solving,
  whileSampleGrows,
} from './method.ts';
import { polynomialsFor } from './polynomials.ts';
import type { Tape, Values } from './tape.ts';

/** Each takes a run of the sample. */
const MOST_BITS = 512;

/** Bits that the examples leave free are tried in all combinations, up to so many of them. */
const MOST_FREE = 4;

/** The bits in which the tapes miss their goals. */
function errorsOf(tapes: readonly Tape[], values: Values): bigint {
  let errors = 0n;
  for (const tape of tapes) {
    const results = tape.run(values);
    for (const { at, value, isTest } of tape.goals) {
      if (!isTest) errors = (errors << 32n) | BigInt((results[at] ^ value) >>> 0);
    }
    tape.spend(150 * tape.goals.length);
  }
  return errors;
}

/** How many bits it has, if they may have any values. */
function widthOf({ unknowns }: Attempt, at: number): number {
  const { range, role } = unknowns[at];
  const bits = Math.round(Math.log2(countOf(range)));
  return !role && 2 ** bits === countOf(range) && (range.low === 0 || range.low === ~range.high)
    ? bits
    : 0;
}

/** By the test of Blum, Luby and Rubinfeld, at random values. */
function linearUnknowns(attempt: Attempt): number[] {
  const tapes = attempt.sample.slice(-4);
  const linear: number[] = [];
  let bits = 0;
  for (const at of attempt.unknowns.keys()) {
    const width = widthOf(attempt, at);
    if (width === 0 || bits + width > MOST_BITS) continue;
    const chosen = new Set([...linear, at]);
    const isLinear = (): boolean => {
      const base = randomValues(attempt);
      const [first, second] = [0, 1].map(() =>
        randomValues(attempt).map((value, other) => (chosen.has(other) ? value : base[other])),
      );
      const third = base.map((value, other) => value ^ first[other] ^ second[other]);
      return (
        [base, first, second, third].reduce(
          (total, values) => total ^ errorsOf(tapes, values),
          0n,
        ) === 0n
      );
    };
    if (isLinear() && isLinear() && isLinear()) [linear[linear.length], bits] = [at, bits + width];
  }
  return linear;
}

function* solveFor(attempt: Attempt, given: Values, linear: readonly number[]): Generator<Values> {
  const { sample, unknowns } = attempt;
  const base = given.map((value, at) => (linear.includes(at) ? 0 : value));
  const bits = linear.flatMap((at) =>
    Array.from({ length: widthOf(attempt, at) }, (_, bit) => ({ at, mask: 1 << bit })),
  );
  let choices: bigint[] = [];
  // A few examples refute most values of the others.
  for (const tapes of [sample.slice(0, 2 + bits.length / 12), sample]) {
    const [errors, system] = [errorsOf(tapes, base), new BitSystem()];
    for (const { at, mask } of bits) system.add(errors ^ errorsOf(tapes, base.with(at, mask)));
    attempt.spend(40 * bits.length ** 2);
    const solution = system.solution(errors);
    if (solution === undefined) return;
    const { idle } = system;
    choices = idle
      .slice(0, MOST_FREE)
      .reduce((some, free) => [...some, ...some.map((each) => each ^ free)], [solution]);
    choices.push(...idle.slice(MOST_FREE).map((free) => solution ^ free));
  }
  for (const choice of choices) {
    const values = [...base];
    for (const [place, { at, mask }] of bits.entries()) {
      if ((choice >> BigInt(place)) & 1n) values[at] ^= mask;
    }
    for (const at of linear) {
      values[at] = congruentIn(unknowns[at].range, values[at], countOf(unknowns[at].range))!;
    }
    if (fitsSample(attempt, values)) yield values;
  }
}

function solutionsWith(
  attempt: Attempt,
  values: Values,
  linear: readonly number[],
): Generator<Values | undefined> {
  return whileSampleGrows(attempt, () => solveFor(attempt, values, linear));
}

function othersThan({ unknowns }: Attempt, linear: readonly number[]): number[] {
  return [...unknowns.keys()].filter((at) => !linear.includes(at));
}

export function* polynomial(attempt: Attempt): Solving {
  yield* attempt.atLeast(4);
  const linear = linearUnknowns(attempt);
  const others = othersThan(attempt, linear);
  for (const values of others.length === 1 ? polynomialsFor(attempt, others[0]) : []) {
    if (values) yield* solutionsWith(attempt, values, linear);
    else yield;
  }
  return false;
}

export function* bitwise(attempt: Attempt): Solving {
  yield* attempt.atLeast(8);
  const linear = linearUnknowns(attempt);
  for (const values of linear.length > 0 ? assignments(attempt, othersThan(attempt, linear)) : []) {
    yield* solutionsWith(attempt, values, linear);
  }
  return false;
}
