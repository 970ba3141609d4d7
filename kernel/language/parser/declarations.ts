import { didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import { ASSERT } from '../preprocessor/headers.ts';
import { refuse } from '../refusals.ts';
import type {
  Expression,
  FunctionDeclaration,
  Initialiser,
  Parameter,
  Property,
  Specifiers,
  Statement,
  VariableDeclaration,
} from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { operand } from './expressions.ts';
import { KEYWORDS } from './keywords.ts';
import { blockBody } from './statements.ts';
import { atSpecifiers, declarator, signature, skipAttributes, specifiers } from './types.ts';

/** `foo x` and `foo *x = …` can only be declarations, whether or not there is such a type. */
export function atDeclaration(cursor: Cursor): boolean {
  if (atSpecifiers(cursor)) return cursor.peek(1).text !== ':';
  if (atProperty(cursor)) return true;
  if (!cursor.atName()) return false;
  if (cursor.peek(1).text === '*') return cursor.atName(2) && cursor.peek(3).text === '=';
  const isNamed = cursor.atName(1) && !cursor.peek(1).startsLine;
  // `retrun x;` is a misspelt statement, and gets a better message as one.
  return isNamed && !didYouMean(cursor.peek().text, KEYWORDS);
}

/** A definition may leave out its type, so `f(…)` is one if a body follows, and a call if not. */
export function atUntypedDefinition(cursor: Cursor): boolean {
  if (!cursor.atName() || cursor.peek(1).text !== '(') return false;
  const closer = cursor.distanceTo(['(', ')', ';'], 2);
  if (cursor.peek(closer).text !== ')' || cursor.peek(closer + 1).text !== '{') return false;
  // `whlie (x) {` is a misspelt statement, and gets a better message as one.
  const looksTyped = closer === 2 || atSpecifiers(cursor, 2);
  return looksTyped || !didYouMean(cursor.peek().text, ['if', 'while', 'switch']);
}

// declaration = specifiers (declarator block | (declarator ("=" initialiser)?),* ";")
export function declaration(cursor: Cursor): Statement[] {
  if (atProperty(cursor)) return [property(cursor)];
  const start = cursor.position;
  const common = specifiers(cursor);
  if (common.type.form === 'enum' && cursor.accept(';')) {
    return [{ kind: 'enum', specifiers: common, span: cursor.spanFrom(start) }];
  }
  const first = declared(cursor, common);
  if (first.kind === 'function' && cursor.at('{')) {
    const { parameters = [] } = first;
    const body = bodyWith(cursor, parameters);
    return [{ ...first, parameters, body, span: cursor.spanFrom(start) }];
  }
  if (!common.isTyped) {
    fail(first.name.span, `'${first.name.name}' needs a type`, "write 'int' before it");
  }
  const all = [first];
  while (cursor.accept(',')) all.push(declared(cursor, common));
  cursor.expect(';');
  return all;
}

function bodyWith(cursor: Cursor, parameters: readonly Parameter[]): Statement[] {
  return cursor.inScope(() => {
    for (const { name } of parameters) if (name) cursor.declare(name.name, false);
    return blockBody(cursor);
  });
}

/** `property` is no reserved word, so a sketch may have a type of that name. */
function atProperty(cursor: Cursor): boolean {
  const isKeyword = cursor.at('property') && !cursor.isType('property');
  return isKeyword && cursor.atName(1) && cursor.peek(2).text === '(';
}

// property = "property" name "(" parameters ")" block
function property(cursor: Cursor): Property {
  const start = cursor.position++;
  const name = cursor.name();
  cursor.expect('(');
  const { parameters = [], ellipsis } = signature(cursor);
  if (ellipsis) refuse(ellipsis, 'functions with a varying number of arguments');
  if (!cursor.at('{')) {
    cursor.unexpected("'{'", 'a property is never called, so it has no prototype');
  }
  const opening = cursor.position;
  const body = bodyWith(cursor, parameters);
  const silenced = cursor.takenSince(opening).find(({ origin }) => origin.source === ASSERT);
  if (silenced) {
    fail(
      silenced.span,
      'NDEBUG turns this assert off, so the property would hold without it',
      'put #undef assert before the property',
    );
  }
  return { kind: 'property', name, parameters, body, span: cursor.spanFrom(start) };
}

function declared(cursor: Cursor, common: Specifiers): VariableDeclaration | FunctionDeclaration {
  const start = cursor.position;
  const { name, dimensions, pointer, signature: called } = declarator(cursor, true);
  skipAttributes(cursor);
  const shared = { name: name!, dimensions, pointer, specifiers: common };
  cursor.declare(shared.name.name, common.storage === 'typedef');
  if (called) {
    const { parameters, ellipsis } = called;
    if (common.storage === 'typedef') refuse(cursor.spanFrom(start), 'pointers to functions');
    if (ellipsis && cursor.at('{')) {
      refuse(ellipsis, 'functions with a varying number of arguments');
    }
    return {
      kind: 'function',
      ...shared,
      parameters,
      body: undefined,
      span: cursor.spanFrom(start),
    };
  }
  const given = cursor.accept('=') ? initialiser(cursor) : undefined;
  return { kind: 'variable', ...shared, initialiser: given, span: cursor.spanFrom(start) };
}

// initialiser = operand | "{" ((("[" operand "]")+ "=")? initialiser),* ","? "}"
function initialiser(cursor: Cursor): Initialiser {
  const start = cursor.position;
  if (!cursor.accept('{')) return operand(cursor);
  const items: { designators: Expression[]; value: Initialiser }[] = [];
  while (!cursor.accept('}')) {
    const designators: Expression[] = [];
    while (cursor.accept('[')) {
      designators.push(operand(cursor));
      cursor.expect(']');
    }
    if (designators.length > 0) cursor.expect('=');
    items.push({ designators, value: cursor.nested(() => initialiser(cursor)) });
    if (!cursor.at('}') && !cursor.accept(',')) cursor.unexpected("',' or '}'");
  }
  return { kind: 'list', items, span: cursor.spanFrom(start) };
}
