// `harness datasets`: each task's sketch, solution, training examples and test examples, as files.
import { command, FORCE, makeFolder, together, writeFolder } from '../../kernel/internal.ts';
import { drawExamples, jsonLines, sketchOf, solutionOf } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';

/** So `train.jsonl` is what the first seed of an experiment trains on. */
const SEED = 1;

export const datasetsCommand = command({
  name: 'datasets',
  summary: "Write each task's sketch, solution and examples",
  options: {
    out: {
      type: 'string',
      requiresArg: true,
      default: 'datasets',
      describe: 'The folder to write to',
    },
    force: FORCE,
  },
  perform({ out, force }) {
    const folders = TASKS.map((task) => {
      const files = new Map([
        ['sketch.hncp', sketchOf(task).text],
        ['solution.hncp', solutionOf(task).text],
        ['train.jsonl', jsonLines(drawExamples(task, 'train', SEED))],
        ['test.jsonl', jsonLines(drawExamples(task, 'test', SEED))],
      ]);
      return writeFolder(makeFolder(out, task.name), files, { force });
    });
    const { written, kept, notices } = together(folders);
    const text = written.map((file) => `wrote ${file}\n`).join('');
    return { report: { files: written, kept }, text, notices };
  },
});
