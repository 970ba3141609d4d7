// Selected code → RTL: each node of a tree becomes an instruction, with a register of its own.
import type { Block, Instruction } from '../languages/code.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Computation, SelectedFunction, Tree } from '../languages/selected.ts';

export function flatten(func: SelectedFunction): RtlFunction {
  let { registers } = func;

  function flattenBlock(block: Block<Tree>): Block<Pseudo> {
    const instructions: Instruction<Pseudo>[] = [];

    function registersOf(trees: readonly Tree[], line: number): Pseudo[] {
      return trees.map((tree) => (typeof tree === 'number' ? tree : compute(tree, line)));
    }

    function compute(tree: Computation, line: number, into?: Pseudo): Pseudo {
      const operands = registersOf(tree.operands, line);
      const result = into ?? registers++;
      instructions.push(
        tree.kind === 'load'
          ? { kind: 'load', line, operands, addressing: tree.addressing, result }
          : { kind: 'operation', line, operands, operation: tree.operation, result },
      );
      return result;
    }

    for (const instruction of block.instructions) {
      const { kind, line, operands, result } = instruction;
      if (kind === 'move' && typeof operands[0] !== 'number') {
        compute(operands[0], line, result as Pseudo);
        continue;
      }
      const flat = { ...instruction, operands: registersOf(operands, line) };
      instructions.push(flat as Instruction<Pseudo>);
    }
    const { exit } = block;
    return { instructions, exit: { ...exit, operands: registersOf(exit.operands, exit.line) } };
  }

  const blocks = func.blocks.map(flattenBlock);
  return { ...func, blocks, registers };
}
