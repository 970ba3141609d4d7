// Expressions → Minor. Calls, checks and whatever may be skipped are written as statements, from
// left to right, and the rest is given as a value. That value is good until the sketch's statement ends.
import { fits, includes } from '../../../core/bounds/bounds.ts';
import type { Expression, Node, Place, Variable } from '../../../core/core.ts';
import { DIVISION_BY_ZERO, outOfBounds, UNRELATED_POINTERS } from '../../../core/faults.ts';
import {
  BINARY,
  type BinaryOperator,
  operatorOn,
  UNARY,
  writtenAs,
} from '../../../core/operators.ts';
import { withoutOffset } from '../../../core/queries.ts';
import { conversionTo, type IntegerType } from '../../../core/types.ts';
import type { Label } from '../languages/code.ts';
import type { Read, Value } from '../languages/minor.ts';
import type { Pseudo } from '../languages/rtl.ts';
import type { WordOperator } from '../languages/term.ts';
import { binary, constant, element, leaf, symbol, unary, WORD } from '../languages/terms.ts';
import { displaced } from './builder.ts';
import { lengthsOf, product, type Reference, type Scope } from './context.ts';
import { STACK_LIMITS } from './support.ts';

/** An index plus a number this small cannot have wrapped on its way into an array. */
const SMALL_OFFSET = 2 ** 20;

function folded(left: Value, operator: WordOperator, right: Value): Value {
  if (left.kind !== 'constant' || right.kind !== 'constant') return binary(left, operator, right);
  return constant(WORD[operator].apply(left.value, right.value));
}

export function convert(value: Value, type: IntegerType): Value {
  return conversionTo(type).reduce(
    (left, [operator, right]) => folded(left, operator, constant(right)),
    value,
  );
}

/** Ends the run if `fails` holds. The message names the line of `node`. */
function check(
  { code, support, lineOf }: Scope,
  node: Node,
  fails: Value,
  message: string,
  ...values: Value[]
): void {
  if (fails.kind === 'constant' && !fails.value) return;
  const { line } = code;
  code.line = lineOf(node.span);
  code.when(fails, () => support.fail(code, message, values));
  code.line = line;
}

/** `left` is the value of `first`, and `right` that of `second`. */
export function operate(
  scope: Scope,
  node: Node,
  operator: BinaryOperator,
  [first, second]: readonly Expression[],
  [left, right]: readonly Value[],
): Value {
  if (!BINARY[operator].divides) return folded(left, operator, right);
  const { checked, estimator, code } = scope;
  if (checked && includes(estimator.boundsOf(second), 0)) {
    right = code.held(right);
    check(scope, node, folded(right, '==', constant(0)), DIVISION_BY_ZERO);
  }
  if (right.kind !== 'constant') return binary(left, operator, right);
  const { value: divisor } = right;
  if (divisor === 0) return right;
  const isPowerOfTwo = divisor > 0 && (divisor & (divisor - 1)) === 0;
  if (!isPowerOfTwo || estimator.boundsOf(first).low < 0) return folded(left, operator, right);
  return writtenAs(operator) === '/'
    ? folded(left, 'u>>', constant(31 - Math.clz32(divisor)))
    : folded(left, '&', constant(divisor - 1));
}

/** It is `value + offset`. */
interface Index {
  readonly value: Value;
  readonly offset: number;
  readonly isChecked: boolean;
}

/** Evaluates a place's indexes, and checks none of them yet. */
export function indexesOf(scope: Scope, { variable, indexes }: Place): Index[] {
  const { checked, estimator, code } = scope;
  return indexes.map((index, dimension) => {
    const isChecked = checked && !estimator.isInside(index, variable, dimension);
    if (isChecked) return { value: code.held(valueOf(scope, index)), offset: 0, isChecked };
    const [base, offset] = withoutOffset(index);
    const isSplit = Math.abs(offset) < SMALL_OFFSET && dimension === variable.dimensions.length - 1;
    return {
      value: valueOf(scope, isSplit ? base : index),
      offset: isSplit ? offset : 0,
      isChecked,
    };
  });
}

/** Without a variable, it is `NULL`. */
export function referenceTo({ arrays, names, built }: Scope, variable?: Variable): Reference {
  if (!variable) return [constant(0), constant(0)];
  return (
    arrays.get(variable) ?? [
      symbol(names.of(variable)),
      constant(product(lengthsOf(built, variable))),
    ]
  );
}

/** The address of an array, or of one of its rows or elements. */
export function addressOf(scope: Scope, node: Place, indexes = indexesOf(scope, node)): Value {
  const { variable } = node;
  const { name, type, pointer } = variable;
  const lengths = lengthsOf(scope.built, variable);
  const [start, cells] = referenceTo(scope, variable);
  let address = start;
  indexes.forEach(({ value, offset, isChecked }, dimension) => {
    const stride = product(lengths.slice(dimension + 1));
    if (isChecked && pointer && dimension === 0) {
      const rows =
        stride === 1 ? cells : stride ? folded(cells, '/', constant(stride)) : constant(0);
      check(scope, node, folded(value, 'u>=', rows), outOfBounds('%d', name, '%d'), value, rows);
    } else if (isChecked) {
      const length = lengths[dimension];
      const message = outOfBounds('%d', name, length);
      check(scope, node, folded(value, 'u>=', constant(length)), message, value);
    }
    const count = stride === 1 ? value : folded(value, '*', constant(stride));
    address =
      count.kind === 'constant'
        ? displaced(address, (count.value + offset) | 0, type.bytes)
        : displaced(element(address, count, type.bytes), offset, type.bytes);
  });
  return address;
}

