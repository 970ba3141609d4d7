// A hole such as `m = observe(a, b, c); decoder(choose(a, b, c))` picks an action, so its rule is a tree
// of tests. One that picks the greatest or the least is believed, and shown, as `m = max(a, max(b, c))`.
import type { ActionFacts } from '../../core/holes.ts';
import { writtenAs } from '../../core/operators.ts';
import { binary, conditional, isSameTerm, number, type Term } from '../../core/term.ts';

/** With more values than this, only the greatest and the least of them all are tried. */
const MOST_FOR_SUBSETS = 5;

/** A model file limits the depth of a rule. */
const MOST_VALUES = 32;

/** An expression of `min` and `max`, and the tree that picks the action with its value. */
interface Selection {
  readonly value: Term;
  readonly rule: Term;
}

function extreme(operator: 'min' | 'max', first: Selection, second: Selection): Selection {
  const test = binary(operator === 'max' ? '>' : '<', first.value, second.value);
  return {
    value: binary(operator, first.value, second.value),
    rule: conditional(test, first.rule, second.rule),
  };
}

export class Selections {
  /** What the actions assign to. */
  readonly target?: string;
  /** The actions that give it an observed value or a number, by their own numbers. */
  private readonly leaves = new Map<number, Selection>();

  constructor(actions: readonly ActionFacts[]) {
    for (const [action, { gives }] of actions.entries()) {
      if (!gives || gives.target !== (this.target ??= gives.target)) continue;
      this.leaves.set(action, { value: gives.value, rule: number(action) });
    }
  }

  /** The rules for the greatest and the least of some values, and for one value kept between two. */
  rules(): Term[] {
    const leaves = [...this.leaves.values()];
    if (leaves.length > MOST_VALUES) return [];
    const subsets =
      leaves.length > MOST_FOR_SUBSETS
        ? [leaves]
        : leaves.reduce<Selection[][]>(
            (all, leaf) => all.flatMap((some) => [some, [...some, leaf]]),
            [[]],
          );
    return subsets
      .filter(({ length }) => length > 1)
      .flatMap((some) => [
        ...(['max', 'min'] as const).map((operator) =>
          some.reduceRight((rest, leaf) => extreme(operator, leaf, rest)),
        ),
        ...(some.length === 3 ? some : []).flatMap((outer, at) => {
          const [first, second] = some.toSpliced(at, 1);
          return [
            extreme('min', extreme('max', first, second), outer),
            extreme('max', extreme('min', first, second), outer),
          ];
        }),
      ])
      .map(({ rule }) => rule);
  }

  /** The value that a rule selects, if it has the form of such a rule. */
  valueOf(rule: Term): Term | undefined {
    if (rule.kind === 'number') return this.leaves.get(rule.value)?.value;
    if (rule.kind !== 'conditional' || rule.test.kind !== 'binary') return undefined;
    const { operator, left, right } = rule.test;
    const written = writtenAs(operator);
    if (written !== '>' && written !== '<') return undefined;
    const [first, second] = [this.valueOf(rule.ifTrue), this.valueOf(rule.ifFalse)];
    if (!first || !second) return undefined;
    const isInOrder = isSameTerm(first, left) && isSameTerm(second, right);
    if (!isInOrder && !(isSameTerm(first, right) && isSameTerm(second, left))) return undefined;
    const picking = (written === '>') === isInOrder ? 'max' : 'min';
    return binary(written === operator ? picking : `u${picking}`, left, right);
  }
}
