import { BINARY, INT_MIN, isWrittenOperator, PRECEDENCE } from '../../core/operators.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS, tooDeep } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import { refuse, refuseType } from '../refusals.ts';
import type { Expression } from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { shortHole } from './holes.ts';
import { atSpecifiers, typeName } from './types.ts';

const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/=', '%=', '&=', '|=', '^=', '<<=', '>>='];

const INFIX = new Map<string, number>([
  ...Object.keys(BINARY)
    .filter(isWrittenOperator)
    .map((text) => [text, BINARY[text].precedence ?? 0] as const),
  ['&&', PRECEDENCE['&&']],
  ['||', PRECEDENCE['||']],
  ['?', PRECEDENCE.conditional],
  ...ASSIGNMENTS.map((text) => [text, PRECEDENCE.assignment] as const),
  [',', PRECEDENCE.sequence],
]);

function precedenceOf(text: string): number {
  return INFIX.get(text) ?? 0;
}

// expression = prefix (infix-operator expression)*, with no operator looser than `loosest`
export function expression(cursor: Cursor, loosest: number = PRECEDENCE.sequence): Expression {
  const start = cursor.position;
  let left = prefix(cursor);
  for (let links = 1; precedenceOf(cursor.peek().text) >= loosest; links++) {
    if (links > LIMITS.nesting) tooDeep(cursor.peek().span);
    left = cursor.withMacroNames(
      start,
      cursor.nested(() => infix(cursor, start, left)),
    );
  }
  return left;
}

/** An expression in a list, where a comma separates. */
export function operand(cursor: Cursor): Expression {
  return expression(cursor, PRECEDENCE.assignment);
}

function infix(cursor: Cursor, start: number, left: Expression): Expression {
  const { text } = cursor.next();
  if (text === '?') {
    const ifTrue = expression(cursor);
    cursor.expect(':');
    const ifFalse = expression(cursor, PRECEDENCE.conditional);
    return { kind: 'conditional', test: left, ifTrue, ifFalse, span: cursor.spanFrom(start) };
  }
  // Only assignment groups to the right.
  const right = expression(cursor, precedenceOf(text) + (ASSIGNMENTS.includes(text) ? 0 : 1));
  const span = cursor.spanFrom(start);
  if (isWrittenOperator(text)) return { kind: 'binary', operator: text, left, right, span };
  if (text === '&&' || text === '||') return { kind: 'logical', operator: text, left, right, span };
  if (text === ',') return { kind: 'sequence', left, right, span };
  const operator = text.slice(0, -1);
  return {
    kind: 'assign',
    operator: isWrittenOperator(operator) ? operator : undefined,
    left,
    right,
    span,
  };
}

const PREFIX_OPERATORS = ['+', '-', '!', '~', '*', '&', 'sizeof', '++', '--'] as const;

// prefix = (prefix-operator | "(" type-name ")") prefix | "sizeof" "(" type-name ")" | postfix
export function prefix(cursor: Cursor): Expression {
  const start = cursor.position;
  const node = !cursor.atName() && prefixed(cursor, () => cursor.spanFrom(start));
  return node ? cursor.withMacroNames(start, node) : postfix(cursor);
}

function prefixed(cursor: Cursor, span: () => Span): Expression | undefined {
  // The least int takes two tokens, since its digits alone do not fit.
  if (cursor.at('-') && cursor.peek(1).value === -INT_MIN && !cursor.peek(1).isUnsigned) {
    cursor.position += 2;
    return { kind: 'number', value: INT_MIN, span: span() };
  }
  const inner = (): Expression => cursor.nested(() => prefix(cursor));
  const cast = bracketedType(cursor);
  if (cast) return { kind: 'cast', ...cast, operand: inner(), span: span() };
  const { text } = cursor.peek();
  const operator = PREFIX_OPERATORS.find((each) => each === text);
  if (!operator) return undefined;
  cursor.next();
  const measured = operator === 'sizeof' && bracketedType(cursor);
  if (measured) return { kind: 'size of type', ...measured, span: span() };
  return operator === '++' || operator === '--'
    ? {
        kind: 'increment',
        by: operator === '++' ? 1 : -1,
        prefix: true,
        operand: inner(),
        span: span(),
      }
    : { kind: 'prefix', operator, operand: inner(), span: span() };
}

