// The examples, dealt into batches of about equal cost, each with its circuit.
import type { BoundExample } from '../../dvm/binding.ts';
import type { Circuit } from '../../dvm/soft/circuit.ts';
import { SoftEngine } from '../../dvm/soft/engine.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { NetworkTable, Row } from './network-table.ts';

export interface Batch {
  readonly examples: BoundExample[];
  readonly circuit: Circuit;
  readonly rows: Row[];
}

/** A batch takes examples until its circuit has this many gates. */
const BATCH_GATES = 2 ** 15;

/** Circuits are kept for the next pass until they have this many gates in all, about 100 MB. */
const MOST_KEPT_GATES = 2 ** 23;

export class Batches {
  private readonly engine: SoftEngine;
  private readonly order: BoundExample[];
  /** The recorded batches, by the position in `order` of their first example. */
  private readonly kept = new Map<number, Batch>();
  private keptGates = 0;
  private position = 0;

  constructor(
    private readonly problem: Problem,
    private readonly table: NetworkTable,
    random: Random,
    examples = problem.examples,
  ) {
    this.engine = new SoftEngine(problem.executable, table, problem);
    this.order = random.shuffled(examples);
  }

  /** Goes round the examples. A batch holds until the next call. */
  next(): Batch {
    const batch = this.kept.get(this.position) ?? this.record();
    this.position = (this.position + batch.examples.length) % this.order.length;
    return batch;
  }

  private record(): Batch {
    const { engine, problem, order, position } = this;
    const examples: BoundExample[] = [];
    for (let at = position; at < order.length && engine.gateCount < BATCH_GATES; at++) {
      examples.push(order[at]);
      problem.spend(engine.record(order[at], problem.turnLimit));
    }
    const gates = engine.gateCount;
    const recorded = engine.soFar();
    const isKept = !recorded.isPruned && this.keptGates + gates <= MOST_KEPT_GATES;
    const circuit = isKept ? engine.finish() : recorded;
    engine.clear();
    const batch = { examples, circuit, rows: this.table.rowsOf(circuit.rows) };
    if (isKept) {
      this.kept.set(position, batch);
      this.keptGates += gates;
    }
    return batch;
  }
}
