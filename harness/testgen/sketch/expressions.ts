// Random expressions, as text. Each can be an operand as it stands.
import type { IntegerType } from '../../../kernel/internal.ts';
import { literal, stringLiteral } from './literals.ts';
import {
  type Choice,
  isScalar,
  keeping,
  LENGTH,
  oneOf,
  onlyIf,
  type Scope,
  type Variable,
  wordFrom,
} from './scope.ts';
import { anyType } from './types.ts';

const COMPARISONS = '< <= > >= == !=';

/** An expression without the parentheses around the whole of it. */
export function bare(text: string): string {
  let depth = 0;
  const closing = text.split('').findIndex((it) => (depth += +(it === '(') - +(it === ')')) === 0);
  return text.startsWith('(') && closing === text.length - 1 ? text.slice(1, -1) : text;
}

/** How seldom an operand that could fault is left unguarded, where faults are allowed at all. */
export function takesRisk({ random, isPlainC }: Scope): boolean {
  return !isPlainC && random.below(40) === 0;
}

export function index(scope: Scope, length: string, depth: number): string {
  if (takesRisk(scope)) return expression(scope, depth);
  return oneOf(scope.random, [
    [2, () => (+length ? `${scope.random.below(+length)}` : wordFrom(scope, `0 ${length}-1`))],
    [2, () => `abs(${expression(scope, depth)} % ${length})`],
    [1, () => `min(max(${expression(scope, depth)}, 0), ${length} - 1)`],
    [+scope.isEveryday, () => `(uint8_t)${expression(scope, depth)} % ${length}`],
  ]);
}

function cellOf(scope: Scope, { name, dimensions }: Variable, depth: number): string {
  return dimensions.reduce((array, length) => {
    const at = index(scope, length, Math.max(0, depth - 1));
    if (!scope.isEveryday || scope.random.below(4) > 0) return `${array}[${at}]`;
    return at === '0' ? `(*${array})` : `(*(${array} + (${at})))`;
  }, name);
}

/** What a pointer points to is likelier than an element of an array, and a scalar is likelier still. */
function pickVariable({ random, variables }: Scope, depth: number): Variable {
  const weightOf = (variable: Variable): number =>
    isScalar(variable) ? 1 : (variable.isPointer ? 2 : 0.6) * (depth > 0 ? 1 : 0.2);
  return oneOf(
    random,
    variables.map((variable) => [weightOf(variable), () => variable]),
  );
}

/** A variable or an element that may be written. If `like` is given, some variable has that type. */
export function typedPlace(
  scope: Scope,
  like?: IntegerType,
  depth = 1,
): { text: string; type: IntegerType } {
  const fit = keeping(scope, ({ type, isConst }) => !isConst && type.name === (like ?? type).name);
  const variable = pickVariable(fit, depth);
  return { text: cellOf(scope, variable, depth), type: variable.type };
}

export function place(scope: Scope, depth = 1): string {
  return typedPlace(scope, undefined, depth).text;
}

/** Of one type, as `swap` needs. */
export function twoPlaces(scope: Scope): string[] {
  const { text, type } = typedPlace(scope);
  return [text, typedPlace(scope, type).text];
}

/** A right operand for which the operator is defined. */
function operandFor(scope: Scope, operator: string, depth: number): string {
  const [{ random, isWide, isPlainC, isEveryday }, drawn] = [scope, expression(scope, depth)];
  if (operator === '/' || operator === '%') {
    if (takesRisk(scope)) return drawn;
    const wide = isWide ? ' 1 7 10 1024 2147483647 (-65536)' : '';
    return oneOf(random, [
      [3, () => wordFrom(scope, `2 3 4 (-2) (-3)${wide}`)],
      [1, () => `((${drawn} & 3) ${wordFrom(scope, '+1 -5')})`],
      [isPlainC ? 0 : 1, () => `(${drawn} | 1)`],
      ...onlyIf(
        isEveryday,
        [1, () => wordFrom(scope, `2u 3u 10u${isWide ? ' 65521u 0x80000000 0xffffffff' : ''}`)],
        [1, () => `(${drawn} | 1u)`],
      ),
    ]);
  }
  if (operator !== '<<' && operator !== '>>') return drawn;
  if (!isWide) return `(${drawn} & 1)`;
  if (!isPlainC) return drawn;
  const counts = `0 1 2 5 16 31${isEveryday ? ' 7 8 24 1u 15u' : ''}`;
  return random.below(2) ? wordFrom(scope, counts) : `(${drawn} & 31)`;
}

