import type { Sample } from '../tasks/task.ts';
import type { Settings } from './method.ts';

/** One way in which the experiments train a method. */
export interface Regimen<Own extends Settings = Settings> {
  readonly task: string;
  readonly training: Sample;
  readonly settings: Own;
  /** The numbers of examples that Figure 9 tries in place of the usual one. */
  readonly ladder?: readonly number[];
  /** The one profile that has it, unless both do. */
  readonly only?: 'quick' | 'full';
}
