import type { Order } from '../executor.ts';

/** Scheduling a task takes seconds, so shorter jobs than this share one. */
const WORTHWHILE_SECONDS = 30;

/** Shares orders, given longest first, among at most `most` tasks. Each task is a list of indices. */
export function pack(orders: readonly Order[], most: number): number[][] {
  let wanted = 0;
  for (const { expectedSeconds } of orders) {
    wanted += Math.min(1, expectedSeconds / WORTHWHILE_SECONDS);
  }
  const count = Math.min(most, Math.ceil(wanted) || 1);
  const tasks = Array.from({ length: count }, (): number[] => []);
  const loads = tasks.map(() => 0);
  for (const [index, { expectedSeconds }] of orders.entries()) {
    const lightest = loads.indexOf(Math.min(...loads));
    tasks[lightest].push(index);
    loads[lightest] += expectedSeconds;
  }
  return tasks.filter((task) => task.length > 0);
}
