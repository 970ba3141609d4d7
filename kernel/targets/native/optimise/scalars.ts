// Keeps the global scalars that an inner loop reads in registers. Each is loaded once, before the loop. Its
// stores stay, since nothing waits for one, and so memory is right however the loop is left.
import type { Selector } from '../architecture.ts';
import { move } from '../languages/instructions.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { symbol } from '../languages/terms.ts';
import { Emitter, type RtlInstruction } from './editing.ts';
import { rewriteInnerLoops } from './inner-loops.ts';
import { regionsOf } from './memory.ts';

/** More than this in one loop would be spilled, which is no better than where they were. */
const MOST_KEPT = 6;

export function keepScalarsInRegisters(func: RtlFunction, selector: Selector): RtlFunction {
  const emitter = new Emitter(func, selector);
  const regions = regionsOf(func);
  const nameAt = (instruction: RtlInstruction): string | undefined =>
    'addressing' in instruction ? regions.symbolAt(instruction) : undefined;

  return rewriteInnerLoops(func, emitter, (_, body) => {
    const unforeseen = new Set(body.flatMap((each) => (nameAt(each) ? [] : regions.written(each))));
    const kept = new Map<string | undefined, Pseudo>();
    for (const load of body) {
      const name = nameAt(load);
      if (load.kind !== 'load' || !name || kept.has(name) || kept.size === MOST_KEPT) continue;
      if (regions.read(load).some((region) => unforeseen.has(region))) continue;
      const { type } = load.addressing;
      // A pointer may read the same cell with the other sign.
      const isOtherType = (each: RtlInstruction): boolean =>
        'addressing' in each && nameAt(each) === name && each.addressing.type.name !== type.name;
      if (body.some(isOtherType)) continue;
      const { form, operands } = selector.addressing<Pseudo>(symbol(name), type);
      const result = emitter.fresh();
      emitter.add({
        ...load,
        addressing: form,
        operands: emitter.hold(operands, load.line),
        result,
      });
      kept.set(name, result);
    }

    return (instruction) => {
      const { result, operands, line } = instruction;
      const register = kept.get(nameAt(instruction));
      if (register === undefined) return [instruction];
      if (result !== undefined) return [move(result, register, line)];
      return [instruction, move(register, operands.at(-1)!, line)];
    };
  });
}
