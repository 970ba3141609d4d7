import { diagnosticToJson } from '../diagnostics/diagnostics.ts';
import { Binder, type BoundExample } from '../dvm/binding.ts';
import { evaluateBound } from '../dvm/evaluate.ts';
import type { Model } from '../dvm/model/model.ts';
import type { Program } from '../dvm/program.ts';
import { checkExamples } from '../examples/read.ts';
import { command } from './command.ts';
import { joinedExamples } from './example-files.ts';
import { missToJson, printScore } from './misses.ts';
import { DATA, MODEL, SKETCH } from './options.ts';

export interface EvaluationDetail {
  readonly program: Program;
  readonly model?: Model;
  readonly bound: readonly BoundExample[];
}

export const evalCommand = command({
  name: 'eval',
  summary: 'Count the examples whose whole output is right',
  subject: SKETCH,
  options: { data: DATA, model: MODEL },
  async perform(flags, workspace) {
    const program = workspace.program(flags.subject);
    const given = await joinedExamples(flags.data, workspace);
    const model = workspace.model(flags.model, program);
    const [{ executable }, { checkpoint }] = [program, workspace];
    const started = performance.now();
    const binder = new Binder(executable);
    const bound = binder.bindAll(checkExamples(given));
    const evaluation = evaluateBound(executable, binder, bound, { model, checkpoint }, started);
    const { examples, correct, accuracy, seconds, misses, notices } = evaluation;
    return {
      report: {
        examples,
        correct,
        accuracy,
        seconds,
        misses: misses.map(missToJson),
        notices: notices.map(diagnosticToJson),
      },
      text: `${printScore({ correct, examples })}\n`,
      notices,
      misses,
      detail: { program, model, bound } satisfies EvaluationDetail,
    };
  },
});
