// What an instruction does, whatever the places are that hold its values.
import type { Block, Instruction } from '../languages/code.ts';
import type { Computation } from '../languages/selected.ts';
import type { Meaning } from '../languages/term.ts';
import { evaluate } from '../languages/terms.ts';
import type { Activation, Call, Surroundings } from './run.ts';

export interface Places<Place> {
  /** It should throw if the place holds nothing. */
  get(place: Place): number;
  set(place: Place, value: number): void;
}

type CallOf<Place> = Instruction<Place> & { kind: 'call' };

export class Executor<Place> {
  constructor(
    private readonly places: Places<Place>,
    private readonly surroundings: Surroundings,
  ) {}

  valueOf({ meaning }: { meaning: Meaning }, operands: readonly Place[]): number {
    const { process, frame } = this.surroundings;
    const values = operands.map((operand) => this.places.get(operand));
    return evaluate(meaning, {
      leaf: (position) => values[position],
      symbol: (name) => process.symbol(name),
      frame,
    });
  }

  compute(node: Computation | Instruction<Place>, operands: readonly Place[]): number {
    if (node.kind === 'operation') return this.valueOf(node.operation, operands);
    if (node.kind !== 'load') return this.places.get(operands[0]);
    return this.surroundings.process.load(
      this.valueOf(node.addressing, operands),
      node.addressing.type,
    );
  }

  execute(instruction: Exclude<Instruction<Place>, { kind: 'call' }>): void {
    const { operands } = instruction;
    if (instruction.kind === 'store') {
      const address = this.valueOf(instruction.addressing, operands.slice(0, -1));
      this.surroundings.process.store(
        address,
        instruction.addressing.type,
        this.places.get(operands.at(-1)!),
      );
    } else {
      this.places.set(instruction.result, this.compute(instruction, operands));
    }
  }

  /** The call with the present values of its operands. */
  callOf({ callee, operands }: CallOf<Place>): Call {
    const values = operands.map((operand) => this.places.get(operand));
    return { callee, argument: (position) => values[position] };
  }

  /** Runs a graph from its first block. */
  *follow(blocks: readonly Block<Place>[]): Activation {
    for (let label = 0; ; this.surroundings.step()) {
      const { instructions, exit } = blocks[label];
      for (const instruction of instructions) {
        if (instruction.kind !== 'call') {
          this.execute(instruction);
          continue;
        }
        const value = yield this.callOf(instruction);
        if (instruction.result !== undefined) this.places.set(instruction.result, value);
      }
      if (exit.kind === 'stop') throw new Error('a call came back that should not have');
      if (exit.kind === 'return') return exit.operands.length && this.places.get(exit.operands[0]);
      if (exit.kind === 'jump') label = exit.target;
      else label = this.valueOf(exit.condition, exit.operands) ? exit.ifTrue : exit.ifFalse;
    }
  }
}
