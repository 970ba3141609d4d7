// A thread that ends its worker once the parent has gone, however deep in a computation the worker
// is. The parent holds the other end of standard input, which the system closes even after SIGKILL.
import { Socket } from 'node:net';

const end = (): boolean => process.kill(process.pid, 'SIGKILL');

new Socket({ fd: 0, writable: false }).on('close', end).on('error', end).resume();
