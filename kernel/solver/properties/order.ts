// Where a program only compares and moves some values, as a sort does, only their order matters: among
// themselves, and against the numbers that they meet. Any n of them can be moved down to within n of those
// numbers without changing that order, so the solver need look nowhere else (a small-model property).
import { INT_MIN } from '../../core/operators.ts';
import { remembered } from '../../core/remembered.ts';
import { partsInOrder } from '../evaluate.ts';
import type { Formula, FormulaOperator, Formulas } from '../formulas.ts';

/** With more numbers than this, the restriction is as hard to solve as what it saves. */
const MOST_MARKS = 8;

/** The operators that only order their operands, each with the lowest value in its order. */
const COMPARING: Partial<Record<FormulaOperator, number[]>> = {
  '==': [],
  '<': [INT_MIN],
  'u<': [0],
};
const PICKING: typeof COMPARING = { min: [INT_MIN], max: [INT_MIN], umin: [0], umax: [0] };

/** Sets of formulas that are compared with each other or take each other's values, and have no other use. */
function groupsIn(formulas: Formulas, condition: Formula): Formula[][] {
  const links = new Map<Formula, Formula[]>();
  const link = (...parts: Formula[]): void =>
    parts.forEach((part) => remembered(links, part, () => []).push(...parts));
  const computed = new Set([condition]);
  for (const part of partsInOrder([condition])) {
    if (part.kind === 'conditional') {
      computed.add(part.test);
      link(part, part.ifTrue, part.ifFalse);
    } else if (part.kind === 'binary') {
      const { operator, left, right } = part;
      const lowest = (PICKING[operator] ?? COMPARING[operator])?.map((each) =>
        formulas.number(each),
      );
      if (!PICKING[operator]) computed.add(part);
      if (lowest) link(left, right, ...lowest, ...(PICKING[operator] ? [part] : []));
      else computed.add(left).add(right);
    }
  }
  const seen = new Set<Formula>();
  return [...links.keys()].flatMap((first) => {
    if (first.kind !== 'unknown' || seen.has(first)) return [];
    const group = new Set<Formula>([first]);
    // A number may belong to many groups, and joins none of them.
    for (const member of group) {
      if (member.kind !== 'number') links.get(member)!.forEach((other) => group.add(other));
      seen.add(member);
    }
    const members = [...group];
    return members.some((each) => each.kind !== 'number' && computed.has(each)) ? [] : [members];
  });
}

/** Truths about the unknowns. If the condition can hold at all, it can together with these. */
export function enoughForOrder(formulas: Formulas, condition: Formula): Formula[] {
  const apply = (left: Formula, operator: '&' | '-' | 'u<=', right: number): Formula =>
    formulas.binary(operator, left, formulas.number(right));
  return groupsIn(formulas, condition).flatMap((group) => {
    const unknowns = group.filter((member) => member.kind === 'unknown');
    const { length } = unknowns;
    const marks = new Set([
      ...group.flatMap((member) => (member.kind === 'number' ? member.value : [])),
      ...unknowns.map(({ range }) => range.low | 0),
    ]);
    if (marks.size > MOST_MARKS) return [];
    return unknowns.flatMap((unknown) => {
      const own = [...marks].filter((mark) => mark >= unknown.low && mark <= unknown.high);
      const isNear = own.map((mark) => apply(apply(unknown, '-', mark), 'u<=', length));
      // This follows from the other, but the solver would be slow to see it.
      let bits = 0;
      for (const mark of own) for (let step = 0; step <= length; step++) bits |= mark + step;
      return [formulas.any(isNear), formulas.not(apply(unknown, '&', ~bits))];
    });
  });
}
