// How likely each value of each output is, if every network's answer is as uncertain as the network says.
import { range, sort, sum } from 'd3-array';
import { remembered } from '../../core/remembered.ts';
import { wrapTo } from '../../core/types.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import type { Instance } from '../../dvm/binding.ts';
import { countIn } from '../../dvm/data.ts';
import { type Asking, Askings, placeCount, setLogOdds, weigh } from '../../dvm/diagram/diagram.ts';
import { recordDiagram } from '../../dvm/diagram/record.ts';
import type { Walk } from '../../dvm/diagram/walker.ts';
import { ExactEngine, refuse } from '../../dvm/exact/engine.ts';
import { addressOf, lengthsOf } from '../../dvm/layout.ts';
import { MOST_TURNS } from '../../dvm/misses.ts';
import { checkModel, isPerception } from '../../dvm/model/model.ts';
import { outOfRange } from '../../dvm/perception/answers.ts';
import { scoresOf } from '../../dvm/perception/forward.ts';
import type { Perception } from '../../dvm/perception/perception.ts';
import { leavesOf, measurementsOf, outcomeOf } from '../../dvm/perception/thresholds.ts';
import type { Program } from '../../dvm/program.ts';
import { prepareRun, type RunOptions } from '../../dvm/run.ts';
import { declaredType } from '../../dvm/values.ts';
import type { Shaped } from '../../examples/example.ts';
import { Random } from '../random.ts';
import { withFixed } from '../reuse/fixing.ts';

export interface Chance {
  readonly value: number;
  readonly probability: number;
}

export interface Probabilities {
  /** For each global, other than a `const` or an input that stays as it is, and for each of its cells: the likeliest values first. */
  readonly outputs: Record<string, Shaped<Chance[]>>;
  /** If the run can go too many ways to sum them all: the number of random runs that these are shares of. */
  readonly samples?: number;
}

const LISTED = { most: 5, least: 0.001 };
const SAMPLES = 2000;
const MOST_CELLS = 2 ** 14;

/** Is told, for an output cell's position, of a value and some of its probability. */
type Tell = (cell: number, value: number, probability: number) => void;

function logOddsOf(
  walk: Walk,
  fillings: readonly Perception[],
  { data }: Instance,
): (asking: Asking) => Float64Array {
  const encoded = fillings.map(() => new Map<string, Float32Array>());
  const known = new Map<Asking, Float64Array>();
  return (asking) =>
    remembered(known, asking, () => {
      const { decision, tuple, count } = asking;
      const [filling, logOdds] = [fillings[decision], new Float64Array(count).fill(-Infinity)];
      if (filling.kind === 'thresholds') {
        const { hole } = walk.executable.decisions[decision];
        logOdds[
          walk.outcomes[decision].indexOf(
            outcomeOf(filling.tree, measurementsOf(hole, data!, tuple)),
          )
        ] = 0;
      } else if (outOfRange(filling, tuple) < 0) {
        setLogOdds(logOdds, 0, scoresOf(filling, data!, tuple, encoded[decision]));
      }
      return logOdds;
    });
}

/** Says whether that was affordable. */
function sumAll(
  walk: Walk,
  instance: Instance,
  addresses: number[],
  oddsOf: (asking: Asking) => Float64Array,
  tell: Tell,
): boolean {
  const diagram = recordDiagram(walk, instance, addresses);
  if (!diagram) return false;
  const { askings, firstShown, shown } = diagram;
  const logOdds = new Float64Array(placeCount(askings.all));
  for (const asking of askings.all) logOdds.set(oddsOf(asking), asking.row);
  const ending = Math.exp(weigh(diagram, logOdds, undefined));
  weigh(diagram, logOdds, undefined, (edge, probability) => {
    for (let at = firstShown[edge]; at < firstShown[edge + 1]; at += 2) {
      tell(shown[at], shown[at + 1], probability * ending);
    }
  });
  return true;
}

