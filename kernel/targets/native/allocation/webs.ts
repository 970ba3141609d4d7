// Gives each web, a set of writes joined by the reads that they reach, a pseudo-register of its own. Then a
// counter that serves two loops need not have one register in both.
import { successors } from '../flow/graph.ts';
import { liveness } from '../flow/liveness.ts';
import type { Label } from '../languages/code.ts';
import { renamed } from '../languages/instructions.ts';
import type { Pseudo } from '../languages/rtl.ts';
import { type Code, isPseudo, type Place } from './places.ts';

/** Of blocks times variables, which bounds the work. A larger function is left as it is. */
const LARGEST = 500_000;

export function splitWebs(code: Code, order: readonly Label[]): Code {
  // A variable is written in several places. Any other pseudo-register is one web already.
  const writes = new Uint32Array(code.registers);
  for (const { instructions } of code.blocks) {
    for (const { result } of instructions) if (isPseudo(result)) writes[result]++;
  }
  const isVariable = (place: Place): place is Pseudo => isPseudo(place) && writes[place] > 1;
  const variables = writes.filter((count) => count > 1).length;
  if (variables === 0 || variables * order.length > LARGEST) return code;

  // Each write, and each variable that is live into a block, is a value. They are numbered below 0 for now.
  const joined: number[] = [];
  const fresh = (): number => joined.push(joined.length) - 1;
  const webOf = (value: number): number => {
    while (joined[value] !== value) value = joined[value] = joined[joined[value]];
    return value;
  };
  const { liveIn } = liveness(code.blocks, order, isVariable);
  const entering = code.blocks.map((_, label) =>
    liveIn(label).map((place) => [place, fresh()] as const),
  );
  const numbered = code.blocks.map((block, label) => {
    const values = new Map(entering[label]);
    const withValues = renamed(
      block,
      (place) => (isVariable(place) ? ~values.get(place)! : place),
      (place) => (isVariable(place) ? ~values.set(place, fresh()).get(place)! : place),
    );
    for (const target of successors(block.exit)) {
      for (const [place, value] of entering[target]) {
        joined[webOf(values.get(place)!)] = webOf(value);
      }
    }
    return withValues;
  });

  let { registers } = code;
  const pseudos: Pseudo[] = [];
  const rename = (place: Place): Place =>
    isPseudo(place) && place < 0 ? (pseudos[webOf(~place)] ??= registers++) : place;
  const blocks = numbered.map((block) => renamed(block, rename));
  return { blocks, registers };
}
