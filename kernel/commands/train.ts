import type { Example } from '../examples/example.ts';
import { counted, diagnosticToJson, grouped } from '../language/diagnostics.ts';
import { isInteger32 } from '../language/operators.ts';
import type { Model } from '../learning/model.ts';
import type { Rival } from '../learning/search.ts';
import { summarise } from '../learning/summary.ts';
import { LEARNER_NAMES, train, type TrainingProgress } from '../learning/train.ts';
import { command, type Progress, STATUS, UsageError } from './command.ts';
import { joinedExamples } from './example-files.ts';
import { listOfMisses, missToJson } from './misses.ts';
import { DATA, FORCE, SKETCH } from './options.ts';

export interface TrainingDetail {
  readonly model: Model;
  readonly examples: readonly Example[];
}

function progressOf(training: TrainingProgress): Progress {
  const { spent, loss, explained } = training;
  const parts = [
    `${Math.floor(100 * spent)}% of the budget`,
    loss !== undefined && `loss ${loss.toFixed(3)}`,
    explained !== undefined && `${Math.floor(100 * explained)}% explained`,
  ];
  return { fraction: spent, text: parts.filter(Boolean).join(', '), training };
}

function describeRival({ hole, rule, input, output, rivalOutput }: Rival): string[] {
  return [
    `another rule for ${hole} explains the examples equally well: ${rule}`,
    `    on the input ${JSON.stringify(input)}`,
    `    the model gives ${JSON.stringify(output)}`,
    `    the rival gives ${JSON.stringify(rivalOutput)}`,
    '    add an example with this input to settle it',
  ];
}

export const trainCommand = command({
  name: 'train',
  summary: "Fill a sketch's holes from examples",
  subject: SKETCH,
  options: {
    data: DATA,
    out: { type: 'string', requiresArg: true, describe: 'The file to write the model to' },
    force: FORCE,
    seed: {
      type: 'number',
      requiresArg: true,
      default: 1,
      describe: 'The same seed gives the same model',
    },
    learner: { choices: LEARNER_NAMES, default: LEARNER_NAMES[0], describe: 'How to learn' },
    budget: {
      type: 'number',
      requiresArg: true,
      default: 1,
      describe: 'How long to try, as a multiple of the usual 5 to 10 seconds',
    },
  },
  async perform({ subject, data, out, force, seed, learner, budget }, workspace) {
    if (!isInteger32(seed)) {
      throw new UsageError({ message: '--seed takes a whole number that fits in 32 bits' });
    }
    if (!(budget > 0 && budget < Infinity)) {
      throw new UsageError({ message: '--budget takes a positive number' });
    }
    const program = workspace.program(subject);
    const given = await joinedExamples(data, workspace);
    const keep = workspace.modelKeeper({ out, force }, program);
    const { model, examples, explained, misses, rivals, seconds, notices } = train(program, given, {
      seed,
      learner,
      budget,
      onProgress: (progress) => workspace.progress(progressOf(progress)),
      checkpoint: workspace.checkpoint,
    });
    keep(model);
    const lines = [
      `explained ${grouped(explained)} of ${counted(examples, 'example')} in ${seconds.toFixed(2)} s`,
      ...summarise(program.executable, model),
      ...rivals.flatMap(describeRival),
    ];
    if (misses.length > 0) lines.push(listOfMisses(misses));
    return {
      report: {
        examples,
        explained,
        seconds,
        unexplained: misses.map(missToJson),
        rivals,
        notices: notices.map(diagnosticToJson),
      },
      text: `${lines.join('\n')}\n`,
      notices,
      misses,
      detail: { model, examples: given } satisfies TrainingDetail,
      status: misses.length > 0 ? STATUS.unexplained : STATUS.done,
    };
  },
});
