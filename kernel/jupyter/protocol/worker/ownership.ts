// Knows which cell the running code descends from, through promises and the global timers.
//
// So what an old cell's timer prints never appears under a new cell, and an interrupted cell's
// timers never fire. AsyncLocalStorage would do this, but see ../halt.ts for why it must not.
import { promiseHooks } from 'node:v8';
import type { RunningCell } from './running-cell.ts';

const OWNER = Symbol('cell');

type OwnedPromise = Promise<unknown> & { [OWNER]?: RunningCell };

let current: RunningCell | undefined;
let latest: RunningCell | undefined;

/** Undefined in a callback that comes by another way, such as an event of a child process. */
export function currentOwner(): RunningCell | undefined {
  return current;
}

export function latestCell(): RunningCell | undefined {
  return latest;
}

/** Where output goes now: code that has no owner writes to the latest cell. */
export function writingCell(): RunningCell | undefined {
  return current ?? latest;
}

export function begin(cell: RunningCell, work: () => void): void {
  latest = cell;
  runAs(cell, work);
}

export function ownerOf(promise: OwnedPromise): RunningCell | undefined {
  return promise[OWNER];
}

/** A halt skips the steps that would have done this. */
export function forgetOwner(): void {
  current = undefined;
}

function runAs(owner: RunningCell, work: () => void): void {
  current = owner;
  try {
    work();
  } finally {
    current = undefined;
  }
}

type Reporter = (error: unknown, owner: RunningCell) => void;

/** `reportUncaught` gets what a timer's callback throws. */
export function trackOwnership(reportUncaught: Reporter): void {
  promiseHooks.createHook({
    init(promise: OwnedPromise) {
      if (current) promise[OWNER] = current;
    },
    before(promise: OwnedPromise) {
      current = promise[OWNER];
    },
    after: forgetOwner,
  });
  globalThis.setTimeout = owned(setTimeout, clearTimeout, reportUncaught);
  globalThis.setInterval = owned(setInterval, clearInterval, reportUncaught);
  globalThis.setImmediate = owned(setImmediate, clearImmediate, reportUncaught);
}

/** `schedule`, but with callbacks that run on behalf of the cell that scheduled them. */
function owned<Schedule extends (...rest: never[]) => unknown, Timer>(
  schedule: Schedule,
  cancel: (timer: Timer) => void,
  reportUncaught: Reporter,
): Schedule {
  return new Proxy(schedule, {
    apply(_, receiver, [callback, ...rest]: unknown[]): unknown {
      const owner = current;
      if (!owner || typeof callback !== 'function') {
        return Reflect.apply(schedule, receiver, [callback, ...rest]);
      }
      const fire = function (this: Timer, ...values: unknown[]): void {
        if (owner.isInterrupted) return cancel(this);
        try {
          runAs(owner, () => void Reflect.apply(callback, this, values));
        } catch (error) {
          reportUncaught(error, owner);
        }
      };
      return Reflect.apply(schedule, receiver, [fire, ...rest]);
    },
  });
}
