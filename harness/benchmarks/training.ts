// Training, beside the times recorded for peers that cannot be installed with us.
import { join } from 'node:path';
import { median } from 'd3-array';
import { type Example, HncpError, type Learner, Random } from '../../kernel/index.ts';
import { writeText } from '../../kernel/internal.ts';
import { add, addition } from '../tasks/add.ts';
import { digits } from '../tasks/draw.ts';
import { sort } from '../tasks/sort.ts';
import { folderOf, jsonLines, type Task } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import type { Benchmark } from './benchmark.ts';
import { hncp, inScratchFolder, millisecondsOf } from './timing.ts';

const SEEDS = [1, 2, 3];
const TESTS = { examples: 32, length: 64 };

interface Contest {
  readonly task: Task;
  readonly example: (random: Random, length: number) => Example;
  readonly examples: number;
}

const DESCENDING: Contest = {
  task: sort,
  examples: 256,
  example(random, length) {
    const a = digits(random, length);
    return { input: { a }, output: { a: a.toSorted((left, right) => right - left) } };
  },
};

const WITH_CARRY: Contest = {
  task: add,
  examples: 256,
  example: (random, length) => addition(random, length, random.below(2)),
};

const ASCENDING: Contest = {
  task: sort,
  examples: 272,
  example: (random, length) => sort.example(random, length, 'train'),
};

interface Row extends Pick<Benchmark, 'name' | 'peerName' | 'target' | 'goal'> {
  readonly contest: Contest;
  readonly length: number;
  readonly learner: Learner;
  /** The peer's. docs/performance.md says how they were measured. */
  readonly seconds: number;
}

/** What `hncp train` reports in a new process. A model that is not exact has no time. */
function millisecondsFor({ contest, length, learner }: Row, seed: number, folder: string): number {
  const random = new Random(seed);
  const write = (file: string, examples: number, size: number): void => {
    const drawn = Array.from({ length: examples }, () => contest.example(random, size));
    writeText(join(folder, file), jsonLines(drawn));
  };
  write('train.jsonl', contest.examples, length);
  write('test.jsonl', TESTS.examples, TESTS.length);
  const sketch = join(folderOf(contest.task), 'sketch.hncp');
  const report = (command: string, flags: string): Record<string, number> =>
    JSON.parse(hncp(folder, command, sketch, '--json', ...flags.split(' '))) as Record<
      string,
      number
    >;
  const { seconds } = report(
    'train',
    `--data train.jsonl --out m.json --learner ${learner} --seed ${seed}`,
  );
  if (report('eval', '--data test.jsonl --model m.json').accuracy === 1) return 1000 * seconds;
  throw new HncpError({ message: `seed ${seed} is not exact at length ${TESTS.length}` });
}

const DEEPPROBLOG = [
  { name: 'sort-3', contest: DESCENDING, length: 3, seconds: 1.75 },
  { name: 'sort-4', contest: DESCENDING, length: 4, seconds: 4.7 },
  { name: 'add-2', contest: WITH_CARRY, length: 2, seconds: 20.4 },
  { name: 'add-4', contest: WITH_CARRY, length: 4, seconds: 87.7 },
];

function besideDeepProbLog(prefix: string, learner: Learner, target: number): Row[] {
  const shared = { learner, peerName: 'DeepProbLog, recorded', target, goal: 1 / 100 };
  return DEEPPROBLOG.map((row) => ({ ...row, ...shared, name: `${prefix}-${row.name}` }));
}

const ROWS: readonly Row[] = [
  ...besideDeepProbLog('train', 'auto', 1 / 20),
  ...besideDeepProbLog('network', 'network', 1 / 50),
  {
    name: 'network-sort-8',
    contest: ASCENDING,
    length: 8,
    learner: 'network',
    seconds: 1.07,
    peerName: 'dense design on an H200, recorded',
    target: 1 / 10,
    goal: 1 / 25,
  },
];

/** The whole process, with its start and its verdict. */
const MEDIAN_DATASET: Benchmark = {
  name: 'train-datasets',
  peerName: 'the most allowed',
  unit: 'ms',
  target: 1,
  measure: () =>
    inScratchFolder(async (folder) => {
      const words = ['sketch.hncp', '--data', 'train.jsonl', '--out', join(folder, 'model.json')];
      const times: number[] = [];
      for (const task of TASKS) {
        times.push(await millisecondsOf(() => hncp(folderOf(task), 'train', ...words)));
      }
      return { ours: median(times)!, peer: 500 };
    }),
};

export const TRAINING_BENCHMARKS: readonly Benchmark[] = [
  ...ROWS.map((row) => ({
    ...row,
    unit: 'ms',
    measure: () =>
      inScratchFolder((folder) => ({
        ours: median(SEEDS.map((seed) => millisecondsFor(row, seed, folder)))!,
        peer: 1000 * row.seconds,
      })),
  })),
  MEDIAN_DATASET,
];
