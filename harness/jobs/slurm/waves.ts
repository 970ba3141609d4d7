// Submits a plan's tasks in order, as many at a time as the cluster takes. A limit on submitted jobs may
// come from the user, the account, its parents, the QOS or the partition, and other jobs use up a
// changing part of it. So the room is not calculated but found, by halving an array that is refused.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ArrayRequest, hasQueuedJobs, submit } from './client.ts';

/** So long may a cluster that has taken our tasks refuse the next for no known reason. */
const PATIENCE_MILLISECONDS = 600_000;
/** Between two calls of `sbatch`, which also lets a signal be heard. */
const PAUSE_MILLISECONDS = 100;

export class Waves {
  /** The tasks below this number are submitted. */
  submitted = 0;
  private mostQueued = 0;
  private patientUntil = 0;

  constructor(
    private readonly request: Omit<ArrayRequest, 'first' | 'count'>,
    private readonly tasks: number,
  ) {}

  /** Submits what there is room for, while `queued` of our tasks are waiting or running. */
  async advance(queued: number): Promise<void> {
    const { mostAtOnce } = this.request;
    // As many places are likely to be free as we have given up.
    let wanted = this.submitted > 0 ? Math.max(1, this.mostQueued - queued) : this.tasks;
    let wasRefused = false;
    for (;;) {
      // Slurm applies `mostAtOnce` to each array alone.
      const allowed = mostAtOnce && queued > 0 ? mostAtOnce - queued : Infinity;
      const count = Math.min(wanted, allowed, this.tasks - this.submitted);
      if (count < 1) return;
      if (this.offer(count, queued)) {
        this.submitted += count;
        queued += count;
        this.mostQueued = Math.max(this.mostQueued, queued);
      } else wasRefused = true;
      wanted = wasRefused ? Math.floor(count / 2) : 2 * count;
      await sleep(PAUSE_MILLISECONDS);
    }
  }

  /** Whether the cluster took them. It throws if there is no reason to expect that it ever will. */
  private offer(count: number, queued: number): boolean {
    const isLastResort = count === 1 && queued === 0;
    // This is asked first, since the job that is in the way may end just after the refusal.
    const mayGetRoom = isLastResort && (this.submitted > 0 || hasQueuedJobs());
    const refusal = submit({ ...this.request, first: this.submitted, count });
    if (refusal && isLastResort && !(refusal.isSubmitLimit && mayGetRoom)) {
      if (performance.now() >= this.patientUntil) throw refusal;
    } else if (!refusal || this.submitted > 0) {
      this.patientUntil = performance.now() + PATIENCE_MILLISECONDS;
    }
    return !refusal;
  }
}
