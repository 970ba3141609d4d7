// Learns hidden machines by state merging, where a hole's values are only labels that holes read.
import { sum } from 'd3-array';
import type { Filling } from '../../dvm/model/model.ts';
import { compareTuples } from '../../dvm/model/tuples.ts';
import type { Problem } from '../problem.ts';
import type { Finder, Finding } from '../search.ts';
import { type TableEntry, tableOf } from '../tables/tables.ts';
import { BlueFringe } from './blue-fringe.ts';
import { type Labels, labelsOf } from './labels.ts';
import { PrefixTree } from './prefix-tree.ts';
import { Tracer, type Transition } from './traces.ts';

/** The other searches may still find a machine with fewer states than this, or its rule. From here on they seldom do. */
const MANY_STATES = 8;
const SHARES = { few: 1, many: 6 };

/** For each cell of the examples, the work that comes before any other search. Most first attempts need half. */
const HEAD_START = 3000;

/**
 * A second search allows for wrong outputs. It prices each as if one in 32 were, and joins in once the
 * first has had time for a few attempts.
 */
const AMONG_MISTAKES = { missBits: 5, share: 1 / 3, delay: 1e7 };

/** The share of the budget for reading examples. */
const READING = 0.15;

/** Transitions times letters. The prefix tree reserves 24 bytes for each, and touches few of them. */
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
    if (work > READING * problem.budget) break;
    yield;
  }
  return traces;
}

/** States that have no value yet take the free ones breadth first, so a counter's are in their natural order. */
function tablesOf(
  { executable }: Problem,
  { stateAt, states }: Labels,
  letters: readonly number[][],
  tree: PrefixTree,
  roots: readonly number[],
): Filling[] {
  const free = states.filter((value) => !tree.named.has(value));
  const values = new Map(tree.values);
  const entries = executable.decisions.map((): TableEntry[] => []);
  const nodes = [...roots];
  for (const node of nodes) {
    const edges = tree.edgesOf(node);
    edges.sort((first, second) => compareTuples(letters[first.letter], letters[second.letter]));
    for (const { letter, to } of edges) {
      if (!values.has(to)) {
        values.set(to, free.shift()!);
        nodes.push(to);
      }
      const [decision, ...observed] = letters[letter];
      const tuple = observed.slice(0, executable.decisions[decision].hole.observed.length);
      if (stateAt[decision] >= 0) tuple[stateAt[decision]] = values.get(node)!;
      entries[decision].push({ decision, tuple, outcome: values.get(to)! });
    }
  }
  return entries.map(tableOf);
}

function* mergeStates(problem: Problem, labels: Labels, missBits: number): Finding {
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
    missBits,
  );
  problem.spend(traces.reduce((total, { length }) => total + 100 * length, 0));
  if (tree.isContradictory) return;
  const roots = [tree.stateless, ...tree.named.values()];
  const named = labels.states.flatMap((value) => tree.named.get(value) ?? []);
  const fringe = new BlueFringe(problem, tree, roots, named);
  for (const machine of fringe.machines(labels.states.length)) {
    if (machine) {
      const { reds, moves, evidence } = machine;
      yield tablesOf(problem, labels, letters, tree, roots);
      if (evidence > CONVINCING * moves.length * Math.log2(reds.length)) return;
    }
    yield;
  }
}

export function stateMergers(problem: Problem): Finder[] {
  const labels = labelsOf(problem);
  if (!labels) return [];
  const share = labels.states.length < MANY_STATES ? SHARES.few : SHARES.many;
  const cells = sum(problem.allExamples, ({ input }) => input.values.length);
  const headStart = Math.min(HEAD_START * cells, READING * problem.budget);
  return [
    { share, delay: -headStart / share, finding: mergeStates(problem, labels, Infinity) },
    {
      share: AMONG_MISTAKES.share * share,
      delay: AMONG_MISTAKES.delay,
      finding: mergeStates(problem, labels, AMONG_MISTAKES.missBits),
    },
  ];
}
