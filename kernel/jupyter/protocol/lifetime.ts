// Sees to it that neither the kernel nor anything it started outlives its purpose.

const PARENT_POLL_MILLISECONDS = 250;
const EXIT_DEADLINE_MILLISECONDS = 2000;

const IS_WINDOWS = process.platform === 'win32';

/**
 * Jupyter sets this variable unless it means the kernel to be independent. On Windows it holds a
 * handle, which Node cannot use and which is no process's id, so there the parent stands in.
 */
const { JPY_PARENT_PID } = process.env;
const launcher = JPY_PARENT_PID && IS_WINDOWS ? process.ppid : Number(JPY_PARENT_PID);

/** Calls `stop`, perhaps repeatedly, once the process is told to end or its launcher has died. */
export function whenUnwanted(stop: () => void): void {
  process.on('SIGTERM', stop);
  if (!launcher) return;
  const parent = process.ppid;
  // A wrapper script may stand between the two. A sandbox may hide the launcher from the start,
  // which differs from its early death in that the kernel has not been adopted by process 1.
  const isWatchable = exists(launcher) || parent === 1;
  setInterval(() => {
    if (process.ppid !== parent || (isWatchable && !exists(launcher))) stop();
  }, PARENT_POLL_MILLISECONDS).unref();
}

/** Ends the processes that cells started, and this one by force if it does not end by itself. */
export function windDown(): void {
  // Jupyter gives each kernel a process group of its own. Any other group is not ours to end.
  // Windows has no such groups, and there Node itself takes its children with it.
  if (launcher && !IS_WINDOWS && exists(-process.pid)) process.kill(-process.pid, 'SIGTERM');
  // Even `process.exit` would wait for a worker that is stuck in native code.
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), EXIT_DEADLINE_MILLISECONDS).unref();
}

/** A negative number names a process group. */
function exists(id: number): boolean {
  try {
    return process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
