// Random expressions, as text. Each can be an operand as it stands.
import { LENGTH, oneOf, type Scope, wordFrom } from './scope.ts';

const SMALL_NUMBERS = '0 1 1 2 2 3 4 5 (-1) (-2)';
const WIDE_NUMBERS = "7 31 32 33 255 0x7fff 65536 1000003 'a' 2147483647 (-2147483647-1) (-65537)";
const COMPARISONS = '< <= > >= == !=';

function literal(scope: Scope): string {
  return wordFrom(scope, scope.isWide && scope.random.below(2) ? WIDE_NUMBERS : SMALL_NUMBERS);
}

/** How seldom an operand that could fault is left unguarded, where faults are allowed at all. */
function takesRisk({ random, isPlainC }: Scope): boolean {
  return !isPlainC && random.below(40) === 0;
}

function index(scope: Scope, length: string, depth: number): string {
  if (takesRisk(scope)) return expression(scope, depth);
  return oneOf(scope.random, [
    [
      2,
      () =>
        length === LENGTH ? wordFrom(scope, `0 ${LENGTH}-1`) : `${scope.random.below(+length)}`,
    ],
    [2, () => `abs(${expression(scope, depth)} % ${length})`],
    [1, () => `min(max(${expression(scope, depth)}, 0), ${length} - 1)`],
  ]);
}

/** A variable or an element that may be written. */
export function place(scope: Scope, depth = 1): string {
  const { random, scalars, arrays } = scope;
  if (depth === 0 || random.below(4) > 0) return random.pick(scalars);
  const { name, dimensions } = random.pick(arrays);
  return name + dimensions.map((length) => `[${index(scope, length, depth - 1)}]`).join('');
}

/** A right operand for which the operator is defined. */
function operandFor(scope: Scope, operator: string, depth: number): string {
  const [{ random, isWide, isPlainC }, drawn] = [scope, expression(scope, depth)];
  if (operator === '/' || operator === '%') {
    if (takesRisk(scope)) return drawn;
    return oneOf(random, [
      [
        3,
        () => wordFrom(scope, `2 3 4 (-2) (-3)${isWide ? ' 1 7 10 1024 2147483647 (-65536)' : ''}`),
      ],
      [1, () => `((${drawn} & 3) ${wordFrom(scope, '+1 -5')})`],
      [isPlainC ? 0 : 1, () => `(${drawn} | 1)`],
    ]);
  }
  if (operator !== '<<' && operator !== '>>') return drawn;
  if (!isWide) return `(${drawn} & 1)`;
  if (!isPlainC) return drawn;
  return random.below(2) ? wordFrom(scope, '0 1 2 5 16 31') : `(${drawn} & 31)`;
}

/** "+ x", or with `suffix` "+= x". */
export function operation(scope: Scope, depth: number, suffix = ''): string {
  const operator = wordFrom(scope, '+ + + - - - * * / % & | ^ << >>');
  return `${operator}${suffix} ${operandFor(scope, operator, depth)}`;
}

/** Brings a value back to where the scope keeps what it stores. */
export function storable({ random, isWide }: Scope, value: string): string {
  const isSimple = /^\(?-?\w+\)?$/.test(value);
  return isWide || isSimple
    ? value
    : `${value} ${random.pick(['% 4', '% 5', '% 7', '& 3', '& 7'])}`;
}

/** An expression that changes one variable. */
export function effect(scope: Scope, depth: number): string {
  return oneOf(scope.random, [
    [2, () => `(${place(scope, depth)} = ${storable(scope, expression(scope, depth))})`],
    [scope.isWide ? 2 : 0, () => `(${place(scope, depth)} ${operation(scope, depth, '=')})`],
    [1, () => `(${place(scope, depth)} ${wordFrom(scope, '+= -= ^=')} ${literal(scope)})`],
    [1, () => `${place(scope, depth)}${wordFrom(scope, '++ --')}`],
    [1, () => `(${wordFrom(scope, '++ --')}${place(scope, depth)})`],
  ]);
}

export function condition(scope: Scope, depth = 1): string {
  const side = (): string => expression(scope, scope.random.below(depth + 1));
  const inner = (): string => condition(scope, depth - 1);
  return oneOf(scope.random, [
    [5, () => `(${place(scope, depth)} ${wordFrom(scope, COMPARISONS)} ${side()})`],
    [1, () => `(${side()} & 1)`],
    [depth, () => `(${inner()} ${wordFrom(scope, '&& ||')} ${inner()})`],
    [depth / 2, () => `!${inner()}`],
  ]);
}

export function expression(scope: Scope, depth = 2): string {
  const { random, readOnly, arrays, isPlainC } = scope;
  const inner = (): string => expression(scope, random.below(depth));
  const nests = Math.min(depth, 1);
  return oneOf(random, [
    [3, () => place(scope, depth)],
    [1, () => literal(scope)],
    [0.5, () => random.pick([...readOnly, LENGTH])],
    [0.1, () => `len(${random.pick(arrays).name})`],
    [6 * nests, () => `(${inner()} ${operation(scope, depth - 1)})`],
    [nests, () => `(${wordFrom(scope, '- ~ !')}${inner()})`],
    [nests, () => condition(scope, depth - 1)],
    [nests, () => `(${condition(scope, depth - 1)} ? ${inner()} : ${inner()})`],
    [nests, () => `${wordFrom(scope, 'min max')}(${inner()}, ${inner()})`],
    [nests / 2, () => `abs(${inner()})`],
    [isPlainC ? 0 : 2 * nests, () => effect(scope, depth - 1)],
  ]);
}
