// Rules with branches: a tree of tests over a few leaves. At each node the most promising tests are
// followed to the end, and the shortest whole tree wins.
import { BINARY } from '../../core/operators.ts';
import { binary, evaluatorOf, number, type Term } from '../../core/term.ts';
import { Columns } from './columns.ts';
import { type Clue, regretOf } from './evidence.ts';
import type { RuleSpace } from './rule-space.ts';
import type { Proposal } from './shortlist.ts';
import { gcd } from './solving/points.ts';
import { entropy, least, type Split, Splitter, testsOf, type Weights } from './splits.ts';

const MOST_DEPTH = 12;

/** The tests that do best by entropy are also ranked by regret. */
const RANKED_TWICE = 40;

/** A test and a second leaf take at least this many bits. */
const LEAST_BRANCH_BITS = 8;

/** A conditional and two leaves take at least this many. */
export const LEAST_FORK_BITS = 7;

/** Fewer rows than this have something in common by chance. */
const LEAST_SHARING = 5;

interface Subject {
  readonly term: Term;
  readonly bits: number;
  readonly isBoolean: boolean;
  /** On each clue. */
  readonly values: Int32Array;
}

interface Test {
  readonly subject: Subject;
  readonly split: Split;
  /** In bits, less its own length. */
  readonly gain: number;
}

export class TreeFitter {
  private readonly subjects: Subject[];
  private readonly leafBits: number[];
  /** Tests are ranked by the regret that two leaves would leave, and by how well they sort the clues. */
  private readonly measures: [Weights, Weights];
  private readonly columns: Columns;
  private lastWork = 0;

  /** Tests are made of the first `subjectCount` expressions. A tree has to cost less than `ceiling`. */
  constructor(
    private readonly space: RuleSpace,
    private readonly clues: readonly Clue[],
    private readonly leaves: readonly Term[],
    subjectCount: number,
    private readonly ceiling: number,
  ) {
    const { bank, grammar } = space;
    const fits = (bits: number): boolean => bits + LEAST_FORK_BITS < ceiling;
    const tuples = clues.map(({ tuple }) => tuple);
    const entries = bank.entries.slice(0, subjectCount).filter(({ bits }) => fits(bits));
    const table = bank.tabulate(entries.length, tuples);
    this.columns = new Columns(clues, grammar.width);
    // A formula often holds until its own value passes a limit.
    const sums = [
      ...space.sums(subjectCount >> 3, ceiling - LEAST_FORK_BITS),
      ...leaves.filter(({ kind }) => kind === 'binary'),
    ]
      .filter((term) => fits(grammar.bitsOf(term)))
      .map((term) => this.subjectOf(term));
    this.subjects = [
      ...entries.map(({ term, bits, isBoolean }, entry) => {
        return {
          term,
          bits,
          isBoolean,
          values: table.subarray(entry * tuples.length, (entry + 1) * tuples.length),
        };
      }),
      ...sums,
    ];
    this.leafBits = leaves.map((leaf) => space.bitsOf(leaf));

    const evaluators = leaves.map(evaluatorOf);
    const regrets = clues.map((clue) =>
      evaluators.map((evaluate) => regretOf(clue, evaluate(clue.tuple))),
    );
    // A clue that several leaves suit counts for less, and only for the one that suits most clues.
    const totals = leaves.map((_, leaf) => regrets.reduce((total, row) => total + row[leaf], 0));
    const shares = regrets.map((row) => {
      const best = Math.min(...row);
      const suited = [...row.keys()].filter((leaf) => row[leaf] === best);
      const chosen = suited.reduce((first, second) =>
        totals[second] < totals[first] ? second : first,
      );
      return row.map((_, leaf) =>
        leaf === chosen && suited.length < row.length ? 1 / suited.length : 0,
      );
    });
    this.measures = [
      { classes: leaves.length, amounts: Float64Array.from(regrets.flat()), score: least },
      { classes: leaves.length, amounts: Float64Array.from(shares.flat()), score: entropy },
    ];
  }

  /** The best tree. Once `work` is used up, only one test a node is followed. */
  *fit(work: number): Generator<undefined, Proposal | undefined> {
    this.lastWork = this.space.problem.work + work;
    return yield* this.grow([...this.clues.keys()], this.ceiling, MOST_DEPTH);
  }

  private *grow(
    rows: number[],
    ceiling: number,
    depth: number,
  ): Generator<undefined, Proposal | undefined> {
    const { space } = this;
    const { leaf, floor, forked } = this.bestLeaf(rows);
    let best = leaf.cost < ceiling ? leaf : undefined;
    const limit = (): number => best?.cost ?? ceiling;
    if (
      depth === 0 ||
      floor + Math.max(forked, Math.min(...this.leafBits) + LEAST_BRANCH_BITS) >= limit()
    ) {
      return best;
    }

    for (const [rank, { subject, split }] of this.promisingSplits(rows).entries()) {
      if (rank > 0 && space.problem.work > this.lastWork) break;
      const { apply } = BINARY[split.operator];
      const [above, below] = [1, 0].map((side) =>
        rows.filter((row) => apply(subject.values[row], split.low) === side),
      );
      const room = limit() - subject.bits;
      const first = yield* this.grow(above, room - this.bestLeaf(below).floor, depth - 1);
      const second = first && (yield* this.grow(below, room - first.cost, depth - 1));
      if (!second) continue;
      const regret =
        first.cost + second.cost - space.bitsOf(first.rule) - space.bitsOf(second.rule);
      for (const { test, holdsAbove } of testsOf(subject.term, subject.isBoolean, split)) {
        const rule = holdsAbove
          ? space.either(test, first.rule, second.rule)
          : space.either(test, second.rule, first.rule);
        const cost = space.bitsOf(rule) + regret;
        if (cost < limit()) best = { rule, cost };
      }
    }
    yield;
    return best;
  }

