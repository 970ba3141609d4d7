// Expressions → stack code. Operands are evaluated from left to right.
import { literal, placeOf, temporary, typeOf } from '../../core/build.ts';
import type { Expression, Place } from '../../core/core.ts';
import { BINARY, operatorOn, type UnaryOperator } from '../../core/operators.ts';
import { type Emitter, isData } from './emitter.ts';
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
      return out.emit(span, 'PUSH', node.value | 0);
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
      if (isData(node.variable)) {
        for (const index of node.indexes) compileValue(out, index);
        return out.emit(span, 'DATA', out.names.of(node.variable), node.indexes.length);
      }
      const loop = out.counters.lastIndexOf(node.variable);
      if (loop >= 0) return out.emit(span, 'COUNTER', out.counters.length - 1 - loop);
      compileAddress(out, node);
      return out.emit(span, 'LOAD');
    }
    case 'convert':
      compileValue(out, node.operand);
      return out.convert(span, node.type);
    case 'pointers':
      out.emit(span, 'SAME', out.referent(node.left), out.referent(node.right));
      if (node.operator === '!=') out.emit(span, 'NOT');
      if (node.operator !== '-') return;
      out.emit(span, 'RELATED');
      return out.emit(span, 'PUSH', 0);
    case 'unary':
      compileValue(out, node.operand);
      return out.emit(span, UNARY_OPCODES[node.operator]);
    case 'binary': {
      // An operator takes its left operand from the top of S.
      const rightFirst = node.right.kind === 'number' || node.right.kind === 'macro';
      compileValue(out, rightFirst ? node.right : node.left);
      compileValue(out, rightFirst ? node.left : node.right);
      if (!rightFirst && !BINARY[node.operator].commutes) out.emit(span, 'SWAP');
      return out.emit(span, opcodeOf(operatorOn(node.type, node.operator)));
    }
    case 'logical':
      return compileEither(out, node, literal(1, span), literal(0, span));
    case 'conditional':
      return compileEither(out, node.test, node.ifTrue, node.ifFalse);
    case 'call': {
      const { callee, operands } = node;
      for (const operand of operands) if (operand.kind !== 'pointer') compileValue(out, operand);
      if (callee.decision !== undefined) return out.emit(span, 'HOLE', callee.decision);
      const referents = operands.flatMap((each) =>
        each.kind === 'pointer' ? out.referent(each) : [],
      );
      return out.emit(span, 'CALL', out.routineNames.get(callee)!, referents);
    }
  }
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
  ifTrue: Expression,
  ifFalse: Expression,
): void {
  const { span } = test;
  const [otherwise, end] = [out.newLabel('else'), out.newLabel('end')];
  compileJump(out, test, false, otherwise);
  compileValue(out, ifTrue);
  out.emit(span, 'GOTO', end);
  out.place(span, otherwise);
  compileValue(out, ifFalse);
  out.place(span, end);
}

/** Evaluates `value` into a temporary, which the caller releases. */
export function compileKept(out: Emitter, value: Expression): Place {
  const variable = temporary('kept', value.span, typeOf(value));
  compileValue(out, value);
  out.saveInto(value.span, variable);
  return placeOf(variable);
}
