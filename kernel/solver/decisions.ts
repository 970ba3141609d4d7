// What a hole's decision gives in a run on symbols: what a model says, or entries that the solver is to find.
import { outcomeType } from '../core/holes.ts';
import { BINARY } from '../core/operators.ts';
import { remembered } from '../core/remembered.ts';
import { number, partsOf, type Term } from '../core/term.ts';
import { counted, HncpError } from '../diagnostics/diagnostics.ts';
import { allowedRuns, declaredOutcomes, type Filling, nameOf } from '../dvm/model/model.ts';
import { answerOrNaN } from '../dvm/model/policy.ts';
import { boxSize, compareTuples, rangesOf, tuplesWithin } from '../dvm/model/tuples.ts';
import type { DecisionSite } from '../dvm/steps.ts';
import type { Valuation } from './evaluate.ts';
import type { Formula, Formulas } from './formulas.ts';

export interface Decided {
  readonly value: Formula;
  /** Where this does not hold, the run stops with a fault. */
  readonly isAnswered: Formula;
}

export type Decider = (observed: readonly Formula[]) => Decided;

/** The most tuples that are listed one by one, for a network or for one asking of an unknown table. */
const MOST_LISTED = 4096;

function keyOf(tuple: readonly Formula[]): string {
  return tuple.map(({ id }) => id).join();
}

interface Entry {
  readonly tuple: readonly Formula[];
  readonly value: Formula;
}

/** The value of the first entry for what is observed. Without `otherwise`, the last entry stands in for it. */
function lookUp(
  formulas: Formulas,
  entries: readonly Entry[],
  observed: readonly Formula[],
  otherwise?: Formula,
): Formula {
  const found = entries.reduceRight((rest: Formula | undefined, { tuple, value }) => {
    const matches = formulas.all(tuple.map((each, at) => formulas.equal(observed[at], each)));
    return formulas.conditional(matches, value, rest ?? value);
  }, otherwise);
  return found ?? formulas.FALSE;
}

/** As `evaluatorOf` has it: a rule that divides by zero has no answer. */
function applyRule(formulas: Formulas, rule: Term, observed: readonly Formula[]): Decided {
  const parts = partsOf(rule).map((part) => applyRule(formulas, part, observed));
  const [first, second, third] = parts.map(({ value }) => value);
  const [hasFirst, hasSecond, hasThird] = parts.map(({ isAnswered }) => isAnswered);
  const given = (value: Formula, ...needs: Formula[]): Decided => ({
    value,
    isAnswered: formulas.all(needs),
  });
  switch (rule.kind) {
    case 'number':
      return given(formulas.number(rule.value));
    case 'observed':
      return given(observed[rule.index]);
    case 'unary':
      return given(formulas.unary(rule.operator, first), hasFirst);
    case 'binary': {
      const isDefined = BINARY[rule.operator].divides ? second : formulas.TRUE;
      return given(formulas.binary(rule.operator, first, second), hasFirst, hasSecond, isDefined);
    }
    case 'logical':
      return rule.operator === '&&'
        ? given(formulas.and(first, second), hasFirst, formulas.or(formulas.not(first), hasSecond))
        : given(formulas.or(first, second), hasFirst, formulas.or(first, hasSecond));
    case 'conditional': {
      const hasChosen = formulas.conditional(first, hasSecond, hasThird);
      return given(formulas.conditional(first, second, third), hasFirst, hasChosen);
    }
  }
}

