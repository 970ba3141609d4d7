// Keeps a long training's snapshots, so that the same command goes on where it was stopped.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import type { Snapshot } from '../learning/perception/resuming.ts';
import { orFail } from '../system/files.ts';
import { writeText } from '../system/writing.ts';

export interface Snapshots {
  readonly latest: () => Snapshot | undefined;
  readonly keep: (snapshot: Snapshot) => void;
  readonly clear: () => void;
}

const ENDING = '.hncp-unfinished';

/** Says so if a model is missing because its training has not ended. */
export function checkFinished(model: string): void {
  if (!existsSync(model + ENDING)) return;
  const hint =
    'its training was stopped, or is still running; the same train command goes on from where it stopped';
  orFail('read', model, () => statSync(model), hint);
}

/** In a file beside the model's. */
export function snapshotsBeside(model: string): Snapshots {
  // Importing it would slow the start of every command.
  const { deserialize, serialize } = process.getBuiltinModule('node:v8');
  const path = model + ENDING;
  const hint = 'delete it to train from the start';
  return {
    latest: () =>
      existsSync(path)
        ? orFail('read', path, () => deserialize(readFileSync(path)) as Snapshot, hint)
        : undefined,
    keep: (snapshot) => writeText(path, serialize(snapshot)),
    clear: () => rmSync(path, { force: true }),
  };
}
