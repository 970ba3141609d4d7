// Rules whose numbers are solved for, from the points at which the outcome is known. The quickest ways come first,
// and the rest are left out once a rule is right at every point and is too short to be a coincidence.
import { binary, number, type Term } from '../../../core/term.ts';
import type { Reach } from '../expression-fit.ts';
import type { Shortlist } from '../shortlist.ts';
import { fitBitFields } from './bit-fields.ts';
import { completions, digitFamilies, monomials } from './features.ts';
import { InverseSearch, type Window } from './inverse.ts';
import { fitLinear } from './linear.ts';
import { fitModular } from './modular.ts';
import { extremesOf, linearPieces } from './pieces.ts';
import { type Feature, gcd, numbersOf, type Points } from './points.ts';

/** Points beyond the unknowns that a plane must go through at first. */
const SPARE_ROWS = 5;

/** The rows on which expressions are compared. More would tell more apart, but more often hold a wrong example. */
const WINDOW_ROWS = 16;

/** Up to this, `x / k` is tried as a part of a sum, whose weights are then solved for. */
const MOST_INNER_DIVISOR = 128;

/** A rule is offered if it is right on this share of the points. It may be one branch, or other holes may be wrong. */
const LEAST_HITS = 0.25;

/** Of the rules that one way gives, only so many are judged on all points. */
const MOST_JUDGED = 64;

type Solving = Generator<Term | undefined>;

export class Solver {
  /** Linear formulas of which one is right at nearly every point, if there are such. */
  pieces: Term[] = [];
  /** The length of the shortest rule so far that is right at every point. */
  private exactBits = Infinity;
  private readonly seen = new Set<string>();
  /** All outcomes are multiples of it. */
  private readonly step: number;

  constructor(
    private readonly points: Points,
    private readonly reach: Reach,
    private readonly shortlist: Shortlist,
    private readonly offer: (rule: Term) => void,
  ) {
    this.step = points.values.reduce(gcd, 0) || 1;
  }

  *solve(): Generator<undefined> {
    const { points, reach } = this;
    const { observed, space } = points;
    // Two outcomes are a matter for tests, unless they are a bit of a word.
    const isArithmetic = new Set(points.words).size > 2;
    const ways = isArithmetic
      ? [
          this.sums(observed),
          this.fields(),
          this.remainders(observed),
          this.polynomials(),
          this.extremes(),
          this.fromBank(),
          this.digits(),
          this.ofSubjects(),
        ]
      : [this.fields()];
    for (const way of ways) {
      let judged = 0;
      for (const rule of way) {
        if (rule && this.judge(space.grammar.signs.asInC(rule)) && ++judged === MOST_JUDGED) break;
        yield;
      }
      if (this.exactBits <= reach.convincing) return;
    }
  }

  /** Says whether the rule was worth a look. */
  private judge(rule: Term): boolean {
    const { points, seen } = this;
    const bits = points.space.bitsOf(rule);
    if (bits >= this.shortlist.limit || seen.size === seen.add(JSON.stringify(rule)).size)
      return false;
    const { length } = points.hits(rule);
    if (length === points.rows.length) this.exactBits = Math.min(this.exactBits, bits);
    if (length >= LEAST_HITS * points.rows.length) this.offer(rule);
    return true;
  }

  private *sums(features: readonly Feature[], tries = 2 * this.reach.samples): Solving {
    const { points } = this;
    const count = Math.min(features.length + 1 + SPARE_ROWS, points.rows.length);
    if (features.length === 0 || count <= features.length + 1) return;
    for (const step of new Set([1, this.step])) {
      for (let tried = 0; tried < tries; tried++) {
        const fit = fitLinear(points, features, points.sample(count), { least: count - 1, step });
        yield fit?.term;
        if (fit && 2 * fit.hits.length > points.rows.length) break;
      }
    }
  }

  private *remainders(features: readonly Feature[], tries = this.reach.samples): Solving {
    for (
      let tried = 0;
      tried < tries && features.length > 0 && this.exactBits === Infinity;
      tried++
    ) {
      yield* fitModular(this.points, features);
    }
  }

