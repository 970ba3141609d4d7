// The rest of RISC-V's assembly: moves, calls, and jumps of any distance.
import type { Printer } from '../architecture.ts';
import { SCRATCH } from './conventions.ts';
import { epilogue, prologue, transfer } from './frame.ts';

/** A jump reaches 1 MiB. No line is assembled to more than 16 bytes, even once it is lengthened. */
const LINES_IN_REACH = 2 ** 20 / 16 - 1;

const TRANSFER = /^(?:j|(b\w+ \w+, \w+),) (\.L\S+)$/;

/** The assembler turns a branch beyond 4 KiB into a jump, but it has nothing for what a jump cannot reach. */
function withLongJumps(lines: readonly string[]): readonly string[] {
  if (lines.length <= LINES_IN_REACH) return lines;
  const positions = new Map<string, number>();
  lines.forEach((line, at) => line.startsWith('.L') && positions.set(line.slice(0, -1), at));
  return lines.flatMap((line, at) => {
    const [, branch, label] = TRANSFER.exec(line) ?? [];
    if (!label || Math.abs(positions.get(label)! - at) <= LINES_IN_REACH) return line;
    const jump = `jump ${label}, ${SCRATCH}`;
    return branch ? [`${branch}, 1f`, 'j 2f', '1:', jump, '2:'] : jump;
  });
}

export const PRINTER: Printer = {
  // After a single `#`, the assembler would take a number for a line's.
  commentMarker: '##',
  // The linker's shortening of calls and addresses takes minutes on a large program.
  preamble: ['.option norelax'],
  functionAlignment: ['.balign 2'],
  loopAlignment: [],
  prologue,
  epilogue,
  move: (result, operand) => [`mv ${result}, ${operand}`],
  stack: ({ kind, register, offset }) =>
    transfer(kind === 'get-stack' ? 'ld' : 'sd', register, offset),
  call: (callee, isExternal) => [`call ${callee}${isExternal ? '@plt' : ''}`],
  jump: (label) => [`j ${label}`],
  revise: withLongJumps,
};
