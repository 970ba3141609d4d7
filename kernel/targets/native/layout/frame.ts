// From Linear to Mach: gives each slot its offset. From the stack pointer up, a frame has
//   outgoing arguments | spilled values | saved registers | arrays
// so offsets stay small however large the arrays are. Beyond it are the return address, if the call pushed
// one, and the incoming arguments.
import type { Conventions, Register } from '../architecture.ts';
import type { LinearFunction, LinearInstruction } from '../languages/linear.ts';
import { isSlot, type Location, SLOT_BYTES, slotOf } from '../languages/ltl.ts';
import type { MachFunction, MachInstruction } from '../languages/mach.ts';

function roundedUp(bytes: number, multiple: number): number {
  return Math.ceil(bytes / multiple) * multiple;
}

export function layOutFrame(
  { code, ...heading }: LinearFunction,
  conventions: Conventions,
): MachFunction {
  const { calleeSaved, returnAddress, alignment } = conventions;
  const counts = { outgoing: 0, local: 0, incoming: 0 };
  const written = new Set<Register>();
  for (const step of code) {
    for (const location of step.kind === 'move'
      ? [step.result, ...step.operands].filter(isSlot)
      : []) {
      const { area, index } = slotOf(location);
      counts[area] = Math.max(counts[area], index + 1);
    }
    if ('result' in step && step.result !== undefined) written.add(step.result);
    if (step.kind === 'operation') step.operation.clobbers?.forEach((name) => written.add(name));
  }

  const isLeaf = !code.some(({ kind }) => kind === 'call');
  const toSave = calleeSaved.filter((register) => written.has(register));
  if (returnAddress !== undefined && !isLeaf) toSave.push(returnAddress);
  const slots = counts.outgoing + counts.local;
  const saved = toSave.map((register, at) => ({ register, offset: SLOT_BYTES * (slots + at) }));
  const arrays = SLOT_BYTES * (slots + saved.length);
  const needed = arrays + heading.arrayBytes;
  const pushed = returnAddress === undefined ? SLOT_BYTES : 0;
  const size = isLeaf && needed === 0 ? 0 : roundedUp(needed + pushed, alignment) - pushed;

  const starts = { outgoing: 0, local: SLOT_BYTES * counts.outgoing, incoming: size + pushed };
  const offsetOf = (location: Location): number => {
    const { area, index } = slotOf(location);
    return starts[area] + SLOT_BYTES * index;
  };
  const lowered = (step: LinearInstruction): MachInstruction => {
    const { line } = step;
    if (step.kind === 'return') return { kind: 'return', line };
    if (step.kind === 'call') {
      return { ...step, operands: step.operands.filter((place) => !isSlot(place)) };
    }
    if (step.kind !== 'move') return step as MachInstruction;
    const [result, operand] = [step.result, step.operands[0]];
    if (isSlot(result)) {
      return { kind: 'set-stack', line, register: operand, offset: offsetOf(result) };
    }
    if (isSlot(operand)) {
      return { kind: 'get-stack', line, register: result, offset: offsetOf(operand) };
    }
    return step;
  };
  return {
    ...heading,
    frame: { size, saved, arrays },
    code: code.filter(({ kind }) => kind !== 'stop').map(lowered),
  };
}
