// Tells from the values that reach its holes whether a sketch is a machine whose program lies in tables.
// Such holes observe a line number or a state, and not the data: any example can lead to any row.
import type { BoundExample } from '../../dvm/binding.ts';
import type { TableShape } from '../../dvm/exact/table-map.ts';
import { rangesOf, TupleIndex } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import { Random } from '../random.ts';

/** Annealing seldom finds a program with more rows than this, or with more outcomes in a column. */
const MOST = { rows: 40, outcomes: 64 };

/** So many examples are run so many times each on random choices. Fewer examples tell too little. */
const PROBES = { examples: 4, runs: 16 };

/** The share of all rows that one example must reach, on average. Random runs miss a few by chance. */
const COVERAGE = 0.7;

/** Two holes may observe the same for two results, such as a digit and a carry. So many are an instruction's fields. */
const FIELDS = 3;

/** Decisions that observe the same expressions are the columns of one table, as the fields of an instruction are. */
export function tableShapes({ executable, probed }: Problem): TableShape[] {
  const shapes = new Map<string, TableShape & { decisions: number[] }>();
  executable.decisions.forEach(({ hole: { observed }, holeIndex }, decision) => {
    const key = JSON.stringify(observed);
    const ranges = rangesOf(probed[holeIndex].tuples, observed.length);
    if (!shapes.has(key)) shapes.set(key, { decisions: [], ranges });
    shapes.get(key)!.decisions.push(decision);
  });
  return [...shapes.values()];
}

function readsFewRowsAlike(problem: Problem, shapes: readonly TableShape[]): boolean {
  const { executable, outcomes, probed, allExamples } = problem;
  const holes = shapes.map(({ decisions }) => executable.decisions[decisions[0]].holeIndex);
  const rows = holes.reduce((total, hole) => total + probed[hole].tuples.length, 0);
  if (rows > MOST.rows || outcomes.some(({ length }) => length > MOST.outcomes)) return false;
  if (allExamples.length < PROBES.examples) return false;

  const random = new Random(0);
  function rowsReachedBy(example: BoundExample): number {
    const reached = probed.map(({ width }) => new TupleIndex(width));
    for (let run = 0; run < PROBES.runs; run++) {
      problem.run(example, (decision, observed) => {
        const hole = executable.decisions[decision].holeIndex;
        if (probed[hole].find(observed) >= 0) reached[hole].add(observed);
        return random.pick(outcomes[decision]);
      });
    }
    return holes.reduce((total, hole) => total + reached[hole].tuples.length, 0);
  }
  let total = 0;
  for (let count = 1; count <= PROBES.examples; count++) {
    total += rowsReachedBy(random.pick(allExamples));
    const mostPossible = total + (PROBES.examples - count) * rows;
    if (mostPossible < COVERAGE * PROBES.examples * rows) return false;
  }
  return true;
}

/** By `Problem.probed`, which a problem shares with its samples. */
const knownColumns = new WeakMap<object, number>();

/** How many columns the widest table of a program has, or 0 if the sketch is no program. */
function columnsOfProgram(problem: Problem): number {
  if (!knownColumns.has(problem.probed)) {
    const shapes = tableShapes(problem);
    // Constants beside a table are no fields of its rows.
    const tables = shapes.filter(({ ranges }) => ranges.length > 0 || shapes.length === 1);
    const columns = Math.max(0, ...tables.map(({ decisions }) => decisions.length));
    knownColumns.set(problem.probed, readsFewRowsAlike(problem, shapes) ? columns : 0);
  }
  return knownColumns.get(problem.probed)!;
}

/** Whether the tables have few rows, and each example can reach about all of them. */
export function isProgram(problem: Problem): boolean {
  return columnsOfProgram(problem) > 0;
}

/** Whether it is a program whose rows are instructions. People read those as a table, and not as a rule for each field. */
export function isListing(problem: Problem): boolean {
  return columnsOfProgram(problem) >= FIELDS;
}
