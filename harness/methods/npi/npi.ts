// The NPI baseline. It learns from the teacher's traces on the examples' inputs, and is tested alone.
import { isDeepStrictEqual } from 'node:util';
import { HncpError, Random } from '../../../kernel/index.ts';
import { loadTensorFlow } from '../../../kernel/internal.ts';
import type { Method } from '../method.ts';
import { Weights } from '../neural/weights.ts';
import { addition } from './addition.ts';
import { Interpreter } from './interpreter.ts';
import { Network } from './network.ts';
import { readSettings } from './settings.ts';
import { sorting } from './sorting.ts';
import { Stepper } from './stepper.ts';
import { teach } from './teach.ts';
import { distinctSequences } from './traces.ts';

const DOMAINS = new Map([
  ['sort', sorting],
  ['add', addition],
]);

export const npi: Method = {
  name: 'npi',
  usesTensorFlow: true,
  async learn({ task, examples, seed, settings: given }) {
    const domain = DOMAINS.get(task.name);
    if (!domain) throw new HncpError({ message: `npi has no teacher for the task ${task.name}` });
    const settings = readSettings(given);
    const { tf } = await loadTensorFlow();
    const random = new Random(seed);
    const weights = new Weights(tf, random.fork());
    const network = new Network(weights, domain, settings);
    const converged = teach(network, distinctSequences(domain, examples), settings, random);
    const interpreter = new Interpreter(domain, new Stepper(weights.matrices));
    weights.dispose();
    return {
      converged,
      countCorrect: (tests) =>
        tests.filter(({ input, output }) => isDeepStrictEqual(interpreter.answer(input), output))
          .length,
    };
  },
};
