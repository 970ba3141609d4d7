// What it takes to write the examples' outputs down with no model at all. A model that gets some
// examples wrong has found something only if it, with the list of its misses, is shorter than that.
import type { BoundExample } from '../dvm/binding.ts';
import type { Problem } from './problem.ts';
import { entropy } from './rules/splits.ts';

/** Each example counts as often as it was given. */
export class Guessing {
  /** The bits for all the outputs, given only how common each is. */
  readonly bits: number;
  /** The bits for saying which other output an example has, once the model is known to miss it. */
  readonly correctionBits: number;
  private readonly count: number;

  constructor(private readonly problem: Problem) {
    const counts = new Map<string, number>();
    for (const example of problem.examples) {
      const { values } = example.expected;
      const output = values.join();
      counts.set(output, (counts.get(output) ?? 0) + problem.copiesOf(example));
      problem.spend(200 + 30 * values.length);
    }
    this.bits = entropy(Float64Array.from(counts.values()));
    this.correctionBits = Math.log2(Math.max(1, counts.size - 1));
    this.count = this.countOf(problem.examples);
  }

  /** The bits for pointing out the examples that a model misses, and giving their outputs. */
  bitsToCorrect(missed: readonly BoundExample[]): number {
    // Of two classes, a model that is always wrong would otherwise cost nothing to correct.
    const byChance = this.count / (1 + 2 ** -this.correctionBits);
    const wrong = Math.min(byChance, this.countOf(missed));
    return entropy(Float64Array.of(wrong, this.count - wrong)) + wrong * this.correctionBits;
  }

  /** Whether a model of that length is right more often than not, and is shorter than guessing. */
  isBeatenBy(modelBits: number, missed: readonly BoundExample[]): boolean {
    return (
      2 * this.countOf(missed) < this.count && modelBits + this.bitsToCorrect(missed) < this.bits
    );
  }

  private countOf(examples: readonly BoundExample[]): number {
    return examples.reduce((total, example) => total + this.problem.copiesOf(example), 0);
  }
}
