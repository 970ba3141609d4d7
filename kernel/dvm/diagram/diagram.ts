// All the ways that one run can go, as a graph with a node for each decision and an edge for each outcome. An
// edge shows the last values of some output cells, and every way from the start to the end shows each cell once.
// So the probability of a whole output is a sum over the ways that agree with it, which the forward-backward
// algorithm gives in one sweep. It holds no probability and no expected value, and so serves many examples.

/** A decision with what its hole observes. */
export interface Asking {
  readonly decision: number;
  readonly tuple: Int32Array;
  /** Its outcomes have `count` places from `row` on, in a vector with those of all askings. */
  readonly row: number;
  readonly count: number;
}

export const [END, FAULT] = [0, -1];

/** Node 0 is the end, each node comes after those that it leads to, and the last is the start, which has one edge. */
export interface Diagram {
  readonly askings: Askings;
  /** For each node, its first edge. One more entry closes the list. */
  readonly firstEdges: Int32Array;
  /** For each edge: the node that it leads to, its outcome's place in the vector or -1, and its first pair in `shown`. */
  readonly targets: Int32Array;
  readonly places: Int32Array;
  readonly firstShown: Int32Array;
  /** Pairs of an output cell's position and its value. */
  readonly shown: Int32Array;
}

export function placeCount(askings: readonly Asking[]): number {
  const last = askings.at(-1);
  return last ? last.row + last.count : 0;
}

function agrees({ firstShown, shown }: Diagram, edge: number, output: readonly number[]): boolean {
  for (let at = firstShown[edge]; at < firstShown[edge + 1]; at += 2) {
    if (output[shown[at]] !== shown[at + 1]) return false;
  }
  return true;
}

/**
 * Gives the logarithm of the probability that the run ends, with `output` if there is one. `onEdge` is then told the
 * probability of each edge, given that. It works in logarithms, since a long output's probability is beyond a double.
 */
export function weigh(
  diagram: Diagram,
  logOdds: Float64Array,
  output: readonly number[] | undefined,
  onEdge?: (edge: number, probability: number) => void,
): number {
  const { firstEdges, targets, places } = diagram;
  const start = firstEdges.length - 2;
  // From each node, and along each edge, to the end.
  const [fromNode, fromEdge] = [new Float64Array(start + 1), new Float64Array(targets.length)];
  for (let node = END + 1; node <= start; node++) {
    let [most, total] = [-Infinity, 0];
    for (let edge = firstEdges[node]; edge < firstEdges[node + 1]; edge++) {
      const isOpen = targets[edge] !== FAULT && (!output || agrees(diagram, edge, output));
      const own = places[edge] < 0 ? 0 : logOdds[places[edge]];
      fromEdge[edge] = isOpen ? own + fromNode[targets[edge]] : -Infinity;
      most = Math.max(most, fromEdge[edge]);
    }
    for (let edge = firstEdges[node]; edge < firstEdges[node + 1]; edge++) {
      if (fromEdge[edge] > -Infinity) total += Math.exp(fromEdge[edge] - most);
    }
    fromNode[node] = most + Math.log(total);
  }
  if (!onEdge || fromNode[start] === -Infinity) return fromNode[start];
  const reached = new Float64Array(start + 1).fill(1, start);
  for (let node = start; node > END; node--) {
    for (let edge = firstEdges[node]; reached[node] > 0 && edge < firstEdges[node + 1]; edge++) {
      if (fromEdge[edge] === -Infinity) continue;
      const probability = reached[node] * Math.exp(fromEdge[edge] - fromNode[node]);
      reached[targets[edge]] += probability;
      onEdge(edge, probability);
    }
  }
  return fromNode[start];
}

/** With only the edges that lie on some way to this output. */
export function narrowed(diagram: Diagram, output: readonly number[]): Diagram {
  const { askings, firstEdges, targets, places } = diagram;
  const edges: number[] = [];
  weigh(diagram, new Float64Array(placeCount(askings.all)), output, (edge) => edges.push(edge));
  edges.sort((first, second) => first - second);
  const [numbers, firsts] = [new Map([[END, END]]), [0]];
  const start = firstEdges.length - 2;
  for (let node = END + 1, at = 0; node <= start; node++) {
    const first = at;
    while (edges[at] < firstEdges[node + 1]) at++;
    if (at > first || node === start) numbers.set(node, firsts.push(first) - 1);
  }
  return {
    askings,
    firstEdges: Int32Array.from([...firsts, edges.length]),
    targets: Int32Array.from(edges, (edge) => numbers.get(targets[edge]) ?? FAULT),
    places: Int32Array.from(edges, (edge) => places[edge]),
    firstShown: new Int32Array(edges.length + 1),
    shown: new Int32Array(),
  };
}

/** Turns a row of scores into the logarithms of their softmax, from `row` on. */
export function setLogOdds(logOdds: Float64Array, row: number, scores: ArrayLike<number>): void {
  let [most, total] = [-Infinity, 0];
  for (let at = 0; at < scores.length; at++) most = Math.max(most, scores[at]);
  for (let at = 0; at < scores.length; at++) total += Math.exp(scores[at] - most);
  const offset = most + Math.log(total);
  for (let at = 0; at < scores.length; at++) logOdds[row + at] = scores[at] - offset;
}

/** Numbers the askings of one run in the order in which they are met. */
export class Askings {
  readonly all: Asking[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(private readonly outcomes: readonly (readonly number[])[]) {}

  find(decision: number, tuple: Int32Array): number | undefined {
    return this.numbers.get(`${decision}:${tuple.join()}`);
  }

  add(decision: number, tuple: Int32Array): number {
    const { all, numbers } = this;
    const known = this.find(decision, tuple);
    if (known !== undefined) return known;
    numbers.set(`${decision}:${tuple.join()}`, all.length);
    const count = this.outcomes[decision].length;
    return all.push({ decision, tuple: tuple.slice(), row: placeCount(all), count }) - 1;
  }
}
