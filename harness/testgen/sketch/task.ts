// A generated sketch as a task for a learner, in the files that each folder of `datasets/` has.
import {
  type Example,
  explain,
  fail,
  HncpError,
  type Model,
  parse,
  type Program,
  Random,
  run,
} from '../../../kernel/index.ts';
import { jsonLines } from '../../tasks/task.ts';
import type { Specification } from '../specification.ts';
import { drawModel } from './draw-model.ts';
import { generateSketch } from './generate.ts';

const [TRAINING_EXAMPLES, TEST_EXAMPLES] = [48, 16];

/** A sketch that may fault can do so on most inputs. Another is then drawn. */
const MOST_DRAWS = 100;

/** None, if the run faults. */
function exampleOf(
  program: Program,
  model: Model,
  input: Example['input'],
  outputs: string[],
): Example[] {
  try {
    const { globals } = run(program, { model, input, write: () => undefined });
    return [{ input, output: Object.fromEntries(outputs.map((name) => [name, globals[name]])) }];
  } catch (error) {
    if (error instanceof HncpError) return [];
    throw error;
  }
}

/** The examples are what the solution makes of random inputs. */
export function generateTask(specification: Specification, seed: number): Map<string, string> {
  const wanted = TRAINING_EXAMPLES + TEST_EXAMPLES;
  const seeds = new Random(seed);
  for (let draws = 0, own = seed; draws < MOST_DRAWS; draws++, own = seeds.below(2 ** 32)) {
    const { text, inputs, outputs } = generateSketch(specification, own, 2 * wanted);
    const program = parse({ name: 'sketch.hncp', text });
    const model = drawModel(program, own, { alwaysAnswers: true });
    const examples: Example[] = [];
    for (const input of inputs) {
      if (examples.push(...exampleOf(program, model, input, outputs)) < wanted) continue;
      return new Map([
        ['sketch.hncp', text],
        ['solution.hncp', explain(program, { model }).sketch!],
        ['train.jsonl', jsonLines(examples.slice(0, TRAINING_EXAMPLES))],
        ['test.jsonl', jsonLines(examples.slice(TRAINING_EXAMPLES))],
      ]);
    }
  }
  return fail(
    undefined,
    'every sketch of this specification faults on most inputs',
    'leave out the option beyond-c, or ask for fewer constructs',
  );
}
