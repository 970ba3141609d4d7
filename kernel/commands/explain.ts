import { spaced } from '../core/text/lines.ts';
import { counted, diagnosticToJson, fail } from '../diagnostics/diagnostics.ts';
import { Binder } from '../dvm/binding.ts';
import type { Model } from '../dvm/model/model.ts';
import type { Program } from '../dvm/program.ts';
import { checkExamples } from '../examples/read.ts';
import { explain, type ExplainedDecision } from '../targets/explain/explain.ts';
import { printDecision } from '../targets/explain/print-decision.ts';
import { command, type Workspace } from './command.ts';
import type { Gallery } from './galleries.ts';
import { DATA, FORCE, MODEL, SKETCH } from './options.ts';

export interface ExplanationDetail {
  readonly program: Program;
  readonly model?: Model;
  readonly holes: readonly ExplainedDecision[];
  /** For each decision, if there is `--data`. */
  readonly galleries?: readonly (Gallery | undefined)[];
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

/** The code for examples is loaded only here, since most explanations have none. */
async function shownBy(
  data: readonly string[],
  { executable }: Program,
  model: Model,
  workspace: Workspace,
): Promise<{
  galleries: (Gallery | undefined)[];
  lines: string[][];
  json: (object[] | undefined)[];
}> {
  const { joinedExamples } = await import('./example-files.ts');
  const { galleriesOf, galleryToJson, printGallery } = await import('./galleries.ts');
  const examples = checkExamples(await joinedExamples(data, workspace));
  const bound = new Binder(executable).bindAll(examples);
  const galleries = galleriesOf(executable, model, bound, workspace.checkpoint);
  return {
    galleries,
    lines: galleries.map((each) => (each ? printGallery(each) : [])),
    json: galleries.map((each) => each && galleryToJson(each)),
  };
}

export const explainCommand = command({
  name: 'explain',
  summary: "Show each hole's rule or table, and the sketch with its holes filled",
  subject: SKETCH,
  options: {
    model: MODEL,
    data: {
      ...DATA,
      demandOption: false,
      describe: 'Examples, to show which of their pictures a hole gives each outcome',
    },
    out: { type: 'string', requiresArg: true, describe: 'A file to write the filled sketch to' },
    force: FORCE,
  },
  async perform({ subject, model: modelName, data, out, force }, workspace) {
    const program = workspace.program(subject);
    const { source } = program;
    const model = workspace.model(modelName, program);
    const shown = data && model && (await shownBy(data, program, model, workspace));
    const keep = workspace.textKeeper({ out, force });
    const { holes, sketch, notices } = explain(program, { model });
    keep?.(sketch ?? fail(undefined, `${source.name} is IR, so there is no sketch to write`));
    const filled = sketch === undefined || keep ? [] : printSketch(sketch, source.text);
    const closing = holes.length > 0 ? filled : ['There are no holes.'];
    const printed = holes.map((hole, at) => [...printDecision(hole), ...(shown?.lines[at] ?? [])]);
    const lines = spaced([...printed, closing]);
    const reported = holes.map((hole, at) => ({ ...hole, pictures: shown?.json[at] }));
    return {
      report: { holes: reported, sketch, notices: notices.map(diagnosticToJson) },
      text: `${lines.join('\n')}\n`,
      notices,
      detail: {
        program,
        model,
        holes,
        galleries: shown?.galleries,
        closing,
      } satisfies ExplanationDetail,
    };
  },
});
