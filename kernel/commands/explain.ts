import { spaced } from '../core/text/lines.ts';
import { counted, diagnosticToJson, fail } from '../diagnostics/diagnostics.ts';
import type { Model } from '../dvm/model/model.ts';
import type { Program } from '../dvm/program.ts';
import { explain, type ExplainedDecision } from '../targets/explain/explain.ts';
import { printDecision } from '../targets/explain/print-decision.ts';
import { command } from './command.ts';
import { FORCE, MODEL, SKETCH } from './options.ts';

export interface ExplanationDetail {
  readonly program: Program;
  readonly model?: Model;
  readonly holes: readonly ExplainedDecision[];
  /** The lines of the text that follow the holes. */
  readonly closing: readonly string[];
}

/** A filled sketch that tables have lengthened by more lines than this is not shown. */
const MOST_ADDED_LINES = 200;

function printSketch(filled: string, original: string): string[] {
  const lines = filled
    .replace(/^\s*\n/, '')
    .trimEnd()
    .split(/\r?\n/);
  if (lines.length - original.split('\n').length <= MOST_ADDED_LINES) {
    return ['The sketch, filled:', '', ...lines];
  }
  return [`The sketch, filled, has ${counted(lines.length, 'line')}; --out FILE writes it.`];
}

export const explainCommand = command({
  name: 'explain',
  summary: "Show each hole's rule or table, and the sketch with its holes filled",
  subject: SKETCH,
  options: {
    model: MODEL,
    out: { type: 'string', requiresArg: true, describe: 'A file to write the filled sketch to' },
    force: FORCE,
  },
  perform({ subject, model: modelName, out, force }, workspace) {
    const program = workspace.program(subject);
    const { source } = program;
    const model = workspace.model(modelName, program);
    const keep = workspace.textKeeper({ out, force });
    const { holes, sketch, notices } = explain(program, { model });
    keep?.(sketch ?? fail(undefined, `${source.name} is IR, so there is no sketch to write`));
    const filled = sketch === undefined || keep ? [] : printSketch(sketch, source.text);
    const closing = holes.length > 0 ? filled : ['There are no holes.'];
    const lines = spaced([...holes.map(printDecision), closing]);
    return {
      report: { holes, sketch, notices: notices.map(diagnosticToJson) },
      text: `${lines.join('\n')}\n`,
      notices,
      detail: { program, model, holes, closing } satisfies ExplanationDetail,
    };
  },
});
