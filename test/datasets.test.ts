// Every task in datasets/, through the built command with its defaults.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { hncp } from './support/command.ts';
import { scratchFolder } from './support/folders.ts';

const DATASETS = fileURLToPath(new URL('../datasets', import.meta.url));
const tasks = readdirSync(DATASETS).filter((name) => !name.includes('.'));

test.each(tasks)('%s is learned exactly', (task) => {
  const model = join(scratchFolder(), 'model.json');
  const inTask = (...words) => hncp([...words, 'sketch.hncp', '--json'], join(DATASETS, task));
  expect(inTask('train', '--data', 'train.jsonl', '--out', model).status).toBe(0);
  expect(JSON.parse(inTask('eval', '--data', 'test.jsonl', '--model', model).stdout).accuracy).toBe(
    1,
  );
});
