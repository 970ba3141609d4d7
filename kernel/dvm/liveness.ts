// Two facts about each scalar at the top of each block: whether it will be read again, and whether
// it steers, that is, whether its value will reach a branch or an index other than through a hole.
// The soft engine forgets dead values, and keeps apart the states that differ in steering ones.
import type { Executable, Exit, Operand, Scalar, Step, StepRoutine } from './steps.ts';

const [DEAD, LIVE, STEERS] = [0, 1, 2];

export interface BlockFacts {
  /** Slots of the frame. */
  readonly dead: number[];
  readonly steering: number[];
  /** The slots that no successor reads. */
  readonly deadAtExit: number[];
  /** Whether the value that its exit produces steers. */
  readonly resultSteers: boolean;
}

export interface Liveness {
  readonly routines: BlockFacts[][];
  /** A global steers everywhere if it steers anywhere. */
  readonly steeringGlobals: number[];
}

export function analyseLiveness({ routines, storage }: Executable): Liveness {
  const globals = new Uint8Array(storage.globals.scalarCount);
  const results = new Uint8Array(routines.length);
  const entries = routines.map(({ blocks, slotCount }) =>
    blocks.map(() => new Uint8Array(slotCount)),
  );
  let changed = true;

  function raise(needs: Uint8Array, index: number, need: number): void {
    changed ||= needs[index] < need;
    needs[index] = Math.max(needs[index], need);
  }

  function atExit(number: number, exit: Exit): Uint8Array {
    const needs = new Uint8Array(routines[number].slotCount);
    for (const next of exit.next) {
      entries[number][next].forEach((need, slot) => (needs[slot] = Math.max(needs[slot], need)));
    }
    return needs;
  }

  /** Turns what is needed after a block into what is needed before it. */
  function walkBack(number: number, steps: Step[], exit: Exit, needs: Uint8Array): void {
    const read = ({ space, index }: Operand, need: number): void => {
      if (space === 'frame') needs[index] = Math.max(needs[index], need, LIVE);
      if (space === 'global') raise(globals, index, need);
    };
    const written = ({ space, index }: Scalar): number => {
      if (space === 'global') return globals[index];
      const need = needs[index];
      needs[index] = DEAD;
      return need;
    };

    if (exit.kind === 'call') raise(results, exit.routine, written(exit.target));
    if (exit.kind === 'decide' && exit.target) written(exit.target);
    exit.operands.forEach((operand, position) => {
      if (exit.kind === 'call') read(operand, entries[exit.routine][0][position]);
      else {
        read(
          operand,
          exit.kind === 'branch' ? STEERS : exit.kind === 'return' ? results[number] : LIVE,
        );
      }
    });
    for (const step of steps.toReversed()) {
      const need = 'target' in step ? written(step.target) : LIVE;
      if ('operand' in step) read(step.operand, need);
      if (step.kind === 'binary') [step.left, step.right].forEach((operand) => read(operand, need));
      if (step.kind === 'check') {
        [step.index, step.length].forEach((operand) => read(operand, STEERS));
      }
      if ('offset' in step) read(step.offset, STEERS);
    }
  }

  while (changed) {
    changed = false;
    routines.forEach(({ blocks }, number) => {
      for (let index = blocks.length - 1; index >= 0; index--) {
        const block = blocks[index];
        if (!block) continue;
        const needs = atExit(number, block.exit);
        walkBack(number, block.steps, block.exit, needs);
        needs.forEach((need, slot) => raise(entries[number][index], slot, need));
      }
    });
  }

  const those = (needs: Uint8Array, need: number): number[] =>
    [...needs.keys()].filter((at) => needs[at] === need);
  const factsOf = ({ blocks }: StepRoutine, number: number): BlockFacts[] =>
    blocks.map((block, index) => {
      const exit = block?.exit;
      const after = exit ? atExit(number, exit) : new Uint8Array();
      return {
        dead: those(entries[number][index], DEAD),
        steering: those(entries[number][index], STEERS),
        deadAtExit: those(after, DEAD),
        resultSteers:
          exit?.kind === 'decide' && !!exit.target && after[exit.target.index] === STEERS,
      };
    });
  return { routines: routines.map(factsOf), steeringGlobals: those(globals, STEERS) };
}
