// The default learner beside a solver, on a suite of tasks. Both are whole processes with the same limit of
// time, and an answer counts only if it gets every held-out example right.
import { join } from 'node:path';
import { sum } from 'd3-array';
import { evaluate, type Example, parse, type Program, readModel } from '../../../kernel/index.ts';
import { readSource, writeText } from '../../../kernel/internal.ts';
import { HNCP_SCRIPT } from '../../hncp-script.ts';
import { drawExamples, jsonLines, sketchOf, type Task } from '../../tasks/task.ts';
import type { Benchmark, Measurement } from '../benchmark.ts';
import { executeWithin, inScratchFolder } from '../timing.ts';

/** In milliseconds. A failure counts as this. */
export const LIMIT = 10_000;

const SEED = 1;

/** One way of putting a task to a solver. */
export interface Attempt {
  readonly words: readonly string[];
  /** Goes into a file, whose name follows the words. */
  readonly text: string;
  /** Whether what the solver printed is an answer that gets all these examples right. */
  isRight(output: string, examples: readonly Example[]): boolean;
}

export interface Solver {
  /** Of its program. */
  readonly name: string;
  attempts(program: Program, examples: readonly Example[]): Attempt[];
}

function race(solver: Solver, task: Task, folder: string): Measurement {
  const sketch = sketchOf(task);
  const program = parse(sketch);
  const [train, test] = [drawExamples(task, 'train', SEED), drawExamples(task, 'test', SEED)];
  const timeOf = (
    [name, ...words]: string[],
    limit: number,
    isRight: (output: string, status: number | null) => boolean,
  ): number => {
    const started = performance.now();
    const ending = executeWithin(Math.ceil(limit), folder, name, ...words);
    const time = Math.min(limit, performance.now() - started);
    return ending && isRight(ending.output, ending.status) ? time : limit;
  };

  writeText(join(folder, 'train.jsonl'), jsonLines(train));
  const flags = ['--data', 'train.jsonl', '--out', 'model.json', '--seed', `${SEED}`];
  const training = [process.execPath, HNCP_SCRIPT, 'train', sketch.name, ...flags];
  const ours = timeOf(training, LIMIT, (_, status) => {
    if (status !== 0) return false;
    const model = readModel(readSource(join(folder, 'model.json')));
    return evaluate(program, test, { model }).accuracy === 1;
  });

  // The peer has the time of its best attempt, so each need only beat the earlier ones.
  const peer = solver.attempts(program, train).reduce((best, attempt) => {
    writeText(join(folder, 'task'), attempt.text);
    const words = [solver.name, ...attempt.words, 'task'];
    return timeOf(words, best, (output) => attempt.isRight(output, test));
  }, LIMIT);
  return { ours, peer };
}

/** A benchmark for each task, and two with targets from the same runs. */
export function beside(solver: Solver, tasks: readonly Task[]): Benchmark[] {
  const { name: peerName } = solver;
  const each = tasks.map((task): Benchmark => {
    let measured: Promise<Measurement> | undefined;
    const measure = (): Promise<Measurement> =>
      (measured ??= inScratchFolder((folder) => race(solver, task, folder)));
    return { name: `${peerName}-${task.name}`, peerName, unit: 'ms', measure };
  });
  async function measureAll(): Promise<Measurement[]> {
    const all: Measurement[] = [];
    for (const benchmark of each) all.push(await benchmark.measure());
    return all;
  }
  const total: Benchmark = {
    name: `${peerName}-total`,
    peerName,
    unit: 'ms',
    target: 1 / 2,
    async measure() {
      const all = await measureAll();
      return { ours: sum(all, ({ ours }) => ours), peer: sum(all, ({ peer }) => peer) };
    },
  };
  const missed: Benchmark = {
    name: `${peerName}-missed`,
    peerName: `solved by ${peerName}`,
    unit: 'tasks',
    target: 0,
    async measure() {
      const solved = (await measureAll()).filter(({ peer }) => peer < LIMIT);
      return { ours: solved.filter(({ ours }) => ours === LIMIT).length, peer: solved.length };
    },
  };
  return [...each, total, missed];
}
