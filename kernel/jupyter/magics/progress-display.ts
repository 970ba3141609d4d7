// A command's progress, as one display that updates in place.
import { randomUUID } from 'node:crypto';
import type { Progress } from '../../commands/command.ts';
import type { Cell } from '../protocol/evaluator.ts';

const MILLISECONDS_BETWEEN_UPDATES = 100;

export class ProgressDisplay {
  private id: string | undefined;
  private unshown: Progress | undefined;
  private due = 0;

  constructor(private readonly cell: Cell) {}

  readonly report = (progress: Progress): void => {
    this.unshown = progress;
    if (performance.now() >= this.due) this.flush();
  };

  /** Shows the latest report now. */
  flush(): void {
    if (!this.unshown) return;
    const display = { data: { 'text/plain': this.unshown.text } };
    if (this.id) this.cell.updateDisplay(display, this.id);
    else this.cell.display(display, (this.id = randomUUID()));
    this.unshown = undefined;
    this.due = performance.now() + MILLISECONDS_BETWEEN_UPDATES;
  }
}
