// Checks an allocation from the RTL and the LTL alone, as Rideau and Leroy do, using nothing of the allocator's.
//
// Moves aside, the two must have the same blocks and instructions. Walking backwards, each operand demands the
// equation `pseudo-register = location`. A move on either side rewrites the equations; an instruction meets
// the one between its results, and may disturb no other; and the conventions must meet those left at the start.
import type { Conventions } from '../architecture.ts';
import type { Exit, Instruction, Label } from '../languages/code.ts';
import {
  argumentLocation,
  isSlot,
  type Location,
  type LtlFunction,
  usableRegisters,
} from '../languages/ltl.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { Demands, Directory } from './demands.ts';
import { agree, objection, sameList } from './objection.ts';

const PLACES = ['operands', 'result'];

/** Throws an HncpError unless `ltl` does what `rtl` does. */
export function checkAllocation(
  rtl: RtlFunction,
  ltl: LtlFunction,
  conventions: Conventions,
): void {
  const registers = new Set(usableRegisters(conventions));
  const callerSaved = [...registers].filter((name) => !conventions.calleeSaved.includes(name));
  const outgoing = new Set<Location>();
  let label: Label = 0;

  function refuse(reason: string): never {
    throw objection('register allocation', rtl.name, `in block ${label}, ${reason}`);
  }

  function requireRegister(location: Location): void {
    if (!registers.has(location)) refuse(`${location} is not a register that may be used there`);
  }

  function overwrite(demands: Demands, location: Location): void {
    const [lost] = demands.at(location);
    if (lost !== undefined) refuse(`${location} is overwritten while it should hold x${lost}`);
  }

  function read(
    demands: Demands,
    pseudos: readonly Pseudo[],
    locations: readonly Location[],
  ): void {
    if (pseudos.length !== locations.length) refuse('an instruction has other operands');
    pseudos.forEach((pseudo, at) => demands.add(pseudo, locations[at]));
  }

  function undoPseudoMove(demands: Demands, result: Pseudo, operand: Pseudo): void {
    for (const location of demands.locationsOf(result)) {
      demands.remove(result, location);
      demands.add(operand, location);
    }
  }

  function undoMove(demands: Demands, result: Location, operand: Location): void {
    if (!isSlot(result)) requireRegister(result);
    if (!isSlot(operand) || isSlot(result)) requireRegister(operand);
    for (const pseudo of demands.at(result)) {
      demands.remove(pseudo, result);
      demands.add(pseudo, operand);
    }
  }

  function undo(
    demands: Demands,
    before?: Instruction<Pseudo>,
    after?: Instruction<Location>,
  ): void {
    if (!before || !after || !agree(before, after, PLACES)) refuse('the instructions differ');
    const { operands, result } = after;
    if (before.result !== undefined) {
      if (result === undefined) refuse('a result is dropped');
      demands.remove(before.result, result);
      const [stale] = demands.locationsOf(before.result);
      if (stale !== undefined) refuse(`${stale} does not get the new x${before.result}`);
    }
    if (result !== undefined) {
      requireRegister(result);
      overwrite(demands, result);
    }
    if (after.kind === 'call') {
      const passed = operands.map((_, at) => argumentLocation(conventions, at, 'outgoing'));
      if (!sameList(operands, passed) || (result ?? conventions.result) !== conventions.result) {
        refuse(`the call of ${after.callee} breaks the conventions`);
      }
      for (const location of callerSaved) overwrite(demands, location);
      for (const location of outgoing) overwrite(demands, location);
    } else operands.forEach(requireRegister);
    read(demands, before.operands, operands);
    if (after.kind !== 'operation') return;
    for (const location of after.operation.clobbers ?? []) overwrite(demands, location);
  }

  function undoBlock(demands: Demands): void {
    const [before, after] = [rtl.blocks[label], ltl.blocks[label]];
    if (!after || !agree(before.exit, after.exit, PLACES)) refuse('the exits differ');
    after.exit.operands.forEach(requireRegister);
    if (
      after.exit.kind === 'return' &&
      after.exit.operands.some((name) => name !== conventions.result)
    ) {
      refuse(`the result is not in ${conventions.result}`);
    }
    read(demands, before.exit.operands, after.exit.operands);
    const [earlier, later] = [[...before.instructions], [...after.instructions]];
    while (earlier.length > 0 || later.length > 0) {
      const [one, other] = [earlier.at(-1), later.at(-1)];
      if (one?.kind === 'move') undoPseudoMove(demands, one.result, earlier.pop()!.operands[0]);
      else if (other?.kind === 'move') undoMove(demands, other.result, later.pop()!.operands[0]);
      else undo(demands, earlier.pop(), later.pop());
    }
  }

  if (!agree(ltl, rtl, ['blocks'])) refuse('the headings differ');
  for (const { instructions } of ltl.blocks) {
    for (const { result } of instructions) {
      if (result?.startsWith('outgoing[')) outgoing.add(result);
    }
  }

  // Demands only grow, so this ends. A block is walked again whenever a successor demands more.
  const directory = new Directory();
  const { postorder, sources } = explore(rtl);
  const entering = rtl.blocks.map(() => new Demands(directory));
  const stale = new Set(postorder);
  while (stale.size > 0) {
    for (label of postorder) {
      if (!stale.delete(label)) continue;
      const demands = new Demands(directory);
      for (const target of targetsOf(rtl.blocks[label].exit)) demands.absorb(entering[target]);
      undoBlock(demands);
      if (!entering[label].absorb(demands)) continue;
      entering[label] = demands;
      for (const source of sources[label]) stale.add(source);
    }
  }

  // Any other pseudo-register that is demanded here is unwritten in the RTL too, where any value will do.
  label = 0;
  rtl.parameters.forEach((pseudo, at) => {
    const arrival = argumentLocation(conventions, at, 'incoming');
    const wrong = entering[0].locationsOf(pseudo).find((location) => location !== arrival);
    if (wrong !== undefined) refuse(`x${pseudo} arrives in ${arrival}, not in ${wrong}`);
  });
}

function targetsOf(exit: Exit<Pseudo>): Label[] {
  if (exit.kind === 'branch') return [exit.ifTrue, exit.ifFalse];
  return exit.kind === 'jump' ? [exit.target] : [];
}

function explore({ blocks }: RtlFunction): { postorder: Label[]; sources: Label[][] } {
  const postorder: Label[] = [];
  const sources = blocks.map((): Label[] => []);
  const seen = new Set<Label>();
  // A label's complement marks the end of its visit.
  const pending = [0];
  while (pending.length > 0) {
    const label = pending.pop()!;
    if (label < 0) postorder.push(~label);
    if (label < 0 || seen.has(label)) continue;
    seen.add(label);
    pending.push(~label);
    for (const target of targetsOf(blocks[label].exit)) {
      sources[target].push(label);
      pending.push(target);
    }
  }
  return { postorder, sources };
}
