// What exporting knows about a routine that fills a hole. It travels with every copy that a spread makes.
import type { Routine } from '../core/core.ts';
import type { NetworkFilling } from '../dvm/model/model.ts';
import type { Perceiver } from '../dvm/perception/perception.ts';
import type { Entry } from './fill/entries.ts';

export interface Annotations {
  readonly remark?: readonly string[];
  /**
   * In place of its body, it gives this network's answer for its parameters, which for a one-hot network
   * are the numbers of units.
   */
  readonly network?: NetworkFilling;
  /** After its body, which only checks its parameters, it gives this network's answer for them. */
  readonly perceiver?: Perceiver;
  /** It has no body, and the exported program takes it as an argument. */
  readonly isParameter?: boolean;
  /** It stands for a decision. If it has no body, it answers with these entries. */
  readonly decides?: { readonly entries?: readonly Entry[] };
}

const KEY = Symbol('annotations');

export function annotated(routine: Routine, annotations: Annotations): Routine {
  return { ...routine, [KEY]: annotations } as Routine;
}

export function annotationsOf(thing: object): Annotations {
  return (thing as { [KEY]?: Annotations })[KEY] ?? {};
}
