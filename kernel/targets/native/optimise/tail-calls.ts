// A function that ends by calling itself jumps to its own start instead. If it would add something to
// the result, or multiply it, a register gathers those terms on the way:  a + (b + f(x)) = (a + b) + f(x).
// Checked code has its count of calls to put back afterwards, so it is left alone and still overflows.
// So is a function that may give the call a pointer to one of its own locals.
import type { Selector } from '../architecture.ts';
import { retargeted } from '../flow/graph.ts';
import { move } from '../languages/instructions.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Term } from '../languages/term.ts';
import { binary, constant, leaf, leavesOf } from '../languages/terms.ts';
import { Emitter, jump, type RtlBlock } from './editing.ts';
import { outcomeOf } from './outcome.ts';
import { tidy } from './tidy.ts';

interface TailCall {
  readonly position: number;
  /** What is still to be done to its result. */
  readonly pending?: { readonly operator: '+' | '*'; readonly term: Term<Pseudo> };
}

function tailCallIn({ instructions, exit }: RtlBlock, name: string): TailCall | undefined {
  const position = instructions.findLastIndex(
    (each) => each.kind === 'call' && each.callee === name,
  );
  const outcome =
    exit.kind === 'return' && position >= 0 && outcomeOf(instructions.slice(position + 1));
  if (!outcome) return undefined;
  const { result } = instructions[position];
  const isResult = (term: Term<Pseudo>): boolean => term.kind === 'leaf' && term.leaf === result;
  const [returned] = exit.operands.map(outcome);
  if (!returned || isResult(returned)) return { position };

  if (returned.kind !== 'binary') return undefined;
  const { left, operator, right } = returned;
  const term = isResult(left) ? right : isResult(right) && left;
  if (!term || leavesOf(term).includes(result!)) return undefined;
  return operator === '+' || operator === '*'
    ? { position, pending: { operator, term } }
    : undefined;
}

export function loopTailCalls(given: RtlFunction, selector: Selector): RtlFunction {
  const func = tidy(given);
  const calls = func.blocks.map((block) => tailCallIn(block, func.name));
  if (func.mayLendArrays || !calls.some(Boolean)) return func;

  const emitter = new Emitter(func, selector);
  const operator = calls.find((call) => call?.pending)?.pending!.operator;
  const gathered = emitter.fresh();
  const gather = (term: Term<Pseudo>, line: number): void =>
    emitter.assign(gathered, binary(leaf(gathered), operator!, term), line);

  function rewritten({ instructions, exit }: RtlBlock, call: TailCall | undefined): RtlBlock {
    if (call && (!call.pending || call.pending.operator === operator)) {
      const { operands, line } = instructions[call.position];
      const kept = operands.map(() => emitter.fresh());
      operands.forEach((operand, index) => emitter.add(move(kept[index], operand, line)));
      if (call.pending) gather(call.pending.term, line);
      func.parameters.forEach((parameter, index) =>
        emitter.add(move(parameter, kept[index], line)),
      );
      return {
        instructions: [...instructions.slice(0, call.position), ...emitter.take()],
        exit: jump(1, line),
      };
    }
    if (exit.kind !== 'return' || !operator) {
      return { instructions, exit: retargeted(exit, (target) => target + 1) };
    }
    for (const returned of exit.operands) gather(leaf(returned), exit.line);
    return {
      instructions: [...instructions, ...emitter.take()],
      exit: { ...exit, operands: [gathered] },
    };
  }

  // Nothing may jump to the first block, so there is a new one.
  if (operator) emitter.assign(gathered, constant(operator === '+' ? 0 : 1), func.line);
  const first = { instructions: emitter.take(), exit: jump(1, func.line) };
  const blocks = [first, ...func.blocks.map((block, label) => rewritten(block, calls[label]))];
  return { ...func, registers: emitter.registers, blocks };
}
