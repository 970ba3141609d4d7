// A message is dropped with a reason, or else served until the kernel is idle again. Its text has
// a line for each frame. The sockets are mocks, and no cell is executed.
import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { Notebook } from '../../../kernel/jupyter/notebook.ts';
import { dispatcher } from '../../../kernel/jupyter/protocol/dispatcher.ts';
import { BadMessage, Wire } from '../../../kernel/jupyter/protocol/wire.ts';
import { ACCEPTED, type Grammar, type Target } from './fuzzer.ts';
import { CELLS, mayBePath } from './magics.ts';
import { either, SKETCHES } from './programs.ts';

const CONNECTION = { hash: 'sha256', key: 'secret' };

/** A frame that is just this word becomes the signature of the four after it. */
const SIGNED = 'SIGNED';

const CODES = [...CELLS, ...SKETCHES.slice(-12)];

function messageOf(type: string, content: object) {
  const frames = new Wire(CONNECTION).encode(['client'], type, content);
  const header = { ...JSON.parse(`${frames[3]}`), msg_id: '1', session: 's', date: '2021' };
  return frames.with(2, SIGNED).with(3, JSON.stringify(header)).join('\n');
}

const SAMPLES = [
  ...CODES.flatMap((code) => [
    messageOf('complete_request', { code, cursor_pos: code.length >> 1 }),
    messageOf('inspect_request', { code, cursor_pos: 4, detail_level: 1 }),
    messageOf('is_complete_request', { code }),
    messageOf('execute_request', { code, silent: false, user_expressions: { x: 'x' } }),
    messageOf('history_request', { hist_access_type: 'search', pattern: `*${code.slice(0, 5)}?*` }),
  ]),
  messageOf('kernel_info_request', {}),
  messageOf('shutdown_request', { restart: true }),
  messageOf('comm_open', { comm_id: 'c', target_name: 't' }),
];

const GRAMMAR: Grammar = {
  start: either(`«frame*»<IDS|MSG>¶${SIGNED}¶«header»¶{}¶{}¶{«field*»«field*»«needed»}¶«frame*»`),
  frame: either('client¶  ¶  «json»¶'),
  header: either('{"msg_id": "1", "session": «string», «field*» "msg_type": "«type»"}'),
  type: either(`execute_request  complete_request  inspect_request  is_complete_request  comm_open
    history_request  history_request  comm_info_request  kernel_info_request  interrupt_request
    shutdown_request  input_reply`),
  needed: either('"code": «string», "hist_access_type": "«access»", "comm_id": «string»'),
  access: either('search  tail  range'),
  field: either('"«number_key»": «number»,  "pattern": «string»,  "«key»": «json»,'),
  number_key: either('cursor_pos  n  start  stop  session'),
  key: either('silent  store_history  user_expressions  unique  output  restart  n  __proto__'),
  json: either('null  true  «number»  «string»  [«json»]  {«field*» "x": «json»}'),
  number: either('0  3  -1  0.5  1e999  -1e999  4294967296'),
  string: ['"«text*»«text*»"'],
  text: either(`x  *  ?  -  [  (  \\\\  \\n  \\ud800  😀  %run  %%hncp  %%ts\\n  <%  /*  '  \\u0020
    int  {  .  --input  #define  observe(`),
};

function framesOf(text: string) {
  const frames = text.split('\n');
  const signatureAt = (at: number) =>
    createHmac(CONNECTION.hash, CONNECTION.key)
      .update(Buffer.concat(frames.slice(at + 1, at + 5).map((frame) => Buffer.from(frame))))
      .digest('hex');
  return frames.map((frame, at) => Buffer.from(frame === SIGNED ? signatureAt(at) : frame));
}

export function wireTarget(): Target {
  const notebook = new Notebook();
  const answers = {
    execute: () => ({}),
    complete: ({ code, cursor }) => notebook.complete(mayBePath(code) ? '' : code, cursor),
    inspect: ({ code, cursor }) => notebook.inspect(code, cursor),
    isComplete: ({ code }) => notebook.isComplete(code),
  };
  let serving;
  const thread = {
    interrupt() {},
    takeUnreportedLoss() {},
    async run(job) {
      try {
        return { ok: true, value: await answers[job.kind](job) };
      } catch (error) {
        serving.reject(error);
        return { ok: false, failure: {} };
      }
    },
  };
  const sockets = {
    publish(_type, { execution_state: state }) {
      if (state === 'idle') serving.resolve();
    },
  };
  const receive = dispatcher(sockets, thread, {}, () => {});

  async function attempt(text: string) {
    const wire = new Wire(CONNECTION);
    const replies = [];
    try {
      await new Promise((resolve, reject) => {
        serving = { resolve, reject };
        const message = wire.decode(framesOf(text));
        receive(message, (content) => replies.push(wire.encode([], 'reply', content, message)));
      });
    } catch (error) {
      if (error instanceof BadMessage) return error.message;
      throw error;
    }
    assert.ok(replies.length <= 1);
    for (const frames of replies) wire.decode(frames.map((frame) => Buffer.from(frame)));
    return ACCEPTED;
  }
  return { samples: SAMPLES, grammar: GRAMMAR, cuts: [/\w+|\W/g, /[^,:\n]*[,:\n]?/g], attempt };
}
