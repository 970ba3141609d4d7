// Finds the checks that the block before has already made, as in `if (a[i] > a[j]) x = a[i];`. V8
// would drop them too, but only an arm without any can become a `select`.
import type { Operand, Step, StepRoutine } from '../../steps.ts';

/** What some steps have established. Values that are known to be equal have the same number. */
class Knowledge {
  private readonly numbers = new Map<string, number>();
  private readonly cells = new Map<string, number>();
  private readonly checked = new Set<string>();

  /** Takes in the next step, and says whether it is a check that has been made. */
  repeats(step: Step): boolean {
    if (step.kind === 'check') {
      const check = `${this.valueOf(step.index)} < ${this.valueOf(step.length)}`;
      if (this.checked.has(check)) return true;
      this.checked.add(check);
    } else if ('target' in step) {
      const value =
        step.kind === 'binary'
          ? `${this.valueOf(step.left)} ${step.operator} ${this.valueOf(step.right)}`
          : `unknown ${this.numbers.size}`;
      this.cells.set(nameOf(step.target), this.numberOf(value));
    }
    return false;
  }

  private valueOf(operand: Operand): number {
    return this.cells.get(nameOf(operand)) ?? this.numberOf(nameOf(operand));
  }

  private numberOf(value: string): number {
    if (!this.numbers.has(value)) this.numbers.set(value, this.numbers.size);
    return this.numbers.get(value)!;
  }
}

const nameOf = ({ space, index }: Operand): string => `${space} ${index}`;

export function repeatedChecksIn({ blocks }: StepRoutine): Set<Step> {
  const entries = blocks.map((_, index) => Number(index === 0));
  for (const next of blocks.flatMap((block) => block?.exit.next ?? [])) entries[next]++;
  const repeated = blocks.flatMap((block) => {
    if (block?.exit.kind !== 'branch') return [];
    const arms = block.exit.next.filter((next) => entries[next] === 1);
    return arms.flatMap((arm) => {
      const knowledge = new Knowledge();
      return [...block.steps, ...blocks[arm]!.steps].filter((step) => knowledge.repeats(step));
    });
  });
  return new Set(repeated);
}