function bracketedType(cursor: Cursor): ReturnType<typeof typeName> | undefined {
  if (!cursor.at('(')) return undefined;
  if (!atSpecifiers(cursor, 1)) {
    const [, name, next, after] = [0, 1, 2, 3].map((ahead) => cursor.peek(ahead));
    const isValue = after.value !== undefined || (cursor.atName(3) && !after.startsLine);
    const isCast = (next.text === ')' && isValue) || (next.text === '*' && after.text === ')');
    return cursor.atName(1) && isCast
      ? refuseType({ name: name.text, span: name.span }, cursor.types)
      : undefined;
  }
  cursor.next();
  const type = cursor.nested(() => typeName(cursor));
  cursor.expect(')');
  return cursor.at('{') ? refuse(cursor.peek().span, 'compound literals') : type;
}

// postfix = primary ("[" expression "]" | "(" operand,* ")" | "++" | "--")*
function postfix(cursor: Cursor): Expression {
  const start = cursor.position;
  for (let node = primary(cursor); ;) {
    node = cursor.withMacroNames(start, node);
    if (cursor.accept('[')) {
      const index = cursor.nested(() => expression(cursor));
      cursor.expect(']');
      node = { kind: 'index', array: node, index, span: cursor.spanFrom(start) };
    } else if (cursor.accept('(')) {
      while (node.kind === 'macro') node = node.value;
      if (node.kind === 'prefix' && node.operator === '*') {
        refuse(node.span, 'pointers to functions');
      }
      if (node.kind !== 'name') fail(node.span, 'only a function can be called');
      const operands = cursor.nested(() => cursor.list(')', () => operand(cursor)));
      node = { kind: 'call', callee: node, operands, span: cursor.spanFrom(start) };
    } else if (cursor.at('++') || cursor.at('--')) {
      const by = cursor.next().text === '++' ? 1 : -1;
      node = { kind: 'increment', by, prefix: false, operand: node, span: cursor.spanFrom(start) };
    } else {
      return node;
    }
  }
}

/** A decimal number has none. */
function radixOf(text: string): 2 | 8 | 16 | undefined {
  if (text[0] !== '0') return undefined;
  return /^0x/i.test(text) ? 16 : /^0b/i.test(text) ? 2 : /^0\d/.test(text) ? 8 : undefined;
}

// primary = number | character | string+ | name | short-hole | "(" expression ")"
function primary(cursor: Cursor): Expression {
  const start = cursor.position;
  const { kind, text, value, isUnsigned, span } = cursor.peek();
  if (value !== undefined) {
    cursor.next();
    if (kind === 'character') return { kind: 'number', value, character: text, span };
    return { kind: 'number', value, isUnsigned, radix: radixOf(text), span };
  }
  if (kind === 'string') {
    const pieces = [];
    while (cursor.peek().kind === 'string') pieces.push(cursor.next().bytes!);
    return { kind: 'string', bytes: pieces.flat(), span: cursor.spanFrom(start) };
  }
  if (cursor.at('??')) return shortHole(cursor);
  if (cursor.atName()) return cursor.name();
  if (cursor.at('<%') || cursor.at('(%')) {
    fail(
      span,
      'this form of hole is a statement, not a value',
      'name its target inside, or write ??(…)',
    );
  }
  if (!cursor.accept('(')) cursor.unexpected('an expression');
  if (cursor.at('{')) refuse(span, 'statements inside expressions');
  const inner = cursor.nested(() => expression(cursor));
  cursor.expect(')');
  return { ...inner, span: cursor.spanFrom(start) };
}