  private *fields(): Solving {
    yield* fitBitFields(this.points, this.points.space.grammar.observed);
  }

  private *polynomials(): Solving {
    for (let degree = 2; degree <= 4 && this.exactBits === Infinity; degree++) {
      const features = monomials(this.points, degree);
      yield* this.sums(features);
      if (features.length <= 5 * this.reach.samples && degree === 2)
        yield* this.remainders(features);
    }
  }

  private *digits(): Solving {
    for (const features of digitFamilies(this.points)) yield* this.sums(features);
  }

  private *extremes(): Solving {
    this.pieces = yield* linearPieces(this.points, this.reach.samples);
    if (this.pieces.length > 1) yield* extremesOf(this.points, this.pieces);
  }

  private *fromBank(): Solving {
    const { points, reach, shortlist } = this;
    const { bank } = points.space;
    // Both parts of a rule are shorter than it is by an operator and a leaf.
    yield* bank.growTo(reach.expressions, shortlist.limit - 6);
    const count = Math.min(reach.expressions, bank.entries.length);
    for (
      let tried = 0;
      tried < reach.windows && (tried === 0 || this.exactBits === Infinity);
      tried++
    ) {
      const rows = points.sample(WINDOW_ROWS + points.observed.length);
      const window = {
        rows,
        count,
        table: bank.tabulate(
          count,
          rows.map((row) => points.tuples[row]),
        ),
      };
      yield* this.completed(window);
      const limit = (): number => Math.min(shortlist.limit, this.exactBits + 1);
      yield* new InverseSearch(points, window, limit).rules(reach.outermost);
    }
  }

  /** Sums of the observed values and one or two other expressions. */
  private *completed({ rows, count, table }: Window): Solving {
    const { points } = this;
    const { entries } = points.space.bank;
    const others = this.quotients();
    const termAt = (at: number): Term => (at < count ? entries[at].term : others[at - count]);
    const valuesOf = (at: number): Float64Array => {
      if (at < count)
        return numbersOf(
          table.subarray(at * rows.length, (at + 1) * rows.length),
          entries[at].isUnsigned,
        );
      const { values } = points.feature(termAt(at));
      return new Float64Array(rows.map((row) => values[row]));
    };
    let fitted = 0;
    for (const extra of completions(points, rows, count + others.length, valuesOf)) {
      const added = extra.map((at) => points.feature(termAt(at)));
      const fit = fitLinear(points, [...added, ...points.observed], rows, {
        least: rows.length - 1,
      });
      yield fit?.term;
      if (++fitted === MOST_JUDGED / 4) return;
    }
  }

  /** The quotients and remainders of observed values, whose divisors the bank lacks. */
  private quotients(): Term[] {
    if (this.reach.subjects === 0) return [];
    const divisors = [...Array(MOST_INNER_DIVISOR - 3).keys()]
      .map((at) => at + 4)
      .concat(256, 360, 365, 1000, 1024, 3600);
    return divisors.flatMap((divisor) =>
      (['%', '/'] as const).flatMap((operator) =>
        this.points.space.grammar.observed.map((term) => binary(operator, term, number(divisor))),
      ),
    );
  }

  /** A quotient, a remainder or fields of one short expression. */
  private *ofSubjects(): Solving {
    const { points, reach } = this;
    const short = points.space.bank.entries
      .slice(0, reach.subjects)
      .filter(({ apply, isBoolean }) => apply && !isBoolean);
    const quotients = this.quotients().filter(
      (term) => term.kind === 'binary' && term.operator === '/',
    );
    for (const term of [...short.map(({ term }) => term), ...quotients]) {
      if (this.exactBits < Infinity) return;
      const subject = [points.feature(term)];
      yield* this.sums(subject, 1);
      yield* this.remainders(subject, 1);
      yield* fitBitFields(points, [subject[0].term]);
    }
  }
}
