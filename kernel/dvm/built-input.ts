// One input, bound as `run` binds it, for the targets that build it into the program.
import { constantOf, evaluateConstant } from '../core/constants.ts';
import type { Expression, Variable } from '../core/core.ts';
import { HncpError } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Example, Shaped } from '../examples/example.ts';
import { Binder } from './binding.ts';
import { lengthsOf } from './layout.ts';
import type { Executable } from './steps.ts';
import { FIELDS, type Stored } from './storage.ts';

export interface BuiltInput {
  macro(name: string): number;
  length(array: Variable, dimension: number): number;
  /** The value that the input gives to a global, if it gives one: numbers within its type, also for a text. */
  given(variable: Variable): Shaped<number> | undefined;
  /** The value of a constant expression, unless it divides by zero. */
  evaluate(constant: Expression): number | undefined;
}

export function buildInput(
  executable: Executable,
  input: Example['input'],
  span: Span | undefined,
): BuiltInput {
  const { globals, macros } = executable.storage;
  const binder = new Binder(executable);
  const { layout, input: set } = binder.bindInput(input, span);
  const cells = new Int32Array(layout.globalCells);
  set.addresses.forEach((address, at) => (cells[address] = set.values[at]));
  const storedAs = ({ name, storage }: Variable): Stored | undefined =>
    storage === 'global' ? globals.variables.get(name) : undefined;

  const built: BuiltInput = {
    macro: (name) => layout.sizes[macros.get(name)!],
    length(array, dimension) {
      const stored = storedAs(array);
      if (stored) return lengthsOf(layout, stored)[dimension];
      return built.evaluate(array.dimensions[dimension])!;
    },
    given(variable) {
      const stored = storedAs(variable);
      if (!stored || !layout.sizes[stored.record + FIELDS.GIVEN]) return undefined;
      return binder.readNumbers(layout, cells, variable.name);
    },
    evaluate(expression) {
      const constant = constantOf(expression, (array) => array)!;
      try {
        return evaluateConstant(constant, built, undefined);
      } catch (error) {
        if (error instanceof HncpError) return undefined;
        throw error;
      }
    },
  };
  return built;
}
