#!/usr/bin/env node
import { COMMANDS } from './commands/commands.ts';
import { VERSION } from './commands/package.ts';
import { runInTerminal } from './commands/terminal.ts';

await runInTerminal(
  { program: 'hncp', version: VERSION, commands: COMMANDS },
  process.argv.slice(2),
);
