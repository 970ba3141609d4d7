// Runs on symbols that start from an example.
import type { Core, Variable } from '../core/core.ts';
import { sizeOf } from '../core/interpret.ts';
import { publicGlobals } from '../core/queries.ts';
import type { BoundExample } from '../dvm/binding.ts';
import { sizesOf } from '../dvm/built-input.ts';
import { addressOf, isGiven } from '../dvm/layout.ts';
import type { Program } from '../dvm/program.ts';
import type { Formula, Formulas } from './formulas.ts';
import type { SymbolicOptions } from './machine.ts';
import { runOnSymbols, type SymbolicRun } from './run.ts';

export interface ExampleRun extends SymbolicRun {
  /** What it leaves in the cells that the example expects something of, in their order. */
  readonly outputs: readonly Formula[];
  /** That it finishes, with the expected outputs. */
  readonly explains: Formula;
}

/** The program must have its Core. `inputs` stand in for the example's own values, in their order. */
export function runOnExample(
  program: Pick<Program, 'core' | 'executable'>,
  formulas: Formulas,
  { layout, input, expected }: Pick<BoundExample, 'layout' | 'input' | 'expected'>,
  options: Omit<SymbolicOptions, 'sizes' | 'given'>,
  inputs: readonly Formula[] = input.values.map((value) => formulas.number(value)),
): ExampleRun {
  const [core, { executable }] = [program.core as Core, program];
  const sizes = sizesOf(executable, layout);
  const cells = new Map(input.addresses.map((address, at) => [address, inputs[at]]));
  const firsts = new Map<Variable, number>();
  const given = new Map<Variable, Formula[]>();
  for (const variable of publicGlobals(core)) {
    const stored = executable.storage.globals.variables.get(variable.name)!;
    const first = addressOf(layout, stored);
    firsts.set(variable, first);
    if (!isGiven(layout, stored)) continue;
    const length = sizeOf(sizes, variable);
    given.set(
      variable,
      Array.from({ length }, (_, at) => cells.get(first + at) ?? formulas.FALSE),
    );
  }
  const run = runOnSymbols(core, formulas, { ...options, sizes, given: (each) => given.get(each) });
  for (const [variable, first] of firsts) {
    run.globals.get(variable)?.forEach((cell, at) => cells.set(first + at, cell));
  }
  const outputs = expected.addresses.map((address) => cells.get(address) ?? formulas.FALSE);
  const matches = outputs.map((cell, at) =>
    formulas.equal(cell, formulas.number(expected.values[at])),
  );
  return { ...run, outputs, explains: formulas.all([run.finishes, ...matches]) };
}