/** A network is read as the table of all that it answers, and is refused if that is too large. */
export function filledDecider(formulas: Formulas, site: DecisionSite, filling: Filling): Decider {
  if (filling.kind === 'rule') {
    const runs = allowedRuns(site.shape);
    return (observed) => {
      const { value, isAnswered } = applyRule(formulas, filling.rule, observed);
      const isAllowed = runs
        ? formulas.any(runs.map((run) => formulas.isIn(value, run)))
        : formulas.TRUE;
      return { value, isAnswered: formulas.and(isAnswered, isAllowed) };
    };
  }
  let { tuples } = filling;
  if (filling.kind === 'network' && tuples.length > 0) {
    const ranges = rangesOf(tuples, site.hole.observed.length);
    if (boxSize(ranges) > MOST_LISTED) {
      const size = `more than ${counted(MOST_LISTED, 'tuple')}`;
      throw new HncpError({
        span: site.hole.span,
        message: `the solver cannot read the network of ${nameOf(site)}, which answers for ${size}`,
        code: 'tooLargeForSolver',
      });
    }
    tuples = tuplesWithin(ranges);
  }
  const answer = answerOrNaN(site, filling);
  const entries = tuples.flatMap((tuple) => {
    const outcome = answer(tuple);
    if (Number.isNaN(outcome)) return [];
    return { tuple: tuple.map((each) => formulas.number(each)), value: formulas.number(outcome) };
  });
  const answered = entries.map(({ tuple }) => ({ tuple, value: formulas.TRUE }));
  return (observed) => {
    formulas.spend(100 * entries.length);
    return {
      value: lookUp(formulas, entries, observed),
      isAnswered: lookUp(formulas, answered, observed, formulas.FALSE),
    };
  };
}

/** A decision that may be any function of what its hole observes. If that is nothing, it is an unknown constant. */
export class UnknownTable {
  private readonly entries = new Map<string, Entry>();
  private readonly answers = new Map<string, Formula>();
  /** The entries whose tuples hold unknowns. */
  private readonly open: Entry[] = [];

  /** Without `outcomes`, an entry may be anything that the sketch allows. */
  constructor(
    private readonly formulas: Formulas,
    private readonly site: DecisionSite,
    private readonly outcomes = declaredOutcomes(site.shape),
  ) {}

  private newValue(): Formula {
    const { formulas } = this;
    const { shape } = this.site;
    const outcomes = this.outcomes?.toSorted((first, second) => first - second);
    if (!outcomes) {
      return formulas.unknown((shape.kind === 'value' && shape.range) || outcomeType(shape));
    }
    const [low, high] = [outcomes[0], outcomes.at(-1)!];
    if (high - low + 1 === new Set(outcomes).size) return formulas.unknown({ low, high });
    const listed = outcomes.map((outcome, at) => ({
      tuple: [formulas.number(at)],
      value: formulas.number(outcome),
    }));
    return lookUp(formulas, listed, [formulas.unknown({ low: 0, high: outcomes.length - 1 })]);
  }

  /** A new entry gives way to any earlier one whose tuple turns out the same (Ackermann's reduction). */
  private entryFor(tuple: readonly Formula[]): Entry {
    return remembered(this.entries, keyOf(tuple), () => {
      const isOpen = tuple.some(({ kind }) => kind !== 'number');
      const earlier = isOpen ? [...this.entries.values()] : this.open;
      const entry = { tuple, value: lookUp(this.formulas, earlier, tuple, this.newValue()) };
      if (isOpen) this.open.push(entry);
      return entry;
    });
  }

  private answer(observed: readonly Formula[]): Formula {
    const { formulas } = this;
    const tuples =
      boxSize(observed) > MOST_LISTED
        ? [observed]
        : tuplesWithin(observed).map((tuple) => tuple.map((each) => formulas.number(each)));
    const entries = tuples.map((tuple) => this.entryFor(tuple));
    return lookUp(formulas, entries, observed);
  }

  readonly decide: Decider = (observed) => ({
    value: remembered(this.answers, keyOf(observed), () => this.answer(observed)),
    isAnswered: this.formulas.TRUE,
  });

  /** It also has entries that no run reaches under these values, and those mean nothing. */
  filling(valueOf: Valuation): Filling {
    if (this.site.hole.observed.length === 0) {
      return { kind: 'rule', rule: number(valueOf(this.entryFor([]).value)) };
    }
    const rows = Array.from(this.entries.values(), ({ tuple, value }) => ({
      tuple: tuple.map(valueOf),
      outcome: valueOf(value),
    }))
      .sort((first, second) => compareTuples(first.tuple, second.tuple))
      .filter(({ tuple }, at, all) => at === 0 || compareTuples(all[at - 1].tuple, tuple) !== 0);
    return {
      kind: 'table',
      tuples: rows.map(({ tuple }) => tuple),
      outcomes: rows.map(({ outcome }) => outcome),
    };
  }
}
