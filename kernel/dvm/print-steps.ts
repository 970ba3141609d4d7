// What the engines run, as text to read.
import type { Executable, Exit, Operand, Step } from './steps.ts';
import { FIELDS, type Scope } from './storage.ts';

function namesIn({ variables }: Scope): { scalars: string[]; sizes: Map<number, string> } {
  const all = [...variables];
  return {
    scalars: all.flatMap(([name, { index, reference }]) =>
      reference === undefined ? (index >= 0 ? name : []) : [`&${name}`, `len(${name})`],
    ),
    sizes: new Map(
      all.flatMap(([name, { record, variable }]): [number, string][] => [
        [record + FIELDS.GIVEN, `given(${name})`],
        [record + FIELDS.BASE, `data(${name})`],
        ...variable.dimensions.map((_, at): [number, string] => [
          record + FIELDS.LENGTHS + at,
          `len(${name}${'[0]'.repeat(at)})`,
        ]),
      ]),
    ),
  };
}

export function printSteps({ routines, storage, ir }: Executable): string {
  const globals = namesIn(storage.globals);
  const texts = routines.map(({ source, blocks, parameterSlotCount }, number) => {
    const locals = namesIn(storage.frames[number]);

    const show = ({ space, index }: Operand): string | undefined =>
      ({
        constant: `${index}`,
        size: ir.macros[index]?.name ?? globals.sizes.get(index) ?? locals.sizes.get(index),
        global: globals.scalars[index],
        frame: locals.scalars[index] ?? `$${index}`,
      })[space];

    const cellOf = ({ array, offset }: Step & { kind: 'load' | 'store' }): string =>
      array.variable.isReference ? `*${show(offset)}` : `${array.variable.name}[${show(offset)}]`;

    function step(node: Step): string {
      switch (node.kind) {
        case 'move':
          return `${show(node.target)} = ${show(node.operand)}`;
        case 'unary':
          return `${show(node.target)} = ${node.operator} ${show(node.operand)}`;
        case 'binary':
          return `${show(node.target)} = ${show(node.left)} ${node.operator} ${show(node.right)}`;
        case 'check':
          return `check 0 <= ${show(node.index)} < ${show(node.length)}`;
        case 'locate':
          return `${show(node.target)} = &${node.array.variable.name}`;
        case 'load':
          return `${show(node.target)} = ${cellOf(node)}`;
        case 'store':
          return `${cellOf(node)} = ${show(node.operand)}`;
        case 'clear':
          return `clear ${node.array.variable.name}`;
        case 'effect':
          return node.effect === 'newline' ? node.effect : `${node.effect} ${show(node.operand)}`;
      }
    }

    function exit(node: Exit): string {
      const target = 'target' in node && node.target ? `${show(node.target)} = ` : '';
      const subject =
        node.kind === 'call'
          ? ` ${ir.routines[node.routine].name}`
          : node.kind === 'decide'
            ? ` ${node.decision}`
            : '';
      const operands = node.operands.length > 0 ? ` (${node.operands.map(show).join(', ')})` : '';
      return (
        target +
        node.kind +
        subject +
        operands +
        (node.next.length > 0 ? ` → ${node.next.join(', ')}` : '')
      );
    }

    const lines = blocks.flatMap((block, index) =>
      block
        ? [
            `  block ${index}:`,
            ...[...block.steps.map(step), exit(block.exit)].map((line) => `    ${line}`),
          ]
        : [],
    );
    return `${source.name}(${locals.scalars.slice(0, parameterSlotCount).join(', ')})\n${lines.join('\n')}\n`;
  });
  return texts.join('\n');
}
