// Every task in datasets/: learned by the built command with its defaults, and then exported.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { exportProgram, parse, readExamples, readModel, run } from '../kernel/index.ts';
import { readSource } from '../kernel/internal.ts';
import { hncp } from './support/command.ts';
import {
  describeProcessors,
  expectedEnding,
  runAllNative,
  runC,
  runPython,
} from './support/exports.ts';
import { scratchFolder } from './support/folders.ts';
import { describeWith } from './support/programs.ts';

const DATASETS = fileURLToPath(new URL('../datasets', import.meta.url));
const models = scratchFolder();

const tasks = readdirSync(DATASETS)
  .filter((name) => existsSync(join(DATASETS, name, 'solution.hncp')))
  .map((name) => {
    const modelFile = join(models, `${name}.json`);
    return {
      name,
      modelFile,
      perform: (...words) => hncp([...words, 'sketch.hncp', '--json'], join(DATASETS, name)),
      load: () => ({
        program: parse(readSource(join(DATASETS, name, 'sketch.hncp'))),
        model: readModel(readSource(modelFile)),
        inputs: readExamples(readSource(join(DATASETS, name, 'test.jsonl'))).map(
          ({ input }) => input,
        ),
      }),
    };
  });

describe('each task', () => {
  const statuses = new Map();
  beforeAll(() => {
    for (const { name, modelFile, perform } of tasks) {
      statuses.set(name, perform('train', '--data', 'train.jsonl', '--out', modelFile).status);
    }
  }, 600_000);

  test.each(tasks)('$name is learned exactly', ({ name, modelFile, perform }) => {
    expect(statuses.get(name)).toBe(0);
    const { stdout } = perform('eval', '--data', 'test.jsonl', '--model', modelFile);
    expect(JSON.parse(stdout).accuracy).toBe(1);
  });

  describeWith('python3', 'in Python', () => {
    test.each(tasks)('$name agrees with run on every test example', async ({ load }) => {
      const { program, model, inputs } = load();
      const script = `import json, program\nprint(json.dumps([program.run(**each) for each in ${JSON.stringify(inputs)}]))`;
      const { printed } = await runPython(
        exportProgram(program, { model, to: 'python' }).text,
        script,
      );
      expect(JSON.parse(printed)).toEqual(
        inputs.map((input) => run(program, { model, input }).globals),
      );
    });
  });

  // An input is built into a C file, so each example costs a compilation.
  describeWith('gcc', 'in C', () => {
    test.each(tasks)('$name agrees with run on the first test examples', async ({ load }) => {
      const { program, model, inputs } = load();
      for (const input of inputs.slice(0, 2)) {
        const { text } = exportProgram(program, { model, input, to: 'c', printGlobals: true });
        expect(await runC(text)).toEqual(expectedEnding(program, { model, input }));
      }
    });
  });

  describeProcessors('in assembly', (to) => {
    test('each agrees with run on its first and last test examples', async () => {
      const runs = tasks.flatMap(({ load }) => {
        const { program, model, inputs } = load();
        return [inputs[0], inputs.at(-1)].map((input) => ({ program, model, input }));
      });
      expect(await runAllNative(to, runs)).toEqual(
        runs.map((each) => expectedEnding(each.program, each)),
      );
    });
  });
});
