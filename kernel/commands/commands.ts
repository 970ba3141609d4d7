import { checkCommand } from './check.ts';
import type { Command } from './command.ts';
import { compileCommand } from './compile.ts';
import { evalCommand } from './evaluate.ts';
import { explainCommand } from './explain.ts';
import { exportCommand } from './export.ts';
import { extractCommand } from './extract.ts';
import { proveCommand } from './prove.ts';
import { runCommand } from './run.ts';
import { traceCommand } from './trace.ts';
import { trainCommand } from './train.ts';

/** The commands that are also magics. */
export const COMMANDS: readonly Command[] = [
  runCommand,
  trainCommand,
  evalCommand,
  checkCommand,
  explainCommand,
  exportCommand,
  proveCommand,
  extractCommand,
  compileCommand,
  traceCommand,
];
