// Joins blocks that always follow each other, and turns a short choice between harmless assignments
// into `select`. V8 keeps every branch that it is given, and one such as `a < b ? a : b` is often
// mispredicted.
import { type Code, get, OP } from './encoding.ts';
import { Block, type Flow, type Instruction } from './flow.ts';

const LONGEST_ARM = 6;

interface Arm {
  readonly instructions: Instruction[];
  readonly join: Block;
}

/** For each block that can be reached, the number of ways into it. */
function countEntries(start: Block): Map<Block, number> {
  const entries = new Map([[start, 1]]);
  for (const [block] of entries) {
    for (const next of block.next) entries.set(next, (entries.get(next) ?? 0) + 1);
  }
  return entries;
}

/** Does both arms, each from the same values, and then picks among what they wrote. */
function bothArms(flow: Flow, test: Code, [ifFalse, ifTrue]: Arm[]): void {
  const targets = [
    ...new Set([ifFalse, ifTrue].flatMap((arm) => arm.instructions.map(({ target }) => target!))),
  ];
  const save = (): Code[] => targets.map((target) => flow.keep(get(target)));
  const [isTrue, before] = [flow.keep(test), save()];
  flow.current.instructions.push(...ifTrue.instructions);
  const after = save();
  targets.forEach((target, index) => flow.assign(target, before[index]));
  flow.current.instructions.push(...ifFalse.instructions);
  targets.forEach((target, index) => {
    flow.assign(target, [after[index], get(target), isTrue, OP.select]);
  });
}

export function simplify(flow: Flow): void {
  const entries = countEntries(flow.start);
  const lengths = new Map([...entries.keys()].map((block) => [block, block.instructions.length]));

  function absorbNext(block: Block): boolean {
    const [next] = block.next;
    if (block.next.length !== 1 || next === block || entries.get(next) !== 1) return false;
    for (const instruction of next.instructions) block.instructions.push(instruction);
    Object.assign(block, { ...next, instructions: block.instructions });
    lengths.set(block, lengths.get(block)! + lengths.get(next)!);
    return entries.delete(next);
  }

  function armOf(block: Block): Arm {
    const { instructions, next } = block;
    const isShort =
      entries.get(block) === 1 && next.length === 1 && lengths.get(block)! <= LONGEST_ARM;
    const isHarmless = isShort && instructions.every(({ target }) => target !== undefined);
    return isHarmless ? { instructions, join: next[0] } : { instructions: [], join: block };
  }

  function dropBranch(block: Block): boolean {
    if (!block.isTest) return false;
    const arms = block.next.map(armOf);
    const [{ join }] = arms;
    if (join !== arms[1].join) return false;
    for (const arm of block.next.filter((next) => next !== join)) {
      lengths.set(block, lengths.get(block)! + lengths.get(arm)!);
      entries.delete(arm);
    }
    flow.fill(block, () => bothArms(flow, block.selector, arms));
    Object.assign(block, { ...new Block(), instructions: block.instructions, next: [join] });
    entries.set(join, entries.get(join)! - 1);
    return true;
  }

  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [block] of entries) {
      while (absorbNext(block) || dropBranch(block)) hasChanged = true;
    }
  }
}
