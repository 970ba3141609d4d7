// A specification → a sketch with holes, and inputs for it.
import { type Example, Random, type Shaped } from '../../../kernel/index.ts';
import { indented, spaced } from '../../../kernel/internal.ts';
import type { Func, Specification } from '../specification.ts';
import { callOf, drawFunction, headerOf, signatureOf, TURNS } from './functions.ts';
import { hole } from './holes.ts';
import { type ArrayVariable, LENGTH, oneOf, type Scope } from './scope.ts';
import { declaratorOf, isScalar, variablesOf } from './variables.ts';

export interface GeneratedSketch {
  readonly text: string;
  readonly inputs: Example['input'][];
  /** The globals that hold what it computes. */
  readonly outputs: string[];
  /** Whether it is C too, and means the same there, once its holes are filled. */
  readonly isPlainC: boolean;
}

/** The names that sketches use for their own ends, and so no function may have. */
export const NAMES_OF_SKETCHES =
  /^([uvx]\d+|.*_[xy]\d+|n|row|grid|cells|visits|turns|assert|len|max|min|print|swap|nop|dup|mod|INC|DEC)$/;

const ROW: ArrayVariable = { name: 'row', dimensions: [LENGTH] };
const GRID: ArrayVariable = { name: 'grid', dimensions: ['2', '3'] };
const LONGEST_ROW = 4;

function drawNumber({ random, isWide }: Scope): number {
  return oneOf(random, [
    [2, () => random.below(8) - 2],
    [+isWide, () => Math.floor(random.around(2 ** 31))],
    [+isWide / 2, () => random.pick([-(2 ** 31), 2 ** 31 - 1, -1, 2 ** 16, 2 ** 30])],
  ]);
}

function drawInput(scope: Scope, variables: readonly ArrayVariable[]): Example['input'] {
  const draw = ([length, ...rest]: readonly string[]): unknown => {
    if (!length) return drawNumber(scope);
    const count = length === LENGTH ? 1 + scope.random.below(LONGEST_ROW) : +length;
    return Array.from({ length: count }, () => draw(rest));
  };
  return Object.fromEntries(
    variables.map(({ name, dimensions }) => [name, draw(dimensions) as Shaped<number>]),
  );
}

/** The statement of `main` that calls `func` on its inputs. */
function firstCallOf(func: Func): string {
  const { parameters, outputs } = signatureOf(func);
  const depth = func.recursion ? `${func.recursion}` : undefined;
  const call = callOf(
    func,
    parameters.map(({ name }) => name),
    depth,
  );
  return func.type === 'void' ? `${call};` : `${outputs[0].name} = ${call};`;
}

export function generateSketch(
  specification: Specification,
  seed: number,
  inputCount = 3,
): GeneratedSketch {
  const { functions, options } = specification;
  const random = new Random(seed).fork();
  const shared = [
    ...variablesOf([{ type: 'int', isPointer: false, count: 2 }, ...specification.globals], 'u'),
    ROW,
    ...(random.below(3) === 0 ? [GRID] : []),
  ];
  const scope: Scope = {
    random,
    isWide: options.has('large-ints'),
    isPlainC: !options.has('beyond-c'),
    scalars: shared.filter(isScalar).map(({ name }) => name),
    arrays: shared.filter((variable) => !isScalar(variable)),
    readOnly: [],
  };

  const drawn = functions.map((func) => drawFunction(specification, func, scope));
  const slots = drawn.flatMap((func) => func.slots);
  for (let left = specification.holes ?? 1 + random.below(3); left > 0; left--) {
    const slot = random.pick(slots);
    slot.lines.push(...hole(slot.scope));
  }

  const signatures = functions.map(signatureOf);
  const given = [...shared, ...signatures.flatMap(({ inputs }) => inputs)];
  const results = signatures.flatMap(({ outputs }) => outputs.map(({ name }) => name));
  if (options.has('count')) results.push(TURNS);
  const lines = spaced([
    [
      `#define ${LENGTH} 2`,
      `int ${given.map(declaratorOf).join(', ')};`,
      `int ${results.join(', ')};`,
    ],
    functions.some(({ calls }) => calls.length > 0)
      ? functions.map((func) => `${headerOf(func)};`)
      : [],
    ...drawn.map((func) => func.print()),
    [
      'int main(void) {',
      ...indented([...functions.map(firstCallOf), `return ${results[0]};`]),
      '}',
    ],
  ]);
  return {
    text: `${lines.join('\n')}\n`,
    inputs: Array.from({ length: inputCount }, () => drawInput(scope, given)),
    outputs: [...results, ...shared.map(({ name }) => name)],
    isPlainC: scope.isPlainC,
  };
}
