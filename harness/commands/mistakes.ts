// `harness mistakes`: how often a failed training names the mistake that was planted in its sketch.
import { command, STATUS } from '../../kernel/internal.ts';
import { printColumns } from '../columns.ts';
import { drawMistakes, judge } from '../mistakes/judge.ts';
import { MISTAKE_KINDS } from '../mistakes/plant.ts';
import { TASKS } from '../tasks/tasks.ts';
import { wholeNumbers } from './whole-number.ts';

/** The first cause must be the true one for this share of the trainings that fail. */
const TARGET = 4 / 5;

export const mistakesCommand = command({
  name: 'mistakes',
  summary: "Plant mistakes in the tasks' sketches, and count how often training names them",
  options: {
    task: {
      type: 'string',
      array: true,
      requiresArg: true,
      choices: TASKS.map(({ name }) => name),
      describe: 'Only these tasks',
    },
    each: {
      type: 'number',
      takes: wholeNumbers(1, 1000),
      requiresArg: true,
      default: 1,
      describe: 'How many mistakes of each kind to draw for each task, at most',
    },
    seed: {
      type: 'number',
      takes: wholeNumbers(0, 2 ** 30),
      requiresArg: true,
      default: 1,
      describe: 'For the mistakes, the examples and the trainings',
    },
  },
  perform(flags, workspace) {
    const { each, seed } = flags;
    const planted = TASKS.filter(({ name }) => flags.task?.includes(name) ?? true).flatMap((task) =>
      drawMistakes(task, each, seed).map((mistake) => ({ task, mistake })),
    );
    const mistakes = planted.map(({ task, mistake }, index) => {
      const { kind, description } = mistake;
      workspace.progress({ fraction: index / planted.length, text: `${task.name}, ${kind}` });
      const { judgement, cause } = judge(task, mistake, seed);
      return {
        task: task.name,
        kind,
        description,
        judgement,
        cause: cause?.message,
        hint: cause?.hint,
      };
    });

    const scoreOf = (
      some: typeof mistakes,
    ): { planted: number; failed: number; named: number } => ({
      planted: some.length,
      failed: some.filter(({ judgement }) => judgement !== 'harmless').length,
      named: some.filter(({ judgement }) => judgement === 'true').length,
    });
    const kinds = MISTAKE_KINDS.map((kind) => ({
      kind,
      ...scoreOf(mistakes.filter((mistake) => mistake.kind === kind)),
    }));
    const total = scoreOf(mistakes);
    const holds = total.named >= TARGET * total.failed;
    const missed = mistakes
      .filter(({ judgement }) => judgement === 'false')
      .map(
        ({ task, description, cause }) => `${task}, ${description}\n    named instead: ${cause}\n`,
      );
    const table = printColumns([
      ['mistake', 'planted', 'failed', 'named first'],
      ...[...kinds, { kind: 'all', ...total }].map(({ kind, planted, failed, named }) =>
        [kind, planted, failed, named].map(String),
      ),
    ]);
    const standing = `${holds ? 'which meets' : 'short of'} the target of ${100 * TARGET}%`;
    const ending = `the first cause was the true one in ${total.named} of ${total.failed} failed trainings, ${standing}\n`;
    return {
      report: { ...total, holds, kinds, mistakes },
      text: missed.join('') + table + ending,
      status: holds ? STATUS.done : STATUS.fault,
    };
  },
});
