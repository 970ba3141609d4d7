// `harness datasets`: each task's sketch, solution, training examples and test examples, as files.
import { join } from 'node:path';
import { command, writeText } from '../../kernel/index.ts';
import { drawExamples, jsonLines, sketchOf, solutionOf } from '../tasks/task.ts';
import { TASKS } from '../tasks/tasks.ts';
import { makeFolder } from './output-folder.ts';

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
  },
  perform({ out }) {
    const files = TASKS.flatMap((task) => {
      const folder = makeFolder(out, task.name);
      const write = (name: string, text: string): string => {
        writeText(join(folder, name), text);
        return join(folder, name);
      };
      return [
        write('sketch.hncp', sketchOf(task).text),
        write('solution.hncp', solutionOf(task).text),
        write('train.jsonl', jsonLines(drawExamples(task, 'train', SEED))),
        write('test.jsonl', jsonLines(drawExamples(task, 'test', SEED))),
      ];
    });
    return { report: { files }, text: files.map((file) => `wrote ${file}\n`).join('') };
  },
});
