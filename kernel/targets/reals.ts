// What all targets need for a sketch's real numbers.
import type { Core, Variable } from '../core/core.ts';
import { publicGlobals } from '../core/queries.ts';
import { printFloat } from '../core/text/floats.ts';
import { indented, listing } from '../core/text/lines.ts';
import { isReal } from '../core/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostics.ts';
import type { BuiltInput, BuiltReals } from '../dvm/built-input.ts';

/** Its first global of `float`, or else its first such parameter. Every other variable of `float` starts from one. */
export function realVariableIn({ globals, routines }: Core): Variable | undefined {
  const parameters = routines.flatMap((routine) => routine.parameters);
  return [...globals, ...parameters].find(({ type }) => isReal(type));
}

/** The globals that a run ends with. Those of `float` are only inputs. */
export function resultsOf(core: Core): Variable[] {
  return publicGlobals(core).filter(({ type }) => !isReal(type));
}

/** A run would refuse such an input. */
export function noticesOfLackingReals(core: Core, bind: () => BuiltInput): Diagnostic[] {
  return core.globals
    .filter((variable) => isReal(variable.type) && !bind().reals(variable))
    .map(({ name, span }) => ({
      message: `the input gives no value for '${name}', so it starts as zero`,
      span,
      hint: 'give it with --input, or set it from code of your own',
    }));
}

/** A number, or nested lists of them, between `before` and `after`. */
export function printReals(
  before: string,
  brackets: string,
  { lengths, numbers }: BuiltReals,
  after: string,
): string[] {
  if (lengths.length === 0) return [before + printFloat(numbers[0]) + after];
  if (lengths.length === 1) {
    return listing(before, brackets, Array.from(numbers, printFloat), after);
  }
  const [count, ...inner] = lengths;
  const size = numbers.length / count;
  const rows = Array.from({ length: count }, (_, at) => {
    const row = { lengths: inner, numbers: numbers.subarray(at * size, (at + 1) * size) };
    return printReals('', brackets, row, ',');
  });
  return [before + brackets[0], ...indented(rows.flat()), brackets[1] + after];
}
