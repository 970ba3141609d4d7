// Effects → stack code, which leaves S as it found it.
import { operatorOf, placeOf, stepOf, temporary } from '../../core/build.ts';
import { lengthsOf } from '../../core/constants.ts';
import type { Assignment, Effect, Expression, Place, Print, Variable } from '../../core/core.ts';
import { decidesFirst } from '../../core/holes.ts';
import { isArrayItem } from '../../core/queries.ts';
import { holds, INT } from '../../core/types.ts';
import type { Span } from '../../diagnostics/source.ts';
import { Emitter } from './emitter.ts';
import { compileAddress, compileKept, compileValue } from './expressions.ts';
import { type BinaryOpcode, opcodeOf } from './ir.ts';

export function compileEffect(out: Emitter, node: Effect): void {
  const { span } = node;
  switch (node.kind) {
    case 'assign':
      return compileAssignment(out, node);
    case 'point':
      return out.emit(span, 'REFER', out.names.of(node.variable), out.referent(node.value));
    case 'swap':
      compileAddress(out, node.left);
      compileAddress(out, node.right);
      return out.emit(span, 'EXCHANGE');
    case 'print':
      return compilePrint(out, node);
    case 'assert':
      compileValue(out, node.operand);
      return out.assert(span, node.refusal?.values.length === 0 ? node.refusal.format : undefined);
    default:
      compileValue(out, node.operand);
      return out.emit(span, TAKERS[node.kind]);
  }
}

const TAKERS = { putchar: 'PUTCHAR', evaluate: 'DROP' } as const;

function compileAssignment(out: Emitter, node: Assignment): void {
  const { place, operator, value, span } = node;
  if (decidesFirst(node)) {
    compileValue(out, value);
    compileAddress(out, place);
    return out.emit(span, 'SAVE');
  }
  compileAddress(out, place);
  const step = stepOf(node);
  if (step) {
    out.emitAll(span, 'DUP', 'LOAD', step === '++' ? 'INC' : 'DEC');
  } else {
    compileValue(out, value);
    if (operator) out.emitAll(span, 'OVER', 'LOAD', opcodeOf(operatorOf(node)));
  }
  if (operator) out.convert(span, place.variable.type);
  out.emitAll(span, 'SWAP', 'SAVE');
}

function compilePrint(out: Emitter, { operands, span }: Print): void {
  const temporaries: Variable[] = [];
  const kept = (value: Expression): Place => {
    const place = compileKept(out, value);
    temporaries.push(place.variable);
    return place;
  };
  const items = operands.map((item) =>
    item.kind === 'place' && isArrayItem(item)
      ? { ...item, indexes: item.indexes.map(kept) }
      : kept(item),
  );
  for (const item of items) printPlace(out, item);
  out.emit(span, 'NEWLINE');
  for (const variable of temporaries.reverse()) out.names.release(variable);
}

function printPlace(out: Emitter, place: Place): void {
  const { span } = place;
  const [length] = lengthsOf(place);
  if (!length) {
    compileValue(out, place);
    return holds(INT, place.variable.type) ? out.emit(span, 'PRINT') : printUnsigned(out, span);
  }
  const index = temporary('index', span);
  out.emit(span, 'PUSH', 0);
  // Printing an array whole does not show that the rest of the program follows its length.
  if (length.kind === 'length') {
    out.emit(span, 'LENGTH', out.names.of(length.variable), length.dimension);
  } else compileValue(out, length);
  out.countedLoop(span, index, () =>
    printPlace(out, { ...place, indexes: [...place.indexes, placeOf(index)] }),
  );
}

/** PRINT would give the largest numbers a sign, so their last digit is written apart. */
function printUnsigned(out: Emitter, span: Span): void {
  const [small, end] = [out.newLabel('small'), out.newLabel('end')];
  const applying = (opcode: BinaryOpcode, right: number): void => {
    out.emit(span, 'PUSH', right);
    out.emitAll(span, 'SWAP', opcode);
  };
  out.emit(span, 'DUP');
  applying('<', 0);
  out.emit(span, 'GOTOF', small);
  out.emit(span, 'DUP');
  applying('U/', 10);
  out.emit(span, 'PRINT');
  applying('U%', 10);
  applying('+', '0'.charCodeAt(0));
  out.emit(span, 'PUTCHAR');
  out.emit(span, 'GOTO', end);
  out.place(span, small);
  out.emit(span, 'PRINT');
  out.place(span, end);
}
