// Solves for the unknowns in which the outputs are linear modulo some number, trying all values of the
// rest. An unknown modulus comes from the greatest common divisor of what the equations are off by. Outputs
// that have lost their low bits give equations with some slack, which a lattice solves nearly.
import type { Range } from '../../dvm/model/tuples.ts';
import { halveWithin } from './branch.ts';
import { type Congruence, congruencesOf } from './congruences.ts';
import { congruentIn } from './equations.ts';
import { nearPoint } from './lattice.ts';
import { gcd, LinearSystem } from './linear.ts';
import {
  assignments,
  type Attempt,
  countOf,
  fitsSample,
  randomValues,
  type Solving,
  whileSampleGrows,
} from './method.ts';
import type { Values } from './tape.ts';

/** Past this many unknowns, no lattice is reduced, and none is tried as one that makes the others linear. */
const FEW = 12;

/** A lattice takes equations with twice the bits that are sought, up to so many. */
const MOST_LATTICE_ROWS = 36;

/** Equations beyond the number of unknowns refute wrong guesses, and give a modulus. */
const SPARE_EXAMPLES = 8;

/** With few equations, their discrepancy may be this many times the modulus. */
const MOST_COFACTOR = 1024;

/** The work for the search around a lattice's point. */
const MOST_POLISHING_STEPS = 400;

function* congruencesIn(
  { sample }: Attempt,
  values: Values,
  open: readonly number[],
): Generator<Congruence> {
  for (const tape of [...sample]) yield* congruencesOf(tape, values, open);
}

function rowsFor(attempt: Attempt, values: Values, open: readonly number[]): Congruence[] {
  return [...congruencesIn(attempt, values, open)].filter(({ modulus }) => modulus > 0);
}

function bitsIn({ modulus, slack }: Congruence): number {
  return Math.max(1, Math.log2(modulus / (slack + 1)));
}

function bitsSought({ unknowns }: Attempt, open: readonly number[]): number {
  return 16 + 2 * open.reduce((total, at) => total + Math.log2(countOf(unknowns[at].range)), 0);
}

function workPerRow(open: readonly number[]): number {
  return 2000 + 250 * open.length ** 2;
}

/** The values of a divisor for which the equations may hold. */
function moduliFor(
  attempt: Attempt,
  values: Values,
  open: readonly number[],
  divisor: number,
): number[] {
  const { low, high } = attempt.unknowns[divisor].range;
  const system = new LinearSystem(open.length);
  for (const { coefficients, low: value, slack, modulus } of congruencesIn(
    attempt,
    values.with(divisor, 0),
    open,
  )) {
    if (modulus !== 0 || slack > 0) continue;
    attempt.spend(2 * workPerRow(open));
    system.add(coefficients, value);
    if (system.discrepancy === 1n) return [];
  }
  // Nothing has wrapped yet. The widest modulus then shows the caller which examples do.
  if (system.discrepancy === 0n) return [high];
  const moduli = [];
  for (let cofactor = 1n; cofactor <= MOST_COFACTOR; cofactor++) {
    const modulus = Number(system.discrepancy / cofactor);
    if (modulus < Math.max(2, low)) break;
    if (modulus <= high && system.discrepancy % cofactor === 0n) moduli.push(modulus);
    attempt.spend(100);
  }
  return moduli;
}

function* exactly(
  attempt: Attempt,
  rows: readonly Congruence[],
  values: Values,
  open: readonly number[],
): Generator<Values> {
  const common = rows.reduce(
    (lcm, { modulus }) => (lcm / gcd(lcm, BigInt(modulus))) * BigInt(modulus),
    1n,
  );
  const system = new LinearSystem(open.length, common);
  for (const { coefficients, low, modulus } of rows) {
    const scale = common / BigInt(modulus);
    attempt.spend(workPerRow(open));
    if (
      !system.add(
        coefficients.map((each) => each * scale),
        low * scale,
      )
    ) {
      return;
    }
  }
  for (const solution of [system.solution()!, ...system.otherSolutions()]) {
    const found = [...values];
    for (const [place, at] of open.entries()) {
      found[at] =
        congruentIn(attempt.unknowns[at].range, Number(solution[place] % common), Number(common)) ??
        NaN;
    }
    if (!found.some(Number.isNaN) && fitsSample(attempt, found)) yield found;
  }
}

