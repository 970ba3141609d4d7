// The connection file, in which Jupyter tells a kernel where to listen and how to sign.
import { readFileSync } from 'node:fs';

export type Channel = 'shell' | 'control' | 'iopub' | 'stdin' | 'hb';

export interface Connection {
  readonly addresses: Readonly<Record<Channel, string>>;
  /** The hash function of the signatures, such as `sha256`. */
  readonly hash: string;
  /** Empty if messages are not signed. */
  readonly key: string;
  /** The secret key with which ZeroMQ's Curve encrypts every channel, if Jupyter asks for that. */
  readonly curveSecretKey?: string;
}

/** The kernel cannot start. The message names the place and the cause, and needs no stack. */
export class ConnectionError extends Error {}

export function readConnection(file: string): Connection {
  try {
    return connectionOf(JSON.parse(readFileSync(file, 'utf8')) as Record<string, unknown> | null);
  } catch (cause) {
    const reason = (cause as Error).message;
    throw new ConnectionError(`Cannot use the connection file ${file}: ${reason}`, { cause });
  }
}

function connectionOf(fields: Record<string, unknown> | null): Connection {
  const { transport = 'tcp', ip, key, signature_scheme: scheme = 'hmac-sha256' } = fields ?? {};
  if (transport !== 'tcp' && transport !== 'ipc') {
    throw new Error('"transport" must be "tcp" or "ipc".');
  }
  if (typeof ip !== 'string') throw new Error('"ip" must be a string.');
  if (typeof key !== 'string') throw new Error('"key" must be a string.');
  // An import would load it before the evaluator's thread has been started.
  const { getHashes } = process.getBuiltinModule('node:crypto');
  const hash = getHashes().find((name) => scheme === `hmac-${name}`);
  if (!hash) throw new Error('"signature_scheme" must name a known hash, as "hmac-sha256" does.');

  const address = (channel: Channel): string => {
    const port = fields?.[`${channel}_port`];
    if (typeof port !== 'number') throw new Error(`"${channel}_port" must be a number.`);
    return transport === 'tcp' ? `tcp://${ip}:${port}` : `ipc://${ip}-${port}`;
  };
  const addresses = {
    shell: address('shell'),
    control: address('control'),
    iopub: address('iopub'),
    stdin: address('stdin'),
    hb: address('hb'),
  };
  return { addresses, hash, key, curveSecretKey: curveSecretKeyOf(fields ?? {}) };
}

/** A key is 32 bytes in ZeroMQ's Z85 encoding. */
const CURVE_KEY = /^[-0-9a-zA-Z.:+=^!/*?&<>()[\]{}@%$#]{40}$/;

/** The public key is for clients. It is refused alone, since they would then expect encryption. */
function curveSecretKeyOf(fields: Record<string, unknown>): string | undefined {
  const secret = fields.curve_secretkey;
  if (!secret && !fields.curve_publickey) return undefined;
  if (typeof secret === 'string' && CURVE_KEY.test(secret)) return secret;
  throw new Error('"curve_secretkey" must be 40 characters of Z85.');
}
