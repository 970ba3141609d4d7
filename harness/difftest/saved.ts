// A disagreement as a folder, which `hncp run` can use and `harness difftest` can replay.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { parse, readModel, writeModel } from '../../kernel/index.ts';
import { fail, readInput, readSource, writeFolder } from '../../kernel/internal.ts';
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

/** Gives the files that it left alone, since the user had edited them. */
export function save(folder: string, { sample, verdicts }: Judgement, force = false): string[] {
  const { text, model, input, seed, isPlainC } = sample;
  const files = new Map([
    [FILES.sketch, text],
    [FILES.input, `${JSON.stringify(input)}\n`],
    [FILES.verdicts, `${JSON.stringify({ seed, isPlainC, verdicts }, null, 2)}\n`],
    [FILES.model, model && writeModel(model)],
  ]);
  return writeFolder(folder, files, { force }).kept;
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
