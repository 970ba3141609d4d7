import { BINARY, INT_MAX, INT_MIN, isBinaryOperator, PRECEDENCE } from '../../core/operators.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS, tooDeep } from '../../diagnostics/limits.ts';
import type { Expression, PrefixOperator } from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { NO_POINTERS } from './keywords.ts';

const ASSIGNMENT = /^(?:[-+*/%&|^]|<<|>>)?=$/;

function precedenceOf(text: string): number {
  if (isBinaryOperator(text)) return BINARY[text].precedence ?? 0;
  if (text === '&&' || text === '||') return PRECEDENCE[text];
  if (text === '?') return PRECEDENCE.conditional;
  if (text === ',') return PRECEDENCE.sequence;
  return ASSIGNMENT.test(text) ? PRECEDENCE.assignment : 0;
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
  const right = expression(cursor, precedenceOf(text) + (ASSIGNMENT.test(text) ? 0 : 1));
  const span = cursor.spanFrom(start);
  if (isBinaryOperator(text)) return { kind: 'binary', operator: text, left, right, span };
  if (text === '&&' || text === '||') return { kind: 'logical', operator: text, left, right, span };
  if (text === ',') return { kind: 'sequence', left, right, span };
  const operator = text.slice(0, -1);
  return {
    kind: 'assign',
    operator: isBinaryOperator(operator) ? operator : undefined,
    left,
    right,
    span,
  };
}

// prefix = ("+" | "-" | "!" | "~" | "++" | "--" | "sizeof" | "(int)" | "(void)") prefix | postfix
export function prefix(cursor: Cursor): Expression {
  const start = cursor.position;
  const { text, span } = cursor.peek();
  if (text === '*' || text === '&') fail(span, NO_POINTERS.message, NO_POINTERS.hint);
  const value = specialNumber(cursor);
  if (value !== undefined) {
    return cursor.withMacroNames(start, { kind: 'number', value, span: cursor.spanFrom(start) });
  }
  const operator = prefixOperator(cursor);
  if (!operator) return postfix(cursor);
  const inner = { operand: cursor.nested(() => prefix(cursor)), span: cursor.spanFrom(start) };
  return cursor.withMacroNames(
    start,
    operator === '++' || operator === '--'
      ? { kind: 'increment', by: operator === '++' ? 1 : -1, prefix: true, ...inner }
      : { kind: 'prefix', operator, ...inner },
  );
}

/** Two numbers take several tokens: the least int, whose digits alone do not fit, and `sizeof(int)`. */
function specialNumber(cursor: Cursor): number | undefined {
  if (cursor.at('-') && cursor.peek(1).value === -INT_MIN) {
    cursor.position += 2;
    return INT_MIN;
  }
  if (['sizeof', '(', 'int', ')'].every((text, ahead) => cursor.peek(ahead).text === text)) {
    cursor.position += 4;
    return Int32Array.BYTES_PER_ELEMENT;
  }
  return undefined;
}

const PREFIX_OPERATORS = ['+', '-', '!', '~', 'sizeof', '++', '--'] as const;

function prefixOperator(cursor: Cursor): PrefixOperator | '++' | '--' | undefined {
  const type = cursor.peek(1).text;
  if (!cursor.at('(') || (type !== 'int' && type !== 'void')) {
    return PREFIX_OPERATORS.find((operator) => cursor.accept(operator));
  }
  cursor.position += 2;
  if (cursor.at('*')) fail(cursor.peek().span, NO_POINTERS.message, NO_POINTERS.hint);
  cursor.expect(')');
  return type === 'int' ? '+' : 'void';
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

// primary = number | character | name | "(" expression ")"
function primary(cursor: Cursor): Expression {
  const start = cursor.position;
  const { kind, text, value, span } = cursor.peek();
  if (value !== undefined) {
    cursor.next();
    if (value > INT_MAX) fail(span, `${text} does not fit in an int, which ends at ${INT_MAX}`);
    return { kind: 'number', value, character: kind === 'character' ? text : undefined, span };
  }
  if (cursor.atName()) return cursor.name();
  if (cursor.at('<%') || cursor.at('(%')) {
    fail(
      span,
      'a hole is a statement, not a value',
      'name its target inside: <% x = observe(…); … %>;',
    );
  }
  if (!cursor.accept('(')) cursor.unexpected('an expression');
  const inner = cursor.nested(() => expression(cursor));
  cursor.expect(')');
  return { ...inner, span: cursor.spanFrom(start) };
}
