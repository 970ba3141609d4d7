// Models made by hand, so that a test can say what fills each hole.
import { shapeOfHole } from '../../kernel/core/holes.ts';
import { operatorOn } from '../../kernel/core/operators.ts';
import { valuesIn } from '../../kernel/dvm/model/tuples.ts';
import { parseSketch } from '../../kernel/language/parse.ts';
import { Random } from '../../kernel/learning/random.ts';

/** A model for the program, with one filling for each of its decisions. */
export function modelOf({ executable }, ...fillings) {
  const holes = executable.ir.holes.map(shapeOfHole);
  return { learner: 'hand', seed: 1, examples: 4, explained: 4, holes, fillings };
}

/** The rule that HNCP's `text` stands for, in which p, q and r are the observed values. Its only cast is `(unsigned)`. */
export function rule(text: string) {
  const termOf = (node) => {
    if (node.kind === 'place') {
      return { kind: 'observed', index: 'pqr'.indexOf(node.variable.name) };
    }
    if (node.kind === 'convert') return termOf(node.operand);
    if (node.kind === 'number') return { kind: 'number', value: node.value | 0 };
    const parts = ['operand', 'left', 'right', 'test', 'ifTrue', 'ifFalse'].filter(
      (key) => node[key],
    );
    const operator = node.kind === 'binary' ? operatorOn(node.type, node.operator) : node.operator;
    return {
      kind: node.kind,
      ...(operator && { operator }),
      ...Object.fromEntries(parts.map((key) => [key, termOf(node[key])])),
    };
  };
  const { routines } = parseSketch({
    name: 'rule',
    text: `int p, q, r; int f() { return ${text}; }`,
  });
  return { kind: 'rule', rule: termOf(routines[0].body[0].value) };
}

/** Each row is a tuple and then its outcome. */
export function table(...rows: number[][]) {
  const tuples = rows.map((row) => row.slice(0, -1));
  return { kind: 'table', tuples, outcomes: rows.map((row) => row.at(-1)) };
}

/** A network with random weights and every kind of layer, whose range is that of `tuples`. */
export function network(tuples: number[][], outcomes: number[]) {
  const random = new Random(7);
  const vector = (length) => Array.from({ length }, () => random.below(4001) / 1000 - 2);
  const matrix = (height, width) => Array.from({ length: height }, () => vector(width));
  const linear = (from, to) => ({ kind: 'linear', bias: vector(to), weights: matrix(from, to) });
  const width = tuples[0].length;
  const layers = [
    ...[linear(width + 6, 8), { kind: 'tanh' }, linear(8, 8), { kind: 'relu' }],
    ...[linear(8, 8), { kind: 'sigmoid' }, linear(8, outcomes.length)],
  ];
  const scales = tuples[0].map(
    (_, at) => 1 / Math.max(1, ...tuples.map((tuple) => Math.abs(tuple[at]))),
  );
  const weights = { centres: vector(width), scales, waves: matrix(3, width), layers };
  return { kind: 'network', network: weights, outcomes, tuples };
}

/** The same with a one-hot encoder, which has a unit for each value in `tuples`. */
export function oneHotNetwork(tuples: number[][], outcomes: number[]) {
  const random = new Random(8);
  const filling = network(tuples, outcomes);
  const [{ bias, weights }, ...later] = filling.network.layers;
  const values = valuesIn(tuples);
  const embeddings = values.map(() => [0, 1, 2].map(() => random.around(1)));
  const first = { kind: 'linear', bias, weights: weights.slice(0, 3 * tuples[0].length) };
  return { ...filling, network: { values, embeddings, layers: [first, ...later] } };
}
