// A model as the text of a file. docs/commands.md describes the format.
import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { type DecisionShape, type HoleShape, perceives } from '../core/holes.ts';
import { ACTIVATION_NAMES } from '../core/layers.ts';
import {
  BINARY,
  type BinaryOperator,
  isInteger32,
  UNARY,
  type UnaryOperator,
} from '../core/operators.ts';
import { partsOf, type Term } from '../core/term.ts';
import { TYPE_NAMES } from '../core/types.ts';
import { asSource } from '../diagnostics/arguments.ts';
import { fail } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import { type Encoder, isOneHot } from '../dvm/model/encoders.ts';
import {
  allowing,
  checkIsModel,
  type Filling,
  isPerception,
  type Model,
  type NetworkFilling,
  VERDICTS,
} from '../dvm/model/model.ts';
import { valuesIn } from '../dvm/model/tuples.ts';
import { isWholePerception, PERCEPTIONS } from './perception/stored.ts';

const NEWEST_FORMAT = 3;

const integer = v.custom<number>(isInteger32);
const integers = v.array(integer);
const numbers = v.array(v.pipe(v.number(), v.finite()));
const texts = v.array(v.string());
const activation = v.object({ kind: v.picklist(ACTIVATION_NAMES) });

const type = v.picklist(TYPE_NAMES);
const end = v.pipe(v.number(), v.safeInteger());

const hole = v.object({
  observed: texts,
  types: v.optional(v.array(type)),
  shapes: v.optional(v.array(integers)),
  isShort: v.optional(v.boolean()),
  owner: v.optional(v.string()),
  pictureLayers: v.optional(
    v.array(
      v.variant('kind', [
        v.object({ kind: v.literal('conv'), channels: integer, size: integer }),
        v.object({ kind: v.literal('pool'), size: integer }),
        activation,
      ]),
    ),
  ),
  layers: v.array(
    v.variant('kind', [v.object({ kind: v.literal('linear'), width: integer }), activation]),
  ),
  decisions: v.array(
    v.variant('kind', [
      v.object({
        kind: v.literal('value'),
        target: v.string(),
        values: v.optional(integers),
        range: v.optional(v.object({ low: end, high: end })),
        type: v.optional(type),
      }),
      v.object({ kind: v.literal('action'), actions: texts }),
    ]),
  ),
});

const layers = v.array(
  v.variant('kind', [
    v.object({ kind: v.literal('linear'), bias: numbers, weights: v.array(numbers) }),
    activation,
  ]),
);

const network = v.union([
  v.object({ centres: numbers, scales: numbers, waves: v.array(numbers), layers }),
  v.object({ values: integers, embeddings: v.array(numbers), layers }),
]);

const term: v.GenericSchema<unknown, Term> = v.lazy(() =>
  v.variant('kind', [
    v.object({ kind: v.literal('number'), value: integer }),
    v.object({ kind: v.literal('observed'), index: integer }),
    v.object({
      kind: v.literal('unary'),
      operator: v.picklist(Object.keys(UNARY) as UnaryOperator[]),
      operand: term,
    }),
    v.object({
      kind: v.literal('binary'),
      operator: v.picklist(Object.keys(BINARY) as BinaryOperator[]),
      left: term,
      right: term,
    }),
    v.object({
      kind: v.literal('logical'),
      operator: v.picklist(['&&', '||']),
      left: term,
      right: term,
    }),
    v.object({ kind: v.literal('conditional'), test: term, ifTrue: term, ifFalse: term }),
  ]),
);

const filling = v.variant('kind', [
  v.object({ kind: v.literal('rule'), rule: term }),
  v.object({ kind: v.literal('table'), tuples: v.array(integers), outcomes: integers }),
  v.object({ kind: v.literal('network'), network, outcomes: integers, tuples: v.array(integers) }),
  ...PERCEPTIONS,
]);

const schema: v.GenericSchema<unknown, Model> = v.object({
  learner: v.string(),
  seed: integer,
  examples: integer,
  explained: integer,
  verdict: v.optional(v.picklist(VERDICTS)),
  holes: v.array(hole),
  fillings: v.array(filling),
});

/** The oldest format that holds the model, so that every HNCP that could use it can also open it. */
function formatOf({ holes, fillings, verdict }: Model): number {
  const isNew = ({ types, isShort, owner, decisions }: HoleShape): unknown =>
    types ?? isShort ?? owner ?? decisions.find((each) => each.kind === 'value' && each.type);
  if (verdict || holes.some(isNew)) return 3;
  return fillings.some((each) => each.kind === 'network' && isOneHot(each.network)) ? 2 : 1;
}

