// Joins blocks that always follow each other, and turns a short choice between harmless assignments
// into `select`. V8 keeps every branch that it is given, and one such as `a < b ? a : b` is often
// mispredicted.
import { type Code, get, OP } from './encoding.ts';
import { Block, type Flow, type Instruction } from './flow.ts';

const LONGEST_ARM = 8;

interface Arm {
  readonly instructions: Instruction[];
  /** What it does after them. The other arm must store into the same array. */
  readonly stored?: Instruction['stored'];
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

/** Picks the place and the value first, and then stores once. */
function bothStores(flow: Flow, test: Code, arms: Arm[]): void {
  const [index, value] = [flow.allocate(), flow.allocate()];
  const preparing = arms.map(({ instructions, stored, join }) => ({
    instructions: [
      ...instructions,
      { code: stored!.index, target: index },
      { code: stored!.value, target: value },
    ],
    join,
  }));
  bothArms(flow, test, preparing);
  flow.store({ first: arms[0].stored!.first, index: get(index) }, get(value));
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
    const { next } = block;
    const stored = block.instructions.at(-1)?.stored;
    const isShort =
      entries.get(block) === 1 && next.length === 1 && lengths.get(block)! <= LONGEST_ARM;
    const instructions = isShort ? block.instructions.slice(0, stored ? -1 : undefined) : [];
    const isHarmless = isShort && instructions.every(({ target }) => target !== undefined);
    return isHarmless ? { instructions, stored, join: next[0] } : { instructions: [], join: block };
  }

  function dropBranch(block: Block): boolean {
    if (!block.isTest) return false;
    const arms = block.next.map(armOf);
    const [{ join, stored }] = arms;
    if (join !== arms[1].join || stored?.first !== arms[1].stored?.first) return false;
    for (const arm of block.next.filter((next) => next !== join)) {
      lengths.set(block, lengths.get(block)! + lengths.get(arm)!);
      entries.delete(arm);
    }
    flow.fill(block, () => (stored ? bothStores : bothArms)(flow, block.selector, arms));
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
