// Gives each web, a set of writes joined by the reads that they reach, a pseudo-register of its own. Then a
// counter that serves two loops need not have one register in both.
import { successors } from '../flow/graph.ts';
import { liveness } from '../flow/liveness.ts';
import type { Block, Label } from '../languages/code.ts';
import { type Code, isPseudo, type Place, withPlaces } from './places.ts';

/** Of blocks times pseudo-registers, which bounds the work. A larger function is left as it is. */
const LARGEST = 500_000;

export function splitWebs(code: Code, order: readonly Label[]): Code {
  if (order.length * code.registers > LARGEST) return code;
  const { liveIn } = liveness(code.blocks, order, isPseudo);
  const joined: number[] = [];
  const fresh = (): number => joined.push(joined.length) - 1;
  const webOf = (value: number): number => {
    while (joined[value] !== value) value = joined[value] = joined[joined[value]];
    return value;
  };

  const entering = code.blocks.map((_, label) =>
    liveIn(label).map((place) => [place, fresh()] as const),
  );
  const numbered = code.blocks.map((block, label) => {
    const values = new Map(entering[label]);
    const renamed = renamedBlock(
      block,
      (pseudo) => values.get(pseudo) ?? fresh(),
      (pseudo) => values.set(pseudo, fresh()).get(pseudo)!,
    );
    for (const target of successors(block.exit)) {
      for (const [place, value] of entering[target]) {
        joined[webOf(values.get(place) ?? value)] = webOf(value);
      }
    }
    return renamed;
  });

  const numbers = new Map<number, number>();
  const numberOf = (value: number): number => {
    const web = webOf(value);
    if (!numbers.has(web)) numbers.set(web, numbers.size);
    return numbers.get(web)!;
  };
  const blocks = numbered.map((block) => renamedBlock(block, numberOf, numberOf));
  return { blocks, registers: numbers.size };
}

function renamedBlock(
  { instructions, exit }: Block<Place>,
  read: (pseudo: number) => number,
  written: (pseudo: number) => number,
): Block<Place> {
  const operand = (place: Place): Place => (isPseudo(place) ? read(place) : place);
  return {
    instructions: instructions.map((instruction) => {
      const { operands, result } = instruction;
      const renamed = operands.map(operand);
      return withPlaces(instruction, renamed, isPseudo(result) ? written(result) : result);
    }),
    exit: { ...exit, operands: exit.operands.map(operand) },
  };
}
