// The sketch's own code passes a pointer as an array, its length and an offset, but C passes one address.
// So a function that takes pointers gets a second entrance, for C, which makes up the rest: an array so
// long that no index misses it, with the address in its middle.
import type { Routine, Variable } from '../../../core/core.ts';
import { INT_MAX } from '../../../core/operators.ts';
import type { MinorFunction, Value } from '../languages/minor.ts';
import { binary, constant, element, leaf, unary } from '../languages/terms.ts';
import { Builder } from './builder.ts';
import { type Context, lengthsOf, product } from './context.ts';

const MIDDLE = 2 ** 30;

/** A distance between addresses loses this many of its 32 bits, so that it leads to no end of the array. */
const SPARE_BITS = constant(2);

/** `routine` has an offset after each of its pointers. */
export function entranceFromC(
  { built, names, symbolOf }: Context,
  routine: Routine,
): MinorFunction {
  const written = routine.parameters.filter((_, at, all) => !all[at - 1]?.pointer);
  const code = new Builder(written.length, 0);
  const earlier: { address: Value; offset: Value; bytes: number }[] = [];

  function partsOf(variable: Variable, address: Value): Value[] {
    const width = Math.max(product(lengthsOf(built, variable).slice(1)), 1);
    const bytes = width * variable.type.bytes;
    const moved = (from: Value, by: Value): Value =>
      element(from, binary(by, '*', constant(width)), variable.type.bytes);
    const [cells, offset] = [code.variable(), code.variable()];
    code.assign(cells, constant(INT_MAX));
    code.assign(offset, constant(Math.floor(MIDDLE / width)));
    // Addresses that lie near each other share their array, so that `p < end` has a meaning.
    for (const other of earlier.filter((each) => each.bytes === bytes).reverse()) {
      const apart = binary(
        binary(binary(address, '-', other.address), '<<', SPARE_BITS),
        '>>',
        SPARE_BITS,
      );
      const steps = code.copy(binary(apart, '/', constant(bytes)));
      code.when(binary(moved(other.address, steps), 'same', address), () =>
        code.assign(offset, binary(other.offset, '+', steps)),
      );
    }
    code.when(binary(address, 'same', constant(0)), () => {
      for (const each of [cells, offset]) code.assign(each, constant(0));
    });
    earlier.push({ address, offset: leaf(offset), bytes });
    return [moved(address, unary('-', leaf(offset))), leaf(cells), leaf(offset)];
  }

  const operands = written.flatMap((variable, at) => {
    const given = leaf(code.parameters[at]);
    return variable.pointer ? partsOf(variable, given) : given;
  });
  const result = routine.result && code.variable();
  code.call(symbolOf(routine), operands, result);
  code.leave(...(result === undefined ? [] : [leaf(result)]));
  return code.finish({ name: names.of(routine), line: 0, linkage: 'global' });
}
