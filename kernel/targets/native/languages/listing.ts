// The parts that the listings of all languages share. Those with pseudo-registers are printed here whole.
import { indented, listing, spaced } from '../../../core/text/lines.ts';
import { INT, type IntegerType } from '../../../core/types.ts';
import type { Addressing } from '../architecture.ts';
import type { Block, Datum, Exit, Heading, Instruction, Unit } from './code.ts';
import type { MinorExit, MinorFunction, MinorStatement, Read, Value } from './minor.ts';
import type { Pseudo } from './rtl.ts';
import type { Computation, SelectedFunction, Tree } from './selected.ts';
import type { Meaning } from './term.ts';
import { printTerm } from './terms.ts';

export type PrintPlace<Place> = (place: Place) => string;

/** Only a type other than `int` is shown. */
function printType({ name }: IntegerType): string {
  return name === INT.name ? '' : `${name} `;
}

function printAccess(addressing: Addressing, operands: readonly string[]): string {
  return `${printType(addressing.type)}*${printForm(addressing, operands)}`;
}

function printDatum(datum: Datum): string[] {
  if (datum.kind === 'text') return [`text ${datum.name} = ${JSON.stringify(datum.text)}`];
  const { linkage, name, type, length, runs, isReadOnly } = datum;
  const head = `${linkage} ${isReadOnly ? 'constants' : 'integers'} ${printType(type)}${name}[${length}]`;
  const cells = runs.flatMap(({ start, values }) =>
    values.map((value, at) => (at === 0 && start > 0 ? `[${start}] = ${value}` : `${value}`)),
  );
  return cells.length > 0 ? listing(`${head} = `, '{}', cells, '') : [head];
}

export function printUnit<Func extends Heading>(
  { data, functions }: Unit<Func>,
  printFunction: (func: Func) => string[],
): string[] {
  return spaced([data.flatMap(printDatum), ...functions.map(printFunction)]);
}

export function printHeading(
  { linkage, name, arrayBytes }: Heading,
  parameters: readonly string[] = [],
): string {
  const arrays = arrayBytes > 0 ? `, with ${arrayBytes} bytes of arrays` : '';
  return `${linkage} function ${name}(${parameters.join(', ')})${arrays}`;
}

/** A form by its name, and what it means with these operands. */
export function printForm(
  { name, meaning }: { name: string; meaning: Meaning },
  operands: readonly string[],
): string {
  return `${name}{${printTerm(meaning, (position) => operands[position])}}`;
}

function printComputation(
  node: Computation | Exclude<Instruction<unknown>, { kind: 'store' }>,
  operands: readonly string[],
): string {
  if (node.kind === 'move') return operands[0];
  if (node.kind === 'call') return `${node.callee}(${operands.join(', ')})`;
  if (node.kind === 'load') return printAccess(node.addressing, operands);
  return printForm(node.operation, operands);
}

export function printInstruction<Place>(
  instruction: Instruction<Place>,
  printPlace: PrintPlace<Place>,
): string {
  const operands = instruction.operands.map(printPlace);
  if (instruction.kind === 'store') {
    return `${printAccess(instruction.addressing, operands)} = ${operands.at(-1)}`;
  }
  const value = printComputation(instruction, operands);
  return instruction.result === undefined ? value : `${printPlace(instruction.result)} = ${value}`;
}

/** A branch's `operands` are its test alone. */
function printControl(exit: Exit<unknown> | MinorExit, operands: readonly string[]): string {
  if (exit.kind === 'jump') return `goto L${exit.target}`;
  if (exit.kind !== 'branch') return [exit.kind, ...operands].join(' ');
  return `if ${operands[0]} goto L${exit.ifTrue} else L${exit.ifFalse}`;
}

function labelled(blocks: readonly string[][]): string[] {
  return blocks.flatMap((lines, label) => [`L${label}:`, ...indented(lines)]);
}

export function printBlocks<Place>(
  blocks: readonly Block<Place>[],
  printPlace: PrintPlace<Place>,
): string[] {
  return labelled(
    blocks.map(({ instructions, exit }) => {
      const operands = exit.operands.map(printPlace);
      return [
        ...instructions.map((instruction) => printInstruction(instruction, printPlace)),
        printControl(
          exit,
          exit.kind === 'branch' ? [printForm(exit.condition, operands)] : operands,
        ),
      ];
    }),
  );
}

function printTree(tree: Tree): string {
  return typeof tree === 'number'
    ? `x${tree}`
    : printComputation(tree, tree.operands.map(printTree));
}

/** Selected code, or RTL. */
export function printTrees(func: SelectedFunction): string[] {
  return [
    printHeading(func, func.parameters.map(printTree)),
    ...printBlocks(func.blocks, printTree),
  ];
}

function printRead(read: Read): string {
  return typeof read === 'number'
    ? printTree(read)
    : `${printType(read.type)}*(${printValue(read.address)})`;
}

function printValue(value: Value): string {
  return printTerm(value, printRead);
}

function printStatement(node: MinorStatement): string {
  const into = (result: Pseudo | undefined): string =>
    result === undefined ? '' : `x${result} = `;
  if (node.kind === 'store') return `${printRead(node.cell)} = ${printValue(node.value)}`;
  if (node.kind === 'assign') return into(node.result) + printValue(node.value);
  return `${into(node.result)}${node.callee}(${node.operands.map(printValue).join(', ')})`;
}

export function printMinor(func: MinorFunction): string[] {
  const blocks = func.blocks.map(({ statements, exit }) => {
    const values = exit.kind === 'jump' ? [] : exit.kind === 'branch' ? [exit.test] : exit.operands;
    return [...statements.map(printStatement), printControl(exit, values.map(printValue))];
  });
  return [printHeading(func, func.parameters.map(printTree)), ...labelled(blocks)];
}
