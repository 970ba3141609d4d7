// Rules whose numbers are solved for, from the points at which the outcome is known. The quickest ways come first,
// and the rest are left out once a rule is right at every point and is too short to be a coincidence.
import type { Term } from '../../../core/term.ts';
import type { Reach } from '../reach.ts';
import type { Shortlist } from '../shortlist.ts';
import { fitBitFields } from './bit-fields.ts';
import { completions, digitFamilies, monomials } from './features.ts';
import { INVERSES, InverseSearch, join } from './inverse.ts';
import { fitLinear } from './linear.ts';
import { fitModular } from './modular.ts';
import { extremesOf, linearPieces } from './pieces.ts';
import type { Feature, Points } from './points.ts';
import { ratios, subjectsOf } from './subjects.ts';
import { Window } from './window.ts';

/** Points beyond the unknowns that a plane must go through at first. */
const SPARE_ROWS = 5;

/** A rule is offered if it is right on this share of the points. It may be one branch, or other holes may be wrong. */
const LEAST_HITS = 0.25;

/** Of the rules that one way gives, only so many are judged on all points. */
const MOST_JUDGED = 64;

/** Of the expressions that pass a quick test, only the first are solved for. The rest seldom differ from them. */
const MOST_SOLVED = 12;

/** An operator and a leaf take at least this many bits. */
const LEAST_STEP_BITS = 6;

type Solving = Generator<Term | undefined>;

function* sums(points: Points, features: readonly Feature[], tries: number): Solving {
  const count = Math.min(features.length + 1 + SPARE_ROWS, points.rows.length);
  if (features.length === 0 || count <= features.length + 1) return;
  for (const step of new Set([1, points.step])) {
    for (let tried = 0; tried < tries; tried++) {
      const fit = fitLinear(points, features, points.sample(count), { least: count - 1, step });
      yield fit?.term;
      if (fit && 2 * fit.hits.length > points.rows.length) break;
    }
  }
}

/** Sums of the observed values and one or two other expressions. */
function* completed(points: Points, window: Window): Solving {
  const { rows, terms } = window;
  let solved = 0;
  for (const extra of completions(points, window)) {
    const features = [...extra.map((at) => points.feature(terms[at])), ...points.observed];
    yield fitLinear(points, features, rows, { least: rows.length - 1 })?.term;
    if (++solved === MOST_SOLVED) return;
  }
}

/** A quotient, a remainder or fields of one expression. */
function* ofOneSubject(points: Points, window: Window, modular: number): Solving {
  const solved = { line: 0, remainder: 0, bits: 0 };
  for (const { term, form } of subjectsOf(points, window, modular)) {
    if (solved[form]++ >= MOST_SOLVED / 3) continue;
    if (form === 'line') yield* sums(points, [points.feature(term)], 1);
    else if (form === 'bits') yield* fitBitFields(points, [term]);
    else yield* fitModular(points, [points.feature(term)]);
  }
  yield;
}

export class Solver {
  /** Linear formulas of which one is right at nearly every point, if there are such. */
  pieces: Term[] = [];
  /** The length of the shortest rule so far that is right at every point. */
  private exactBits = Infinity;
  private readonly seen = new Set<string>();

  constructor(
    private readonly points: Points,
    private readonly reach: Reach,
    private readonly shortlist: Shortlist,
    private readonly offer: (rule: Term) => void,
  ) {}

  *solve(): Generator<undefined> {
    const { points } = this;
    for (const way of this.ways()) {
      let judged = 0;
      for (const rule of way) {
        if (
          rule &&
          this.judge(points.space.grammar.signs.asInC(rule)) &&
          ++judged === MOST_JUDGED
        ) {
          break;
        }
        yield;
      }
    }
  }

  /** No rule so far is right at every point. */
  get isOpen(): boolean {
    return this.exactBits === Infinity;
  }

  private get isConvinced(): boolean {
    return this.exactBits <= this.reach.convincing;
  }

  private *ways(): Generator<Iterable<Term | undefined>> {
    const { points, reach, shortlist } = this;
    const { observed } = points;
    const { bank, grammar } = points.space;
    // Two outcomes are a matter for tests, unless they are a bit of a word.
    const isArithmetic = new Set(points.words).size > 2;
    if (isArithmetic) yield sums(points, observed, 2 * reach.samples);
    if (!this.isConvinced) yield fitBitFields(points, grammar.observed);
    if (!isArithmetic) return;
    yield* [this.remainders(observed), this.polynomials()];
    if (this.isConvinced) return;

    yield bank.growTo(reach.expressions, shortlist.limit - LEAST_STEP_BITS);
    const count = Math.min(reach.expressions, bank.entries.length);
    const limit = (): number => Math.min(shortlist.limit, this.exactBits + 1);
    for (let tried = 0; tried < reach.windows && (tried === 0 || this.isOpen); tried++) {
      const window = new Window(points, count, reach.modular > 0);
      const inverse = new InverseSearch(points, window, limit);
      const ways = [
        inverse.ofTwo(),
        tried === 0 ? this.extremes() : [],
        completed(points, window),
        ofOneSubject(points, window, reach.modular),
        ratios(points, window),
        inverse.ofThree(reach.outermost),
        this.besideObserved(window),
        tried === 0 ? this.digits() : [],
      ];
      for (const way of ways) if (!this.isConvinced) yield way;
    }
  }

  /** Says whether the rule was worth a look. */
  private judge(rule: Term): boolean {
    const { points, seen } = this;
    const bits = points.space.bitsOf(rule);
    // The rule in hand is at the limit, and finding it again ends the search.
    if (bits > this.shortlist.limit || seen.size === seen.add(JSON.stringify(rule)).size) {
      return false;
    }
    const { length } = points.hits(rule);
    if (length === points.rows.length) this.exactBits = Math.min(this.exactBits, bits);
    if (length >= LEAST_HITS * points.rows.length) this.offer(rule);
    return true;
  }

  private *remainders(features: readonly Feature[]): Solving {
    for (let tried = 0; tried < this.reach.samples && this.isOpen; tried++) {
      yield* fitModular(this.points, features);
    }
  }

  private *polynomials(): Solving {
    const { points, reach } = this;
    for (let degree = 2; degree <= 4 && this.isOpen; degree++) {
      const features = monomials(points, degree);
      if (features.length === 0) return;
      yield* sums(points, features, 2 * reach.samples);
      if (degree === 2 && features.length <= 5 * reach.samples) yield* this.remainders(features);
    }
  }

  private *digits(): Solving {
    const { points, reach } = this;
    for (const features of digitFamilies(points)) yield* sums(points, features, 2 * reach.samples);
  }

  private *extremes(): Solving {
    this.pieces = yield* linearPieces(this.points, this.reach.samples);
    if (this.pieces.length > 1) yield* extremesOf(this.points, this.pieces);
  }

  /** Rules such as `33 * h ^ c`, where the rest is solved for once an observed value is taken off the outcomes. */
  private *besideObserved(window: Window): Solving {
    for (const known of this.points.observed.slice(0, this.reach.outermost)) {
      for (const inverse of INVERSES) {
        for (const rest of ofOneSubject(this.points.less(known, inverse.rest), window, 0)) {
          yield rest && join(inverse, known.term, rest);
        }
      }
    }
  }
}
