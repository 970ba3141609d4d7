// A model as the text of a file. docs/models.md describes the format.
import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { fail } from '../language/diagnostics.ts';
import { ACTIVATION_NAMES } from '../language/layers.ts';
import { isInteger32 } from '../language/operators.ts';
import type { Source } from '../language/source.ts';
import type { Filling, Model } from './model.ts';
import type { Network } from './network/network.ts';

const FORMAT = 1;

const integer = v.custom<number>(isInteger32);
const integers = v.array(integer);
const numbers = v.array(v.pipe(v.number(), v.finite()));
const texts = v.array(v.string());
const activation = v.object({ kind: v.picklist(ACTIVATION_NAMES) });

const hole = v.object({
  observed: texts,
  layers: v.array(v.union([v.object({ kind: v.literal('linear'), width: integer }), activation])),
  decisions: v.array(
    v.variant('kind', [
      v.object({ kind: v.literal('value'), target: v.string(), values: v.optional(integers) }),
      v.object({ kind: v.literal('action'), actions: texts }),
    ]),
  ),
});

const network = v.object({
  centres: numbers,
  scales: numbers,
  waves: v.array(numbers),
  layers: v.array(
    v.union([
      v.object({ kind: v.literal('linear'), bias: numbers, weights: v.array(numbers) }),
      activation,
    ]),
  ),
});

const filling = v.variant('kind', [
  v.object({ kind: v.literal('network'), network, outcomes: integers, tuples: v.array(integers) }),
]);

const schema: v.GenericSchema<unknown, Model> = v.object({
  learner: v.string(),
  seed: integer,
  examples: integer,
  explained: integer,
  holes: v.array(hole),
  fillings: v.array(filling),
});

/** The number of scores that the network gives for `width` values, or -1 if its parts do not fit. */
function scoreCount({ centres, scales, waves, layers }: Network, width: number): number {
  if ([centres, scales, ...waves].some(({ length }) => length !== width)) return -1;
  return layers.reduce(
    (inputs, layer) => {
      if (layer.kind !== 'linear') return inputs;
      const fits =
        layer.weights.length === inputs &&
        layer.weights.every(({ length }) => length === layer.bias.length);
      return fits ? layer.bias.length : -1;
    },
    width + 2 * waves.length,
  );
}

function isWhole(each: Filling, width: number, allowed: readonly number[] | undefined): boolean {
  return (
    each.tuples.every(({ length }) => length === width) &&
    each.outcomes.every((outcome) => allowed?.includes(outcome) ?? true) &&
    each.outcomes.length > 0 &&
    scoreCount(each.network, width) === each.outcomes.length
  );
}

function isConsistent({ holes, fillings }: Model): boolean {
  const decisions = holes.flatMap(({ observed, decisions }) =>
    decisions.map((shape) => ({ shape, width: observed.length })),
  );
  return (
    decisions.length === fillings.length &&
    decisions.every(({ shape, width }, index) =>
      isWhole(
        fillings[index],
        width,
        shape.kind === 'value' ? shape.values : [...shape.actions.keys()],
      ),
    )
  );
}

/** It is of the content, not the bytes, so that a file may be laid out anew. */
function checksumOf(model: Model): string {
  return createHash('sha256').update(JSON.stringify(model)).digest('hex');
}

/** The same model always gives the same text. */
export function writeModel(model: Model): string {
  // The schema puts the keys in one order and leaves out any that it does not know.
  const content = v.parse(schema, model);
  return `${JSON.stringify({ format: FORMAT, ...content, checksum: checksumOf(content) })}\n`;
}

/** Refuses, by the source's name, whatever `writeModel` did not write. */
export function readModel({ name, text }: Source): Model {
  const refuse = (cause: string, hint = 'train again to get a new one'): never =>
    fail(undefined, `${name} ${cause}`, hint);
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    refuse(
      text.startsWith('{"format":')
        ? 'is a model that has been cut short or damaged'
        : 'is not a model: it is not JSON',
    );
  }
  const header = v.safeParse(
    v.object({ format: v.number(), checksum: v.optional(v.unknown()) }),
    content,
  );
  const { format, checksum } = header.success
    ? header.output
    : refuse('is not a model: it has no format number');
  if (format > FORMAT)
    refuse(`has model format ${format}, and this HNCP reads format ${FORMAT}`, 'upgrade HNCP');
  const parsed = v.safeParse(schema, content, { abortEarly: true });
  if (
    format === FORMAT &&
    parsed.success &&
    checksum === checksumOf(parsed.output) &&
    isConsistent(parsed.output)
  ) {
    return parsed.output;
  }
  return refuse('has been edited or damaged since it was trained');
}
