// `harness datasets`: each task's sketch, solution, training examples and test examples, as files.
// The pictures of `digits` take megabytes, so that folder is not committed.
import { command, FORCE, makeFolder, together, writeFolder } from '../../kernel/internal.ts';
import { drawExamples, jsonLines, sketchOf, solutionOf, type Task } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';

/** So `train.jsonl` is what the first seed of an experiment trains on. */
const SEED = 1;

type Files = ReadonlyMap<string, string | Uint8Array>;

function filesOf(task: Task): Files {
  return new Map([
    ['sketch.hncp', sketchOf(task).text],
    ['solution.hncp', solutionOf(task).text],
    ['train.jsonl', jsonLines(drawExamples(task, 'train', SEED))],
    ['test.jsonl', jsonLines(drawExamples(task, 'test', SEED))],
  ]);
}

const DATASETS = new Map<string, () => Files | Promise<Files>>([
  ...TASKS.map((task) => [task.name, () => filesOf(task)] as const),
  ['digits', async () => (await import('../pictures/digits.ts')).digitFiles(SEED)],
]);

export const datasetsCommand = command({
  name: 'datasets',
  summary: "Write each task's sketch, solution and examples, and draw the digits",
  options: {
    only: {
      type: 'string',
      array: true,
      requiresArg: true,
      choices: [...DATASETS.keys()],
      describe: 'Write this dataset alone. Repeat it for several',
    },
    out: {
      type: 'string',
      requiresArg: true,
      default: 'datasets',
      describe: 'The folder to write to',
    },
    force: FORCE,
  },
  async perform({ only, out, force }) {
    const folders = [];
    for (const name of new Set(only ?? DATASETS.keys())) {
      folders.push(writeFolder(makeFolder(out, name), await DATASETS.get(name)!(), { force }));
    }
    const { written, kept, notices } = together(folders);
    const text = written.map((file) => `wrote ${file}\n`).join('');
    return { report: { files: written, kept }, text, notices };
  },
});
