// The requests that take turns: each runs alone, in order of arrival, between `busy` and `idle`.
import { setTimeout as sleep } from 'node:timers/promises';
import { bundleOf, CellOutput, shortened } from './cell-output.ts';
import { codePointsBefore } from './cursor.ts';
import type { Outcome } from './errands.ts';
import { CellError, type Completions } from './evaluator.ts';
import type { EvaluatorThread } from './evaluator-thread.ts';
import { History, HISTORY_SESSION } from './history.ts';
import type { Publish } from './outbox.ts';
import type { ExecuteRequest, QueuedRequest } from './requests.ts';
import type { Reply, Sockets } from './sockets.ts';
import type { Message } from './wire.ts';

// A failed cell waits until its client has sent nothing for this long, up to so many times.
const QUIET_MILLISECONDS = 50;
const QUIET_ATTEMPTS = 10;

interface Turn {
  readonly message: Message;
  readonly request: QueuedRequest;
  readonly reply: Reply;
  isAborted?: boolean;
}

export class Shell {
  readonly #sockets: Sockets;
  readonly #thread: EvaluatorThread;
  readonly #history = new History();
  /** The first is being served. */
  readonly #turns: Turn[] = [];
  #executionCount = 0;

  constructor(sockets: Sockets, thread: EvaluatorThread) {
    this.#sockets = sockets;
    this.#thread = thread;
  }

  /** The message being served, if any. */
  get busyWith(): Message | undefined {
    return this.#turns.at(0)?.message;
  }

  enqueue(message: Message, request: QueuedRequest, reply: Reply): void {
    if (this.#turns.push({ message, request, reply }) === 1) void this.#serveAll();
  }

  async #serveAll(): Promise<void> {
    while (this.#turns.length > 0) {
      const [turn] = this.#turns;
      this.#sockets.publish('status', { execution_state: 'busy' }, turn.message);
      const content = await this.#answer(turn);
      if (content) turn.reply(content);
      this.#sockets.publish('status', { execution_state: 'idle' }, turn.message);
      this.#turns.shift();
    }
  }

  /** The content of the reply, if the request has one. */
  async #answer({ message, request, isAborted }: Turn): Promise<object | undefined> {
    switch (request.type) {
      case 'execute_request':
        // The specification prefers 'error', but JupyterLab needs this to know a cell never ran.
        if (isAborted) return { status: 'aborted', execution_count: this.#executionCount };
        return this.#execute(message, request);
      case 'complete_request': {
        const { code, cursor } = request;
        const outcome = await this.#thread.run({ kind: 'complete', code, cursor });
        return contentOf(outcome, (completions) => completionFields(code, completions));
      }
      case 'inspect_request': {
        const { code, cursor, detailed } = request;
        const outcome = await this.#thread.run({ kind: 'inspect', code, cursor, detailed });
        return contentOf(outcome, (help) =>
          help ? { found: true, ...bundleOf(help) } : { found: false, data: {}, metadata: {} },
        );
      }
      case 'is_complete_request': {
        const outcome = await this.#thread.run({ kind: 'isComplete', code: request.code });
        return outcome.ok ? outcome.value : { status: 'unknown' };
      }
      case 'history_request': {
        const history = this.#history.find(request.query).map(({ line, input, output }) => {
          return [HISTORY_SESSION, line, request.output ? [input, output] : input];
        });
        return { status: 'ok', history };
      }
      case 'comm_info_request':
        return { status: 'ok', comms: {} };
      case 'comm_open':
        // There are no comm targets, and a comm to an unknown target must be closed at once.
        this.#sockets.publish('comm_close', { comm_id: request.commId, data: {} }, message);
        return undefined;
      case 'malformed':
        return this.refusalOf(message, request.flaw);
      case 'unsupported':
        return undefined;
    }
  }

  /** The reply to a malformed request. */
  refusalOf({ type }: Message, flaw: string): object {
    const { failure } = new CellError('BadRequest', `This ${type} is malformed: ${flaw}.`);
    const count = type === 'execute_request' && { execution_count: this.#executionCount };
    return { status: 'error', ...failure, ...count };
  }

  async #execute(message: Message, request: ExecuteRequest): Promise<object> {
    const { code, silent, storeHistory, stopOnError, expressions } = request;
    if (storeHistory) this.#executionCount++;
    const executionCount = this.#executionCount;
    const publish: Publish = (type, content) => {
      if (!silent) this.#sockets.publish(type, content, message);
    };

    publish('execute_input', { code, execution_count: executionCount });
    const loss = silent ? undefined : this.#thread.takeUnreportedLoss();
    if (loss) publish('stream', { name: 'stderr', text: `${loss}\n` });

    const cell = new CellOutput(publish, executionCount);
    const outcome = await this.#thread.run(
      { kind: 'execute', code, executionCount, expressions },
      (output, taken) => cell.add(output, taken),
    );
    cell.finish();

    if (storeHistory) {
      this.#history.add({ line: executionCount, input: code, output: cell.resultText ?? null });
    }
    if (!outcome.ok) {
      if (stopOnError && !silent) await this.#abortCellsOf(message.session);
      publish('error', shortened(outcome.failure));
    }
    const content = contentOf(outcome, (values) => ({
      payload: [],
      user_expressions: Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, contentOf(value, bundleOf)]),
      ),
    }));
    return { ...content, execution_count: executionCount };
  }

  /**
   * A cell can fail before the rest of a "Run All" has arrived, so its failure is kept secret for a
   * moment. Whatever that client sends meanwhile, it sent in ignorance. Other clients' cells run.
   */
  async #abortCellsOf(session: string): Promise<void> {
    const waiting = (): Turn[] =>
      this.#turns.slice(1).filter((turn) => turn.message.session === session);
    for (let attempt = 0; attempt < QUIET_ATTEMPTS; attempt++) {
      const before = waiting().length;
      await sleep(QUIET_MILLISECONDS);
      if (waiting().length === before) break;
    }
    for (const turn of waiting()) turn.isAborted = true;
  }
}

function completionFields(code: string, { matches, kinds, ...range }: Completions): object {
  const [start, end] = [codePointsBefore(code, range.start), codePointsBefore(code, range.end)];
  const types = kinds?.map((type, index) => ({ text: matches[index], type, start, end }));
  const metadata = { _jupyter_types_experimental: types };
  return { matches, cursor_start: start, cursor_end: end, metadata };
}

function contentOf<Value>(outcome: Outcome<Value>, fieldsOf: (value: Value) => object): object {
  if (outcome.ok) return { status: 'ok', ...fieldsOf(outcome.value) };
  return { status: 'error', ...shortened(outcome.failure) };
}
