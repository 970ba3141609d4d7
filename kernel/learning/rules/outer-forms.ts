// An expression `e` is tried as it is, and inside a few outer forms whose numbers are solved for:
// `e + k`, `(e + k) % m`, `e / m`, `e > k` and `e == k`. That reaches rules four nodes longer than `e`.
import { BINARY } from '../../core/operators.ts';
import { binary, negation, number, plus, type Term } from '../../core/term.ts';
import { type Clue, isDecisive, regretOf } from './evidence.ts';
import type { RuleSpace } from './rule-space.ts';
import { least, Splitter, testsOf } from './splits.ts';

/** No outer form is shorter. */
export const LEAST_FORM_BITS = 7;

/** An expression, with its values on the clues from `values[offset]` on. */
export interface Evaluated {
  readonly term: Term;
  readonly isBoolean: boolean;
  readonly values: Int32Array;
  readonly offset: number;
}

interface Form {
  /** Gives the form's value from the expression's. */
  readonly apply: (value: number) => number;
  /** Nearly all forms are thrown away, so their terms are built on demand. */
  readonly build: () => Term;
}

function remainder(value: number, modulus: number): number {
  const rest = (value % modulus) | 0;
  return rest < 0 ? rest + modulus : rest;
}

export class OuterForms {
  private readonly decisive: number;
  private readonly splitter?: Splitter;

  /** The decisive clues come first. With `isTest` their outcomes are 0 and 1. */
  constructor(
    private readonly clues: readonly Clue[],
    private readonly space: RuleSpace,
    private readonly isTest: boolean,
  ) {
    this.decisive = clues.filter(isDecisive).length;
    if (!isTest) return;
    const amounts = Float64Array.from(
      clues.flatMap((clue) => [regretOf(clue, 0), regretOf(clue, 1)]),
    );
    this.splitter = new Splitter({ classes: 2, amounts, score: least }, [...clues.keys()]);
  }

  /** Reports each form whose regret and own length together may stay below `room`. */
  judge(inner: Evaluated, room: number, found: (build: () => Term, regret: number) => void): void {
    const { clues } = this;
    const { term, values, offset } = inner;
    const attempt = ({ apply, build }: Form, allowance: number): void => {
      let [regret, at] = [0, 0];
      for (; at < clues.length && regret < allowance; at++) {
        regret += regretOf(clues[at], apply(values[offset + at]));
      }
      this.space.problem.spend(100 + 20 * at);
      if (regret < allowance) found(build, regret);
    };
    attempt({ apply: (value) => value, build: () => term }, room);
    const spare = room - LEAST_FORM_BITS;
    if (spare <= 0) return;
    for (const form of this.comparisons(inner, spare)) attempt(form, spare);
    if (!inner.isBoolean) for (const form of this.arithmetic(inner)) attempt(form, spare);
  }

  private isUnsigned(term: Term): boolean {
    return this.space.grammar.signs.isUnsigned(term);
  }

  private comparisons({ term, isBoolean, values, offset }: Evaluated, allowance: number): Form[] {
    const { splitter } = this;
    if (!splitter) return [];
    const before = splitter.work;
    const split = splitter.best(values, offset, this.isUnsigned(term));
    this.space.problem.spend(splitter.work - before);
    if (!split || split.score >= allowance) return [];
    const isAbove = (value: number): number => BINARY[split.operator].apply(value, split.low);
    return testsOf(term, isBoolean, split).flatMap(({ test, holdsAbove }): Form[] => [
      { apply: (value) => isAbove(value) ^ +!holdsAbove, build: () => test },
      { apply: (value) => isAbove(value) ^ +holdsAbove, build: () => negation(test) },
    ]);
  }

  private arithmetic(inner: Evaluated): Form[] {
    if (this.isTest) return [this.reduction(inner, 2, 0)];
    const { term } = inner;
    const forms: Form[] = [];
    const shift = this.commonShift(inner);
    if (shift !== 0) {
      forms.push({ apply: (value) => (value + shift) | 0, build: () => plus(term, shift) });
    }
    for (const { modulus, least } of this.space.moduli) {
      forms.push(this.reduction(inner, modulus, least));
    }
    const operator = this.isUnsigned(term) ? 'u/' : '/';
    const { apply } = BINARY[operator];
    for (const base of this.space.grammar.bases) {
      forms.push({
        apply: (value) => apply(value, base),
        build: () => binary(operator, term, number(base)),
      });
    }
    return forms;
  }

  /** `(e + k) % modulus + first` */
  private reduction(inner: Evaluated, modulus: number, first: number): Form {
    const { term, values, offset } = inner;
    const turn = remainder(this.commonShift(inner, modulus) - first, modulus);
    if (this.isUnsigned(term)) {
      return {
        apply: (value) => BINARY['u%'].apply(value + turn, modulus) + first,
        build: () => plus(binary('u%', plus(term, turn), number(modulus)), first),
      };
    }
    // C's remainder of a negative number is negative, so enough whole periods are added.
    let lowest = 0;
    for (let at = 0; at < this.clues.length; at++) lowest = Math.min(lowest, values[offset + at]);
    const added = turn + modulus * Math.max(0, Math.ceil(-(lowest + turn) / modulus));
    return {
      apply: (value) => ((value + added) % modulus) + first,
      build: () => plus(binary('%', plus(term, added), number(modulus)), first),
    };
  }

  /** What most clues would have added to the value, if most agree: Boyer and Moore's majority vote. */
  private commonShift({ term, values, offset }: Evaluated, modulus?: number): number {
    const isUnsigned = this.isUnsigned(term);
    const { lostBits } = this.space;
    let [leader, lead] = [0, 0];
    for (let at = 0; at < this.decisive; at++) {
      const value = isUnsigned ? values[offset + at] >>> 0 : values[offset + at];
      const difference = this.clues[at].outcomes[0] - value;
      const shift = modulus ? remainder(difference, modulus) : (difference << lostBits) >> lostBits;
      if (lead === 0) leader = shift;
      lead += shift === leader ? 1 : -1;
    }
    this.space.problem.spend(12 * this.decisive);
    return leader;
  }
}
