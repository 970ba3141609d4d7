// A job keeps only accuracies. Where a sketch was not fitted, `hncp train` can show what was learned and why.
import { join, relative } from 'node:path';
import { groups } from 'd3-array';
import { join as joinWords } from 'shlex';
import type { Diagnostic } from '../../kernel/index.ts';
import { builtFile } from '../jobs/built-file.ts';
import { describeJob, type Job, type JobResult } from '../jobs/job.ts';
import { shareOut } from '../jobs/pool.ts';
import { methodOf } from '../jobs/prepare.ts';
import type { Recipes } from '../jobs/recipe.ts';
import { WORKING_FOLDER } from '../results/turns.ts';
import type { Saved, Saving } from './saver.ts';

/** One for each method and task, about the first training that did not converge. It writes that one's examples. */
export async function unfittedNotices(
  done: readonly { readonly job: Job; readonly result: JobResult }[],
  recipeOf: Recipes,
  out: string,
): Promise<Diagnostic[]> {
  const unfitted = done.flatMap(({ job, result }) => {
    const training = result.findIndex(({ converged }) => !converged);
    if (training < 0 || !methodOf(recipeOf(job)).learner) return [];
    const names = [job.method, `${job.task}.jsonl`].map((name) => name.replace(/[/\\]/g, '_'));
    const path = join(out, WORKING_FOLDER, 'examples', ...names);
    return { job, training, recipe: recipeOf(job), path };
  });
  const waiting = groups(unfitted, ({ path }) => path).map(([, [first]]) => first);
  const notices: Diagnostic[] = [];
  await shareOut<Saving, Saved>({
    worker: [builtFile('../studies/saver.js')],
    cores: 1,
    next: () => waiting.shift(),
    ended({ job, training, recipe, path }, saved) {
      const message = `did not converge: ${describeJob({ ...job, trainings: [job.trainings[training]] })}`;
      if ('failure' in saved) return void notices.push({ message, hint: saved.failure });
      const words = ['hncp', 'train', relative('', saved.sketch), '--data', path];
      words.push('--seed', `${job.seed}`, '--learner', methodOf(recipe).learner!);
      words.push('--out', path.replace(/jsonl$/, 'json'));
      notices.push({ message, hint: `to see what it learned and why, run: ${joinWords(words)}` });
    },
  });
  return notices;
}
