// Making instructions, and copying them with other places.
import type { Block, Exit, Instruction } from './code.ts';

export function move<Where>(result: Where, operand: Where, line: number): Instruction<Where> {
  return { kind: 'move', line, operands: [operand], result };
}

export function withPlaces<Where>(
  instruction: Instruction<unknown>,
  operands: readonly Where[],
  result: Where | undefined,
): Instruction<Where> {
  // Spelt out, since spreading objects of many shapes is several times slower.
  const { kind, line } = instruction;
  switch (kind) {
    case 'move':
      return { kind, line, operands, result: result! };
    case 'operation':
      return { kind, line, operands, result: result!, operation: instruction.operation };
    case 'load':
      return { kind, line, operands, result: result!, addressing: instruction.addressing };
    case 'store':
      return { kind, line, operands, addressing: instruction.addressing };
    case 'call':
      return { kind, line, operands, result, callee: instruction.callee };
  }
}

/** The places are visited in the order in which the block reads and writes them. */
export function renamed<Place, Where>(
  { instructions, exit }: Block<Place>,
  read: (place: Place) => Where,
  written = read,
): Block<Where> {
  return {
    instructions: instructions.map((instruction) => {
      const { operands, result } = instruction;
      return withPlaces(
        instruction,
        operands.map(read),
        result === undefined ? undefined : written(result),
      );
    }),
    exit:
      exit.operands.length === 0
        ? (exit as Exit<never>)
        : { ...exit, operands: exit.operands.map(read) },
  };
}
