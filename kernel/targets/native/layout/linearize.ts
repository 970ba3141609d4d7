// From LTL to Linear. Loops are kept together and cold blocks go last; a jump goes straight to where it leads,
// and none goes to the next instruction.
import { ranks, retargeted, reversePostorder } from '../flow/graph.ts';
import { type Loop, loops } from '../flow/loops.ts';
import type { Block, Label } from '../languages/code.ts';
import type { LinearFunction, LinearInstruction } from '../languages/linear.ts';
import type { Location, LtlFunction } from '../languages/ltl.ts';

/** A jump to a test or a return of so few instructions becomes a copy. This puts a loop's test at its foot. */
const LONGEST_COPIED = 3;

type Blocks = readonly Block<Location>[];

export function linearize({ blocks: given, ...heading }: LtlFunction): LinearFunction {
  const blocks = tunnelled(given);
  const order = placement(blocks);
  const code: LinearInstruction[] = [];

  const emit = ({ instructions, exit }: Block<Location>, next: Label | undefined): void => {
    for (const instruction of instructions) code.push(instruction);
    const { line, operands } = exit;
    if (exit.kind === 'jump') {
      if (exit.target === next) return;
      if (isWorthCopying(blocks[exit.target])) emit(blocks[exit.target], next);
      else code.push({ kind: 'jump', line, label: exit.target });
    } else if (exit.kind === 'branch') {
      // Where neither follows, the branch takes the earlier, which goes round a loop if either does.
      const isNegated =
        exit.ifFalse !== next &&
        (exit.ifTrue === next || position[exit.ifFalse] < position[exit.ifTrue]);
      const [label, other] = isNegated ? [exit.ifFalse, exit.ifTrue] : [exit.ifTrue, exit.ifFalse];
      const condition = isNegated ? exit.condition.negated() : exit.condition;
      code.push({ kind: 'branch', line, condition, operands, label });
      if (other !== next) code.push({ kind: 'jump', line, label: other });
    } else code.push({ kind: exit.kind, line, operands });
  };

  const position = ranks(blocks, order);
  order.forEach((label, at) => {
    const { instructions, exit } = blocks[label];
    code.push({ kind: 'label', line: (instructions[0] ?? exit).line, label });
    emit(blocks[label], order[at + 1]);
  });
  return { ...heading, code: withoutUnused(code) };
}

function isWorthCopying({ instructions, exit }: Block<Location>): boolean {
  return exit.kind !== 'jump' && exit.kind !== 'stop' && instructions.length <= LONGEST_COPIED;
}

/** No exit leads to a block that only jumps, unless that block is in a cycle of such blocks. */
function tunnelled(blocks: Blocks): Blocks {
  const ends = new Map<Label, Label>();
  const endOf = (start: Label): Label => {
    const passed = new Set<Label>();
    let label = start;
    while (!ends.has(label) && !passed.has(label)) {
      const { instructions, exit } = blocks[label];
      if (instructions.length > 0 || exit.kind !== 'jump') break;
      passed.add(label);
      label = exit.target;
    }
    const end = ends.get(label) ?? label;
    for (const each of passed) ends.set(each, end);
    return end;
  };
  return blocks.map(({ instructions, exit }) => ({ instructions, exit: retargeted(exit, endOf) }));
}

/** Reverse postorder, except that a whole loop stands in the place of its header, and cold blocks are last. */
function placement(blocks: Blocks): Label[] {
  const order = reversePostorder(blocks);
  const { innermost } = loops(blocks, order);
  const whole: (Label | Loop)[] = [];
  const parts = new Map<Loop | undefined, (Label | Loop)[]>([[undefined, whole]]);
  const cold: Label[] = [];
  for (const label of order) {
    const loop = innermost[label];
    if (loop?.header === label) {
      parts.get(loop.parent)!.push(loop);
      parts.set(loop, []);
    }
    (label !== 0 && blocks[label].exit.kind === 'stop' ? cold : parts.get(loop)!).push(label);
  }

  const placed: Label[] = [];
  const pending = whole.toReversed();
  while (pending.length > 0) {
    const part = pending.pop()!;
    if (typeof part === 'number') placed.push(part);
    else for (const inner of parts.get(part)!.toReversed()) pending.push(inner);
  }
  return [...placed, ...cold];
}

/** Drops the labels that nothing names, and the blocks that copying has left with no way in. */
function withoutUnused(code: readonly LinearInstruction[]): LinearInstruction[] {
  const named = new Set<Label>();
  for (const step of code) {
    if (step.kind === 'jump' || step.kind === 'branch') named.add(step.label);
  }
  let isReached = true;
  return code.filter((step) => {
    if (step.kind === 'label') {
      isReached ||= named.has(step.label);
      return named.has(step.label);
    }
    const isKept = isReached;
    isReached &&= step.kind !== 'jump' && step.kind !== 'return' && step.kind !== 'stop';
    return isKept;
  });
}
