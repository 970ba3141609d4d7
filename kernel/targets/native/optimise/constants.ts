// Constant propagation with strength reduction. The constants that are known go into an instruction's
// meaning, which is simplified and selected again. A branch on constants becomes a jump.
import type { Selector } from '../architecture.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Meaning, Term } from '../languages/term.ts';
import { constant, leaf, substitute } from '../languages/terms.ts';
import { Emitter, IDENTITY, jump, type RtlExit, type RtlInstruction } from './editing.ts';
import { type Facts, rewriteWithFacts } from './facts.ts';
import { simplify } from './simplify.ts';
import { tidy } from './tidy.ts';

/** Nothing, if no operand is known and the meaning is as simple as it can be. */
function improved(
  meaning: Meaning,
  operands: readonly Pseudo[],
  known: Facts<number>,
): Term<Pseudo> | undefined {
  const isAnyKnown = operands.some((operand) => known.get(operand) !== undefined);
  if (!isAnyKnown && simplify(meaning) === meaning) return undefined;
  return simplify(
    substitute(meaning, (position) => {
      const value = known.get(operands[position]);
      return value === undefined ? leaf(operands[position]) : constant(value);
    }),
  );
}

function emitInstruction(
  instruction: RtlInstruction,
  known: Facts<number>,
  emitter: Emitter,
): void {
  const { kind, result, operands, line } = instruction;
  if (kind === 'move' || kind === 'operation') {
    const meaning = kind === 'move' ? IDENTITY : instruction.operation.meaning;
    const term = improved(meaning, operands, known);
    if (term) emitter.assign(result, term, line);
    else emitter.add(instruction);
    const value = term ?? meaning;
    return known.set(result, value.kind === 'constant' ? value.value : undefined);
  }

  const placing = kind === 'store' ? operands.slice(0, -1) : operands;
  const address = kind !== 'call' && improved(instruction.addressing.meaning, placing, known);
  if (address) {
    const tile = emitter.selector.addressing(address, instruction.addressing.type);
    const held = [...emitter.hold(tile.operands, line), ...operands.slice(placing.length)];
    emitter.add({ ...instruction, addressing: tile.form, operands: held });
  } else emitter.add(instruction);
  if (result !== undefined) known.set(result, undefined);
}

function emitExit(exit: RtlExit, known: Facts<number>, emitter: Emitter): RtlExit {
  const test = exit.kind === 'branch' && improved(exit.condition.meaning, exit.operands, known);
  if (!test) return exit;
  if (test.kind === 'constant') return jump(test.value ? exit.ifTrue : exit.ifFalse, exit.line);
  const { form, operands } = emitter.selector.condition(test);
  return { ...exit, condition: form, operands: emitter.hold(operands, exit.line) };
}

export function propagateConstants(func: RtlFunction, selector: Selector): RtlFunction {
  const emitter = new Emitter(func, selector);
  const blocks = rewriteWithFacts<number>(func, {
    rewrite(label, known) {
      const block = func.blocks[label];
      for (const instruction of block.instructions) emitInstruction(instruction, known, emitter);
      const exit = emitExit(block.exit, known, emitter);
      return { instructions: emitter.take(), exit };
    },
  });
  return tidy({ ...func, registers: emitter.registers, blocks });
}
