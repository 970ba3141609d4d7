// A random model for any program. What a hole answers depends only on the seed and the hole's own text,
// so it survives changes elsewhere. Like trained ones, its tables and networks know the tuples that
// some inputs reached.
import { type Example, type Model, type Program, Random } from '../../../kernel/index.ts';
import {
  Binder,
  chooserOf,
  declaredOutcomes,
  ExactEngine,
  type Filling,
  shapeOfHole,
  TYPES,
  wrapTo,
} from '../../../kernel/internal.ts';
import { drawRule } from './draw-rule.ts';
import { cornerOf } from './types.ts';

type Site = Program['executable']['decisions'][number];
type Network = Extract<Filling, { kind: 'network' }>['network'];

/** Gives the filling that knows these tuples. Its answer to one does not depend on the others. */
type Plan = (tuples: number[][]) => Filling;

export interface ModelRequest {
  /** Tables and networks know what runs on these reach. By default there is one, which sets nothing. */
  readonly inputs?: readonly Example['input'][];
  /** Only short rules, which answer for all integers. Otherwise a few holes refuse. */
  readonly alwaysAnswers?: boolean;
}

/** For a hole that declares none. */
const SOME_VALUES = [-2, -1, 0, 1, 2, 3, 5];

/** A run is followed no further than this. */
const TURNS = 100_000;

/** A stream that depends only on the seed and the key. */
function streamFor(seed: number, key: unknown): Random {
  const mix = (hash: number, letter: string): number => Math.imul(hash, 31) + letter.charCodeAt(0);
  return new Random([...JSON.stringify(key)].reduce(mix, seed));
}

function vector(random: Random, length: number): number[] {
  return Array.from({ length }, () => Math.round(random.around(2000)) / 1000);
}

function drawLayers(
  random: Random,
  site: Site,
  features: number,
  scores: number,
): Network['layers'] {
  const hidden = [{ kind: 'linear', width: 4 }, { kind: 'tanh' }] as const;
  let height = features;
  return [...hidden, ...site.hole.layers, { kind: 'linear', width: scores } as const].map(
    (layer) => {
      if (layer.kind !== 'linear') return layer;
      const weights = Array.from({ length: height }, () => vector(random, layer.width));
      height = layer.width;
      return { kind: 'linear', bias: vector(random, layer.width), weights };
    },
  );
}

/** Some outcomes, as 32 bits, for a hole that does not list its own. */
function drawOutcomes(random: Random, { shape }: Site, isWide: boolean): number[] {
  const { type: name = 'int', range } = shape as Site['shape'] & { kind: 'value' };
  const type = TYPES[name];
  const { low, high } = range ?? type;
  const anywhere = (): number => low + Math.floor(random.fraction() * (high - low + 1));
  const wide = isWide ? [low, high, anywhere(), anywhere(), cornerOf(random, type)] : [];
  const values = [...SOME_VALUES.map((value) => wrapTo(type, value)), ...wide];
  return [...new Set(values.filter((it) => low <= it && it <= high).map((it) => it | 0))];
}

function drawPlan(site: Site, seed: number, alwaysAnswers: boolean): Plan {
  const { hole, shape } = site;
  const random = streamFor(seed, [hole.observed, shape]);
  const width = hole.observed.length;
  const declared = declaredOutcomes(shape);
  const outcomes = declared ?? drawOutcomes(random, site, !!hole.isShort && !alwaysAnswers);
  const own = random.below(2 ** 32);
  if (hole.isShort && width === 0) {
    const value = random.pick(outcomes);
    return () => ({ kind: 'rule', rule: { kind: 'number', value } });
  }
  switch (alwaysAnswers ? 'rule' : random.pick(['rule', 'rule', 'table', 'waves', 'one-hot'])) {
    case 'table':
      return (tuples) => {
        const answers = tuples.map((tuple) => streamFor(own, tuple).pick(outcomes));
        return { kind: 'table', tuples, outcomes: answers };
      };
    case 'waves': {
      const network = {
        centres: vector(random, width),
        scales: vector(random, width).map((scale) => scale / 8),
        waves: [vector(random, width), vector(random, width)],
        layers: drawLayers(random, site, width + 4, outcomes.length),
      };
      return (tuples) => ({ kind: 'network', network, outcomes, tuples });
    }
    case 'one-hot': {
      const [first, ...later] = drawLayers(random, site, 2 * width, outcomes.length);
      return (tuples) => {
        const values = [...new Set(tuples.flat())].sort((left, right) => left - right);
        const embeddings = values.map((value) => vector(streamFor(own, value), 2));
        const layers = [values.length > 0 ? first : { ...first, weights: [] }, ...later];
        return { kind: 'network', network: { values, embeddings, layers }, outcomes, tuples };
      };
    }
  }
  const picksAction = shape.kind === 'action';
  const rule = drawRule(random, {
    types: hole.types ?? hole.observed.map(() => 'int'),
    outcomes: !picksAction && shape.range ? outcomes : declared,
    picksAction,
    isShort: alwaysAnswers,
  });
  return () => ({ kind: 'rule', rule });
}

/** For each decision, the tuples that the runs bring to it, in the order in which they first come. */
function reachedTuples(
  { executable }: Program,
  plans: Plan[],
  request: ModelRequest,
): number[][][] {
  const { decisions } = executable;
  const reached = decisions.map(() => new Map<string, { tuple: number[]; outcome: number }>());
  const policy = (decision: number, observed: Int32Array): number => {
    const site = decisions[decision];
    const tuple = [...observed.subarray(0, site.hole.observed.length)];
    const known = reached[decision].get(tuple.join());
    if (known) return known.outcome;
    const outcome = chooserOf(site, plans[decision]([tuple]))(observed);
    reached[decision].set(tuple.join(), { tuple, outcome });
    return outcome;
  };
  if (decisions.length > 0 && !request.alwaysAnswers) {
    const [engine, binder] = [new ExactEngine(executable), new Binder(executable)];
    for (const input of request.inputs ?? [{}]) engine.run(binder.bindInput(input), policy, TURNS);
  }
  return reached.map((entries) => [...entries.values()].map(({ tuple }) => tuple));
}

export function drawModel(program: Program, seed: number, request: ModelRequest = {}): Model {
  const { ir, decisions } = program.executable;
  const plans = decisions.map((site) => drawPlan(site, seed, request.alwaysAnswers ?? false));
  const fillings = reachedTuples(program, plans, request).map((tuples, at) => {
    // A table refuses the tuple that it lacks. A network does if that is outside its range.
    const lacksLast = streamFor(seed, decisions[at].shape).below(12) === 0;
    return plans[at](lacksLast ? tuples.slice(0, -1) : tuples);
  });
  const holes = ir.holes.map(shapeOfHole);
  return { learner: 'random', seed: seed | 0, examples: 0, explained: 0, holes, fillings };
}