function sample(
  walk: Walk,
  instance: Instance,
  addresses: number[],
  oddsOf: (asking: Asking) => Float64Array,
  tell: Tell,
): void {
  const { executable, outcomes, turnLimit, checkpoint } = walk;
  const [engine, askings, random] = [
    new ExactEngine(executable, { checkpoint }),
    new Askings(outcomes),
    new Random(1),
  ];
  for (let run = 0; run < SAMPLES; run++) {
    const made = new Map<Asking, number>();
    const draw = (decision: number, observed: Int32Array): number => {
      const width = executable.decisions[decision].hole.observed.length;
      const asking = askings.all[askings.add(decision, observed.subarray(0, width))];
      return remembered(made, asking, () => {
        let left = random.fraction();
        return oddsOf(asking).findIndex((each) => (left -= Math.exp(each)) < 0);
      });
    };
    const policy = (decision: number, observed: Int32Array): number =>
      outcomes[decision][draw(decision, observed)] ?? refuse(() => ({ message: 'no answer' }));
    if (!engine.run(instance, policy, turnLimit)) continue;
    addresses.forEach((address, cell) => tell(cell, engine.cells[address], 1 / SAMPLES));
  }
}

function inShape<Cell>(cells: Cell[], [rows, columns]: number[]): Shaped<Cell> {
  if (rows === undefined) return cells[0];
  if (columns === undefined) return cells;
  return Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
}

/** Holes over integers answer as in a run. A way that faults has no output, so a cell's probabilities may not add up to 1. */
export function probabilities(program: Program, options: RunOptions = {}): Probabilities {
  const { instance, checkpoint } = prepareRun(program, options);
  const { executable: whole } = program;
  checkModel(whole, options.model);
  const all = options.model?.fillings ?? [];
  const fixed = new Map(
    all.flatMap((filling, at) => (isPerception(filling) ? [] : [[at, filling]])),
  );
  const fillings = all.filter(isPerception);
  const outcomes = fillings.map((each) =>
    each.kind === 'thresholds' ? leavesOf(each.tree) : each.outcomes,
  );
  const walk = {
    executable: withFixed(whole, [{ fillings: fixed }]),
    outcomes,
    turnLimit: MOST_TURNS,
    checkpoint,
  };

  const { layout, input } = instance;
  const constants = program.core?.globals.filter(
    (each) => each.readOnly && each.storage === 'global',
  );
  const globals = [...whole.storage.globals.variables.values()]
    .filter(({ variable }) => !variable.hidden && variable.type !== 'float')
    .filter(({ variable }) => !constants?.some(({ name }) => name === variable.name))
    .map((stored) => ({
      stored,
      first: addressOf(layout, stored),
      lengths: lengthsOf(layout, stored),
    }));
  if (sum(globals, ({ lengths }) => countIn(lengths)) > MOST_CELLS) {
    fail(
      undefined,
      `probabilities are given only if the globals have at most ${counted(MOST_CELLS, 'integer')}`,
    );
  }
  const addresses = globals.flatMap(({ first, lengths }) => range(first, first + countIn(lengths)));
  const chances = new Map(addresses.map((address) => [address, new Map<number, number>()]));
  const tell: Tell = (cell, value, probability) => {
    const own = chances.get(addresses[cell])!;
    own.set(value, (own.get(value) ?? 0) + probability);
  };
  const oddsOf = logOddsOf(walk, fillings, instance);
  const isSummed = sumAll(walk, instance, addresses, oddsOf, tell);
  if (!isSummed) sample(walk, instance, addresses, oddsOf, tell);

  const given = new Map(input.addresses.map((address, at) => [address, input.values[at]]));
  const stays = (address: number): boolean =>
    [...chances.get(address)!.keys()].every((value) => value === given.get(address));
  const outputs = globals.flatMap(({ stored: { variable }, first, lengths }) => {
    const own = range(first, first + countIn(lengths));
    if (own.every(stays)) return [];
    const cells = own.map((address) =>
      sort(chances.get(address)!, ([, probability]) => -probability)
        .filter(
          ([, probability], rank) =>
            rank === 0 || (rank < LISTED.most && probability >= LISTED.least),
        )
        .map(([bits, probability]) => ({
          value: wrapTo(declaredType(variable), bits),
          probability: Math.min(1, probability),
        })),
    );
    return [[variable.name, inShape(cells, lengths)] as const];
  });
  return { outputs: Object.fromEntries(outputs), samples: isSummed ? undefined : SAMPLES };
}
