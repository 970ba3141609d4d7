#!/usr/bin/env node
import { runInTerminal, VERSION } from '../kernel/index.ts';
import { benchCommand } from './commands/bench.ts';
import { datasetsCommand } from './commands/datasets.ts';
import { notebooksCommand } from './commands/notebooks.ts';
import { reproduceCommand } from './commands/reproduce.ts';

await runInTerminal(
  {
    program: 'harness',
    version: VERSION,
    commands: [reproduceCommand, datasetsCommand, benchCommand, notebooksCommand],
  },
  process.argv.slice(2),
);
