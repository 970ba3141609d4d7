// The sketches, examples, models and theorems that a notebook holds by name.
import { HncpError } from '../diagnostics/diagnostics.ts';
import type { Source } from '../diagnostics/source.ts';
import { checkFit, type Model } from '../dvm/model/model.ts';
import type { Program } from '../dvm/program.ts';
import type { Example } from '../examples/example.ts';
import type { Snapshot } from '../learning/perception/resuming.ts';

/** The name of a sketch whose cell gives none. */
export const UNNAMED = '';

export class Shelf {
  readonly sketches = new Map<string, Program>();
  readonly examples = new Map<string, Example[]>();
  /** A sketch's latest model has the sketch's name. */
  readonly models = new Map<string, Model>();
  /** Of the trainings that were stopped, by their sketches' names. */
  readonly snapshots = new Map<string, Snapshot>();
  /** Texts for Coq. */
  readonly theorems = new Map<string, Source>();
  /** The name of the sketch whose cell ran last. */
  latest: string | undefined;

  /** The latest model of the sketch `name`, unless its holes have changed since. */
  rememberedModel(name: string, { executable }: Program): Model | undefined {
    const model = this.models.get(name);
    try {
      if (model) checkFit(model, executable);
      return model;
    } catch (error) {
      if (error instanceof HncpError) return undefined;
      throw error;
    }
  }
}