/** "+ x", or with `suffix` "+= x". */
export function operation(scope: Scope, depth: number, suffix = ''): string {
  const operator = wordFrom(scope, '+ + + - - - * * / / % & | ^ << >> >>');
  return `${operator}${suffix} ${operandFor(scope, operator, depth)}`;
}

/** Brings a value back to where the scope keeps what it stores. */
export function storable({ random, isWide }: Scope, value: string): string {
  const isSimple = /^\(?-?\w+\)?$/.test(value);
  return isWide || isSimple
    ? value
    : `${value} ${random.pick(['% 4', '% 5', '% 7', '& 3', '& 7'])}`;
}

export function value(scope: Scope, depth = 2): string {
  return bare(storable(scope, expression(scope, depth)));
}

/** An expression that changes one variable. */
export function effect(scope: Scope, depth: number): string {
  return oneOf(scope.random, [
    [2, () => `(${place(scope, depth)} = ${storable(scope, expression(scope, depth))})`],
    [scope.isWide ? 4 : 0, () => `(${place(scope, depth)} ${operation(scope, depth, '=')})`],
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

/** A pointer to bytes that end with a zero. */
export function text(scope: Scope): string {
  const { random, variables } = scope;
  const texts = variables.filter(({ isText }) => isText);
  if (texts.length === 0 || random.below(3) === 0) return stringLiteral(scope);
  const { name, dimensions } = random.pick(texts);
  return random.below(3) > 0 ? name : `${name} + (${index(scope, dimensions[0], 0)})`;
}

/** What gcc computes in 64 bits is cast at once. The macros are those of macros.ts. */
function everydayOperands(scope: Scope, inner: () => string): Choice<string>[] {
  const { random, variables } = scope;
  const { name, type } = random.pick(variables);
  const pointers = variables.filter(
    (each) => each.dimensions.length === 1 && each.type.name === type.name,
  );
  const cast = (): string => `(${anyType(random).spelling})`;
  const scalars = variables.filter((each) => isScalar(each) && /^\w\w+$/.test(each.name));
  const joined = (whole: string): string => `JOIN(${whole.slice(0, -1)}, ${whole.at(-1)})`;
  return [
    [2.5, () => `(${cast()}${inner()})`],
    [0.2, () => `(${cast()}strlen(${text(scope)}))`],
    [0.2, () => `${stringLiteral(scope, 2)}[${index(scope, '3', 0)}]`],
    [0.1, () => `((int)sizeof${random.pick([cast(), `(${inner()})`])})`],
    [0.5, () => `MIX(${bare(inner())}, ${inner()})`],
    [0.1, () => `(SUM(${inner()}, ${inner()}) * ${literal(scope)})`],
    [scope.isWide ? 0.2 : 0, () => `ROTATE(${inner()}, ${wordFrom(scope, '1 8 31')})`],
    [scalars.length > 0 ? 0.05 : 0, () => joined(random.pick(scalars).name)],
    [
      pointers.some((each) => each.isPointer && each.name === name) ? 2 : 0,
      () => `(${name} ${wordFrom(scope, '== !=')} ${random.pick(pointers).name})`,
    ],
  ];
}

export function expression(scope: Scope, depth = 2): string {
  const { random, readOnly, variables, isPlainC } = scope;
  const inner = (): string => expression(scope, random.below(depth));
  const arrays = variables.filter((each) => !isScalar(each) && !each.isPointer);
  const nests = Math.min(depth, 1);
  return oneOf(random, [
    [3, () => cellOf(scope, pickVariable(scope, depth), depth)],
    [1, () => literal(scope)],
    [0.3 + 0.2 * readOnly.length, () => random.pick([...readOnly, LENGTH])],
    [arrays.length > 0 ? 0.1 : 0, () => `len(${random.pick(arrays).name})`],
    [6 * nests, () => `(${inner()} ${operation(scope, depth - 1)})`],
    [nests, () => `(${wordFrom(scope, '- ~ !')}${inner()})`],
    [nests, () => condition(scope, depth - 1)],
    [nests, () => `(${condition(scope, depth - 1)} ? ${inner()} : ${inner()})`],
    [nests, () => `${wordFrom(scope, 'min max')}(${inner()}, ${inner()})`],
    [nests / 2, () => `abs(${inner()})`],
    [isPlainC ? 0 : 2 * nests, () => effect(scope, depth - 1)],
    ...(scope.isEveryday && nests ? everydayOperands(scope, inner) : []),
  ]);
}
