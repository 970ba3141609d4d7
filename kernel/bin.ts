#!/usr/bin/env node
import { COMMANDS } from './commands/commands.ts';
import { runInTerminal } from './commands/terminal.ts';
import { installCommand } from './jupyter/install.ts';
import { labCommand } from './jupyter/lab.ts';
import { VERSION } from './system/package.ts';

void runInTerminal(
  { program: 'hncp', version: VERSION, commands: [...COMMANDS, installCommand, labCommand] },
  process.argv.slice(2),
);
