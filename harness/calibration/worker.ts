// A process that does the trainings that its parent sends.
import { Worker } from 'node:worker_threads';
import { type Order, perform } from './trial.ts';

new Worker(new URL('../jobs/watchdog.js', import.meta.url));
process.on('message', (order: Order) => process.send!(perform(order)));
