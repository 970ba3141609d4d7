// Common subexpressions, by numbering values. An operation or a load whose value is still in a register
// becomes a move, operands are read from the first register that holds them, and a branch whose test an
// earlier one settled becomes a jump.
import type { Label } from '../languages/code.ts';
import { move } from '../languages/instructions.ts';
import type { Pseudo, RtlFunction } from '../languages/rtl.ts';
import type { Meaning } from '../languages/term.ts';
import { printTerm } from '../languages/terms.ts';
import { jump, type RtlBlock, type RtlExit, type RtlInstruction } from './editing.ts';
import { type Facts, rewriteWithFacts, type Subject } from './facts.ts';
import { type Access, EVERYWHERE, type Regions, regionsOf } from './memory.ts';
import { tidy } from './tidy.ts';

/** What a register holds, or the state of a region of memory. */
interface Value {
  readonly number: number;
  /** The registers that got it, oldest first. They may have been written since. */
  holders: Pseudo[];
}

const MOST_HOLDERS = 4;

const [HOLDS, FAILS]: Value[] = [-1, -2].map((number) => ({ number, holders: [] }));

class Numbering {
  private count = 0;
  private facts!: Facts<Value>;
  /** By the text of a term over the numbers of values, which means the same everywhere. */
  private readonly computed = new Map<string, Value>();
  /** The branch at the end of a block, with the text of its test. */
  private readonly tests = new Map<Label, { text: string; ifTrue: Label }>();
  private readonly regions: Regions;

  constructor(regions: Regions) {
    this.regions = regions;
  }

  block(
    { instructions, exit }: RtlBlock,
    label: Label,
    facts: Facts<Value>,
    only?: Label,
  ): RtlBlock {
    this.facts = facts;
    const test = only === undefined ? undefined : this.tests.get(only);
    if (test) facts.set(test.text, test.ifTrue === label ? HOLDS : FAILS);
    return {
      instructions: instructions.map((instruction) => this.instruction(instruction)),
      exit: this.exit(exit, label),
    };
  }

  private instruction(instruction: RtlInstruction): RtlInstruction {
    const operands = this.firstHolders(instruction.operands);
    for (const region of this.regions.written(instruction)) this.facts.set(region, undefined);
    if (instruction.kind === 'store') {
      this.computed.set(this.loadText(instruction), this.valueOf(operands.at(-1)!));
    } else if (instruction.result !== undefined) {
      const value = this.resultOf(instruction);
      const holder = this.holderOf(value);
      this.facts.set(instruction.result, value);
      if (holder === undefined) value.holders = [instruction.result];
      else {
        value.holders.splice(MOST_HOLDERS - 1, 1, instruction.result);
        return move(instruction.result, holder, instruction.line);
      }
    }
    return operands === instruction.operands ? instruction : { ...instruction, operands };
  }

  private exit(exit: RtlExit, label: Label): RtlExit {
    if (exit.kind === 'branch') {
      const text = `if ${this.textOf(exit.condition.meaning, exit.operands)}`;
      const outcome = this.facts.get(text);
      if (outcome) return jump(outcome === HOLDS ? exit.ifTrue : exit.ifFalse, exit.line);
      this.tests.set(label, { text, ifTrue: exit.ifTrue });
    }
    return { ...exit, operands: this.firstHolders(exit.operands) };
  }

  private resultOf(instruction: RtlInstruction): Value {
    const { kind, result, operands } = instruction;
    if (kind === 'move') return this.valueOf(operands[0]);
    if (kind === 'load') return this.named(this.loadText(instruction));
    if (kind !== 'operation') return this.fresh();
    const text = this.textOf(instruction.operation.meaning, operands);
    if (operands.length > 0) return this.named(text);
    // A constant is cheaper to make again than to keep across a call, or to share with a variable.
    if (this.facts.writings[result] > 1) return this.fresh();
    return this.named(`${text} in ${this.valueOf(EVERYWHERE).number}`);
  }

  private loadText(access: Access): string {
    const states = this.regions.read(access).map((region) => this.valueOf(region).number);
    const { type, meaning } = access.addressing;
    return `${type.name} at ${this.textOf(meaning, access.operands)} in ${states.join()}`;
  }

  private textOf(meaning: Meaning, operands: readonly Pseudo[]): string {
    return printTerm(meaning, (position) => `#${this.valueOf(operands[position]).number}`);
  }

  private fresh(): Value {
    return { number: this.count++, holders: [] };
  }

  private named(text: string): Value {
    const value = this.computed.get(text) ?? this.fresh();
    this.computed.set(text, value);
    return value;
  }

  private valueOf(subject: Subject): Value {
    let value = this.facts.get(subject);
    if (!value) {
      value = this.fresh();
      if (typeof subject === 'number') value.holders.push(subject);
      this.facts.set(subject, value);
    }
    return value;
  }

  private holderOf(value: Value): Pseudo | undefined {
    return value.holders.find((holder) => this.facts.get(holder) === value);
  }

  /** The same list, if nothing in it changes. */
  private firstHolders(registers: readonly Pseudo[]): readonly Pseudo[] {
    const holders = registers.map((register) => this.holderOf(this.valueOf(register)) ?? register);
    return holders.every((holder, position) => holder === registers[position])
      ? registers
      : holders;
  }
}

export function shareSubexpressions(func: RtlFunction): RtlFunction {
  const regions = regionsOf(func);
  const numbering = new Numbering(regions);
  const blocks = rewriteWithFacts<Value>(func, {
    alsoWritten: (instruction) => regions.written(instruction),
    rewrite: (label, facts, only) => numbering.block(func.blocks[label], label, facts, only),
  });
  return tidy({ ...func, blocks });
}
