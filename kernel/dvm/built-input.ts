// One input, bound as `run` binds it, for the targets that build it into the program.
import { sum } from 'd3-array';
import { constantOf, evaluateConstant, type Sizes } from '../core/constants.ts';
import type { Expression, Variable } from '../core/core.ts';
import { HncpError } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Example, Shaped } from '../examples/example.ts';
import { Binder, type Instance } from './binding.ts';
import { copyData, countIn } from './data.ts';
import { isGiven, type Layout, lengthsOf } from './layout.ts';
import type { Executable } from './steps.ts';
import type { Stored } from './storage.ts';

interface BuiltSizes extends Sizes<Variable> {
  /** The value of a constant expression, unless it divides by zero. */
  evaluate(constant: Expression): number | undefined;
}

export interface BuiltReals {
  readonly lengths: readonly number[];
  /** Row by row. */
  readonly numbers: Float32Array;
}

export interface BuiltInput extends BuiltSizes {
  /** The value that the input gives to a global, if it gives one: numbers within its type, also for a text. */
  given(variable: Variable): Shaped<number> | undefined;
  /** The same for a global of `float`, for which `given` has nothing. Unlike a run, an export may go without it. */
  reals(variable: Variable): BuiltReals | undefined;
}

function storedAs(executable: Executable, { name, storage }: Variable): Stored | undefined {
  return storage === 'global' ? executable.storage.globals.variables.get(name) : undefined;
}

/** A layout's sizes, by Core's own variables. */
export function sizesOf(executable: Executable, layout: Layout): BuiltSizes {
  const sizes: BuiltSizes = {
    macro: (name) => layout.sizes[executable.storage.macros.get(name)!],
    length(array, dimension) {
      const stored = storedAs(executable, array);
      if (stored) return lengthsOf(layout, stored)[dimension];
      return sizes.evaluate(array.dimensions[dimension])!;
    },
    evaluate(expression) {
      const constant = constantOf(expression, (array) => array)!;
      try {
        return evaluateConstant(constant, sizes, undefined);
      } catch (error) {
        if (error instanceof HncpError) return undefined;
        throw error;
      }
    },
  };
  return sizes;
}

/** H before the run. */
export function cellsOf({ layout, input }: Instance): Int32Array {
  const cells = new Int32Array(layout.globalCells);
  input.addresses.forEach((address, at) => (cells[address] = input.values[at]));
  return cells;
}

export function buildInput(
  executable: Executable,
  input: Example['input'],
  span: Span | undefined,
): BuiltInput {
  const binder = new Binder(executable, true);
  const instance = binder.bindInput(input, span);
  const [{ layout, data = [] }, cells] = [instance, cellsOf(instance)];
  const reals = [...executable.storage.globals.variables.values()].filter(
    (stored) => stored.variable.type === 'float' && isGiven(layout, stored),
  );
  return {
    ...sizesOf(executable, layout),
    reals(variable) {
      const at = reals.indexOf(storedAs(executable, variable)!);
      if (at < 0) return undefined;
      const address = sum(reals.slice(0, at), (each) => countIn(lengthsOf(layout, each)));
      const lengths = lengthsOf(layout, reals[at]);
      const numbers = new Float32Array(countIn(lengths));
      return { lengths, numbers: numbers.length > 0 ? copyData(data, address, numbers) : numbers };
    },
    given(variable) {
      if (variable.type.name === 'float') return undefined;
      const stored = storedAs(executable, variable);
      if (!stored || !isGiven(layout, stored)) return undefined;
      return binder.readNumbers(layout, cells, variable.name);
    },
  };
}
