// Effects → stack code, which leaves S as it found it.
import { placeOf, stepOf, temporary } from '../../core/build.ts';
import { lengthsOf } from '../../core/constants.ts';
import type { Assignment, Effect, Expression, Place, Print, Variable } from '../../core/core.ts';
import { decidesFirst } from '../../core/holes.ts';
import { isArrayItem } from '../../core/queries.ts';
import { Emitter } from './emitter.ts';
import { compileAddress, compileKept, compileValue } from './expressions.ts';
import { opcodeOf } from './ir.ts';

export function compileEffect(out: Emitter, node: Effect): void {
  const { span } = node;
  switch (node.kind) {
    case 'assign':
      return compileAssignment(out, node);
    case 'swap':
      compileAddress(out, node.left);
      compileAddress(out, node.right);
      return out.emit(span, 'EXCHANGE');
    case 'print':
      return compilePrint(out, node);
    default:
      compileValue(out, node.operand);
      return out.emit(span, TAKERS[node.kind]);
  }
}

const TAKERS = { putchar: 'PUTCHAR', assert: 'ASSERT', evaluate: 'DROP' } as const;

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
    if (operator) out.emitAll(span, 'OVER', 'LOAD', opcodeOf(operator));
  }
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
    return out.emit(span, 'PRINT');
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
