// What has to be known of each routine before any is translated.
import { componentsFrom, isCycle } from '../../../core/components.ts';
import { LIMITS } from '../../../diagnostics/limits.ts';
import type { Executable, Exit, Operand, Step, StepRoutine } from '../../steps.ts';
import type { Stored } from '../../storage.ts';
import { isSameCell } from '../../symbolic-stacks.ts';
import { slotsTakenBy } from '../generate.ts';
import { repeatedChecksIn } from './checks.ts';

export interface Facts {
  readonly routine: StepRoutine;
  /** Steps and exits. */
  readonly size: number;
  /** Calls of itself that are the last thing it does, and that become jumps. */
  readonly tailCalls: ReadonlySet<Exit>;
  /** One for each of its other calls. */
  readonly callees: number[];
  /** How many calls of it the program has. */
  callers: number;
  /** The routines that it calls and that call it back, itself among them. Empty if it is not recursive. */
  cycle: number[];
  /** The global scalars that it or its callees write. */
  writes: Set<number>;
  readonly repeatedChecks: ReadonlySet<Step>;
  /** Its local arrays that can be read without their declaration having cleared them. */
  readonly uncleared: Stored[];
  /** The calls that one of it counts for, so that the limit on calls also keeps that on slots. */
  readonly weight: number;
}

export function sizeOf({ blocks }: StepRoutine): number {
  return blocks.reduce((size, block) => size + (block ? block.steps.length + 1 : 0), 0);
}

/** How many empty blocks may lie between a tail call and its return. */
const MOST_JUMPS = 16;

function tailCallsIn({ blocks }: StepRoutine, number: number): Exit[] {
  const exits = blocks.flatMap((block) => block?.exit ?? []);
  const results = exits.flatMap((exit) => (exit.kind === 'return' ? exit.operands : []));
  const isVoid = results.every(({ space, index }) => space === 'constant' && index === 0);
  const returns = (result: Operand, at: number, jumps = 0): boolean => {
    const { steps, exit } = blocks[at]!;
    if (steps.length > 0 || jumps > MOST_JUMPS) return false;
    if (exit.kind === 'jump') return returns(result, exit.next[0], jumps + 1);
    return exit.kind === 'return' && (isVoid || isSameCell(exit.operands[0], result));
  };
  const own = exits
    .filter((exit) => exit.kind === 'call')
    .filter(({ routine }) => routine === number);
  const last = own.filter(({ target, next }) => returns(target, next[0]));
  // The walk of a tree is unrolled, and V8 would make poor code of a loop in each copy.
  return isVoid && last.length < own.length ? [] : last;
}

function unclearedIn({ blocks }: StepRoutine): Stored[] {
  const loads = blocks.flatMap(
    (block) => block?.steps.filter((step) => step.kind === 'load' || step.kind === 'locate') ?? [],
  );
  const arrays = new Map(loads.map(({ array }) => [array.record, array]));
  return [...arrays.values()].filter(({ space, record, variable }) => {
    if (space === 'global' || variable.isReference) return false;
    const reached = new Set([0]);
    for (const at of reached) {
      const { steps, exit } = blocks[at]!;
      const first = steps.find(
        (step) =>
          (step.kind === 'load' || step.kind === 'locate' || step.kind === 'clear') &&
          step.array.record === record,
      );
      if (first && first.kind !== 'clear') return true;
      if (!first) for (const next of exit.next) reached.add(next);
    }
    return false;
  });
}

function ownFacts({ routines, storage }: Executable, number: number): Facts {
  const routine = routines[number];
  const blocks = routine.blocks.filter((block) => block !== undefined);
  // Each call's arrays count towards their limit.
  const tailCalls = new Set(storage.frames[number].hasArrays ? [] : tailCallsIn(routine, number));
  const targets = blocks
    .flatMap(({ steps }) => steps)
    .flatMap((step): Operand[] => ('target' in step ? [step.target] : []));
  return {
    routine,
    size: sizeOf(routine),
    tailCalls,
    callees: blocks.flatMap(({ exit }) =>
      exit.kind === 'call' && !tailCalls.has(exit) ? exit.routine : [],
    ),
    callers: 0,
    cycle: [],
    writes: new Set(targets.filter(({ space }) => space === 'global').map(({ index }) => index)),
    repeatedChecks: repeatedChecksIn(routine),
    uncleared: unclearedIn(routine),
    weight: Math.ceil((slotsTakenBy(routine) * LIMITS.callDepth) / LIMITS.slots),
  };
}

export function factsOf(executable: Executable): Facts[] {
  const all = executable.routines.map((_, number) => ownFacts(executable, number));
  const calleesOf = (number: number): number[] => all[number].callees;
  for (const component of componentsFrom(0, calleesOf).reverse()) {
    const callees = component.flatMap(calleesOf);
    const reached = [...new Set([...component, ...callees])];
    const writes = new Set(reached.flatMap((number) => [...all[number].writes]));
    const cycle = isCycle(component, calleesOf) ? component : [];
    for (const number of component) Object.assign(all[number], { writes, cycle });
    for (const number of callees) all[number].callers++;
  }
  return all;
}
