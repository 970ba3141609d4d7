// A generated sketch as a task for a learner, in the files that each folder of `datasets/` has.
import {
  type Example,
  explain,
  type Model,
  parse,
  type Program,
  Random,
} from '../../../kernel/index.ts';
import { Binder, ExactEngine, fail, putToWork } from '../../../kernel/internal.ts';
import { jsonLines } from '../../tasks/task.ts';
import type { Specification } from '../specification.ts';
import { drawModel } from './draw-model.ts';
import { type GeneratedSketch, generateSketch } from './generate.ts';

const [TRAINING_EXAMPLES, TEST_EXAMPLES] = [48, 16];

/** A sketch that may fault can do so on most inputs. Another is then drawn. */
const MOST_DRAWS = 100;

/** The first `count` runs that do not fault, as examples. */
function examplesOf(
  { executable }: Program,
  model: Model,
  { inputs, outputs }: GeneratedSketch,
  count: number,
): Example[] {
  const [binder, engine] = [new Binder(executable), new ExactEngine(executable)];
  const { policy } = putToWork(executable, model);
  const examples: Example[] = [];
  for (const input of inputs) {
    const instance = binder.bindInput(input);
    engine.run(instance, policy);
    if (engine.problem) continue;
    const globals = binder.readGlobals(instance.layout, engine.cells);
    const output = Object.fromEntries(outputs.map((name) => [name, globals[name]]));
    if (examples.push({ input, output }) === count) break;
  }
  return examples;
}

/** The examples are what the solution makes of random inputs. */
export function generateTask(specification: Specification, seed: number): Map<string, string> {
  const wanted = TRAINING_EXAMPLES + TEST_EXAMPLES;
  const seeds = new Random(seed);
  for (let draws = 0, own = seed; draws < MOST_DRAWS; draws++, own = seeds.below(2 ** 32)) {
    const sketch = generateSketch(specification, own, 2 * wanted);
    const program = parse({ name: 'sketch.hncp', text: sketch.text });
    const model = drawModel(program, own, { alwaysAnswers: true });
    const examples = examplesOf(program, model, sketch, wanted);
    if (examples.length < wanted) continue;
    return new Map([
      ['sketch.hncp', sketch.text],
      ['solution.hncp', explain(program, { model }).sketch!],
      ['train.jsonl', jsonLines(examples.slice(0, TRAINING_EXAMPLES))],
      ['test.jsonl', jsonLines(examples.slice(TRAINING_EXAMPLES))],
    ]);
  }
  return fail(
    undefined,
    'every sketch of this specification faults on most inputs',
    'leave out the option beyond-c, or ask for fewer constructs',
  );
}
