// Turns a loop that tests at its top into one that tests at its bottom, behind a copy of the test. A turn
// then takes one jump less, and what begins the body is certain to run once the loop is entered.
import { retargeted, successors } from '../flow/graph.ts';
import { liveness } from '../flow/liveness.ts';
import { isInLoop, type Loop, loops } from '../flow/loops.ts';
import type { Label } from '../languages/code.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { countWritings, renamed } from './editing.ts';
import { tidy } from './tidy.ts';

/** The instructions of a test that is worth copying. */
const LONGEST_TEST = 10;

export function rotateLoops(func: RtlFunction): RtlFunction {
  const nest = loops(func.blocks);
  const leaves = (label: Label, loop: Loop): boolean =>
    successors(func.blocks[label].exit).some(
      (target) => !isInLoop(nest, target, loop) && func.blocks[target].exit.kind !== 'stop',
    );
  const rotated = nest.all.filter(
    (loop) =>
      func.blocks[loop.header].instructions.length <= LONGEST_TEST &&
      leaves(loop.header, loop) &&
      !loop.latches.every((latch) => leaves(latch, loop)),
  );
  if (rotated.length === 0) return func;

  const writings = countWritings(func);
  const { isLiveOut } = liveness(func.blocks);
  let { registers } = func;
  const copies = rotated.map(({ header }) => {
    // The copy gets temporaries of its own, so that each is still written once.
    const own = new Map<Pseudo, Pseudo>();
    for (const { result } of func.blocks[header].instructions) {
      if (result === undefined || writings[result] > 1 || isLiveOut(header, result)) continue;
      own.set(result, registers++);
    }
    return renamed(func.blocks[header], (register) => own.get(register) ?? register);
  });

  const positions = new Map(rotated.map(({ header }, position) => [header, position]));
  const originals = [...func.blocks.keys(), ...rotated.map(({ header }) => header)];
  const blocks = [...func.blocks, ...copies].map(({ instructions, exit }, label) => ({
    instructions,
    exit: retargeted(exit, (target) => {
      const position = positions.get(target);
      if (position === undefined || isInLoop(nest, originals[label], rotated[position])) {
        return target;
      }
      return func.blocks.length + position;
    }),
  }));
  return tidy({ ...func, registers, blocks });
}