/** Finds a scalar or an element. */
export function placeOf(scope: Scope, node: Place): Read {
  const { variable } = node;
  return scope.scalars.get(variable) ?? { address: addressOf(scope, node), type: variable.type };
}

export function call(scope: Scope, node: Expression & { kind: 'call' }, result?: Pseudo): void {
  const { code, support, symbolOf, counted } = scope;
  const operands = node.operands.flatMap((operand) =>
    operand.kind === 'pointer' ? referenceTo(scope, operand.variable) : valueOf(scope, operand),
  );
  const cells = counted.get(node.callee);
  const amounts = { calls: cells === undefined ? 0 : 1, cells: cells ?? 0 };
  const used = (['calls', 'cells'] as const).filter((kind) => amounts[kind] > 0);
  for (const kind of used) {
    const [counter, { most, message }] = [support.variable(kind), STACK_LIMITS[kind]];
    const total = code.copy(binary(leaf(counter), '+', constant(amounts[kind])));
    check(scope, node, binary(total, '>', constant(most)), message);
    code.assign(counter, total);
  }
  code.call(symbolOf(node.callee), operands, result);
  for (const kind of used) {
    const counter = support.variable(kind);
    code.assign(counter, binary(leaf(counter), '-', constant(amounts[kind])));
  }
}

export function branchOn(scope: Scope, test: Expression, ifTrue: Label, ifFalse: Label): void {
  const { code } = scope;
  if (test.kind === 'unary' && test.operator === '!') {
    return branchOn(scope, test.operand, ifFalse, ifTrue);
  }
  if (test.kind !== 'logical') return code.branch(valueOf(scope, test), ifTrue, ifFalse);
  const right = code.label();
  if (test.operator === '&&') branchOn(scope, test.left, right, ifFalse);
  else branchOn(scope, test.left, ifTrue, right);
  code.place(right);
  branchOn(scope, test.right, ifTrue, ifFalse);
}

/** Evaluates just one of the arms. */
function chosen(scope: Scope, test: Expression, ...arms: [() => Value, () => Value]): Value {
  const { code } = scope;
  const [result, after] = [code.variable(), code.label()];
  const labels = arms.map(() => code.label());
  branchOn(scope, test, labels[0], labels[1]);
  arms.forEach((arm, at) => {
    code.place(labels[at]);
    code.assign(result, arm());
    code.jump(after);
  });
  code.place(after);
  return leaf(result);
}

function compare(scope: Scope, node: Expression & { kind: 'pointers' }): Value {
  const [[left], [right]] = [node.left, node.right].map((side) =>
    referenceTo(scope, side.variable),
  );
  const isSame = binary(left, 'same', right);
  if (node.operator !== '-') return node.operator === '==' ? isSame : unary('!', isSame);
  if (scope.checked) check(scope, node, unary('!', isSame), UNRELATED_POINTERS);
  return constant(0);
}

export function valueOf(scope: Scope, node: Expression): Value {
  const { built, constants, code } = scope;
  switch (node.kind) {
    case 'number':
      return constant(node.value | 0);
    case 'macro':
      return constant(built.macro(node.name) | 0);
    case 'length':
      return constant(built.length(node.variable, node.dimension));
    case 'place': {
      const fixed = constants.get(node.variable);
      return fixed === undefined ? leaf(placeOf(scope, node)) : constant(fixed);
    }
    case 'convert': {
      const operand = valueOf(scope, node.operand);
      const isWithin = fits(scope.estimator.boundsOf(node.operand), node.type);
      return isWithin ? operand : convert(operand, node.type);
    }
    case 'pointers':
      return compare(scope, node);
    case 'unary': {
      const operand = valueOf(scope, node.operand);
      if (operand.kind === 'constant') return constant(UNARY[node.operator](operand.value));
      return unary(node.operator, operand);
    }
    case 'binary': {
      const operands = [node.left, node.right];
      const values = [valueOf(scope, node.left), valueOf(scope, node.right)];
      return operate(scope, node, operatorOn(node.type, node.operator), operands, values);
    }
    case 'logical':
      return chosen(
        scope,
        node,
        () => constant(1),
        () => constant(0),
      );
    case 'conditional':
      return chosen(
        scope,
        node.test,
        () => valueOf(scope, node.ifTrue),
        () => valueOf(scope, node.ifFalse),
      );
    case 'call': {
      const result = code.variable();
      call(scope, node, result);
      return leaf(result);
    }
  }
}
