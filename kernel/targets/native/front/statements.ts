// Statements → Minor. A loop has its test at the bottom, and a copy of it before the top.
import { operatorOf } from '../../../core/build.ts';
import type {
  Assignment,
  Case,
  Declaration,
  Effect,
  If,
  Loop,
  Statement,
  Switch,
} from '../../../core/core.ts';
import { DIVISION_BY_ZERO, FAILED_ASSERTION } from '../../../core/faults.ts';
import { fail } from '../../../diagnostics/diagnostics.ts';
import type { Label } from '../languages/code.ts';
import type { Value } from '../languages/minor.ts';
import { binary, constant, leaf } from '../languages/terms.ts';
import { type Builder, displaced } from './builder.ts';
import { lengthsOf, product, roomFor, type Scope } from './context.ts';
import { branchOn, call, convert, operate, placeOf, referenceTo, valueOf } from './expressions.ts';
import { printByte, printLine } from './output.ts';

/** An array up to this long is cleared cell by cell, and a longer one by the C library. */
const MOST_CLEARED_SINGLY = 16;

/** So many labels of a switch are tried in turn, and more are halved first. */
const MOST_TRIED_IN_TURN = 3;

/** Where the innermost loop and switch send a jump. */
interface Targets {
  readonly break?: Label;
  readonly continue?: Label;
  readonly cases?: ReadonlyMap<Case, Label>;
}

function store(scope: Scope, node: Assignment): void {
  const { place, operator, value } = node;
  const found = placeOf(scope, place);
  const given = valueOf(scope, value);
  if (!operator) return scope.code.assign(found, given);
  const result = operate(scope, node, operatorOf(node), [place, value], [leaf(found), given]);
  scope.code.assign(found, convert(result, place.variable.type));
}

function effect(scope: Scope, node: Effect): void {
  const { code, support } = scope;
  switch (node.kind) {
    case 'assign':
      return store(scope, node);
    case 'point': {
      const registers = referenceTo(scope, node.variable) as readonly (Value & { kind: 'leaf' })[];
      const values = referenceTo(scope, node.value.variable);
      return registers.forEach((register, at) => code.assign(register.leaf, values[at]));
    }
    case 'swap': {
      const [left, right] = [placeOf(scope, node.left), placeOf(scope, node.right)];
      const [first, second] = [code.copy(leaf(left)), code.copy(leaf(right))];
      code.assign(left, second);
      return code.assign(right, first);
    }
    case 'print':
      return printLine(scope, node.operands);
    case 'putchar':
      return printByte(scope, valueOf(scope, node.operand));
    case 'assert': {
      const { format = FAILED_ASSERTION, values = [] } = node.refusal ?? {};
      const [holds, fails] = [code.label(), code.label()];
      branchOn(scope, node.operand, holds, fails);
      code.place(fails);
      const shown = values.map((value) => valueOf(scope, value));
      support.fail(code, format, shown);
      return code.place(holds);
    }
    case 'evaluate':
      if (node.operand.kind === 'call') call(scope, node.operand);
      else valueOf(scope, node.operand);
  }
}

/** An array's initial values have become assignments. */
function declare(scope: Scope, { variable, cells, target }: Declaration): void {
  const { code, scalars, arrays, built } = scope;
  const { type, dimensions, pointer, isAddressed } = variable;
  if (pointer) {
    const [address, count] = referenceTo(scope, target?.variable);
    return void arrays.set(variable, [code.copy(address), code.copy(count)]);
  }
  const first = (): Value => (cells.length > 0 ? valueOf(scope, cells[0].value) : constant(0));
  if (dimensions.length === 0 && !isAddressed) {
    scalars.set(variable, code.variable());
    return code.assign(scalars.get(variable)!, first());
  }
  const length = product(lengthsOf(built, variable));
  const address = code.array(roomFor(built, variable), type.bytes);
  arrays.set(variable, [address, constant(length)]);
  if (length > MOST_CLEARED_SINGLY) {
    return code.call('memset', [address, constant(0), constant(length * type.bytes)]);
  }
  for (let at = 0; at < length; at++) {
    code.assign({ address: displaced(address, at, type.bytes), type }, first());
  }
}

