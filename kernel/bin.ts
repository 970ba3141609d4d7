#!/usr/bin/env node
import type { Command } from './commands/command.ts';
import { runInTerminal } from './commands/terminal.ts';
import { VERSION } from './system/package.ts';

/** These start without the modules of the other commands, such as the learners, the solver and the targets. */
const LOADED_ALONE = new Map<string, () => Promise<Command>>([
  ['run', async () => (await import('./commands/run.ts')).runCommand],
  ['train', async () => (await import('./commands/train.ts')).trainCommand],
  ['eval', async () => (await import('./commands/evaluate.ts')).evalCommand],
  ['explain', async () => (await import('./commands/explain.ts')).explainCommand],
  ['export', async () => (await import('./commands/export.ts')).exportCommand],
  ['compile', async () => (await import('./commands/compile.ts')).compileCommand],
]);

async function commandsFor([name]: readonly string[]): Promise<Command[]> {
  const load = LOADED_ALONE.get(name);
  if (load) return [await load()];
  const { COMMANDS } = await import('./commands/commands.ts');
  const { installCommand } = await import('./jupyter/install.ts');
  const { labCommand } = await import('./jupyter/lab.ts');
  return [...COMMANDS, installCommand, labCommand];
}

const words = process.argv.slice(2);
void commandsFor(words).then((commands) =>
  runInTerminal({ program: 'hncp', version: VERSION, commands }, words),
);
