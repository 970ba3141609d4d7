// What a learner found, in the form in which a programmer would write it. It explains the same examples.
import { isUnknownConstant, observedTypes } from '../core/holes.ts';
import { number } from '../core/term.ts';
import { allowing, type Filling, valueOf } from '../dvm/model/model.ts';
import { answerOrNaN, chooserOf } from '../dvm/model/policy.ts';
import type { DecisionSite } from '../dvm/steps.ts';
import { canGive } from './outcomes.ts';
import type { Problem } from './problem.ts';
import { evenAtZero, plainly } from './rules/plainly.ts';
import { Signs } from './rules/signs.ts';

/** Masks from `~0` to `~0xf` are written so. */
const LOWEST_MASK = -16;

/** If only one byte matters, the search may find `crc ^ -116` for `crc ^ 0x8c`, or `c - 304` for `c - 48`. */
function withoutHighBits({ shape, facts }: DecisionSite, value: number): number[] {
  if (value < 0 && (!facts.notation?.isHexadecimal || value >= LOWEST_MASK)) return [];
  return [value & 0xff, value & 0xffff].filter(
    (other) => other !== value && (allowing(shape)?.(other) ?? true),
  );
}

/** A limit that the examples leave some room for is likelier to be 500 than 497. The roundest come first. */
function rounder({ shape, facts }: DecisionSite, bits: number): number[] {
  if (facts.notation?.isHexadecimal) return [];
  const value = valueOf(shape, bits);
  const steps = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10].flatMap((step) => [step, step / 2]);
  return steps
    .filter((step) => step <= 2 * Math.abs(value))
    .map((step) => Math.round(value / step) * step)
    .filter((other) => valueOf(shape, other | 0) === other)
    .map((other) => other | 0)
    .filter(canGive(shape));
}

function explainsAll(problem: Problem, fillings: readonly Filling[]): boolean {
  const choosers = problem.executable.decisions.map((site, at) => chooserOf(site, fillings[at]));
  const policy = (decision: number, observed: Int32Array): number => choosers[decision](observed);
  return problem.allExamples.every((example) => problem.explains(example, policy));
}

function constant(value: number): Filling {
  return { kind: 'rule', rule: number(value) };
}

export function plainFillings(problem: Problem, learned: readonly Filling[]): Filling[] {
  const fillings = [...learned];
  for (const [at, site] of problem.executable.decisions.entries()) {
    const filling = learned[at];
    if (isUnknownConstant(site.hole) && (filling.kind === 'rule' || filling.tuples.length > 0)) {
      const value = answerOrNaN(site, filling)([]);
      if (Number.isNaN(value)) continue;
      const plainer = [
        ...withoutHighBits(site, value),
        ...(problem.hasWideConstants ? rounder(site, value) : []),
      ].find((other) => explainsAll(problem, fillings.with(at, constant(other))));
      fillings[at] = constant(plainer ?? value);
    } else if (filling.kind === 'rule') {
      const { tuples } = problem.probed[site.holeIndex];
      const signs = new Signs(observedTypes(site.hole));
      const rule = plainly(filling.rule, tuples, signs);
      const even = evenAtZero(rule, tuples).find((other) =>
        explainsAll(problem, fillings.with(at, { ...filling, rule: other })),
      );
      fillings[at] = { ...filling, rule: even ?? rule };
    }
  }
  return fillings;
}
