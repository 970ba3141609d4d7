// One task of an array, on a compute node: the local executor, on one core, over its share of the
// orders. So a job whose process dies does not take the task's other jobs with it.
import { runLocally } from '../local.ts';
import { Mailbox } from './mailbox.ts';

const mailbox = new Mailbox(process.argv[2]);
const { folder, orders, tasks } = mailbox.plan();
const news = mailbox.news();
// A task that Slurm has requeued begins again, and may have done some of them.
const share = tasks[Number(process.env.SLURM_ARRAY_TASK_ID)].filter(
  (index) => !news.endingOf(index),
);

await runLocally({
  orders: share.map((index) => orders[index]),
  folder,
  cores: 1,
  started: (order) => mailbox.start(orders.indexOf(order)),
  ended(order, ending) {
    // Slurm signals all of a task's processes, in any order. If it is ending us too, its log says why.
    setTimeout(() => mailbox.end(orders.indexOf(order), ending), 'failure' in ending ? 1000 : 0);
  },
});
