// What a cell shows once its page is full. Only the end of each stream is kept, and the last display.
import type { Output } from './errands.ts';
import type { StreamName } from './evaluator.ts';
import { TAIL, tailOf } from './excerpt.ts';

export type Shown = Extract<Output, { kind: 'display' | 'update' }>;

export class Overflow {
  readonly tails = { stdout: '', stderr: '' };
  lastDisplay: Shown | undefined;
  readonly #omitted = { character: 0, display: 0 };

  print(name: StreamName, text: string): void {
    this.tails[name] += text;
    if (this.tails[name].length > 2 * TAIL.characters) this.#trim(name);
  }

  display(shown: Shown): void {
    if (this.lastDisplay) this.#omitted.display++;
    this.lastDisplay = shown;
  }

  /** Cuts the tails to their final size, and gives the note on what is lost, if anything is. */
  close(): string {
    this.#trim('stdout');
    this.#trim('stderr');
    const losses = Object.entries(this.#omitted).flatMap(([noun, count]) =>
      count > 0 ? `${count} ${noun}${count === 1 ? '' : 's'}` : [],
    );
    return losses.length > 0 ? `[${losses.join(' and ')} left out.]\n` : '';
  }

  #trim(name: StreamName): void {
    const kept = tailOf(this.tails[name]);
    this.#omitted.character += this.tails[name].length - kept.length;
    this.tails[name] = kept;
  }
}
