// What lets a training go on after it was stopped.
import { createHash } from 'node:crypto';
import type { BoundExample } from '../../dvm/binding.ts';
import type { Stage } from './descent.ts';

/** A training part of the way. It is plain data, which `structuredClone` and `v8.serialize` keep. */
export interface Snapshot extends Stage {
  /** Of all that the training depends on. Only a training with the same one takes it up. */
  readonly fingerprint: string;
}

/** `settings` are whatever else matters, as JSON would write them. */
export function fingerprintOf(examples: readonly BoundExample[], settings: unknown): string {
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const { input, expected, data = [] } of examples) {
    hash.update(JSON.stringify([input, expected]));
    for (const { numbers } of data) {
      hash.update(
        ArrayBuffer.isView(numbers)
          ? (numbers as unknown as Uint8Array)
          : Float32Array.from(numbers),
      );
    }
  }
  return hash.digest('hex');
}
