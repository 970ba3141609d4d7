import type { Example } from '../examples/example.ts';
import { counted, diagnosticToJson, grouped } from '../language/diagnostics.ts';
import { evaluate } from '../learning/evaluate.ts';
import { command } from './command.ts';
import { joinedExamples } from './example-files.ts';
import { missToJson } from './misses.ts';
import { DATA, MODEL, SKETCH } from './options.ts';

export interface EvaluationDetail {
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
    // Rounded down, so that 100% means all.
    const percent = Math.floor((1000 * correct) / examples) / 10;
    return {
      report: {
        examples,
        correct,
        accuracy,
        seconds,
        misses: misses.map(missToJson),
        notices: notices.map(diagnosticToJson),
      },
      text: `${grouped(correct)} of ${counted(examples, 'example')} right (${percent}%)\n`,
      notices,
      misses,
      detail: { examples: given } satisfies EvaluationDetail,
    };
  },
});
