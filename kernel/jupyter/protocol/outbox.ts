// A cell's messages, waiting until a slow browser would be ready for them. No client says when that
// is, and all that one has been sent comes before its answer to Stop. So each message has a cost in time.
//
// This also keeps a cell under the limits of Jupyter's server, which discards output beyond 3 MB of
// streams or 3,000 messages in any 3 seconds.
import type { Size } from './excerpt.ts';

export type Publish = (type: string, content: object) => void;

/** What a message asks of a browser: to show text of this size, to draw, or to clear the cell. */
export type Work = Size | 'picture' | 'clearing';

/** Milliseconds of JupyterLab's work in Chromium on a processor slowed four times, rounded up. */
const COST = { message: 20, line: 0.2, character: 0.003, picture: 500, clearing: 200 };

/** Nothing is sent while the browser has more milliseconds of work than this. */
const MOST_LAG = 500;
/** The end of a cell sends all that waits, so it must not be much. */
const MOST_WAITING = 1000;

function costOf(work: Work): number {
  if (typeof work === 'string') return COST[work];
  return COST.message + COST.line * work.lines + COST.character * work.characters;
}

export class Outbox {
  readonly #publish: Publish;
  #waiting: { type: string; content: object; cost: number }[] = [];
  /** When the browser will have caught up. */
  #doneAt = 0;

  constructor(publish: Publish) {
    this.#publish = publish;
  }

  get isBrowserReady(): boolean {
    return this.#doneAt - performance.now() <= MOST_LAG;
  }

  get isFull(): boolean {
    return this.#waiting.reduce((sum, { cost }) => sum + cost, 0) > MOST_WAITING;
  }

  add(type: string, content: object, work: Work): void {
    this.#waiting.push({ type, content, cost: costOf(work) });
  }

  /** Drops what a clearing of the cell would remove. An update may be of another cell's display. */
  dropOutputs(): void {
    this.#waiting = this.#waiting.filter(({ type }) => type === 'update_display_data');
  }

  sendAll(): void {
    for (const { type, content, cost } of this.#waiting.splice(0)) {
      this.#doneAt = Math.max(this.#doneAt, performance.now()) + cost;
      this.#publish(type, content);
    }
  }
}
