// Expressions → Minor. Calls, checks and whatever may be skipped are written as statements, from
// left to right, and the rest is given as a value. That value is good until the sketch's statement ends.
import { includes } from '../../../core/bounds/bounds.ts';
import type { Expression, Node, Place } from '../../../core/core.ts';
import { DIVISION_BY_ZERO, outOfBounds } from '../../../core/faults.ts';
import { BINARY, type BinaryOperator, UNARY } from '../../../core/operators.ts';
import { withoutOffset } from '../../../core/queries.ts';
import type { Label } from '../languages/code.ts';
import type { Read, Value } from '../languages/minor.ts';
import type { Pseudo } from '../languages/rtl.ts';
import type { WordOperator } from '../languages/term.ts';
import { binary, constant, element, leaf, symbol, unary, WORD } from '../languages/terms.ts';
import { displaced } from './builder.ts';
import { lengthsOf, product, type Scope } from './context.ts';
import { STACK_LIMITS } from './support.ts';

/** An index plus a number this small cannot have wrapped on its way into an array. */
const SMALL_OFFSET = 2 ** 20;

function folded(left: Value, operator: WordOperator, right: Value): Value {
  if (left.kind !== 'constant' || right.kind !== 'constant') return binary(left, operator, right);
  return constant(WORD[operator].apply(left.value, right.value));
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
  return operator === '/'
    ? folded(left, '>>', constant(31 - Math.clz32(divisor)))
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

/** The address of an array, or of one of its rows or elements. */
export function addressOf(scope: Scope, node: Place, indexes = indexesOf(scope, node)): Value {
  const { locals, names, built } = scope;
  const { variable } = node;
  const lengths = lengthsOf(built, variable);
  let address = locals.get(variable) ?? symbol(names.of(variable));
  indexes.forEach(({ value, offset, isChecked }, dimension) => {
    const length = lengths[dimension];
    if (isChecked) {
      const message = outOfBounds('%d', variable.name, length);
      check(scope, node, folded(value, 'not below', constant(length)), message, value);
    }
    const stride = product(lengths.slice(dimension + 1));
    const count = stride === 1 ? value : folded(value, '*', constant(stride));
    address =
      count.kind === 'constant'
        ? displaced(address, (count.value + offset) | 0)
        : displaced(element(address, count), offset);
  });
  return address;
}

/** Finds a scalar or an element. */
export function placeOf(scope: Scope, node: Place): Read {
  const local = scope.locals.get(node.variable);
  return local?.kind === 'leaf' ? local.leaf : { address: addressOf(scope, node) };
}

export function call(scope: Scope, node: Expression & { kind: 'call' }, result?: Pseudo): void {
  const { code, support, names, counted } = scope;
  const operands = node.operands.map((operand) => valueOf(scope, operand));
  const cells = counted.get(node.callee);
  const amounts = { calls: cells === undefined ? 0 : 1, cells: cells ?? 0 };
  const used = (['calls', 'cells'] as const).filter((kind) => amounts[kind] > 0);
  for (const kind of used) {
    const [counter, { most, message }] = [support.variable(kind), STACK_LIMITS[kind]];
    const total = code.copy(binary(leaf(counter), '+', constant(amounts[kind])));
    check(scope, node, binary(total, '>', constant(most)), message);
    code.assign(counter, total);
  }
  code.call(names.of(node.callee), operands, result);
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

export function valueOf(scope: Scope, node: Expression): Value {
  const { built, constants, code } = scope;
  switch (node.kind) {
    case 'number':
      return constant(node.value);
    case 'macro':
      return constant(built.macro(node.name));
    case 'length':
      return constant(built.length(node.variable, node.dimension));
    case 'place': {
      const fixed = constants.get(node.variable);
      return fixed === undefined ? leaf(placeOf(scope, node)) : constant(fixed);
    }
    case 'unary': {
      const operand = valueOf(scope, node.operand);
      if (operand.kind === 'constant') return constant(UNARY[node.operator](operand.value));
      return unary(node.operator, operand);
    }
    case 'binary': {
      const operands = [node.left, node.right];
      const values = [valueOf(scope, node.left), valueOf(scope, node.right)];
      return operate(scope, node, node.operator, operands, values);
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
