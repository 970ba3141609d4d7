// Where a processor chooses cheaply, a branch whose sides only compute a little becomes choices between
// their results. No guess about the branch can then be wrong.
import type { Selector } from '../architecture.ts';
import { predecessors } from '../flow/graph.ts';
import type { Liveness } from '../flow/liveness.ts';
import type { Label } from '../languages/code.ts';
import { move } from '../languages/instructions.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import { choice, leaf, substitute } from '../languages/terms.ts';
import { countWritings, Emitter, jump, livenessOfVariables } from './editing.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { simplify } from './simplify.ts';
import { tidy } from './tidy.ts';

const MOST_CHOICES = 2;

/** Where one side of a branch leads, and what it has done by then. */
interface Side {
  readonly end: Label;
  readonly written: readonly Pseudo[];
  readonly outcome: Outcome;
}

export function chooseWithoutBranching(func: RtlFunction, selector: Selector): RtlFunction {
  if (!selector.choosesCheaply) return func;
  const emitter = new Emitter(func, selector);
  const sources = predecessors(func.blocks);
  let live: Liveness<Pseudo> | undefined;

  function sideAt(label: Label): Side {
    const { instructions, exit } = func.blocks[label];
    const outcome = exit.kind === 'jump' && sources[label].length === 1 && outcomeOf(instructions);
    if (!outcome) return { end: label, written: [], outcome: leaf };
    return { end: exit.target, written: instructions.map(({ result }) => result!), outcome };
  }

  const blocks = func.blocks.map((block) => {
    const { instructions, exit } = block;
    if (exit.kind !== 'branch') return block;
    const [ifTrue, ifFalse] = [sideAt(exit.ifTrue), sideAt(exit.ifFalse)];
    if (ifTrue.end !== ifFalse.end) return block;
    const { isLiveIn } = (live ??= livenessOfVariables(func, countWritings(func)));
    const written = new Set([...ifTrue.written, ...ifFalse.written]);
    const results = [...written].filter((register) => isLiveIn(ifTrue.end, register));
    if (results.length > MOST_CHOICES) return block;

    const test = substitute(exit.condition.meaning, (position) => leaf(exit.operands[position]));
    const terms = results.map((each) =>
      simplify(choice(test, ifTrue.outcome(each), ifFalse.outcome(each))),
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
