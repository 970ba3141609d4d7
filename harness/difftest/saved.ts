// A disagreement as a folder, which `hncp run` can use and `harness difftest` can replay.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import {
  fail,
  orFail,
  parse,
  readInput,
  readModel,
  readSource,
  writeModel,
  writeText,
} from '../../kernel/index.ts';
import type { Judgement, Sample } from './judge.ts';

const FILES = {
  sketch: 'sketch.hncp',
  model: 'model.json',
  input: 'input.json',
  verdicts: 'verdicts.json',
};

const FACTS = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ seed: v.pipe(v.number(), v.integer()), isPlainC: v.boolean() }),
);

export function save(folder: string, { sample, verdicts }: Judgement): void {
  const { text, model, input, seed, isPlainC } = sample;
  const path = (file: keyof typeof FILES): string => join(folder, FILES[file]);
  writeText(path('sketch'), text);
  writeText(path('input'), `${JSON.stringify(input)}\n`);
  writeText(path('verdicts'), `${JSON.stringify({ seed, isPlainC, verdicts }, null, 2)}\n`);
  if (model) writeText(path('model'), writeModel(model));
  else orFail('remove', path('model'), () => rmSync(path('model'), { force: true }));
}

export function readSaved(folder: string): Sample {
  const [sketch, model, input, verdicts] = Object.values(FILES).map((name) => join(folder, name));
  const { text } = readSource(sketch);
  const facts = v.safeParse(FACTS, readSource(verdicts).text);
  if (!facts.success) fail(undefined, `${verdicts} needs a whole 'seed', and 'isPlainC'`);
  return {
    text,
    input: readInput(readSource(input)),
    model: existsSync(model) ? readModel(readSource(model)) : undefined,
    ...facts.output,
  };
}

/** A user's own sketch, whose mistakes are errors and not disagreements. Nothing vouches that it is C. */
export function readSketch(path: string, seed: number): Sample {
  const source = readSource(path);
  parse(source);
  return { text: source.text, input: {}, seed, isPlainC: false };
}
