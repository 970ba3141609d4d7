// The rest of x86-64's assembly, in AT&T's syntax: moves, calls and jumps.
import type { Printer } from '../architecture.ts';
import { extension } from './addressing.ts';
import { byte, CONVENTIONS, half, SCRATCH, whole } from './conventions.ts';
import { epilogue, prologue } from './frame.ts';

const EXTENDED_BY = new Map(CONVENTIONS.allocatable.map((each) => [extension(each), each]));

const REGISTERS_BY_NAME = new Map(
  [...CONVENTIONS.allocatable, SCRATCH].flatMap((register) =>
    [whole, half, byte].map((name) => [name(register), register]),
  ),
);

/** A line that writes no register. */
const HARMLESS = /^(\.loc |cmp|test|j|mov.*\)$)/;

/** `a[i]` and `a[i + 1]` each extend `i` into the scratch register. In straight code once is enough. */
function withoutRepeatedExtensions(lines: readonly string[]): string[] {
  let extended: string | undefined;
  return lines.filter((line) => {
    const index = EXTENDED_BY.get(line);
    if (index) {
      const isNew = index !== extended;
      extended = index;
      return isNew;
    }
    if (extended && !HARMLESS.test(line)) {
      // Labels, calls and `cltd`, which comes before each `idiv`, end in no register.
      const written = REGISTERS_BY_NAME.get(line.slice(line.lastIndexOf(' ') + 1));
      if (!written || written === extended || written === SCRATCH) extended = undefined;
    }
    return true;
  });
}

export const PRINTER: Printer = {
  // After a single `#`, the assembler would take a number for a line's.
  commentMarker: '##',
  preamble: [],
  functionAlignment: ['.p2align 4'],
  loopAlignment: ['.p2align 4'],
  prologue,
  epilogue,
  move: (result, operand) => [`movq ${whole(operand)}, ${whole(result)}`],
  stack: ({ kind, register, offset }) => [
    kind === 'get-stack'
      ? `movq ${offset}(%rsp), ${whole(register)}`
      : `movq ${whole(register)}, ${offset}(%rsp)`,
  ],
  // A variadic function is told in `al` how many vector registers hold arguments.
  call: (callee, isExternal) =>
    isExternal ? ['xorl %eax, %eax', `call ${callee}@PLT`] : [`call ${callee}`],
  jump: (label) => [`jmp ${label}`],
  revise: withoutRepeatedExtensions,
};
