// A specification → a sketch with holes, and inputs for it.
import { type Example, Random } from '../../../kernel/index.ts';
import { indented, spaced, TYPES, wrapTo } from '../../../kernel/internal.ts';
import { several } from '../several.ts';
import type { Func, Specification } from '../specification.ts';
import { callOf, drawFunction, drawSignature, type Signature, TURNS } from './functions.ts';
import { hole } from './holes.ts';
import { drawText, literal } from './literals.ts';
import { macrosFor } from './macros.ts';
import { including, LENGTH, oneOf, type Scope, type Variable } from './scope.ts';
import { cornerOf, drawTypes } from './types.ts';
import { declarationOf, variablesOf } from './variables.ts';

export interface GeneratedSketch {
  readonly text: string;
  readonly inputs: Example['input'][];
  /** The globals that hold what it computes. */
  readonly outputs: string[];
  /** Whether it is C too, and means the same there, once its holes are filled. */
  readonly isPlainC: boolean;
}

/** The names that sketches use for their own ends, and so no function may have. */
export const NAMES_OF_SKETCHES = new RegExp(
  `^(${`[pquvx]\\d+ .*_[xy]\\d+ n m row grid text table cells letters visits asked first turns word phase
    IDLE BUSY DONE MIX SUM ROTATE JOIN TOGGLE SAY SHOW assert len max min print swap nop dup mod INC DEC`.replace(
    /\s+/g,
    '|',
  )})$`,
);

const HEADERS = ['stdbool', 'stdint', 'stdio', 'string'].map((name) => `#include <${name}.h>`);

/** The macro that is the length of the text which follows the input. */
const TEXT_LENGTH = 'm';
/** In cells, or for a text in pieces of up to four bytes. */
const LONGEST_ROW = 4;

function drawNumber({ random, isWide }: Scope, { type }: Variable): number {
  const drawn = oneOf(random, [
    [2, () => random.below(8) - (isWide || type.low < 0 ? 2 : 0)],
    [+isWide, () => Math.floor(random.around(2 ** 31))],
    [+isWide, () => cornerOf(random, type)],
  ]);
  return wrapTo(type, drawn);
}

function drawInput(scope: Scope, variables: readonly Variable[]): Example['input'] {
  const { random, isEveryday } = scope;
  const draw = (variable: Variable, [length, ...rest]: readonly string[]): unknown => {
    if (variable.isText) return drawText(scope, 1, LONGEST_ROW);
    if (length) {
      const count = +length || 1 + random.below(LONGEST_ROW);
      return Array.from({ length: count }, () => draw(variable, rest));
    }
    const number = drawNumber(scope, variable);
    const isHexadecimal = isEveryday && number > 9 && random.below(4) === 0;
    return isHexadecimal && variable.type.name !== 'char' ? `0x${number.toString(16)}` : number;
  };
  return Object.fromEntries(
    variables.map((each) => [each.name, draw(each, each.dimensions)]),
  ) as Example['input'];
}

/** The globals that all functions use, and that the input sets. */
function drawShared(scope: Scope, { globals }: Specification): Variable[] {
  const { random, types, isEveryday } = scope;
  const shared = variablesOf(scope, [{ type: 'int', isPointer: false, count: 2 }, ...globals], 'u');
  shared.push({ name: 'row', type: random.pick(types), dimensions: [LENGTH] });
  if (random.below(3) === 0) {
    shared.push({ name: 'grid', type: random.pick(types), dimensions: ['2', '3'] });
  }
  if (isEveryday && random.below(2)) {
    const dimensions = [random.pick([TEXT_LENGTH, `${4 * LONGEST_ROW}`])];
    shared.push({ name: 'text', type: TYPES.char, dimensions, isText: true });
  }
  return shared;
}

/** The statement of `main` that calls `func` on its inputs. */
function firstCallOf(func: Func, { parameters, outputs }: Signature): string {
  const operands = parameters.map(({ input }) => input);
  const call = callOf(func, operands, func.recursion ? `${func.recursion}` : undefined);
  return func.type === 'void' ? `${call};` : `${outputs[0].name} = ${call};`;
}

export function generateSketch(
  specification: Specification,
  seed: number,
  inputCount = 3,
): GeneratedSketch {
  const { functions, options } = specification;
  const random = new Random(seed).fork();
  const isEveryday = !options.has('only-ints');
  const { types, definitions } = isEveryday
    ? drawTypes(random)
    : { types: [TYPES.int], definitions: [] };
  const [isWide, isPlainC] = [options.has('large-ints'), !options.has('beyond-c')];
  const empty: Scope = { random, isWide, isPlainC, isEveryday, types, variables: [], readOnly: [] };
  const shared = drawShared(empty, specification);
  const tables = several(random, 0, +isEveryday, () => {
    return { name: 'table', type: random.pick(types), dimensions: ['4'], isConst: true };
  });
  const scope = including(empty, ...shared, ...tables);

  const signatures = new Map(functions.map((func) => [func, drawSignature(scope, func)]));
  const drawn = functions.map((func) => drawFunction(specification, signatures, func, scope));
  const slots = drawn.flatMap((func) => func.slots);
  for (let left = specification.holes ?? 1 + random.below(3); left > 0; left--) {
    const slot = random.pick(slots);
    slot.lines.push(...hole(slot.scope));
  }

  const all = [...signatures.values()];
  const given = [...shared, ...all.flatMap(({ inputs }) => inputs)];
  const results = all.flatMap(({ outputs }) => outputs);
  if (options.has('count')) results.push({ name: TURNS, type: TYPES.int, dimensions: [] });
  const entries = (): string => several(random, 3, 4, () => literal(scope)).join(', ');
  const calls = [...signatures].map((pair) => firstCallOf(...pair));
  const code = spaced([
    definitions,
    [
      ...[...given, ...results].map((variable) => `${declarationOf(variable)};`),
      ...tables.map((table) => `static ${declarationOf(table)} = {${entries()}};`),
    ],
    functions.some((func) => func.calls.length > 0) ? all.map(({ header }) => `${header};`) : [],
    ...drawn.map((func) => func.print()),
    ['int main(void) {', ...indented([...calls, `return ${results[0].name};`]), '}'],
  ]);
  const sizes = [LENGTH, TEXT_LENGTH]
    .filter((macro) => shared.some(({ dimensions }) => dimensions.includes(macro)))
    .map((macro) => `#define ${macro} 2`);
  const lines = spaced([isEveryday ? HEADERS : [], [...sizes, ...macrosFor(scope, code)], code]);
  return {
    text: `${lines.join('\n')}\n`,
    inputs: Array.from({ length: inputCount }, () => drawInput(scope, given)),
    outputs: [...results, ...shared].map(({ name }) => name),
    isPlainC,
  };
}
