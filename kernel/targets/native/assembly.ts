// Mach → one file for the GNU assembler, in ELF's sections and with DWARF's source lines. The
// instructions themselves are the target's.
import { comments, spaced } from '../../core/text/lines.ts';
import type { Source } from '../../diagnostics/source.ts';
import type { Architecture, Printer } from './architecture.ts';
import { debuggingSections, describeFunction } from './dwarf.ts';
import type { Datum, Heading, Label, Unit } from './languages/code.ts';
import type { MachFunction, MachInstruction } from './languages/mach.ts';

export interface Origin {
  readonly source: Source;
  /** Lines for a comment at the top. */
  readonly heading: readonly string[];
}

/** By a cell's bytes. */
const DIRECTIVES: Record<number, string> = { 1: '.byte', 2: '.short', 4: '.long' };

const VALUES_IN_A_LINE = 16;
const MOST_QUOTED_CHARACTERS = 100;

/** Any text is safe in it, since all but plain ASCII is written as bytes in octal. */
function stringLiteral(text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => {
    const character = String.fromCharCode(byte);
    return /[^ -~]|["\\]/.test(character) ? `\\${byte.toString(8).padStart(3, '0')}` : character;
  });
  return `"${bytes.join('')}"`;
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => (line.endsWith(':') ? line : `\t${line}`));
}

function defined(
  { name, linkage }: Pick<Heading, 'name' | 'linkage'>,
  type: 'object' | 'function',
  placement: readonly string[],
  body: readonly string[],
): string[] {
  const binding = { local: [], global: [`.globl ${name}`], weak: [`.weak ${name}`] }[linkage];
  const opening = [...placement, ...binding, `.type ${name}, @${type}`, `${name}:`];
  return indented([...opening, ...body, `.size ${name}, .-${name}`]);
}

function printDatum(datum: Datum): string[] {
  if (datum.kind === 'text') {
    return defined(datum, 'object', ['.section .rodata'], [`.string ${stringLiteral(datum.text)}`]);
  }
  const { type, length, isReadOnly } = datum;
  const runs = datum.runs.filter(({ values }) => values.some((value) => value !== 0));
  const body: string[] = [];
  let written = 0;
  for (const { start, values } of [...runs, { start: length, values: [] }]) {
    if (written < start) body.push(`.zero ${type.bytes * (start - written)}`);
    for (let at = 0; at < values.length; at += VALUES_IN_A_LINE) {
      body.push(`${DIRECTIVES[type.bytes]} ${values.slice(at, at + VALUES_IN_A_LINE).join(', ')}`);
    }
    written = start + values.length;
  }
  const section = isReadOnly ? '.section .rodata' : runs.length > 0 ? '.data' : '.bss';
  // C may count on an array of 16 bytes or more being aligned to 16.
  const alignment = type.bytes * length >= 16 ? 16 : type.bytes;
  return defined(datum, 'object', [section, `.balign ${alignment}`], body);
}

/** The labels that something further down jumps back to. */
function loopHeadsOf(code: readonly MachInstruction[]): Set<Label> {
  const [passed, heads] = [new Set<Label>(), new Set<Label>()];
  for (const instruction of code) {
    if (instruction.kind === 'label') passed.add(instruction.label);
    else if ('label' in instruction && passed.has(instruction.label)) heads.add(instruction.label);
  }
  return heads;
}

function firstLineOf({ line, code }: MachFunction): number {
  return line || (code.find((instruction) => instruction.line > 0)?.line ?? 0);
}

function printBody(
  func: MachFunction,
  printer: Printer,
  isExternal: (callee: string) => boolean,
  locate: (line: number) => string[],
): readonly string[] {
  const { frame, code } = func;
  const loopHeads = loopHeadsOf(code);
  const named = (label: Label): string => `.L${func.name}.${label}`;

  function print(instruction: MachInstruction): string[] {
    switch (instruction.kind) {
      case 'move':
        return printer.move(instruction.result, instruction.operands[0]);
      case 'operation':
        return instruction.operation.print(instruction.result, instruction.operands, frame);
      case 'load':
        return instruction.addressing.printLoad(instruction.result, instruction.operands, frame);
      case 'store': {
        const { addressing, operands } = instruction;
        return addressing.printStore(operands.at(-1)!, operands.slice(0, -1), frame);
      }
      case 'call':
        return printer.call(instruction.callee, isExternal(instruction.callee));
      case 'label': {
        const { label } = instruction;
        return [...(loopHeads.has(label) ? printer.loopAlignment : []), `${named(label)}:`];
      }
      case 'jump':
        return printer.jump(named(instruction.label));
      case 'branch':
        return instruction.condition.print(named(instruction.label), instruction.operands);
      case 'get-stack':
      case 'set-stack':
        return printer.stack(instruction);
      case 'return':
        // The code after a return still has the frame.
        return frame.size > 0
          ? ['.cfi_remember_state', ...printer.epilogue(frame), '.cfi_restore_state']
          : printer.epilogue(frame);
    }
  }

  const body = ['.cfi_startproc', ...locate(firstLineOf(func)), ...printer.prologue(frame)];
  // A debugger takes a function's second `.loc` for the end of its prologue.
  let located = 0;
  for (const instruction of code) {
    const { kind, line } = instruction;
    if (kind !== 'label' && line > 0 && line !== located) body.push(...locate((located = line)));
    body.push(...print(instruction));
  }
  return printer.revise([...body, '.cfi_endproc']);
}

export function printAssembly(
  { data, functions }: Unit<MachFunction>,
  { printer }: Architecture,
  { source, heading }: Origin,
): string[] {
  const own = new Set(functions.map(({ name }) => name));
  const isExternal = (callee: string): boolean => !own.has(callee);
  const quotations = comments(
    printer.commentMarker,
    source.text.split(/\r\n?|\n/).map((line) => line.trim().slice(0, MOST_QUOTED_CHARACTERS)),
  );
  const locate = (line: number): string[] =>
    line > 0 ? [`.loc 1 ${line} ${quotations[line - 1]}`] : [];
  // Code without source lines goes first, or a debugger would give it the last line before it.
  const ordered = functions.toSorted(
    (one, other) => Math.sign(firstLineOf(one)) - Math.sign(firstLineOf(other)),
  );
  const described = ordered.map((func) =>
    describeFunction(func.name, printBody(func, printer, isExternal, locate)),
  );
  const [file, placement] = [stringLiteral(source.name), ['.text', ...printer.functionAlignment]];
  return spaced([
    comments(printer.commentMarker, heading),
    indented([...printer.preamble, `.file 1 ${file}`]),
    ...ordered.map((func, at) => defined(func, 'function', placement, described[at].lines)),
    ...data.map(printDatum),
    indented(debuggingSections(file, described, data)),
    indented(['.section .note.GNU-stack, "", @progbits']),
  ]);
}
