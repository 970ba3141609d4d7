// Expressions → stack code. Operands are evaluated from left to right; an assignment finds its
// place, then evaluates its right side, and only then reads the place's old value.
import { lengthsOf } from '../../core/constants.ts';
import type { Expression, Place } from '../../core/core.ts';
import { BINARY, type UnaryOperator } from '../../core/operators.ts';
import { hasValue } from '../../core/walk.ts';
import type { Emitter } from './emitter.ts';
import { type Opcode, opcodeOf } from './ir.ts';

const UNARY_OPCODES = {
  '-': 'NEG',
  '!': 'NOT',
  '~': 'INVERT',
  abs: 'ABS',
} as const satisfies Record<UnaryOperator, Opcode>;

/** Leaves the place's address on S. */
export function compileAddress(out: Emitter, { variable, indexes, span }: Place): void {
  for (const index of indexes) compileValue(out, index);
  out.emit(span, 'ADDRESS', out.names.of(variable));
}

/** Leaves the expression's value on S. */
export function compileValue(out: Emitter, node: Expression): void {
  const { span } = node;
  switch (node.kind) {
    case 'number':
      return out.emit(span, 'PUSH', node.value);
    case 'macro':
      return out.emit(span, 'MACRO', node.name);
    case 'length':
      return out.emit(
        span,
        'LENGTH',
        out.names.measure(node.variable, node.dimension),
        node.dimension,
      );
    case 'place': {
      const loop = out.counters.lastIndexOf(node.variable);
      if (loop >= 0) return out.emit(span, 'COUNTER', out.counters.length - 1 - loop);
      compileAddress(out, node);
      return out.emit(span, 'LOAD');
    }
    case 'unary':
      compileValue(out, node.operand);
      return out.emit(span, UNARY_OPCODES[node.operator]);
    case 'binary': {
      // An operator takes its left operand from the top of S.
      const rightFirst = node.right.kind === 'number' || node.right.kind === 'macro';
      for (const side of rightFirst ? [node.right, node.left] : [node.left, node.right]) {
        compileValue(out, side);
      }
      if (!rightFirst && !BINARY[node.operator].commutes) out.emit(span, 'SWAP');
      return out.emit(span, opcodeOf(node.operator));
    }
    case 'logical':
      return compileEither(
        out,
        node,
        () => out.emit(span, 'PUSH', 1),
        () => out.emit(span, 'PUSH', 0),
      );
    case 'conditional':
      return compileEither(
        out,
        node.test,
        () => compileValue(out, node.ifTrue),
        () => compileValue(out, node.ifFalse),
      );
    case 'assign':
      compileAssigned(out, node);
      return out.emitAll(span, 'SWAP', 'OVER', 'SWAP', 'SAVE');
    case 'increment': {
      const step = node.by > 0 ? 'INC' : 'DEC';
      compileAddress(out, node.place);
      out.emitAll(span, 'DUP', 'LOAD');
      return node.prefix
        ? out.emitAll(span, step, 'SWAP', 'OVER', 'SWAP', 'SAVE')
        : out.emitAll(span, 'SWAP', 'OVER', step, 'SWAP', 'SAVE');
    }
    case 'sequence':
      compileEffect(out, node.left);
      return compileValue(out, node.right);
    case 'call':
      for (const operand of node.operands) compileValue(out, operand);
      return out.emit(span, 'CALL', node.callee.name);
    case 'putchar':
      out.emit(span, 'PUSH', 0xff);
      compileValue(out, node.operand);
      return out.emitAll(span, '&', 'DUP', 'PUTCHAR');
    case 'print':
    case 'assert':
    case 'swap':
      throw new Error(`the checker let the value of ${node.kind} be used`);
  }
}

