#!/usr/bin/env node
import { COMMANDS } from './commands/commands.ts';
import { VERSION } from './commands/package.ts';
import { runInTerminal } from './commands/terminal.ts';
import { installCommand } from './jupyter/install.ts';

await runInTerminal(
  { program: 'hncp', version: VERSION, commands: [...COMMANDS, installCommand] },
  process.argv.slice(2),
);
