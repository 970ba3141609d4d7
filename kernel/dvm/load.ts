// Stack IR → executable.
import { counted, fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { BlockRecorder, type RoutineContext } from './block-recorder.ts';
import { cutIntoBlocks } from './ir/blocks.ts';
import type { IrProgram, IrRoutine } from './ir/ir.ts';
import type { Executable, StepBlock, StepRoutine } from './steps.ts';
import { assignStorage } from './storage.ts';
import { Slots, type StackShape } from './symbolic-stacks.ts';

export function load(ir: IrProgram): Executable {
  const storage = assignStorage(ir);
  const decisions = ir.holes.flatMap((hole, holeIndex) =>
    hole.decisions.map((shape, at) => ({
      hole,
      holeIndex,
      shape,
      facts: hole.facts.decisions[at],
    })),
  );
  const routineNumbers = new Map(ir.routines.map(({ name }, index) => [name, index]));
  const routines = ir.routines.map((routine, index) => {
    const frame = storage.frames[index];
    const slots = new Slots(frame.scalarCount);
    return lower(routine, {
      ir,
      storage,
      decisions,
      routineNumbers,
      frame,
      slots,
      isStart: index === 0,
    });
  });
  return { ir, storage, routines, decisions };
}

function isSameShape(first: StackShape, second: StackShape): boolean {
  const isSame = (one: StackShape['S'], other: StackShape['S']): boolean =>
    one.length === other.length && one.every((entry, depth) => entry === other[depth]);
  return isSame(first.S, second.S) && isSame(first.R, second.R);
}

function lower(source: IrRoutine, context: RoutineContext): StepRoutine {
  const excess = source.locals.at(LIMITS.locals);
  if (excess) {
    fail(excess.span, `a function has at most ${counted(LIMITS.locals, 'local variable')}`);
  }
  const parameters = source.locals.slice(0, source.parameterCount);
  const referred = parameters.find(({ name }) => context.frame.variables.get(name)!.isReferred);
  if (referred) {
    fail(
      referred.span,
      `no reference can stand for the parameter '${referred.name}'`,
      'copy it to a local variable',
    );
  }
  const cut = cutIntoBlocks(source).blocks;
  const blocks = cut.map((): StepBlock | undefined => undefined);
  // A Map also goes through the entries that are added on the way.
  const entries = new Map<number, StackShape>([[0, { S: [], R: [] }]]);
  for (const [index, entry] of entries) {
    const { instructions, successors } = cut[index];
    const { block, shape } = new BlockRecorder(context, successors, entry).record(instructions);
    blocks[index] = block;
    for (const next of successors) {
      if (!entries.has(next)) entries.set(next, shape);
      if (isSameShape(entries.get(next)!, shape)) continue;
      fail(cut[next].instructions[0].span, 'the stacks differ between the ways that lead here');
    }
  }
  return {
    source,
    blocks,
    slotCount: context.slots.count,
    namedSlotCount: context.frame.scalarCount,
    parameterSlotCount: parameters.reduce(
      (count, { isReference }) => count + (isReference ? 2 : 1),
      0,
    ),
  };
}
