import { diagnosticToJson } from '../diagnostics/diagnostics.ts';
import { wholeOf } from '../diagnostics/source.ts';
import { run, type RunOptions } from '../dvm/run.ts';
import { readInput } from '../examples/read.ts';
import { command, type Workspace } from './command.ts';
import { INPUT, MODEL, PRINT_GLOBALS, SKETCH } from './options.ts';

const NEWLINE = 10;

/** The `--input` flag, as the options that it stands for. */
export function inputFrom(
  text: string | undefined,
  workspace: Workspace,
): Pick<RunOptions, 'input' | 'inputSpan'> {
  if (text === undefined) return {};
  const source = workspace.input(text);
  return { input: readInput(source), inputSpan: wholeOf(source) };
}

export const runCommand = command({
  name: 'run',
  summary: 'Run a program once',
  subject: SKETCH,
  options: {
    input: INPUT,
    model: MODEL,
    engine: { choices: ['exact', 'dense'], default: 'exact', describe: 'The engine to run on' },
    'print-globals': PRINT_GLOBALS,
  },
  async perform(flags, workspace) {
    const program = workspace.program(flags.subject);
    let lastByte: number | undefined;
    const write = (bytes: Uint8Array): void => {
      lastByte = bytes.at(-1);
      workspace.write(bytes);
    };
    const engine = flags.engine === 'dense' ? (await import('../dvm/dense/run.ts')).runDense : run;
    const done = await engine(program, {
      ...inputFrom(flags.input, workspace),
      model: workspace.model(flags.model, program),
      write: flags.json ? undefined : write,
      checkpoint: workspace.checkpoint,
    });
    const { result, printed, notices } = done;
    const globals = flags.json || flags['print-globals'] ? done.globals : undefined;
    const isMidLine = lastByte !== undefined && lastByte !== NEWLINE;
    const isSilent = lastByte === undefined && !globals;
    const silence = isSilent
      ? 'nothing was printed; --print-globals shows the variables'
      : undefined;
    return {
      report: { result, globals, printed, notices: notices.map(diagnosticToJson) },
      text: flags['print-globals'] ? `${isMidLine ? '\n' : ''}${JSON.stringify(globals)}\n` : '',
      aside: result ? `main returned ${result}` : silence,
      notices,
    };
  },
});
