// Training on the dense engine from start to end.
import { checkProgramAndOptions } from '../../diagnostics/arguments.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Model } from '../../dvm/model/model.ts';
import type { Program } from '../../dvm/program.ts';
import type { Example } from '../../examples/example.ts';
import { DenseTrainer, type DenseTrainerOptions } from './trainer.ts';

export interface DenseTrainOptions extends DenseTrainerOptions {
  /** The most updates to make. */
  readonly steps?: number;
}

export interface DenseTraining {
  readonly model: Model;
  /** The mean loss before each update. */
  readonly losses: number[];
}

/** Ends as soon as the model explains every example. */
export async function trainDense(
  program: Program,
  examples: readonly Example[],
  given: DenseTrainOptions = {},
): Promise<DenseTraining> {
  checkProgramAndOptions(program, given);
  const { steps = 200, ...options } = given;
  if (!Number.isInteger(steps) || steps < 0) {
    fail(undefined, `steps is a count, and cannot be ${steps}`);
  }
  const trainer = await DenseTrainer.create(program, examples, options);
  try {
    const losses: number[] = [];
    for (;;) {
      const model = trainer.model();
      if (model.explained === model.examples || losses.length === steps) return { model, losses };
      losses.push(trainer.step());
    }
  } finally {
    trainer.dispose();
  }
}
