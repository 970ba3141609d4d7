// Publishes one cell's output, in order, at a pace that Jupyter's server and a browser can take.
//
// The server discards output beyond 3 MB of streams or 3,000 messages in any 3 seconds of a cell.
// So text is gathered into few messages, and a cell that would go faster is held back, which loses
// nothing. Only a cell that prints more than a notebook can hold loses the middle of its text.
import type { Display, StreamName } from './evaluator.ts';
import type { Output } from './jobs.ts';

export type Publish = (type: string, content: object) => void;

const GATHER_MILLISECONDS = 50;
const GATHER_CHARACTERS = 32_768;
/** Past this many changes of stream in one batch, each keeps its own order but not the other's. */
const GATHER_RUNS = 8;

// A token bucket, in bytes. In 3 seconds it lets through 2.2 MB, or 2,200 messages.
const BURST_BYTES = 1_000_000;
const BYTES_PER_MILLISECOND = 400;
const BYTES_PER_MESSAGE = 1000;

/** Of a cell's text, this much is kept from the start, and this much from each stream's end. */
const HEAD_CHARACTERS = 4_000_000;
const TAIL_CHARACTERS = 10_000;

export class CellOutput {
  readonly #publish: Publish;
  readonly #executionCount: number;
  #runs: { name: StreamName; text: string }[] = [];
  #gathered = 0;
  #printed = 0;
  #tails = { stdout: '', stderr: '' };
  #omitted = 0;
  #allowance = BURST_BYTES;
  #refilledAt = performance.now();
  #heldBack: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** The plain text of the cell's result, if it had one. */
  resultText: string | undefined;

  constructor(publish: Publish, executionCount: number) {
    this.#publish = publish;
    this.#executionCount = executionCount;
  }

  /** Takes `output` now, and calls `taken` when there is room for more. */
  add(output: Output, taken: () => void): void {
    if (output.kind === 'stream') this.#print(output.name, output.text);
    else this.#show(output);
    if (this.#allowance > 0) taken();
    else this.#heldBack.push(taken);
    // A shutdown in mid-cell never calls `finish`, and must not be kept waiting by this timer.
    this.#timer ??= setInterval(() => this.#tick(), GATHER_MILLISECONDS).unref();
  }

  /** Publishes all that is left. */
  finish(): void {
    clearInterval(this.#timer);
    this.#flush();
    this.#flushTails();
  }

  #tick(): void {
    this.#flush();
    this.#spend(0);
    if (this.#allowance > 0) for (const taken of this.#heldBack.splice(0)) taken();
  }

  #print(name: StreamName, text: string): void {
    if (this.#printed >= HEAD_CHARACTERS) {
      this.#tails[name] += text;
      if (this.#tails[name].length > 2 * TAIL_CHARACTERS) this.#trimTail(name);
      return;
    }
    this.#gather(name, text);
    this.#printed += text.length;
    if (this.#printed >= HEAD_CHARACTERS) {
      this.#flush();
      this.#gather('stderr', '\n[Too much output. Its end will be shown when the cell stops.]\n');
    }
    if (this.#gathered >= GATHER_CHARACTERS) this.#flush();
  }

  #gather(name: StreamName, text: string): void {
    const candidates = this.#runs.length < GATHER_RUNS ? this.#runs.slice(-1) : this.#runs;
    const run = candidates.findLast((candidate) => candidate.name === name);
    if (run) run.text += text;
    else this.#runs.push({ name, text });
    this.#gathered += text.length;
  }

  #flush(): void {
    for (const run of this.#runs.splice(0)) {
      this.#send('stream', run, Buffer.byteLength(JSON.stringify(run.text)));
    }
    this.#gathered = 0;
  }

  /** Cuts at the start of a line if it can, and never inside a character. */
  #trimTail(name: StreamName): void {
    const tail = this.#tails[name];
    if (tail.length <= TAIL_CHARACTERS) return;
    const kept = tail.slice(-TAIL_CHARACTERS).replace(/^[^\n]*\n(?!$)|^\p{Surrogate}/u, '');
    this.#omitted += tail.length - kept.length;
    this.#tails[name] = kept;
  }

  #flushTails(): void {
    const names = ['stdout', 'stderr'] as const;
    for (const name of names) this.#trimTail(name);
    if (this.#omitted > 0) this.#gather('stderr', `[${this.#omitted} characters left out.]\n`);
    for (const name of names) if (this.#tails[name]) this.#gather(name, this.#tails[name]);
    this.#tails = { stdout: '', stderr: '' };
    this.#omitted = 0;
    this.#flush();
  }

  #show(output: Exclude<Output, { kind: 'stream' }>): void {
    this.#flush();
    switch (output.kind) {
      case 'display':
      case 'update':
        return this.#send(output.kind === 'display' ? 'display_data' : 'update_display_data', {
          ...bundleOf(output.display),
          transient: { display_id: output.displayId },
        });
      case 'result':
        this.#flushTails();
        this.resultText = output.display.data['text/plain'];
        return this.#send('execute_result', {
          ...bundleOf(output.display),
          execution_count: this.#executionCount,
        });
      case 'clear':
        // The notebook has room again.
        this.#tails = { stdout: '', stderr: '' };
        this.#printed = this.#omitted = 0;
        return this.#send('clear_output', { wait: output.wait });
    }
  }

  #send(type: string, content: object, streamBytes = 0): void {
    this.#spend(BYTES_PER_MESSAGE + streamBytes);
    this.#publish(type, content);
  }

  #spend(bytes: number): void {
    const now = performance.now();
    const refill = (now - this.#refilledAt) * BYTES_PER_MILLISECOND;
    this.#allowance = Math.min(BURST_BYTES, this.#allowance + refill) - bytes;
    this.#refilledAt = now;
  }
}

/** A display with all the fields that the protocol requires. */
export function bundleOf({ data, metadata = {} }: Display): Required<Display> {
  return { data, metadata };
}
