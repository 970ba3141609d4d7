// Jupyter's wire format. A message is these frames, and the signature covers the last four:
//
//     identity…  <IDS|MSG>  signature  header  parent header  metadata  content  buffer…
import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';
import { isObject } from '../../diagnostics/arguments.ts';
import type { Connection } from './connection.ts';

export const PROTOCOL_VERSION = '5.5';

export type Frame = Buffer | string;

export type Fields = Readonly<Record<string, unknown>>;

export interface Message {
  /** The way back to the sender. */
  readonly identities: readonly Buffer[];
  /** As it came, since it is only ever sent back, as a parent header. */
  readonly header: Buffer;
  readonly type: string;
  /** Names the client. */
  readonly session: string;
  readonly content: Fields;
  /** What is wrong with a message that is authentic and has a type, and so can still be answered. */
  readonly flaw?: string;
}

/** A message that cannot be served. Its text says why. */
export class BadMessage extends Error {}

const DELIMITER = Buffer.from('<IDS|MSG>');

/** A replay is known for at least this many messages, and at most twice as many are remembered. */
export const REPLAY_MEMORY = 32_768;

export class Wire {
  readonly #hash: string;
  readonly #key: string;
  readonly #session = randomUUID();
  #recentSignatures = new Set<string>();
  #olderSignatures = new Set<string>();

  constructor({ hash, key }: Pick<Connection, 'hash' | 'key'>) {
    this.#hash = hash;
    this.#key = key;
  }

  encode(prefix: readonly Frame[], type: string, content: object, parent?: Message): Frame[] {
    const header = {
      msg_id: randomUUID(),
      session: this.#session,
      username: 'kernel',
      date: new Date().toISOString(),
      msg_type: type,
      version: PROTOCOL_VERSION,
    };
    const parts = [JSON.stringify(header), parent?.header ?? '{}', '{}', JSON.stringify(content)];
    return [...prefix, DELIMITER, this.#sign(parts), ...parts];
  }

  /** Throws `BadMessage` if the frames are forged or replayed, or do not say what they are. */
  decode(frames: readonly Buffer[]): Message {
    const delimiter = frames.findIndex((frame) => frame.equals(DELIMITER));
    const [signature, ...parts] = frames.slice(delimiter + 1, delimiter + 6);
    if (delimiter < 0 || parts.length < 4) throw new BadMessage('some frames are missing');
    if (this.#key) this.#authenticate(signature, parts);
    const [header, content] = [parseFields(parts[0]), parseFields(parts[3])];
    const { msg_id: id, msg_type: type, session } = header ?? {};
    if (typeof type !== 'string') throw new BadMessage('its header lacks msg_type');
    const envelope = { identities: frames.slice(0, delimiter), header: parts[0], type };
    const flawed = (flaw: string): Message => ({ ...envelope, session: '', content: {}, flaw });
    if (typeof id !== 'string') return flawed('msg_id is not a string');
    if (typeof session !== 'string') return flawed('session is not a string');
    return content ? { ...envelope, session, content } : flawed('content is not a JSON object');
  }

  #sign(parts: readonly Frame[]): string {
    if (!this.#key) return '';
    const hmac = createHmac(this.#hash, this.#key);
    for (const part of parts) hmac.update(part);
    return hmac.digest('hex');
  }

  #authenticate(given: Buffer, parts: readonly Buffer[]): void {
    const signature = this.#sign(parts);
    if (given.length !== signature.length || !timingSafeEqual(given, Buffer.from(signature))) {
      throw new BadMessage('its signature is wrong');
    }
    if (this.#recentSignatures.has(signature) || this.#olderSignatures.has(signature)) {
      throw new BadMessage('it is a replay');
    }
    if (this.#recentSignatures.add(signature).size === REPLAY_MEMORY) {
      this.#olderSignatures = this.#recentSignatures;
      this.#recentSignatures = new Set();
    }
  }
}

function parseFields(frame: Buffer): Fields | undefined {
  try {
    const value: unknown = JSON.parse(frame.toString());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
