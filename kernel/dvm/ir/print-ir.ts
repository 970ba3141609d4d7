// The IR as text, which read-ir.ts reads back. docs/ir.md describes the form.
import type { DecisionShape, Hole } from '../../core/holes.ts';
import { printLayer } from '../../core/layers.ts';
import { cutIntoBlocks } from './blocks.ts';
import {
  type Instruction,
  type IrMacro,
  type IrProgram,
  type IrRoutine,
  type IrVariable,
  type Size,
  START,
} from './ir.ts';

function printSize(size: Size): string {
  if (size.kind === 'number') return `${size.value}`;
  if (size.kind === 'macro') return size.name;
  if (size.kind === 'length') return `(len ${size.array} ${size.dimension})`;
  return `(${size.kind === 'conditional' ? '?' : size.operator} ${size.operands.map(printSize).join(' ')})`;
}

function printName({ name, type }: IrMacro | IrVariable): string {
  return type ? `${name}:${type}` : name;
}

function printMacro(macro: IrMacro): string {
  const { value, fixedBy } = macro;
  return [
    fixedBy ? '.fixed' : '.define',
    printName(macro),
    ...(value ? [printSize(value)] : []),
  ].join(' ');
}

function printVariable(directive: string, variable: IrVariable): string {
  const sizes = variable.dimensions.slice(variable.isReference ? 1 : 0);
  return [directive, printName(variable), ...sizes.map(printSize)].join(' ');
}

function quoted(texts: readonly string[]): string[] {
  return texts.map((text) => JSON.stringify(text));
}

function printDecision(decision: DecisionShape): string[] {
  if (decision.kind === 'action') return [['  .actions', ...quoted(decision.actions)].join(' ')];
  const { target, values = [], range, type } = decision;
  return [
    ['  .value', ...quoted([target]), ...values].join(' '),
    ...(type ? [`  .result ${type}`] : []),
    ...(range ? [`  .range ${range.low | 0} ${range.high | 0}`] : []),
  ];
}

function printHole(hole: Hole): string[] {
  const { observed, types, shapes, isShort, owner, pictureLayers = [], layers, decisions } = hole;
  return [
    [isShort ? '.short' : '.hole', ...quoted(observed)].join(' '),
    ...(types ? [`  .types ${types.join(' ')}`] : []),
    ...(shapes?.some((shape) => shape.length > 0)
      ? [`  .shapes ${shapes.map((shape) => `(${shape.join(' ')})`).join(' ')}`]
      : []),
    ...(owner ? [`  .in ${owner}`] : []),
    ...[...pictureLayers, ...layers].map(
      (layer) =>
        `  .layer ${printLayer(layer)
          .replace(/[(), ]+/g, ' ')
          .trim()}`,
    ),
    ...decisions.flatMap(printDecision),
  ];
}

function printInstruction({ opcode, operands }: Instruction): string {
  return `    ${[opcode, ...operands.flat()].join(' ')}`;
}

function printProgram(program: IrProgram, printCode: (routine: IrRoutine) => string[]): string {
  const declarations = [
    ...program.macros.map(printMacro),
    ...program.globals.map((global) =>
      printVariable(global.hidden ? '.static' : '.global', global),
    ),
  ];
  const routines = program.routines.map((routine) => {
    const { name, locals, parameterCount } = routine;
    const parameters = locals.slice(0, parameterCount).map((parameter) => parameter.name);
    return [
      name === START ? START : ['.function', name, ...parameters].join(' '),
      ...locals.flatMap((local, at) => {
        if (local.isReference) return printVariable('  .reference', local);
        if (local.type === 'float') return printVariable('  .view', { ...local, type: undefined });
        return at < parameterCount ? [] : printVariable('  .local', local);
      }),
      ...printCode(routine),
    ];
  });
  const sections = [declarations, ...program.holes.map(printHole), ...routines];
  return sections.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}

export function printIr(program: IrProgram): string {
  return printProgram(program, ({ code }) =>
    code.map((line) => ('label' in line ? `  ${line.label}:` : printInstruction(line))),
  );
}

/** The same text with a comment above each block, so it reads back too. */
export function printBlocks(program: IrProgram): string {
  return printProgram(program, (routine) => {
    const { blocks, byLabel } = cutIntoBlocks(routine);
    const labels = blocks.map((): string[] => []);
    for (const [label, block] of byLabel) labels[block].push(`  ${label}:`);
    return blocks.flatMap(({ instructions, successors }, index) => [
      `  ; block ${index}${successors.length > 0 ? ` → ${successors.join(', ')}` : ''}`,
      ...labels[index],
      ...instructions.map(printInstruction),
    ]);
  });
}
