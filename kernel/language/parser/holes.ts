import { fail } from '../../diagnostics/diagnostics.ts';
import type { DecoderArgument, Expression, Hole } from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { operand, prefix } from './expressions.ts';

// hole = "<%" (target "=")? encoder ";" (transform ";")? decoder ";"? "%>" ";"
// where "(%" and "%)" may stand for "<%" and "%>"
export function hole(cursor: Cursor): Hole {
  const start = cursor.position;
  const closer = cursor.next().text === '<%' ? '%>' : '%)';
  const target = cursor.atName() && cursor.peek(1).text === '(' ? undefined : prefix(cursor);
  if (target) cursor.expect('=');
  const observed = encoder(cursor);
  cursor.expect(';');
  let layers: Hole['layers'] = [];
  if (cursor.expectWord('transform', 'decoder') === 'transform') {
    layers = transform(cursor);
    cursor.expect(';');
    cursor.expectWord('decoder');
  }
  const chosen = decoder(cursor);
  cursor.accept(';');
  cursor.expect(closer);
  const span = cursor.spanFrom(start);
  cursor.expect(';', 'a hole is a statement');
  return { kind: 'hole', target, observed, layers, decoder: chosen, span };
}

// encoder = "encoder" "(" observe ")" | observe
// observe = "observe" "(" operand,* ")"
function encoder(cursor: Cursor): Expression[] {
  const wrapped = cursor.expectWord('observe', 'encoder') === 'encoder';
  if (wrapped) {
    cursor.expect('(');
    cursor.expectWord('observe');
  }
  cursor.expect('(');
  const observed = cursor.list(')', () => operand(cursor));
  if (wrapped) cursor.expect(')');
  return observed;
}

// transform = "transform" "(" (name ("(" operand,* ")")?),* ")"
function transform(cursor: Cursor): Hole['layers'] {
  cursor.expect('(');
  return cursor.list(')', () => ({
    name: cursor.name(),
    operands: cursor.accept('(') ? cursor.list(')', () => operand(cursor)) : [],
  }));
}

// decoder = "decoder" "(" name ("(" argument,* ")")? ")"
function decoder(cursor: Cursor): Hole['decoder'] {
  cursor.expect('(');
  const name = cursor.name();
  const operands = cursor.accept('(') ? cursor.list(')', () => argument(cursor)) : [];
  cursor.expect(')');
  return { name, operands };
}

// argument = "+" | "-" | "*" | "/" | operand | (operand ":")? operand ".." operand
function argument(cursor: Cursor): DecoderArgument {
  const start = cursor.position;
  if (/^[-+*/]$/.test(cursor.peek().text) && /^[,)]$/.test(cursor.peek(1).text)) {
    const { text, span } = cursor.next();
    return { symbol: text, span };
  }
  const first = operand(cursor);
  if (!cursor.at(':') && !cursor.at('..')) return { expression: first, span: first.span };
  const expression = cursor.accept(':') ? first : undefined;
  const low = expression ? operand(cursor) : first;
  cursor.expect('..', 'a range is written 0..9');
  return { expression, range: { low, high: operand(cursor) }, span: cursor.spanFrom(start) };
}

/** No one would have a hole observe the constant `0-9`. */
function isMistypedRange(node: Expression): boolean {
  const isDifference = node.kind === 'binary' && node.operator === '-';
  return isDifference && node.left.kind === 'number' && node.right.kind === 'number';
}

// short-hole = "??" ("(" operand,* (operand ".." operand)? ")")?
export function shortHole(cursor: Cursor): Expression {
  const start = cursor.position;
  const { origin } = cursor.next();
  const items = cursor.accept('(')
    ? cursor.nested(() => cursor.list(')', () => argument(cursor)))
    : [];
  const range = items.at(-1)?.expression ? undefined : items.at(-1)?.range;
  const observed = items
    .slice(0, range ? -1 : undefined)
    .map(({ expression, range: misplaced, span }) => {
      if (expression && isMistypedRange(expression)) {
        fail(span, 'this is a subtraction, and not a range', 'a range is written 0..9');
      }
      if (expression && !misplaced) return expression;
      return fail(span, 'expected a value', 'a range comes last, as in ??(x, y, 0..9)');
    });
  return {
    kind: 'short hole',
    observed,
    range,
    origin,
    position: start,
    span: cursor.spanFrom(start),
  };
}
