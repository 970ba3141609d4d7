// Checks a frame's layout. Mach must be Linear with one offset for each slot; nothing in the frame may overlap;
// and the caller must get back its registers.
import type { Conventions } from '../architecture.ts';
import type { LinearFunction } from '../languages/linear.ts';
import { isSlot, type Location, SLOT_BYTES, slotOf } from '../languages/ltl.ts';
import type { MachFunction } from '../languages/mach.ts';
import { agree, objection } from './objection.ts';

/** Throws an HncpError unless `mach` does what `linear` does, and keeps the conventions. */
export function checkFrame(
  linear: LinearFunction,
  mach: MachFunction,
  conventions: Conventions,
): void {
  const { size, saved, arrays } = mach.frame;
  function refuse(reason: string): never {
    throw objection('frame layout', linear.name, reason);
  }

  const steps = linear.code.filter(({ kind }) => kind !== 'stop');
  if (!agree(linear, mach, ['code']) || steps.length !== mach.code.length) {
    refuse('the code differs');
  }
  const offsets = new Map<Location, number>();
  const written = new Set<string | undefined>();
  let isLeaf = true;
  steps.forEach((step, at) => {
    const lowered = mach.code[at];
    if ('result' in step) written.add(step.result);
    if (step.kind === 'operation') step.operation.clobbers?.forEach((name) => written.add(name));
    if (step.kind === 'call') isLeaf = false;
    if (step.kind === 'move' && (lowered.kind === 'get-stack' || lowered.kind === 'set-stack')) {
      const ends = [step.result, step.operands[0]];
      const [register, location] = lowered.kind === 'get-stack' ? ends : ends.reverse();
      if (register !== lowered.register || !isSlot(location)) refuse(`instruction ${at} differs`);
      if ((offsets.get(location) ?? lowered.offset) !== lowered.offset) {
        refuse(`${location} has two offsets`);
      }
      offsets.set(location, lowered.offset);
    } else if (step.kind === 'move' && [step.result, ...step.operands].some(isSlot)) {
      refuse(`instruction ${at} still names a slot`);
    } else if (
      !agree(step, lowered, step.kind === 'call' || step.kind === 'return' ? ['operands'] : [])
    ) {
      refuse(`instruction ${at} differs`);
    }
  });

  const pushed = conventions.returnAddress === undefined ? SLOT_BYTES : 0;
  if (size < 0 || ((size > 0 || !isLeaf) && (size + pushed) % conventions.alignment !== 0)) {
    refuse(`a frame of ${size} bytes leaves the stack unaligned`);
  }

  const toSave = conventions.calleeSaved.filter((register) => written.has(register));
  if (!isLeaf && conventions.returnAddress !== undefined) toSave.push(conventions.returnAddress);
  for (const register of toSave) {
    if (!saved.some((entry) => entry.register === register)) refuse(`${register} is not saved`);
  }
  // Restoring any other might overwrite the result.
  const needless = saved.find(({ register }) => !toSave.includes(register));
  if (needless) refuse(`${needless.register} is saved for nothing`);

  const parts = saved.map(({ register, offset }) => ({
    name: `the saved ${register}`,
    offset,
    bytes: SLOT_BYTES,
  }));
  if (mach.arrayBytes > 0) {
    parts.push({ name: 'the arrays', offset: arrays, bytes: mach.arrayBytes });
  }
  for (const [name, offset] of offsets) {
    const { area, index } = slotOf(name);
    const agreed = SLOT_BYTES * index + (area === 'incoming' ? size + pushed : 0);
    if (area !== 'local' && offset !== agreed) {
      refuse(`${name} is not where the conventions put it`);
    }
    if (area !== 'incoming') parts.push({ name, offset, bytes: SLOT_BYTES });
  }
  let [end, previous] = [0, 'the stack pointer'];
  for (const { name, offset, bytes } of parts.sort((one, other) => one.offset - other.offset)) {
    if (offset % SLOT_BYTES !== 0) refuse(`the offset of ${name} is unaligned`);
    if (offset < end) refuse(`${previous} and ${name} overlap`);
    [end, previous] = [offset + bytes, name];
  }
  if (end > size) refuse(`the frame is too small for ${previous}`);
}