function* nearly(
  attempt: Attempt,
  all: readonly Congruence[],
  values: Values,
  open: readonly number[],
): Generator<Values | undefined> {
  const ranges = open.map((at) => attempt.unknowns[at].range);
  let bits = bitsSought(attempt, open);
  const rows = all
    .slice(0, MOST_LATTICE_ROWS)
    .filter((row, at) => (bits -= bitsIn(row)) > 0 || at <= 2 * open.length);
  const signed = (value: bigint, { modulus }: Congruence): number => {
    const rest = Number(value % BigInt(modulus));
    return rest - modulus * Math.round(rest / modulus);
  };
  const columns = open.map((_, place) => rows.map((row) => signed(row.coefficients[place], row)));
  const point = yield* nearPoint(
    [
      ...rows.map((row) => [
        ...open.map(() => 0),
        ...rows.map((other) => (other === row ? row.modulus : 0)),
      ]),
      ...columns.map((column, place) => [...open.map((_, other) => +(other === place)), ...column]),
    ],
    [
      ...ranges.map(({ low, high }) => Math.ceil((low + high) / 2)),
      ...rows.map((row) => signed(row.low, row) + Math.floor(row.slack / 2)),
    ],
    [...ranges.map((range) => 1 / countOf(range)), ...rows.map(({ slack }) => 1 / (slack + 1))],
    attempt.spend,
  );
  const box = values.map((value): Range => ({ low: value, high: value }));
  const period = Math.max(...rows.map(({ modulus }) => modulus));
  for (const [place, at] of open.entries()) {
    const { low, high } = ranges[place];
    const centre =
      congruentIn(ranges[place], point[place], period) ??
      Math.min(high, Math.max(low, point[place]));
    if (!Number.isSafeInteger(centre)) return;
    const reach = Math.floor(
      Math.min(...rows.map(({ slack }, row) => (4 * (slack + 1)) / Math.abs(columns[place][row]))),
    );
    box[at] = { low: Math.max(low, centre - reach), high: Math.min(high, centre + reach) };
  }
  // Once a multiplier is known, the later steps of a generator are linear in the rest too.
  const loose = open.filter((at) => box[at].low < box[at].high);
  if (loose.length > 0 && loose.length < open.length) {
    yield* solveFor(
      attempt,
      box.map(({ low, high }) => (low < high ? NaN : low)),
      loose,
    );
  }
  let steps = MOST_POLISHING_STEPS;
  for (const found of halveWithin(attempt, box)) {
    yield found;
    if (--steps === 0) return;
  }
}

function* solveFor(
  attempt: Attempt,
  values: Values,
  open: readonly number[],
): Generator<Values | undefined> {
  if (open.length === 0 && fitsSample(attempt, values)) yield values;
  const rows = rowsFor(attempt, values, open);
  const exact = rows.filter(({ slack }) => slack === 0);
  if (exact.length > 0) yield* exactly(attempt, exact, values, open);
  if (exact.length === rows.length || open.length > FEW) return;
  yield* attempt.atLeast(
    Math.min(MOST_LATTICE_ROWS, Math.ceil(bitsSought(attempt, open) / bitsIn(rows[0]))),
  );
  yield* nearly(attempt, rowsFor(attempt, values, open), values, open);
}

/** The unknowns whose values make the outputs linear in the others: shift counts, divisors and at most one more. */
function givenFor(attempt: Attempt): number[] | undefined {
  const { unknowns, sample } = attempt;
  const all = [...unknowns.keys()];
  const roles = all.filter((at) => unknowns[at].role);
  const others = all.filter((at) => !unknowns[at].role && all.length <= FEW);
  others.sort((first, second) => countOf(unknowns[first].range) - countOf(unknowns[second].range));
  return [roles, ...others.map((at) => [...roles, at])].find((given) => {
    const open = all.filter((at) => !given.includes(at));
    const values = randomValues(attempt).map((value, at) => {
      if (open.length === 0 && unknowns[at].role === 'divisor') return 0;
      return given.includes(at) ? Math.abs(value) || 1 : NaN;
    });
    const isLinear = (tape: (typeof sample)[number]): boolean =>
      congruencesOf(tape, values, open).length > 0;
    return sample.slice(-3).every(isLinear);
  });
}

export function* modular(attempt: Attempt): Solving {
  const { unknowns } = attempt;
  const given = givenFor(attempt);
  if (!given) return false;
  yield* attempt.atLeast(unknowns.length + SPARE_EXAMPLES);
  const open = [...unknowns.keys()].filter((at) => !given.includes(at));
  const isModulus = (at: number): boolean => {
    const values = randomValues(attempt).map((value, other) =>
      other === at ? 0 : given.includes(other) ? value : NaN,
    );
    return congruencesOf(attempt.sample.at(-1)!, values, open).some(({ modulus }) => modulus === 0);
  };
  const divisor = given.find((at) => unknowns[at].role === 'divisor' && isModulus(at));
  for (const values of assignments(
    attempt,
    given.filter((at) => at !== divisor),
  )) {
    yield* whileSampleGrows(attempt, function* () {
      if (divisor === undefined) yield* solveFor(attempt, values, open);
      else {
        for (const modulus of moduliFor(attempt, values, open, divisor)) {
          yield* solveFor(attempt, values.with(divisor, modulus), open);
        }
      }
    });
  }
  return false;
}