  /**
   * `floor` is the regret that no tree over these leaves can avoid. Any tree costs `forked` more, since each
   * leaf either has a branch of its own or leaves its rows to the second best.
   */
  private bestLeaf(rows: readonly number[]): { leaf: Proposal; floor: number; forked: number } {
    const { classes, amounts } = this.measures[0];
    const [costs, savings] = [Float64Array.from(this.leafBits), new Float64Array(classes)];
    let floor = 0;
    for (const row of rows) {
      let [best, lowest, second] = [0, Infinity, Infinity];
      for (let leaf = 0; leaf < classes; leaf++) {
        const regret = amounts[row * classes + leaf];
        costs[leaf] += regret;
        second = Math.min(second, Math.max(lowest, regret));
        if (regret < lowest) [best, lowest] = [leaf, regret];
      }
      floor += lowest;
      savings[best] += second - lowest;
    }
    const forked = savings.reduce(
      (total, saving, leaf) => total + Math.min(saving, this.leafBits[leaf] + LEAST_BRANCH_BITS),
      -2 * LEAST_BRANCH_BITS,
    );
    const cost = least(costs);
    return { leaf: { rule: this.leaves[costs.indexOf(cost)], cost }, floor, forked };
  }

  private subjectOf(written: Term): Subject {
    const { grammar } = this.space;
    const term = grammar.signs.asInC(written);
    return {
      term,
      bits: grammar.bitsOf(term),
      isBoolean: false,
      values: this.columns.of(term).slice(),
    };
  }

  /**
   * What the rows of one leaf have in common and others lack: a remainder, or some bits. The modulus
   * divides their differences, so `year % 400` is found without trying any other.
   */
  private sharedBy(rows: readonly number[]): Subject[] {
    const { classes, amounts } = this.measures[1];
    const { grammar, problem } = this.space;
    const subjects: Subject[] = [];
    for (let leaf = 0; leaf < classes; leaf++) {
      const own = rows.filter((row) => amounts[row * classes + leaf] === 1);
      for (const term of own.length < LEAST_SHARING ? [] : grammar.observed) {
        const values = this.columns.of(term);
        const varying = (some: readonly number[]): number =>
          some.reduce((all, row) => all | (values[row] ^ values[some[0]]), 0);
        const modulus = own.reduce((common, row) => gcd(values[row] - values[own[0]], common), 0);
        const mask = varying(rows) & ~varying(own);
        if (modulus > 3 && modulus < 2 ** 31) {
          subjects.push(this.subjectOf(binary('%', term, number(modulus))));
        } else if (modulus > 0 && mask !== 0) {
          subjects.push(this.subjectOf(binary('&', term, number(mask))));
        }
        problem.spend(20 * rows.length);
      }
    }
    return subjects;
  }

  private ranked(subjects: readonly Subject[], weights: Weights, rows: readonly number[]): Test[] {
    const { grammar, problem } = this.space;
    const splitter = new Splitter(weights, rows);
    const tests = subjects.flatMap((subject) => {
      const split = splitter.best(subject.values, 0, grammar.signs.isUnsigned(subject.term));
      if (!split) return [];
      const bitsOf = (bound: number): number =>
        split.operator === '=='
          ? grammar.numberBits(bound)
          : grammar.limitBits(subject.term, bound);
      const boundBits = 3 + Math.min(bitsOf(split.low), bitsOf(split.high));
      const bits = subject.bits + (subject.isBoolean ? 0 : boundBits);
      return { subject, split, gain: splitter.unsplit - split.score - bits };
    });
    problem.spend(1000 * subjects.length + 200 * rows.length + splitter.work);
    return tests.sort((first, second) => second.gain - first.gain);
  }

  /** The best two by each measure, among those that save more than their own length. */
  private promisingSplits(rows: readonly number[]): Test[] {
    const byEntropy = this.ranked(
      [...this.subjects, ...this.sharedBy(rows)],
      this.measures[1],
      rows,
    );
    const byRegret = this.ranked(
      byEntropy.slice(0, RANKED_TWICE).map(({ subject }) => subject),
      this.measures[0],
      rows,
    );

    const pays = (ranking: Test[]): Test[] => ranking.slice(0, 16).filter(({ gain }) => gain > 0);
    const rankings = [pays(byEntropy), pays(byRegret)];
    // Comparing two values may say nothing until a third is compared too, as when picking the median.
    const { grammar, picksAction } = this.space;
    const isPlain = ({ subject }: Test): boolean =>
      subject.isBoolean && subject.bits <= 3 * grammar.observedBits;
    const turns = [
      rankings[0],
      ...(picksAction ? [byEntropy.filter(isPlain)] : []),
      rankings[1],
      ...rankings,
    ];

    // Many tests part the rows alike, and only one of each kind is worth following.
    const chosen: Test[] = [];
    const sideOf = ({ subject, split }: Test, row: number): number =>
      BINARY[split.operator].apply(subject.values[row], split.low);
    const areAlike = (first: Test, second: Test): boolean => {
      const flip = sideOf(first, rows[0]) ^ sideOf(second, rows[0]);
      return rows.every((row) => (sideOf(first, row) ^ sideOf(second, row)) === flip);
    };
    for (const ranking of turns) {
      const next = ranking.find((test) => !chosen.some((other) => areAlike(test, other)));
      if (next) chosen.push(next);
    }
    return chosen;
  }
}
