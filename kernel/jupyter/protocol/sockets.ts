// The kernel's five sockets. Heartbeats and new subscribers are answered here; the rest goes up.
//
// They must live on the main thread: ending a worker that waits on a socket aborts the process.
import { isUtf8 } from 'node:buffer';
import { Router, XPublisher } from 'zeromq';
import { type Channel, type Connection, ConnectionError } from './connection.ts';
import { log } from './log.ts';
import { BadMessage, type Frame, type Message, Wire } from './wire.ts';

/** Sends the reply to the message that it came with. */
export type Reply = (content: object) => void;

/** May throw `BadMessage` to have the message dropped. */
export type Receiver = (message: Message, reply: Reply) => void;

const OPTIONS = {
  // The last messages get this many milliseconds to leave after the sockets close.
  linger: 500,
  // A client that falls this many messages behind misses some, and holds up nobody else.
  sendHighWaterMark: 10_000,
};

const SUBSCRIBE = 1;

/**
 * A client's sockets connect one by one, up to 200 ms apart, and a first cell can be over by then.
 * So what is published waits for the first subscriber, for at most this many milliseconds.
 */
const WAIT_FOR_SUBSCRIBER = 2000;

/** A socket whose sends take turns, since zeromq refuses one while another is under way. */
class QueuedSocket {
  readonly socket: Router | XPublisher;
  #sent = Promise.resolve();

  constructor(socket: Router | XPublisher) {
    this.socket = socket;
  }

  send(frames: Frame[]): void {
    this.#sent = this.#sent
      .then(() => (this.socket.closed ? undefined : this.socket.send(frames)))
      .catch((error: Error) => log(`Could not send a message: ${error.message}`));
  }

  async receive(handle: (frames: Buffer[]) => void): Promise<void> {
    for await (const frames of this.socket) handle(frames);
  }

  async close(): Promise<void> {
    await this.#sent;
    this.socket.close();
  }
}

export class Sockets {
  readonly #connection: Connection;
  readonly #wire: Wire;
  readonly #channels: Record<Channel, QueuedSocket>;
  #held?: Frame[][] = [];

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#wire = new Wire(connection);
    const { curveSecretKey } = connection;
    const options = { ...OPTIONS, ...(curveSecretKey && { curveServer: true, curveSecretKey }) };
    this.#channels = {
      shell: new QueuedSocket(new Router({ ...options, handover: true })),
      control: new QueuedSocket(new Router({ ...options, handover: true })),
      // Without this verbosity only the first subscriber to a topic would be welcomed.
      iopub: new QueuedSocket(new XPublisher({ ...options, verbosity: 'allSubs' })),
      stdin: new QueuedSocket(new Router(options)),
      hb: new QueuedSocket(new Router(options)),
    };
  }

  async bind(): Promise<void> {
    for (const [channel, { socket }] of Object.entries(this.#channels)) {
      const address = this.#connection.addresses[channel as Channel];
      await socket.bind(address).catch((cause: Error) => {
        throw new ConnectionError(`Cannot listen on ${address}: ${cause.message}`, { cause });
      });
    }
  }

  /** Passes on the authentic messages of the shell and control channels, until `close`. */
  async listen(receiver: Receiver): Promise<void> {
    const { shell, control, iopub, hb } = this.#channels;
    setTimeout(() => this.#release(), WAIT_FOR_SUBSCRIBER).unref();
    await Promise.all([
      hb.receive((frames) => hb.send(frames)),
      iopub.receive(([event]) => this.#welcome(event)),
      shell.receive((frames) => this.#deliver(shell, frames, receiver)),
      control.receive((frames) => this.#deliver(control, frames, receiver)),
    ]);
  }

  publish(type: string, content: object, parent?: Message): void {
    const frames = this.#wire.encode([type], type, content, parent);
    if (this.#held) this.#held.push(frames);
    else this.#channels.iopub.send(frames);
  }

  /** Sends what is queued, then closes. */
  async close(): Promise<void> {
    await Promise.all(Object.values(this.#channels).map((channel) => channel.close()));
  }

  #welcome(event: Buffer): void {
    const topic = event.subarray(1);
    if (event[0] !== SUBSCRIBE || !isUtf8(topic)) return;
    const content = { subscription: topic.toString() };
    const prefix = topic.length > 0 ? topic : 'iopub_welcome';
    this.#channels.iopub.send(this.#wire.encode([prefix], 'iopub_welcome', content));
    this.#release();
  }

  #release(): void {
    for (const frames of this.#held ?? []) this.#channels.iopub.send(frames);
    this.#held = undefined;
  }

  #deliver(channel: QueuedSocket, frames: Buffer[], receiver: Receiver): void {
    try {
      const message = this.#wire.decode(frames);
      receiver(message, (content) => {
        const type = message.type.replace(/_request$/, '_reply');
        channel.send(this.#wire.encode(message.identities, type, content, message));
      });
    } catch (error) {
      if (!(error instanceof BadMessage)) throw error;
      log(`Dropped a message because ${error.message}.`);
    }
  }
}
