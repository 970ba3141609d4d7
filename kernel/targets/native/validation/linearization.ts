// Checks a linearization by following both programs along every way at once. Jumps and labels aside, they must
// meet the same instructions and take the same turns.
import type { Condition } from '../architecture.ts';
import type { Label } from '../languages/code.ts';
import type { LinearFunction } from '../languages/linear.ts';
import type { LtlFunction } from '../languages/ltl.ts';
import { agree, objection, sameList } from './objection.ts';

/** Where a cycle of jumps leads. */
const NOWHERE = -1;

function meansTheSame(one: Condition, other: Condition): boolean {
  return one === other || JSON.stringify(one.meaning) === JSON.stringify(other.meaning);
}

/** Throws an HncpError unless `linear` does what `ltl` does. */
export function checkLinearization(ltl: LtlFunction, linear: LinearFunction): void {
  const { code } = linear;
  function refuse(reason: string): never {
    throw objection('linearization', ltl.name, reason);
  }

  if (!agree(ltl, linear, ['blocks'])) refuse('the headings differ');
  const positions = new Map<Label, number>();
  code.forEach((step, position) => {
    if (step.kind !== 'label') return;
    if (positions.has(step.label)) refuse(`label ${step.label} is there twice`);
    positions.set(step.label, position);
  });
  const positionOf = (label: Label): number =>
    positions.get(label) ?? refuse(`label ${label} is missing`);

  /** The position of the next instruction that does something. */
  function settled(position: number): number {
    for (let steps = 0; steps <= code.length && position !== NOWHERE; steps++) {
      const step = code[position] ?? refuse('the code runs off its end');
      if (step.kind === 'label') position++;
      else if (step.kind === 'jump') position = positionOf(step.label);
      else return position;
    }
    return NOWHERE;
  }

  /** Likewise, the next block that does something. */
  function settledBlock(label: Label): Label {
    for (let steps = 0; steps <= ltl.blocks.length; steps++) {
      const { instructions, exit } = ltl.blocks[label];
      if (instructions.length > 0 || exit.kind !== 'jump') return label;
      label = exit.target;
    }
    return NOWHERE;
  }

  const seen = new Set<number>();
  const pending: [Label, number][] = [];
  function pair(target: Label, start: number): void {
    const [label, position] = [settledBlock(target), settled(start)];
    if ((label === NOWHERE) !== (position === NOWHERE)) {
      refuse(`only one loops for ever at block ${target}`);
    }
    const key = label * code.length + position;
    if (label !== NOWHERE && !seen.has(key)) pending.push([label, position]);
    seen.add(key);
  }

  pair(0, 0);
  for (const [label, start] of pending) {
    const { instructions, exit } = ltl.blocks[label];
    let position = start;
    for (const instruction of instructions) {
      position = settled(position);
      if (code[position++] !== instruction) refuse(`the instructions of block ${label} differ`);
    }
    if (exit.kind === 'jump') {
      pair(exit.target, position);
      continue;
    }
    position = settled(position);
    const step = code[position];
    if (step?.kind !== exit.kind || !sameList(step.operands, exit.operands)) {
      refuse(`block ${label} ends in another way`);
    }
    if (exit.kind !== 'branch' || step.kind !== 'branch') continue;
    const isPlain = meansTheSame(step.condition, exit.condition);
    if (!isPlain && !meansTheSame(step.condition, exit.condition.negated())) {
      refuse(`block ${label} tests something else`);
    }
    pair(isPlain ? exit.ifTrue : exit.ifFalse, positionOf(step.label));
    pair(isPlain ? exit.ifFalse : exit.ifTrue, position + 1);
  }
}
