import { PRECEDENCE } from '../../core/operators.ts';
import { didYouMean, fail, failUnfinished } from '../../diagnostics/diagnostics.ts';
import type { Expression, Statement } from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { atDeclaration, atUntypedDefinition, declaration } from './declarations.ts';
import { expression } from './expressions.ts';
import { hole } from './holes.ts';
import { KEYWORDS, NO_GOTO } from './keywords.ts';

// program = (declaration | statement)*
export function program(cursor: Cursor): Statement[] {
  const statements: Statement[] = [];
  while (cursor.peek().kind !== 'end') {
    const declares = atDeclaration(cursor) || atUntypedDefinition(cursor);
    for (const item of declares ? declaration(cursor) : [statement(cursor)]) statements.push(item);
  }
  return statements;
}

// block = "{" (declaration | statement)* "}"
export function blockBody(cursor: Cursor): Statement[] {
  const opening = cursor.next().span;
  const body: Statement[] = [];
  cursor.nested(() => {
    while (!cursor.accept('}')) {
      if (cursor.peek().kind === 'end') failUnfinished(opening, "this '{' is never closed");
      for (const item of atDeclaration(cursor) ? declaration(cursor) : [statement(cursor)]) {
        body.push(item);
      }
    }
  });
  return body;
}

type WithoutSpan<Node> = Node extends unknown ? Omit<Node, 'span'> : never;

function statement(cursor: Cursor): Statement {
  const start = cursor.position;
  if (cursor.at('<%') || cursor.at('(%')) return hole(cursor);
  const node = cursor.at('{')
    ? { kind: 'block' as const, body: cursor.inScope(() => blockBody(cursor)) }
    : cursor.nested(() => keywordStatement(cursor) ?? expressionStatement(cursor));
  return { span: cursor.spanFrom(start), ...node };
}

function keywordStatement(cursor: Cursor): WithoutSpan<Statement> | undefined {
  if (cursor.at('if')) return ifChain(cursor);
  if (atLabel(cursor)) return labelled(cursor);
  // while = "while" "(" expression ")" statement
  if (cursor.accept('while')) {
    return { kind: 'while', test: bracketed(cursor), body: statement(cursor) };
  }
  // do = "do" statement "while" "(" expression ")" ";"
  if (cursor.accept('do')) {
    const body = statement(cursor);
    cursor.expectWord('while');
    const test = bracketed(cursor);
    cursor.expect(';');
    return { kind: 'do', test, body };
  }
  // for = "for" "(" (declaration | expression? ";") expression? ";" expression? ")" statement
  if (cursor.accept('for')) return cursor.inScope(() => forLoop(cursor));
  // switch = "switch" "(" expression ")" statement
  if (cursor.accept('switch')) {
    return { kind: 'switch', subject: bracketed(cursor), body: statement(cursor) };
  }
  // return = "return" expression? ";"
  if (cursor.accept('return')) return { kind: 'return', value: expressionUpTo(cursor, ';') };
  // jump = ("break" | "continue") ";"
  const kind = (['break', 'continue'] as const).find((word) => cursor.accept(word));
  if (kind) cursor.expect(';');
  return kind && { kind };
}

function forLoop(cursor: Cursor): WithoutSpan<Statement> {
  cursor.expect('(');
  const { span } = cursor.peek();
  const start = atDeclaration(cursor)
    ? declaration(cursor)
    : [{ ...expressionStatement(cursor), span }];
  const [test, step] = [expressionUpTo(cursor, ';'), expressionUpTo(cursor, ')')];
  return { kind: 'for', start, test, step, body: statement(cursor) };
}

// if = "if" "(" expression ")" statement ("else" (if | statement))?
function ifChain(cursor: Cursor): WithoutSpan<Statement> {
  const arms = [];
  while (cursor.accept('if')) {
    arms.push({ test: bracketed(cursor), body: statement(cursor) });
    if (!cursor.accept('else')) return { kind: 'if', arms };
  }
  return { kind: 'if', arms, otherwise: statement(cursor) };
}

function atLabel(cursor: Cursor): boolean {
  return cursor.at('case') || cursor.at('default');
}

// labelled = (("case" expression | "default") ":")+ statement?
function labelled(cursor: Cursor): WithoutSpan<Statement> {
  const labels = [];
  while (atLabel(cursor)) {
    const { text, span } = cursor.next();
    const value = text === 'case' ? expression(cursor, PRECEDENCE.conditional) : undefined;
    cursor.expect(':');
    labels.push({ value, span: value?.span ?? span });
  }
  const labelsNothing = cursor.at('}') || atDeclaration(cursor);
  return { kind: 'labelled', labels, body: labelsNothing ? undefined : statement(cursor) };
}

// expression-statement = expression? ";"
function expressionStatement(cursor: Cursor): WithoutSpan<Statement> {
  if (cursor.accept(';')) return { kind: 'block', body: [] };
  const first = cursor.peek();
  if (first.text === 'else') fail(first.span, "this 'else' has no 'if'");
  if (atDeclaration(cursor)) {
    fail(first.span, 'a declaration cannot stand here', 'put braces around it');
  }
  if (cursor.atName() && cursor.peek(1).text === ':') {
    fail(first.span, `${NO_GOTO.message} and no labels`, didYouMean(first.text, ['default']));
  }
  // `fro (i = 0; …` would otherwise be a call that lacks its `)`.
  if (atMisspeltFor(cursor)) {
    fail(first.span, `'${first.text}' is not a keyword`, "did you mean 'for'?");
  }
  const value = expression(cursor);
  const following = cursor.peek();
  if (cursor.accept(';')) return { kind: 'expression', expression: value };
  const endsText = following.kind === 'end' || following.span.source !== first.span.source;
  if (cursor.options.isCell && endsText) return { kind: 'result', expression: value };
  // `retrun x;` and `whlie (x) {` begin like expressions.
  const goesOn = value.kind === 'name' ? !following.startsLine : following.text === '{';
  const keyword = goesOn && !following.problem && didYouMean(first.text, KEYWORDS);
  if (keyword) fail(first.span, `'${first.text}' is not a keyword`, keyword);
  return cursor.unexpected("';'");
}

function atMisspeltFor(cursor: Cursor): boolean {
  if (!cursor.atName() || cursor.peek(1).text !== '(') return false;
  const stop = cursor.peek(cursor.distanceTo(['(', ')', ';'], 2));
  return stop.text === ';' && didYouMean(cursor.peek().text, ['for']) !== undefined;
}

function bracketed(cursor: Cursor): Expression {
  cursor.expect('(');
  const inner = expression(cursor);
  cursor.expect(')');
  return inner;
}

function expressionUpTo(cursor: Cursor, closer: string): Expression | undefined {
  const inner = cursor.at(closer) ? undefined : expression(cursor);
  cursor.expect(closer);
  return inner;
}
