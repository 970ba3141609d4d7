// Rewrites a function so that some values live in slots. A slot is written whenever its value is. An inner loop
// may also keep a copy in a pseudo-register, loaded on the way in; elsewhere each read is a load.
import { isInLoop, type Loop } from '../flow/loops.ts';
import type { Block, Instruction, Label } from '../languages/code.ts';
import { move, withPlaces } from '../languages/instructions.ts';
import { isSlot, slot } from '../languages/ltl.ts';
import type { Pseudo } from '../languages/rtl.ts';
import { type Code, isPseudo, type Place } from './places.ts';
import { sharedSlots } from './slots.ts';
import type { Survey } from './survey.ts';

/** A loop's copy of a spilled value. */
export interface Copy {
  readonly loop: Loop;
  readonly original: Pseudo;
}

/** The copies worth trying: of the `most` spilled values that each innermost loop reads most. */
export function loopCopies(
  { blocks }: Code,
  { loops }: Survey,
  spilled: ReadonlySet<Pseudo>,
  most: number,
): Copy[] {
  const outer = new Set(loops.all.map(({ parent }) => parent));
  return loops.all.flatMap((loop) => {
    if (outer.has(loop)) return [];
    const reads = new Map<Pseudo, number>();
    for (const label of loop.blocks) {
      for (const { operands } of [...blocks[label].instructions, blocks[label].exit]) {
        for (const place of operands) {
          if (isPseudo(place) && spilled.has(place)) reads.set(place, (reads.get(place) ?? 0) + 1);
        }
      }
    }
    const ranked = [...reads].sort(([, one], [, other]) => other - one);
    return ranked.slice(0, most).map(([original]) => ({ loop, original }));
  });
}

/** The copies become the next pseudo-registers, in order. After them come those that serve one instruction. */
export function withSpills(
  code: Code,
  { spans, loops, sources, live }: Survey,
  spilled: ReadonlySet<Pseudo>,
  copies: readonly Copy[],
): Code {
  if (spilled.size === 0) return code;
  const slots = new Map<Place | undefined, Place>();
  for (const [pseudo, index] of sharedSlots([...spilled].map((pseudo) => spans[pseudo]))) {
    slots.set(pseudo, slot('local', index));
  }

  let { registers } = code;
  const copiesIn = new Map<Loop | undefined, Map<Place, Pseudo>>();
  const entryLoads = new Map<Label, Instruction<Place>[]>();
  for (const { loop, original } of copies) {
    const copy = registers++;
    copiesIn.set(loop, (copiesIn.get(loop) ?? new Map<Place, Pseudo>()).set(original, copy));
    if (!live.isLiveIn(loop.header, original)) continue;
    for (const source of sources[loop.header]) {
      if (isInLoop(loops, source, loop)) continue;
      const load = move<Place>(copy, slots.get(original)!, code.blocks[source].exit.line);
      entryLoads.set(source, [...(entryLoads.get(source) ?? []), load]);
    }
  }

  const rewrite = ({ instructions, exit }: Block<Place>, label: Label): Block<Place> => {
    const kept = copiesIn.get(loops.innermost[label]);
    const nearest = (place: Place): Place => kept?.get(place) ?? slots.get(place) ?? place;
    const rewritten: Instruction<Place>[] = [];
    const loaded = (operands: readonly Place[], line: number): Place[] => {
      const carriers: Place[] = [];
      for (const place of operands) {
        const [from, earlier] = [nearest(place), operands.indexOf(place)];
        if (earlier < carriers.length) carriers.push(carriers[earlier]);
        else if (isPseudo(from)) carriers.push(from);
        else {
          rewritten.push(move<Place>(registers, from, line));
          carriers.push(registers++);
        }
      }
      return carriers;
    };

    for (const instruction of instructions) {
      const { kind, operands, result, line } = instruction;
      const home = slots.get(result);
      const copy = result === undefined ? undefined : kept?.get(result);
      if (!home && !operands.some((place) => slots.has(place))) {
        rewritten.push(instruction);
      } else if (kind === 'move') {
        // No instruction moves from one slot to another.
        const [into, from] = [nearest(result), nearest(operands[0])];
        const isCarried = isInMemory(into) && isInMemory(from);
        rewritten.push(move(into, isCarried ? loaded(operands, line)[0] : from, line));
        if (copy !== undefined) rewritten.push(move(home!, copy, line));
      } else {
        const carriers = loaded(operands, line);
        const written = home ? (copy ?? registers++) : result;
        rewritten.push(withPlaces(instruction, carriers, written));
        if (home) rewritten.push(move(home, written!, line));
      }
    }
    rewritten.push(...(entryLoads.get(label) ?? []));
    const operands = loaded(exit.operands, exit.line);
    return { instructions: rewritten, exit: operands.length === 0 ? exit : { ...exit, operands } };
  };

  const blocks = code.blocks.map(rewrite);
  return { blocks, registers };
}

function isInMemory(place: Place): boolean {
  return !isPseudo(place) && isSlot(place);
}
