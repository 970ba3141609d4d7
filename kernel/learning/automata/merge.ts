// Learns hidden machines by state merging, where a hole's values are only labels that holes read.
import type { Filling } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import type { Finder, Finding } from '../search.ts';
import { type TableEntry, tableOf } from '../tables/tables.ts';
import { BlueFringe } from './blue-fringe.ts';
import { type Labels, labelsOf } from './labels.ts';
import { PrefixTree } from './prefix-tree.ts';
import { Tracer, type Transition } from './traces.ts';

/** The other searches find a machine of a few states, or its rule, about as soon. From 8 on they seldom do. */
const STATES = { fewest: 4, many: 8 };
const SHARES = { few: 1, many: 30 };

/** The shares of the budget for reading examples, and for all of this search. The rest is left to rules. */
const WORK = { reading: 0.15, all: 0.6 };

/** Transitions times letters. The prefix tree reserves 16 bytes for each, and touches few of them. */
const MOST_PLACES = 2 ** 24;

/** It gives up once this many more examples have said nothing about the machine than have said something. */
const MOST_SILENT = 8;

/** No smaller machine is sought once the outputs that agree have this many times the bits of its table. */
const CONVINCING = 3;

function* read(problem: Problem, tracer: Tracer): Generator<undefined, Transition[][]> {
  const traces: Transition[][] = [];
  let [transitions, silent, work] = [0, 0, 0];
  for (const example of problem.allExamples) {
    const before = problem.work;
    const trace = tracer.traceOf(example);
    work += problem.work - before;
    if (trace) {
      transitions += trace.length;
      if (transitions * tracer.letters.tuples.length > MOST_PLACES) break;
      traces.push(trace);
    } else if (++silent > traces.length + MOST_SILENT) return [];
    if (work > WORK.reading * problem.budget) break;
    yield;
  }
  return traces;
}

/** States that have no value yet take the free ones, in the order in which they were found. */
function tablesOf(
  { executable }: Problem,
  { stateAt, states }: Labels,
  letters: readonly number[][],
  tree: PrefixTree,
  nodes: ReadonlySet<number>,
): Filling[] {
  const free = states.filter((value) => !tree.named.has(value));
  const values = new Map(tree.values);
  for (const node of nodes) {
    if (!values.has(node) && node !== tree.stateless) values.set(node, free.shift()!);
  }
  const entries = executable.decisions.map((): TableEntry[] => []);
  for (const node of nodes) {
    for (const { letter, to } of tree.edgesOf(node)) {
      const [decision, ...observed] = letters[letter];
      const tuple = observed.slice(0, executable.decisions[decision].hole.observed.length);
      if (stateAt[decision] >= 0) tuple[stateAt[decision]] = values.get(node)!;
      entries[decision].push({ decision, tuple, outcome: values.get(to)! });
    }
  }
  return entries.map(tableOf);
}

function* mergeStates(problem: Problem, labels: Labels): Finding {
  const lastWork = problem.work + WORK.all * problem.budget;
  const tracer = new Tracer(problem, labels);
  const traces = yield* read(problem, tracer);
  if (traces.length === 0) return;
  const letters = tracer.letters.tuples;
  const tree = new PrefixTree(
    traces,
    letters.map(([decision]) => ({
      observesState: labels.stateAt[decision] >= 0,
      givesState: labels.isState[decision],
    })),
  );
  problem.spend(traces.reduce((total, { length }) => total + 100 * length, 0));
  if (tree.isContradictory) return;
  const roots = [tree.stateless, ...tree.named.values()];
  const named = labels.states.flatMap((value) => tree.named.get(value) ?? []);
  const fringe = new BlueFringe(problem, tree, roots, named);
  for (const machine of fringe.machines(labels.states.length)) {
    if (machine) {
      const { reds, moves, evidence } = machine;
      yield tablesOf(problem, labels, letters, tree, new Set([...roots, ...reds]));
      if (evidence > CONVINCING * moves.length * Math.log2(reds.length)) return;
    }
    if (problem.work > lastWork) return;
    yield;
  }
}

export function stateMergers(problem: Problem): Finder[] {
  if (problem.outcomes.every(({ length }) => length < STATES.fewest)) return [];
  const labels = labelsOf(problem);
  if (!labels || labels.states.length < STATES.fewest) return [];
  const share = labels.states.length < STATES.many ? SHARES.few : SHARES.many;
  return [{ share, finding: mergeStates(problem, labels) }];
}