/** Leaves S as it found it. */
export function compileEffect(out: Emitter, node: Expression): void {
  const { span } = node;
  switch (node.kind) {
    case 'assign':
      compileAssigned(out, node);
      return out.emitAll(span, 'SWAP', 'SAVE');
    case 'increment':
      compileAddress(out, node.place);
      return out.emitAll(span, 'DUP', 'LOAD', node.by > 0 ? 'INC' : 'DEC', 'SWAP', 'SAVE');
    case 'sequence':
      compileEffect(out, node.left);
      return compileEffect(out, node.right);
    case 'swap':
      compileAddress(out, node.left);
      compileAddress(out, node.right);
      return out.emit(span, 'EXCHANGE');
    case 'putchar':
    case 'assert':
      compileValue(out, node.operand);
      return out.emit(span, node.kind === 'assert' ? 'ASSERT' : 'PUTCHAR');
    case 'print':
      return out.withTemporaries(() => compilePrint(out, node));
    default:
      if (node.kind === 'conditional' && !hasValue(node)) {
        return compileEither(
          out,
          node.test,
          () => compileEffect(out, node.ifTrue),
          () => compileEffect(out, node.ifFalse),
        );
      }
      compileValue(out, node);
      return out.emit(span, 'DROP');
  }
}

/** Leaves the address and, above it, the value to be saved there. */
function compileAssigned(out: Emitter, node: Expression & { kind: 'assign' }): void {
  compileAddress(out, node.place);
  compileValue(out, node.value);
  if (node.operator) out.emitAll(node.span, 'OVER', 'LOAD', opcodeOf(node.operator));
}

/** Goes to `label` if the truth of `test` is `when`, and on to the next instruction if not. */
export function compileJump(out: Emitter, test: Expression, when: boolean, label: string): void {
  const { span } = test;
  if (test.kind === 'unary' && test.operator === '!') {
    return compileJump(out, test.operand, !when, label);
  }
  if (test.kind !== 'logical') {
    compileValue(out, test);
    if (when) out.emit(span, 'NOT');
    return out.emit(span, 'GOTOF', label);
  }
  const settles = test.operator === '||';
  const settled = settles === when ? label : out.newLabel('skip');
  compileJump(out, test.left, settles, settled);
  compileJump(out, test.right, when, label);
  if (settled !== label) out.place(span, settled);
}

function compileEither(
  out: Emitter,
  test: Expression,
  ifTrue: () => void,
  ifFalse: () => void,
): void {
  const { span } = test;
  const [otherwise, end] = [out.newLabel('else'), out.newLabel('end')];
  compileJump(out, test, false, otherwise);
  ifTrue();
  out.emit(span, 'GOTO', end);
  out.place(span, otherwise);
  ifFalse();
  out.place(span, end);
}

/** Evaluates `value` into a temporary. */
export function compileKept(out: Emitter, value: Expression): Place {
  const place = out.temporary(value.span);
  compileValue(out, value);
  out.saveInto(value.span, place.variable);
  return place;
}

/** All items are evaluated before any is printed, so a line is never broken by another. */
function compilePrint(out: Emitter, { operands, span }: Expression & { kind: 'print' }): void {
  const kept = (value: Expression): Place => compileKept(out, value);
  const items = operands.map((item) =>
    item.kind === 'place' && lengthsOf(item).length > 0
      ? { ...item, indexes: item.indexes.map(kept) }
      : kept(item),
  );
  for (const item of items) printPlace(out, item);
  out.emit(span, 'NEWLINE');
}

function printPlace(out: Emitter, place: Place): void {
  const { span } = place;
  const [length] = lengthsOf(place);
  if (!length) {
    compileValue(out, place);
    return out.emit(span, 'PRINT');
  }
  const index = out.temporary(span);
  out.emit(span, 'PUSH', 0);
  // Printing an array whole does not show that the rest of the program follows its length.
  if (length.kind === 'length') {
    out.emit(span, 'LENGTH', out.names.of(length.variable), length.dimension);
  } else compileValue(out, length);
  out.countedLoop(span, index.variable, () =>
    printPlace(out, { ...place, indexes: [...place.indexes, index] }),
  );
}
