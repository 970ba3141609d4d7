// Publishes one cell's output, in order, and no more or faster than a browser can take it.
//
// Text is gathered into few messages, and a cell that would go faster is held back, which loses
// nothing. A cell that clears its output is not: what it clears before its turn is never sent. Only
// a cell that shows more than a page can hold loses the middle of its output.
import type { Output } from './errands.ts';
import type { Display, Failure, StreamName } from './evaluator.ts';
import { excerptOf, HEAD, headOf, type Size, sizeOf } from './excerpt.ts';
import { Outbox, type Publish } from './outbox.ts';
import { Overflow, type Shown } from './overflow.ts';

const GATHER_MILLISECONDS = 100;
/** Past this many changes of stream in one batch, each keeps its own order but not the other's. */
const GATHER_RUNS = 8;

/** Each display is an output, and so is each change of stream. JupyterLab folds all but 50 away. */
const EMPTY_PAGE = { ...HEAD, outputs: 200 };

const TOO_MUCH = '\n[Too much output. Its end will be shown when the cell stops.]\n';

export class CellOutput {
  readonly #outbox: Outbox;
  readonly #executionCount: number;
  #runs: { name: StreamName; text: string }[] = [];
  /** The stream that the latest output belongs to. More of it makes no new output. */
  #openStream: StreamName | undefined;
  #room = { ...EMPTY_PAGE };
  #overflow: Overflow | undefined;
  /** Whether the next output is to replace all before it. */
  #clearsNext = false;
  #heldBack: (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;

  /** The plain text of the cell's result, if it had one. */
  resultText: string | undefined;

  constructor(publish: Publish, executionCount: number) {
    this.#outbox = new Outbox(publish);
    this.#executionCount = executionCount;
  }

  /** Takes `output` now, and calls `taken` when there is room for more. */
  add(output: Output, taken: () => void): void {
    this.#take(output);
    if (this.#outbox.isFull) this.#heldBack.push(taken);
    else taken();
    // A shutdown in mid-cell never calls `finish`, and must not be kept waiting by this timer.
    this.#timer ??= setInterval(() => this.#sendIfReady(), GATHER_MILLISECONDS).unref();
  }

  /** Publishes all that is left. */
  finish(): void {
    clearInterval(this.#timer);
    this.#flushOverflow();
    if (this.#clearsNext) this.#outbox.add('clear_output', { wait: true }, 'clearing');
    this.#outbox.sendAll();
  }

  #sendIfReady(): void {
    if (!this.#outbox.isBrowserReady) return;
    this.#flush();
    this.#outbox.sendAll();
    for (const taken of this.#heldBack.splice(0)) taken();
  }

  #take(output: Output): void {
    if (this.#clearsNext && output.kind !== 'clear' && output.kind !== 'update') this.#clear(true);
    switch (output.kind) {
      case 'stream':
        return this.#print(output.name, output.text);
      case 'clear':
        if (output.wait) this.#clearsNext = true;
        else this.#clear(false);
        return;
      case 'result':
        return this.#result(output.display);
      case 'update':
        this.#update(output);
        return this.#sendIfReady();
      case 'display':
        if (this.#isPageFull) return this.#spill().display(output);
        this.#display(output);
        return this.#sendIfReady();
    }
  }

  #print(name: StreamName, text: string): void {
    const head = this.#isPageFull ? '' : headOf(text, this.#room);
    this.#gather(name, head);
    this.#occupy(sizeOf(head));
    if (head !== text) this.#spill().print(name, text.slice(head.length));
  }

  get #isPageFull(): boolean {
    return this.#overflow !== undefined || Object.values(this.#room).some((left) => left <= 0);
  }

  #occupy({ characters, lines }: Size): void {
    this.#room.characters -= characters;
    this.#room.lines -= lines;
  }

  #spill(): Overflow {
    if (!this.#overflow) {
      this.#flush();
      this.#gather('stderr', TOO_MUCH);
    }
    return (this.#overflow ??= new Overflow());
  }

  #gather(name: StreamName, text: string): void {
    if (text === '') return;
    const candidates = this.#runs.length < GATHER_RUNS ? this.#runs.slice(-1) : this.#runs;
    const run = candidates.findLast((candidate) => candidate.name === name);
    if (run) run.text += text;
    else this.#runs.push({ name, text });
  }

  #flush(): void {
    for (const run of this.#runs.splice(0)) {
      if (run.name !== this.#openStream) this.#room.outputs--;
      this.#openStream = run.name;
      this.#outbox.add('stream', run, sizeOf(run.text));
    }
  }

  #flushOverflow(): void {
    const overflow = this.#overflow;
    this.#overflow = undefined;
    if (overflow) {
      this.#gather('stderr', overflow.close());
      this.#gather('stdout', overflow.tails.stdout);
      this.#gather('stderr', overflow.tails.stderr);
    }
    this.#flush();
    if (overflow?.lastDisplay) this.#display(overflow.lastDisplay);
  }

  #update(update: Shown): void {
    const overflow = this.#overflow;
    if (overflow?.lastDisplay && overflow.lastDisplay.displayId === update.displayId) {
      overflow.lastDisplay = { ...update, kind: 'display' };
    } else this.#display(update);
  }

  #result(display: Display): void {
    this.#flushOverflow();
    const bundle = bundleOf(display);
    this.resultText = bundle.data['text/plain'];
    const content = { ...bundle, execution_count: this.#executionCount };
    this.#outbox.add('execute_result', content, workOf(bundle));
  }

  #clear(wait: boolean): void {
    this.#runs = [];
    this.#outbox.dropOutputs();
    this.#outbox.add('clear_output', { wait }, 'clearing');
    this.#room = { ...EMPTY_PAGE };
    this.#overflow = this.#openStream = undefined;
    this.#clearsNext = false;
  }

  #display({ kind, display, displayId }: Shown): void {
    this.#flush();
    const bundle = bundleOf(display);
    const work = workOf(bundle);
    const content = { ...bundle, transient: { display_id: displayId } };
    if (kind === 'update') return this.#outbox.add('update_display_data', content, work);
    this.#room.outputs--;
    this.#openStream = undefined;
    if (work !== 'picture') this.#occupy(work);
    this.#outbox.add('display_data', content, work);
  }
}

function workOf({ data }: Display): Size | 'picture' {
  const isText = Object.keys(data).every((type) => type.startsWith('text/'));
  return isText ? sizeOf(data['text/plain']) : 'picture';
}

/** A display with all the fields that the protocol requires, and no more text than a page can hold. */
export function bundleOf({ data, metadata = {} }: Display): Required<Display> {
  return { data: { ...data, 'text/plain': excerptOf(data['text/plain']) }, metadata };
}

/** An error with no more text than a page can hold. */
export function shortened({ ename, evalue, traceback }: Failure): Failure {
  const whole = traceback.join('\n');
  const excerpt = excerptOf(whole);
  return { ename, evalue: excerptOf(evalue), traceback: excerpt === whole ? traceback : [excerpt] };
}
