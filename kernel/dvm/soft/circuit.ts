// The tape. A soft run is a circuit of sums and products over the holes' probabilities. It is
// recorded once, and can then be evaluated and differentiated again for other probabilities, without
// running the program.

/** A number in a circuit. */
export type Node = number;

/** The node whose value is always 1. */
export const ONE: Node = 0;

/** The probabilities of the holes' outcomes: a row for each decision and observed tuple. */
export interface Odds {
  /** The rows, end to end. Asking for a new row may replace this array. */
  readonly probabilities: Float64Array;
  /** Where the row begins. */
  row(decision: number, observed: Int32Array): number;
  /** The values that a decision can give, or the numbers of its actions. */
  outcomes(decision: number): readonly number[];
}

/** In the place of a gate's second factor: `out = 1 / a`. Lower codes name entries of the odds. */
const RECIPROCAL = -1;

/** Keeps a reciprocal and a logarithm finite. */
const TINY = 1e-100;

/** Each gate is three integers: `out += a · b`. */
export interface Circuit {
  readonly gates: Int32Array;
  readonly nodeCount: number;
  /** The loss is the sum of −log of these. */
  readonly likelihoods: readonly Node[];
  /** The rows of the odds that it reads. */
  readonly rows: readonly number[];
  /** Unlikely paths or values were left out, so it is right only for odds near those it was made with. */
  readonly isPruned: boolean;
  /** There were too many states, so the least likely were merged. No probability is lost, but other odds may merge others. */
  readonly isCrowded: boolean;
}

export class Recorder {
  values = new Float64Array(1024);
  isPruned = false;
  isCrowded = false;
  private gates = new Int32Array(3 * 1024);
  private end = 0;
  private nodeCount = 0;
  private likelihoods: Node[] = [];
  private rows = new Set<number>();

  constructor(readonly odds: Odds) {
    this.values[this.node()] = 1;
  }

  get gateCount(): number {
    return this.end / 3;
  }

  /** A new node, which is 0 until something is added to it. */
  node(): Node {
    if (this.nodeCount === this.values.length) {
      const larger = new Float64Array(2 * this.nodeCount);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.nodeCount] = 0;
    return this.nodeCount++;
  }

  /** `out += a · b` */
  add(out: Node, a: Node, b: Node): void {
    this.values[out] += this.values[a] * this.values[b];
    this.gate(out, a, b);
  }

  /** `out += a · probabilities[entry]` */
  addChoice(out: Node, a: Node, entry: number): void {
    this.values[out] += this.values[a] * this.odds.probabilities[entry];
    this.gate(out, a, RECIPROCAL - 1 - entry);
  }

  product(a: Node, b: Node): Node {
    if (a === ONE || b === ONE) return a === ONE ? b : a;
    const out = this.node();
    this.add(out, a, b);
    return out;
  }

  sum(terms: readonly Node[]): Node {
    if (terms.length === 1) return terms[0];
    const out = this.node();
    for (let index = 0; index < terms.length; index++) this.add(out, terms[index], ONE);
    return out;
  }

  reciprocal(a: Node): Node {
    const out = this.node();
    this.values[out] = 1 / (this.values[a] + TINY);
    this.gate(out, a, RECIPROCAL);
    return out;
  }

  row(decision: number, observed: Int32Array): number {
    const row = this.odds.row(decision, observed);
    this.rows.add(row);
    return row;
  }

  addLikelihood(node: Node): void {
    if (node !== ONE) this.likelihoods.push(node);
  }

  /** What has been recorded. Recording may go on, but after `clear` it writes over this. */
  soFar(): Circuit {
    const { nodeCount, isPruned, isCrowded } = this;
    return {
      gates: this.gates.subarray(0, this.end),
      nodeCount,
      likelihoods: this.likelihoods.slice(),
      rows: [...this.rows],
      isPruned,
      isCrowded,
    };
  }

  /** Hands over what has been recorded, and starts afresh. */
  finish(): Circuit {
    const circuit = { ...this.soFar(), gates: this.gates.slice(0, this.end) };
    this.clear();
    return circuit;
  }

  clear(): void {
    [this.end, this.nodeCount, this.isPruned, this.isCrowded] = [0, ONE + 1, false, false];
    [this.likelihoods, this.rows] = [[], new Set()];
  }

  private gate(out: Node, a: Node, b: number): void {
    if (this.end === this.gates.length) {
      const larger = new Int32Array(2 * this.end);
      larger.set(this.gates);
      this.gates = larger;
    }
    this.gates[this.end++] = out;
    this.gates[this.end++] = a;
    this.gates[this.end++] = b;
  }
}

function forward(gates: Int32Array, values: Float64Array, probabilities: Float64Array): void {
  for (let at = 0; at < gates.length; at += 3) {
    const a = values[gates[at + 1]];
    const b = gates[at + 2];
    if (b === RECIPROCAL) values[gates[at]] = 1 / (a + TINY);
    else values[gates[at]] += a * (b >= 0 ? values[b] : probabilities[RECIPROCAL - 1 - b]);
  }
}

function backward(
  gates: Int32Array,
  values: Float64Array,
  slopes: Float64Array,
  probabilities: Float64Array,
  gradient: Float64Array,
): void {
  for (let at = gates.length - 3; at >= 0; at -= 3) {
    const out = gates[at];
    const a = gates[at + 1];
    const b = gates[at + 2];
    const slope = slopes[out];
    if (b >= 0) {
      slopes[a] += slope * values[b];
      slopes[b] += slope * values[a];
    } else if (b === RECIPROCAL) {
      slopes[a] -= slope * values[out] * values[out];
    } else {
      slopes[a] += slope * probabilities[RECIPROCAL - 1 - b];
      gradient[RECIPROCAL - 1 - b] += slope * values[a];
    }
  }
}

/** Evaluates circuits, in memory that it keeps from one to the next. */
export class Differentiator {
  private values = new Float64Array(0);
  private slopes = new Float64Array(0);

  /**
   * Gives the loss, −Σ log(likelihood + floor), and adds its derivative by each probability to
   * `gradient`. A higher `floor` lets an output that is very unlikely pull less.
   */
  lossAndGradient(
    circuit: Circuit,
    probabilities: Float64Array,
    gradient: Float64Array,
    floor = TINY,
  ): number {
    const { gates, nodeCount, likelihoods } = circuit;
    if (this.values.length < nodeCount) {
      this.values = new Float64Array(nodeCount + (nodeCount >> 2));
      this.slopes = new Float64Array(nodeCount + (nodeCount >> 2));
    }
    const { values, slopes } = this;
    values.fill(0, 0, nodeCount);
    slopes.fill(0, 0, nodeCount);
    values[ONE] = 1;
    forward(gates, values, probabilities);
    let loss = 0;
    for (let index = 0; index < likelihoods.length; index++) {
      const likelihood = values[likelihoods[index]] + floor;
      loss -= Math.log(likelihood);
      slopes[likelihoods[index]] -= 1 / likelihood;
    }
    backward(gates, values, slopes, probabilities, gradient);
    return loss;
  }
}
