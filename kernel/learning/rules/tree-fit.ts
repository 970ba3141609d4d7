// Rules with branches: a tree of tests over a few leaves. At each node the most promising tests are
// followed to the end, and the shortest whole tree wins.
import { BINARY } from '../../core/operators.ts';
import { evaluatorOf, type Term } from '../../core/term.ts';
import { Columns } from './columns.ts';
import { type Clue, regretOf } from './evidence.ts';
import type { RuleSpace } from './rule-space.ts';
import type { Proposal } from './shortlist.ts';
import { entropy, least, type Split, Splitter, testsOf, type Weights } from './splits.ts';

const MOST_DEPTH = 12;

/** The tests that do best by entropy are also ranked by regret. */
const RANKED_TWICE = 40;

/** A test and a second leaf take at least this many bits. */
const LEAST_BRANCH_BITS = 8;

/** A conditional and two leaves take at least this many. */
const LEAST_FORK_BITS = 7;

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
    const columns = new Columns(clues, grammar.width);
    const sums = space
      .sums(subjectCount >> 3)
      .filter((term) => fits(grammar.bitsOf(term)))
      .map((term) => {
        const values = columns.of(term).slice();
        return { term, bits: grammar.bitsOf(term), isBoolean: false, values };
      });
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
    const { leaf, floor } = this.bestLeaf(rows);
    let best = leaf.cost < ceiling ? leaf : undefined;
    const limit = (): number => best?.cost ?? ceiling;
    if (depth === 0 || floor + Math.min(...this.leafBits) + LEAST_BRANCH_BITS >= limit()) {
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

  /** `floor` is the regret that no tree over these leaves can avoid. */
  private bestLeaf(rows: readonly number[]): { leaf: Proposal; floor: number } {
    const { classes, amounts } = this.measures[0];
    const costs = Float64Array.from(this.leafBits);
    let floor = 0;
    for (const row of rows) {
      let lowest = Infinity;
      for (let leaf = 0; leaf < classes; leaf++) {
        costs[leaf] += amounts[row * classes + leaf];
        lowest = Math.min(lowest, amounts[row * classes + leaf]);
      }
      floor += lowest;
    }
    const cost = least(costs);
    return { leaf: { rule: this.leaves[costs.indexOf(cost)], cost }, floor };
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
    const byEntropy = this.ranked(this.subjects, this.measures[1], rows);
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
    const chosen = new Map<string, Test>();
    const keyOf = ({ subject, split }: Test): string => {
      const sides = rows.map((row) => BINARY[split.operator].apply(subject.values[row], split.low));
      return sides.map((side) => side ^ sides[0]).join('');
    };
    for (const ranking of turns) {
      const next = ranking.find((test) => !chosen.has(keyOf(test)));
      if (next) chosen.set(keyOf(next), next);
    }
    return [...chosen.values()];
  }
}