function choose(scope: Scope, node: If, targets: Targets): void {
  const { code, lineOf } = scope;
  const after = code.label();
  for (const { test, body } of node.arms) {
    const [holds, fails] = [code.label(), code.label()];
    code.line = lineOf(test.span);
    branchOn(scope, test, holds, fails);
    code.place(holds);
    lowerStatement(scope, body, targets);
    if (node.otherwise || test !== node.arms.at(-1)!.test) code.jump(after);
    code.place(fails);
  }
  if (node.otherwise) lowerStatement(scope, node.otherwise, targets);
  code.place(after);
}

function repeat(scope: Scope, node: Loop, targets: Targets): void {
  const { code, lineOf } = scope;
  const [top, next, done] = [code.label(), code.label(), code.label()];
  const test = (): void => {
    if (!node.test) return code.jump(top);
    code.line = lineOf(node.test.span);
    branchOn(scope, node.test, top, done);
  };
  if (node.kind === 'for') lowerStatements(scope, node.start, targets);
  if (node.kind !== 'do') test();
  code.place(top);
  lowerStatement(scope, node.body, { ...targets, break: done, continue: next });
  code.place(next);
  if (node.kind === 'for') lowerStatements(scope, node.step, targets);
  test();
  code.place(done);
}

/** A binary search among `cases`, which are in ascending order. */
function search(
  code: Builder,
  subject: Value,
  cases: readonly [value: number, label: Label][],
  otherwise: Label,
): void {
  if (cases.length <= MOST_TRIED_IN_TURN) {
    for (const [value, label] of cases) {
      const next = code.label();
      code.branch(binary(subject, '==', constant(value)), label, next);
      code.place(next);
    }
    return code.jump(otherwise);
  }
  const half = cases.length >> 1;
  code.when(binary(subject, '<', constant(cases[half][0])), () =>
    search(code, subject, cases.slice(0, half), otherwise),
  );
  search(code, subject, cases.slice(half), otherwise);
}

function dispatch(scope: Scope, node: Switch, targets: Targets): void {
  const { code, built } = scope;
  const done = code.label();
  const cases = new Map(node.cases.map((each) => [each, code.label()]));
  let otherwise = done;
  // An input may give two labels one value, and then the first is taken.
  const labels = new Map<number, Label>();
  for (const [{ value, span }, label] of [...cases].reverse()) {
    if (value) labels.set((built.evaluate(value) ?? fail(span, DIVISION_BY_ZERO)) | 0, label);
    else otherwise = label;
  }
  const ascending = [...labels].sort(([first], [second]) => first - second);
  search(code, code.held(valueOf(scope, node.subject)), ascending, otherwise);
  lowerStatement(scope, node.body, { ...targets, break: done, cases });
  code.place(done);
}

function lowerStatement(scope: Scope, node: Statement, targets: Targets): void {
  const { code, lineOf } = scope;
  code.line = lineOf(node.span);
  switch (node.kind) {
    case 'remark':
      return;
    case 'declare':
      return declare(scope, node);
    case 'block':
      return lowerStatements(scope, node.body, targets);
    case 'if':
      return choose(scope, node, targets);
    case 'while':
    case 'do':
    case 'for':
      return repeat(scope, node, targets);
    case 'switch':
      return dispatch(scope, node, targets);
    case 'case':
      return code.place(targets.cases!.get(node)!);
    case 'break':
    case 'continue':
      return code.jump(targets[node.kind]!);
    case 'return':
      return node.value ? code.leave(valueOf(scope, node.value)) : code.leave();
    default:
      return effect(scope, node);
  }
}

export function lowerStatements(
  scope: Scope,
  statements: readonly Statement[],
  targets: Targets = {},
): void {
  for (const node of statements) lowerStatement(scope, node, targets);
}
