// Whether a word of a magic means something that the notebook holds, a file, or nothing at all.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import { STANDARD_STREAM } from '../../system/files.ts';
import { type Shelf, UNNAMED } from '../shelf.ts';

/** What one of each is called, how it is made, and where a magic takes it. */
const KINDS = {
  sketches: {
    noun: 'sketch',
    making: 'define one in a cell that starts with %%hncp',
    place: 'right after the magic',
  },
  examples: {
    noun: 'set of examples',
    making: 'define them in a cell that starts with %%examples',
    place: 'after --data',
  },
  theorems: {
    noun: 'set of theorems',
    making: 'write them in a cell that starts with %%coq',
    place: 'after --theorem',
  },
  models: { noun: 'model', making: 'make it with %train --out', place: 'after --model' },
};

type Kind = keyof typeof KINDS;

export function looksLikePath(name: string): boolean {
  return name === STANDARD_STREAM || /[./\\]/.test(name);
}

export function remedyFor(kind: Kind, name: string): string {
  return `${KINDS[kind].making} ${name}`;
}

/** What the notebook holds under `name`, or nothing if a file is meant. */
export function held<Wanted extends Kind>(
  shelf: Shelf,
  kind: Wanted,
  name: string,
): ReturnType<Shelf[Wanted]['get']> {
  const things = shelf[kind];
  // A name with a file's ending added is a slip, but any other missing file is the reader's to report.
  const isFile = existsSync(name) || (looksLikePath(name) && !things.has(withoutEnding(name)));
  if (things.has(name) || isFile) return things.get(name) as ReturnType<Shelf[Wanted]['get']>;
  return fail(undefined, `there is no ${KINDS[kind].noun} '${name}'`, hintFor(shelf, kind, name));
}

function withoutEnding(name: string): string {
  return name.replace(/\.\w+$/, '');
}

function hintFor(shelf: Shelf, kind: Kind, name: string): string {
  if (kind === 'models' && shelf.sketches.has(name)) return `make it with %train ${name}`;
  const actual = (Object.keys(KINDS) as Kind[]).find((other) => shelf[other].has(name));
  if (actual) return `'${name}' is a ${KINDS[actual].noun}, which goes ${KINDS[actual].place}`;
  // The model of a sketch's file is held under that file's path.
  const names = [...shelf[kind].keys()].filter((other) => other !== UNNAMED && !isAbsolute(other));
  const others = names.length > 0 ? `; the notebook has '${names.join("', '")}'` : '';
  return didYouMean(withoutEnding(name), names) ?? remedyFor(kind, name) + others;
}
