// Learns hidden machines by state merging, where a hole's values are only labels that holes read.
import { sum } from 'd3-array';
import type { Filling } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import type { Finder, Finding } from '../search.ts';
import { classesOf } from './alphabet.ts';
import { type Attempt, BlueFringe } from './blue-fringe.ts';
import { type Labels, labelsOf } from './labels.ts';
import { tablesOf } from './machine-tables.ts';
import { PrefixTree } from './prefix-tree.ts';
import { READING, Tracer, type Transition } from './traces.ts';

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

/** The share of the budget for trying classes of letters, which may be mistaken. */
const ON_CLASSES = 0.1;

/** With fewer, little is gained by classes of them. */
const MANY_LETTERS = 5;

/** Transitions times letters. The prefix tree reserves 24 bytes for each, and touches few of them. */
const MOST_PLACES = 2 ** 24;

/** It gives up once this many more examples have said nothing about the machine than have said something. */
const MOST_SILENT = 8;

/** No smaller machine is sought once the outputs that agree have this many times the bits of its table. */
const CONVINCING = 3;

function isConvincing({ evidence, moves, reds }: Attempt): boolean {
  return evidence > CONVINCING * moves.length * Math.log2(reds.length);
}

function* read(problem: Problem, tracer: Tracer): Generator<undefined, Transition[][]> {
  const traces: Transition[][] = [];
  let [transitions, silent, work] = [0, 0, 0];
  for (const example of problem.allExamples) {
    const before = problem.work;
    const trace = tracer.traceOf(example);
    work += problem.work - before;
    if (trace) {
      transitions += trace.length;
      if (transitions * tracer.letters.length > MOST_PLACES) break;
      traces.push(trace);
    } else if (++silent > traces.length + MOST_SILENT) return [];
    if (work > READING * problem.budget) break;
    yield;
  }
  return traces;
}

function* mergeStates(problem: Problem, labels: Labels, missBits: number): Finding {
  const tracer = new Tracer(problem, labels);
  const traces = yield* read(problem, tracer);
  if (traces.length === 0) return;
  const { letters } = tracer;

  function treeOf(some: readonly Transition[][]): PrefixTree {
    problem.spend(100 * sum(some, ({ length }) => length));
    return new PrefixTree(some, letters, missBits);
  }

  /** It says whether it has found a convincing machine. */
  function* search(
    tree: PrefixTree,
    classes: readonly number[],
    lastWork: number,
  ): Generator<Filling[] | undefined, boolean> {
    const named = labels.states.flatMap((value) => tree.named.get(value) ?? []);
    for (const machine of new BlueFringe(problem, tree, named).machines(labels.states.length)) {
      yield machine && tablesOf(problem, tree, labels, letters, classes);
      if (machine && isConvincing(machine)) return true;
      if (problem.work > lastWork) break;
    }
    return false;
  }

  const tree = treeOf(traces);
  if (tree.isContradictory) return;
  if (letters.filter(({ givesState }) => givesState).length >= MANY_LETTERS) {
    const classes = yield* classesOf(problem, tree, traces, letters);
    if (classes.some((head, letter) => head !== letter)) {
      const joined = traces.map((trace) =>
        trace.map((each) => ({ ...each, letter: classes[each.letter] })),
      );
      if (yield* search(treeOf(joined), classes, problem.work + ON_CLASSES * problem.budget)) {
        return;
      }
    }
  }
  yield* search(tree, [...letters.keys()], Infinity);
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
