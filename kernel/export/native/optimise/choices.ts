// Where a processor chooses cheaply, a branch whose sides only compute a little becomes choices between
// their results. No guess about the branch can then be wrong.
import type { Selector } from '../architecture.ts';
import { predecessors } from '../flow/graph.ts';
import { type Liveness, liveness } from '../flow/liveness.ts';
import type { Label } from '../languages/code.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Term } from '../languages/term.ts';
import { choice, leaf, substitute } from '../languages/terms.ts';
import { divides, Emitter, IDENTITY, jump, move, type RtlBlock } from './editing.ts';
import { simplify } from './simplify.ts';
import { tidy } from './tidy.ts';

const LONGEST_SIDE = 3;
const MOST_CHOICES = 2;

/** Where one side of a branch leads, and what it has left in registers by then. */
interface Side {
  readonly end: Label;
  readonly values: ReadonlyMap<Pseudo, Term<Pseudo>>;
}

function valueOn({ values }: Pick<Side, 'values'>, register: Pseudo): Term<Pseudo> {
  return values.get(register) ?? leaf(register);
}

/** Nothing, unless it is short and can do no harm when it is not wanted. */
function sideThrough({ instructions, exit }: RtlBlock): Side | undefined {
  if (exit.kind !== 'jump' || instructions.length > LONGEST_SIDE) return undefined;
  const values = new Map<Pseudo, Term<Pseudo>>();
  for (const instruction of instructions) {
    const { kind, result, operands } = instruction;
    if (kind !== 'move' && kind !== 'operation') return undefined;
    const meaning = kind === 'move' ? IDENTITY : instruction.operation.meaning;
    if (divides(meaning)) return undefined;
    values.set(
      result,
      substitute(meaning, (position) => valueOn({ values }, operands[position])),
    );
  }
  return { end: exit.target, values };
}

export function chooseWithoutBranching(func: RtlFunction, selector: Selector): RtlFunction {
  if (!selector.choosesCheaply) return func;
  const emitter = new Emitter(func, selector);
  const sources = predecessors(func.blocks);
  const sideAt = (label: Label): Side =>
    (sources[label].length === 1 && sideThrough(func.blocks[label])) || {
      end: label,
      values: new Map(),
    };
  let live: Liveness<Pseudo> | undefined;

  const blocks = func.blocks.map((block) => {
    const { instructions, exit } = block;
    if (exit.kind !== 'branch') return block;
    const [ifTrue, ifFalse] = [sideAt(exit.ifTrue), sideAt(exit.ifFalse)];
    if (ifTrue.end !== ifFalse.end) return block;
    const { isLiveIn } = (live ??= liveness(func.blocks));
    const written = new Set([...ifTrue.values.keys(), ...ifFalse.values.keys()]);
    const results = [...written].filter((register) => isLiveIn(ifTrue.end, register));
    if (results.length > MOST_CHOICES) return block;

    const test = substitute(exit.condition.meaning, (position) => leaf(exit.operands[position]));
    const terms = results.map((each) =>
      simplify(choice(test, valueOn(ifTrue, each), valueOn(ifFalse, each))),
    );
    // Each term reads the registers as they were, so no result is written until all are known.
    const chosen = terms.map((term) => {
      const register = emitter.fresh();
      emitter.assign(register, term, exit.line);
      return register;
    });
    results.forEach((result, position) => emitter.add(move(result, chosen[position], exit.line)));
    return {
      instructions: [...instructions, ...emitter.take()],
      exit: jump(ifTrue.end, exit.line),
    };
  });
  return live ? tidy({ ...func, registers: emitter.registers, blocks }) : func;
}
