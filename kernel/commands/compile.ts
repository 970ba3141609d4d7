import { printBlocks, printIr } from '../compiler/print-ir.ts';
import { printSteps } from '../dvm/print-steps.ts';
import type { Program } from '../dvm/program.ts';
import { fail } from '../language/diagnostics.ts';
import { parseSyntax } from '../language/parse.ts';
import { printTree } from '../language/print-tree.ts';
import { wholeOf } from '../language/source.ts';
import { command } from './command.ts';
import { SKETCH } from './options.ts';

const STAGES = {
  syntax({ source, sketch }) {
    if (!sketch) fail(undefined, `${source.name} is IR, which has no syntax tree`);
    return printTree(parseSyntax([wholeOf(source)]));
  },
  ir: ({ executable }) => printIr(executable.ir),
  blocks: ({ executable }) => printBlocks(executable.ir),
  steps: ({ executable }) => printSteps(executable),
} satisfies Record<string, (program: Program) => string>;

type Stage = keyof typeof STAGES;

export const compileCommand = command({
  name: 'compile',
  summary: 'Print a stage of the compiler',
  subject: SKETCH,
  options: {
    emit: {
      choices: Object.keys(STAGES) as Stage[],
      default: 'ir',
      describe: 'The stage to print',
    },
  },
  perform({ subject, emit }, workspace) {
    const text = STAGES[emit](workspace.program(subject));
    return { report: { stage: emit, text }, text };
  },
});
