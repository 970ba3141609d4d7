// The executor for this machine: one worker process a core, each taking the next job when it is free.
import { builtFile } from './built-file.ts';
import type { Batch, Measured, Order } from './executor.ts';
import { shareOut } from './pool.ts';

export function runLocally({ orders, folder, cores, started, ended }: Batch): Promise<void> {
  const waiting = orders.toReversed();
  const next = (): Order | undefined => {
    const order = waiting.pop();
    if (order) started(order);
    return order;
  };
  const worker = [builtFile('worker.js'), folder];
  return shareOut<Order, Measured>({
    worker,
    next,
    ended,
    cores: cores && Math.min(cores, orders.length),
  });
}
