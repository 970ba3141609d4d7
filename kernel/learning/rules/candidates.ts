// The rules of one decision, shortest first, for when there is no evidence to fit them to. Rules that
// agree on the bank's sample count as one.
import { isUnknownConstant } from '../../core/holes.ts';
import { BINARY } from '../../core/operators.ts';
import { binary, evaluatorOf, number, plus, type Term } from '../../core/term.ts';
import type { TupleIndex } from '../../dvm/model/tuples.ts';
import { hashOf } from './bank.ts';
import type { RuleSpace } from './rule-space.ts';

/** A rule has to give one of the outcomes on this share of the sample. The rest may be out of reach. */
const LEAST_VALID_SHARE = 0.7;

/** Two-way choices are tried between this many outcomes at most. */
const MOST_PAIRED = 8;

/** One weighted sum is taken for this many expressions of the bank. */
const EXPRESSIONS_PER_SUM = 4;
const [MOST_EXPRESSIONS, MOST_SUMS] = [120_000, 8000];

/** One comparison with a limit is taken for this many. The bank has only a few small numbers. */
const EXPRESSIONS_PER_LIMIT = 8;
const LIMITS_AFTER_BITS = 13;

/** Each observed value against its median, then against its quartiles, and so on to a 32nd. */
function limitsOn({ tuples, width }: TupleIndex): Term[] {
  const columns = Array.from({ length: width }, (_, index) =>
    Int32Array.from(new Set(tuples.map((tuple) => tuple[index]))).sort(),
  );
  const limits: Term[] = [];
  for (let parts = 2; parts <= 32; parts *= 2) {
    for (let part = 1; part < parts; part += 2) {
      columns.forEach((values, index) => {
        if (2 * values.length <= parts || values.length <= 2) return;
        const limit = values[Math.floor((part * values.length) / parts)];
        limits.push(binary('>', { kind: 'observed', index }, number(limit)));
      });
    }
  }
  return limits;
}

export class Candidates {
  private readonly rules: Term[] = [];
  private readonly seen = new Set<number>();
  private readonly pairs: [Term, Term][];
  private sums: Term[] = [];
  private readonly selections: Term[];
  private readonly limits: Term[];
  private expressionsTaken = 0;

  constructor(private readonly space: RuleSpace) {
    const hole = space.problem.executable.ir.holes[space.holeIndex];
    const leaves = space.outcomes
      .slice(0, space.picksAction || isUnknownConstant(hole) ? undefined : 2 * MOST_PAIRED)
      .map(number);
    for (const leaf of leaves) this.add(leaf);
    this.selections = space
      .selectingRules()
      .sort((first, second) => space.bitsOf(first) - space.bitsOf(second));
    this.limits = limitsOn(space.problem.probed[space.holeIndex]).map((test) =>
      space.grammar.signs.asInC(test),
    );
    const paired = space.picksAction || leaves.length <= 3 ? leaves.slice(0, MOST_PAIRED) : [];
    this.pairs = paired.flatMap((first) =>
      paired.filter((second) => second !== first).map((second): [Term, Term] => [first, second]),
    );
  }

  /** The rule of that rank, unless there are not so many. */
  *at(rank: number): Generator<undefined, Term | undefined> {
    const { bank } = this.space;
    while (this.rules.length <= rank && this.expressionsTaken < MOST_EXPRESSIONS) {
      if (this.expressionsTaken < bank.entries.length) this.takeExpression();
      else if (!bank.grow()) break;
      if (this.expressionsTaken % 256 === 0) yield;
    }
    return this.rules[rank];
  }

  private takeExpression(): void {
    const { space } = this;
    const entry = this.expressionsTaken++;
    const { term, bits, isBoolean } = space.bank.entries[entry];
    // Combinations are tried by the product of their ranks, so nothing may come before its turn.
    const isLimitDue = bits > LIMITS_AFTER_BITS && entry % EXPRESSIONS_PER_LIMIT === 0;
    for (const test of [isBoolean && term, isLimitDue && this.limits.shift()].filter(
      (each) => !!each,
    )) {
      for (const [first, second] of this.pairs) this.add(space.either(test, first, second));
    }
    while (this.selections.length > 0 && space.bitsOf(this.selections[0]) < bits) {
      this.add(this.selections.shift()!);
    }
    if (space.picksAction) return;
    this.addValue(term, space.bank.sampleValuesOf(entry));
    if (entry % EXPRESSIONS_PER_SUM !== 0) return;
    const position = entry / EXPRESSIONS_PER_SUM;
    if (position < MOST_SUMS && (position & (position - 1)) === 0) {
      this.sums = space.sums(2 * position + 1);
    }
    const sum = this.sums[position];
    if (sum) this.addValue(sum, space.bank.sample.map(evaluatorOf(sum)));
  }

  private addValue(term: Term, values: ArrayLike<number>): void {
    this.add(term, values);
    const operator = this.space.grammar.signs.isUnsigned(term) ? 'u%' : '%';
    const { apply } = BINARY[operator];
    const lowest = operator === '%' ? Math.min(0, ...Array.from(values)) : 0;
    for (const { modulus, least } of this.space.moduli) {
      const added = modulus * Math.ceil(-lowest / modulus);
      if (added > 2 ** 20) continue;
      const reduced = Array.from(values, (value) => apply(value + added, modulus) + least);
      this.add(plus(binary(operator, plus(term, added), number(modulus)), least), reduced);
    }
  }

  private add(
    rule: Term,
    values: ArrayLike<number> = this.space.bank.sample.map(evaluatorOf(rule)),
  ): void {
    const { allows, problem } = this.space;
    problem.spend(500 + 40 * values.length);
    let valid = 0;
    for (let at = 0; at < values.length; at++) valid += Number(allows?.(values[at]) ?? true);
    if (valid < LEAST_VALID_SHARE * values.length) return;
    if (this.seen.size < this.seen.add(hashOf(values)).size) this.rules.push(rule);
  }
}
