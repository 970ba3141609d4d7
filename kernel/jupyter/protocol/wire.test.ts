import { expect, test } from '@jest/globals';
import { REPLAY_MEMORY, Wire } from './wire.ts';

const framesFrom = (wire: Wire) =>
  wire.encode([], 'a_request', {}).map((part) => Buffer.from(part));

test('replays are known for a long time, but in bounded memory', () => {
  const wire = new Wire({ hash: 'sha256', key: 'secret' });
  const pass = (count: number) => {
    for (let passed = 0; passed < count; passed++) wire.decode(framesFrom(wire));
  };
  const first = framesFrom(wire);
  wire.decode(first);
  pass(REPLAY_MEMORY);
  expect(() => wire.decode(first)).toThrow('replay');
  pass(REPLAY_MEMORY);
  expect(wire.decode(first).type).toBe('a_request');
});

test('with an empty key nothing is signed, and so nothing is a replay', () => {
  const wire = new Wire({ hash: 'sha256', key: '' });
  const frames = framesFrom(wire);
  expect(frames[1]).toHaveLength(0);
  expect(wire.decode(frames)).toEqual(wire.decode(frames));
});
