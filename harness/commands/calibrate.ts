// `harness calibrate`: trains each task from few examples and from many, and checks what `train` says of the result.
import { range } from 'd3-array';
import { HncpError } from '../../kernel/index.ts';
import { command, STATUS } from '../../kernel/internal.ts';
import { printTally, tally } from '../calibration/tally.ts';
import { CALIBRATED, type Order, ordersOf, type Trial } from '../calibration/trial.ts';
import { builtFile } from '../jobs/built-file.ts';
import { shareOut } from '../jobs/pool.ts';
import { SUITES } from '../tasks/suites/suites.ts';
import { wholeNumbers } from './whole-number.ts';

const MOST_SEEDS = 1000;

export const calibrateCommand = command({
  name: 'calibrate',
  summary: 'Check that models which train calls settled are right',
  options: {
    task: {
      choices: [...CALIBRATED.map(({ name }) => name), ...Object.keys(SUITES)],
      array: true,
      requiresArg: true,
      describe: 'Only this task or suite. Repeat it for several',
    },
    seed: {
      type: 'number',
      takes: wholeNumbers(0, 2 ** 31 - 1 - MOST_SEEDS),
      requiresArg: true,
      default: 1,
      describe: 'The first seed',
    },
    seeds: {
      type: 'number',
      takes: wholeNumbers(1, MOST_SEEDS),
      requiresArg: true,
      default: 5,
      describe: 'How many seeds',
    },
  },
  async perform(flags, { progress }) {
    const seeds = range(flags.seed, flags.seed + flags.seeds);
    const names = flags.task?.flatMap((name) => SUITES[name]?.map((task) => task.name) ?? name);
    const tasks = CALIBRATED.filter(({ name }) => names?.includes(name) ?? true);
    const orders = tasks.flatMap((task) => ordersOf(task, seeds));
    const [waiting, done] = [orders.toReversed(), new Map<Order, Trial>()];
    await shareOut<Order, Trial>({
      worker: [builtFile('../calibration/worker.js')],
      next: () => waiting.pop(),
      ended(order, answer) {
        const which = `${order.task} from ${order.examples} examples`;
        if ('failure' in answer) {
          waiting.length = 0;
          throw new HncpError({ message: `${which} failed: ${answer.failure}` });
        }
        progress({ fraction: done.set(order, answer).size / orders.length, text: which });
      },
    });
    const trials = orders.map((order) => done.get(order)!);
    const report = tally(trials);
    return {
      report: { ...report, trials },
      text: printTally(report),
      status: report.isCalibrated ? STATUS.done : STATUS.fault,
    };
  },
});
