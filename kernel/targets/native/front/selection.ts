// Minor → selected code: covers each expression with the processor's instructions, from the top down.
import type { Selector } from '../architecture.ts';
import type { Exit, Instruction } from '../languages/code.ts';
import type { MinorExit, MinorFunction, MinorStatement, Value } from '../languages/minor.ts';
import type { SelectedFunction, Tree } from '../languages/selected.ts';

export function select(func: MinorFunction, selector: Selector): SelectedFunction {
  function treeOf(value: Value): Tree {
    if (value.kind !== 'leaf') {
      const { form, operands } = selector.operation(value);
      return { kind: 'operation', operation: form, operands: operands.map(treeOf) };
    }
    if (typeof value.leaf === 'number') return value.leaf;
    const { form, operands } = selector.addressing(value.leaf.address, value.leaf.type);
    return { kind: 'load', addressing: form, operands: operands.map(treeOf) };
  }

  function instructionOf(node: MinorStatement): Instruction<Tree> {
    const { line } = node;
    if (node.kind === 'call') return { ...node, operands: node.operands.map(treeOf) };
    if (node.kind === 'assign') {
      return { kind: 'move', line, operands: [treeOf(node.value)], result: node.result };
    }
    const { form, operands } = selector.addressing(node.cell.address, node.cell.type);
    const trees = [...operands, node.value].map(treeOf);
    return { kind: 'store', line, operands: trees, addressing: form };
  }

  function exitOf(exit: MinorExit): Exit<Tree> {
    const { kind, line } = exit;
    if (kind === 'jump') return { kind, line, operands: [], target: exit.target };
    if (kind !== 'branch') return { kind, line, operands: exit.operands.map(treeOf) };
    const { form, operands } = selector.condition(exit.test);
    const { ifTrue, ifFalse } = exit;
    return { kind, line, operands: operands.map(treeOf), condition: form, ifTrue, ifFalse };
  }

  const blocks = func.blocks.map(({ statements, exit }) => ({
    instructions: statements.map(instructionOf),
    exit: exitOf(exit),
  }));
  return { ...func, blocks };
}
