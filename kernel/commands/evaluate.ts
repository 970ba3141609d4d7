import { diagnosticToJson } from '../diagnostics/diagnostics.ts';
import { evaluate } from '../dvm/evaluate.ts';
import type { Program } from '../dvm/program.ts';
import type { Example } from '../examples/example.ts';
import { command } from './command.ts';
import { joinedExamples } from './example-files.ts';
import { missToJson, printScore } from './misses.ts';
import { DATA, MODEL, SKETCH } from './options.ts';

export interface EvaluationDetail {
  readonly program: Program;
  readonly examples: readonly Example[];
}

export const evalCommand = command({
  name: 'eval',
  summary: 'Count the examples whose whole output is right',
  subject: SKETCH,
  options: { data: DATA, model: MODEL },
  async perform(flags, workspace) {
    const program = workspace.program(flags.subject);
    const given = await joinedExamples(flags.data, workspace);
    const { examples, correct, accuracy, seconds, misses, notices } = evaluate(program, given, {
      model: workspace.model(flags.model, program),
      checkpoint: workspace.checkpoint,
    });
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
      detail: { program, examples: given } satisfies EvaluationDetail,
    };
  },
});
