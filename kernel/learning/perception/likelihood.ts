// How likely an example's output is, as a function of the holes' odds. That function is recorded once for all
// examples that differ only in their real numbers and outputs.
import { remembered } from '../../core/remembered.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import { Askings, type Diagram, narrowed, placeCount, weigh } from '../../dvm/diagram/diagram.ts';
import { recordDiagram } from '../../dvm/diagram/record.ts';
import type { Walk } from '../../dvm/diagram/walker.ts';
import type { Layout } from '../../dvm/layout.ts';
import { Differentiator, type Odds } from '../../dvm/soft/circuit.ts';
import { SoftEngine } from '../../dvm/soft/engine.ts';

export interface Likelihood {
  readonly askings: Askings;
  /** It is of the whole output. Otherwise it is the soft engine's: a product over the output's cells. */
  readonly isWhole: boolean;
  /** In edges or gates. */
  readonly size: number;
  /**
   * Gives its logarithm. It adds to `shares` the slope of that by each of `logOdds`, which for a whole output is how
   * often the run has that outcome, given the output.
   */
  weigh(example: BoundExample, logOdds: Float64Array, shares?: Float64Array): number;
}

/** Edges and gates that are kept, at about 20 bytes each. Others are recorded each time. */
const MOST_KEPT = 2 ** 23;

function ofWholeOutput(diagram: Diagram): Likelihood {
  const { askings, places } = diagram;
  return {
    askings,
    isWhole: true,
    size: places.length,
    weigh({ expected }, logOdds, shares) {
      const count = (edge: number, share: number): void => {
        if (places[edge] >= 0) shares![places[edge]] += share;
      };
      return weigh(diagram, logOdds, expected.values, shares && count);
    },
  };
}

/** Even odds, for whatever a run asks. */
class EvenOdds implements Odds {
  probabilities = new Float64Array(0);
  readonly askings: Askings;

  constructor(private readonly walk: Walk) {
    this.askings = new Askings(walk.outcomes);
  }

  outcomes(decision: number): readonly number[] {
    return this.walk.outcomes[decision];
  }

  row(decision: number, observed: Int32Array): number {
    const width = this.walk.executable.decisions[decision].hole.observed.length;
    const { row, count } =
      this.askings.all[this.askings.add(decision, observed.subarray(0, width))];
    if (row + count > this.probabilities.length) {
      const larger = new Float64Array(2 * (row + count));
      larger.set(this.probabilities);
      this.probabilities = larger;
    }
    this.probabilities.fill(1 / count, row, row + count);
    return row;
  }
}

function ofEachCell(walk: Walk, example: BoundExample, differentiator: Differentiator): Likelihood {
  const odds = new EvenOdds(walk);
  const engine = new SoftEngine(walk.executable, odds, walk);
  engine.record(example, walk.turnLimit);
  const [circuit, { askings }] = [engine.finish(), odds];
  return {
    askings,
    isWhole: false,
    size: circuit.gates.length / 3,
    weigh(_, logOdds, shares) {
      const probabilities = logOdds.map(Math.exp);
      const slopes = new Float64Array(placeCount(askings.all));
      const loss = differentiator.lossAndGradient(circuit, probabilities, slopes);
      shares?.forEach((_, at) => (shares[at] -= slopes[at] * probabilities[at]));
      return -loss;
    },
  };
}

export class Likelihoods {
  private readonly kept = new Map<Layout, Map<string, Likelihood>>();
  private keptSize = 0;
  /** Those at which a diagram has proved too large. */
  private readonly crowded = new Set<Layout>();
  private readonly differentiator = new Differentiator();

  constructor(private readonly walk: Walk) {}

  of(example: BoundExample): Likelihood {
    const { layout, input, expected } = example;
    const kept = remembered(this.kept, layout, () => new Map<string, Likelihood>());
    const key = [input.addresses, input.values, expected.addresses].join(' ');
    const ownKey = (): string => `${key} ${expected.values.join()}`;
    const known = kept.get(key) ?? kept.get(ownKey());
    if (known) return known;
    const { walk, crowded } = this;
    const diagram = crowded.has(layout)
      ? undefined
      : recordDiagram(walk, example, expected.addresses);
    if (!diagram) crowded.add(layout);
    // If examples seldom share a diagram, each keeps only the ways to its own output.
    const isShared = diagram && this.keptSize < MOST_KEPT / 4;
    const likelihood = diagram
      ? ofWholeOutput(isShared ? diagram : narrowed(diagram, expected.values))
      : ofEachCell(walk, example, this.differentiator);
    if (this.keptSize + likelihood.size > MOST_KEPT) return likelihood;
    this.keptSize += likelihood.size;
    kept.set(isShared ? key : ownKey(), likelihood);
    return likelihood;
  }
}