/** The number of features that the encoder gives for `width` values, or -1 if its parts do not fit. */
function featureCount(encoder: Encoder, width: number, tuples: readonly number[][]): number {
  if (!isOneHot(encoder)) {
    const { centres, scales, waves } = encoder;
    const fits = [centres, scales, ...waves].every(({ length }) => length === width);
    return fits ? width + 2 * waves.length : -1;
  }
  const { values, embeddings } = encoder;
  const columns = embeddings[0]?.length ?? 0;
  const fits =
    values.join() === valuesIn(tuples).join() &&
    embeddings.length === values.length &&
    embeddings.every(({ length }) => length === columns);
  return fits ? width * columns : -1;
}

/** The number of scores that the network gives for `width` values, or -1 if its parts do not fit. */
function scoreCount({ network, tuples }: NetworkFilling, width: number): number {
  if (network.layers[0]?.kind !== 'linear') return -1;
  return network.layers.reduce(
    (inputs, layer) => {
      if (layer.kind !== 'linear') return inputs;
      const fits =
        layer.weights.length === inputs &&
        layer.weights.every(({ length }) => length === layer.bias.length);
      return fits ? layer.bias.length : -1;
    },
    featureCount(network, width, tuples),
  );
}

function observesOnly(rule: Term, width: number): boolean {
  if (rule.kind === 'observed') return rule.index >= 0 && rule.index < width;
  return partsOf(rule).every((part) => observesOnly(part, width));
}

function picksAction(rule: Term, count: number): boolean {
  if (rule.kind === 'conditional') {
    return picksAction(rule.ifTrue, count) && picksAction(rule.ifFalse, count);
  }
  return rule.kind === 'number' && rule.value >= 0 && rule.value < count;
}

function isWhole(each: Filling, width: number, shape: DecisionShape): boolean {
  if (each.kind === 'rule') {
    return (
      observesOnly(each.rule, width) &&
      (shape.kind === 'value' || picksAction(each.rule, shape.actions.length))
    );
  }
  const { tuples, outcomes } = each;
  const allows = allowing(shape);
  const expected = each.kind === 'table' ? tuples.length : scoreCount(each, width) || -1;
  return (
    outcomes.length === expected &&
    tuples.every(({ length }) => length === width) &&
    outcomes.every((outcome) => allows?.(outcome) ?? true)
  );
}

function isConsistent({ holes, fillings }: Model): boolean {
  const decisions = holes.flatMap((hole) => hole.decisions.map((shape) => ({ hole, shape })));
  return (
    decisions.length === fillings.length &&
    decisions.every(({ hole, shape }, index) => {
      const each = fillings[index];
      if (isPerception(each)) return isWholePerception(each, hole, shape);
      return !perceives(hole) && isWhole(each, hole.observed.length, shape);
    })
  );
}

/** Deep enough for any rule that training writes, and shallow enough to be walked by recursion. */
function isShallow(value: unknown, depth = 100): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

/** The schema drops the keys that it does not know, and so does not show that some were added. */
function partCount(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((count: number, inner) => count + partCount(inner), 1);
}

/** It is of the content, not the bytes, so that a file may be laid out anew. */
function checksumOf(model: Model): string {
  return createHash('sha256').update(JSON.stringify(model)).digest('hex');
}

/** The same model always gives the same text. */
export function writeModel(model: Model): string {
  checkIsModel(model);
  // The schema puts the keys in one order and leaves out any that it does not know.
  const content = v.parse(schema, model);
  return `${JSON.stringify({ format: formatOf(content), ...content, checksum: checksumOf(content) })}\n`;
}

/** Refuses, by the source's name, whatever `writeModel` did not write. */
export function readModel(given: string | Source): Model {
  const { name, text } = asSource(given, 'the text');
  const refuse = (cause: string, hint = 'train again to get a new one'): never =>
    fail(undefined, `${name} ${cause}`, hint);
  let content: unknown;
  try {
    content = JSON.parse(text.trimStart());
  } catch {
    refuse(
      /^\s*\{\s*"format"/.test(text)
        ? 'is a model that has been cut short or damaged'
        : `is not a model: it is ${text.trim() === '' ? 'empty' : 'not JSON'}`,
    );
  }
  const header = v.safeParse(
    v.object({ format: v.number(), checksum: v.optional(v.unknown()) }),
    content,
  );
  const { format, checksum } = header.success
    ? header.output
    : refuse('is not a model: it has no format number');
  if (format > NEWEST_FORMAT) {
    refuse(
      `has model format ${format}, and this HNCP reads formats up to ${NEWEST_FORMAT}`,
      'upgrade HNCP',
    );
  }
  const parsed = v.safeParse(schema, isShallow(content) && content, { abortEarly: true });
  if (
    parsed.success &&
    format === formatOf(parsed.output) &&
    checksum === checksumOf(parsed.output) &&
    partCount(content) === partCount({ format, ...parsed.output, checksum }) &&
    isConsistent(parsed.output)
  ) {
    return parsed.output;
  }
  return refuse('has been edited or damaged since it was trained');
}
