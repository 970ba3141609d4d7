import { didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import type {
  Expression,
  FunctionDeclaration,
  Initialiser,
  Name,
  Specifiers,
  Statement,
  VariableDeclaration,
} from '../syntax.ts';
import type { Cursor } from './cursor.ts';
import { operand } from './expressions.ts';
import { NO_POINTERS, SPECIFIERS } from './keywords.ts';
import { blockBody } from './statements.ts';

export function atDeclaration(cursor: Cursor): boolean {
  return SPECIFIERS.has(cursor.peek().text);
}

/** A definition may leave out its type, so `f(…)` is one if a body follows, and a call if not. */
export function atUntypedDefinition(cursor: Cursor): boolean {
  if (!cursor.atName() || cursor.peek(1).text !== '(') return false;
  const closer = cursor.distanceTo(['(', ')', ';'], 2);
  if (cursor.peek(closer).text !== ')' || cursor.peek(closer + 1).text !== '{') return false;
  // `whlie (x) {` is a misspelt statement, and gets a better message as one.
  const looksTyped = closer === 2 || SPECIFIERS.has(cursor.peek(2).text);
  return looksTyped || !didYouMean(cursor.peek().text, ['if', 'while', 'switch']);
}

// declaration = specifiers (function-definition | declarator,+ ";")
export function declaration(cursor: Cursor): Statement[] {
  const start = cursor.position;
  const common = specifiers(cursor);
  const first = declarator(cursor, common);
  if (first.kind === 'function' && cursor.at('{')) {
    const body = blockBody(cursor);
    return [{ ...first, parameters: first.parameters ?? [], body, span: cursor.spanFrom(start) }];
  }
  if (!common.isTyped) {
    fail(first.name.span, `'${first.name.name}' needs a type`, "write 'int' before it");
  }
  const declared = [first];
  while (cursor.accept(',')) declared.push(declarator(cursor, common));
  cursor.expect(';');
  return declared;
}

// specifiers = ("int" | "void" | "const" | "static" | "extern" | …)*
function specifiers(cursor: Cursor): Specifiers {
  const words: string[] = [];
  const start = cursor.position;
  while (atDeclaration(cursor)) words.push(cursor.next().text);
  const atMostOne = <Word extends string>(...choices: Word[]): Word | undefined => {
    const found = words.filter((word): word is Word => (choices as string[]).includes(word));
    if (found.length > 1) {
      fail(cursor.spanFrom(start), `'${found[0]}' and '${found[1]}' cannot go together`);
    }
    return found[0];
  };
  return {
    type: atMostOne('int', 'void') ?? 'int',
    isTyped: words.some((word) => ['int', 'signed', 'void'].includes(word)),
    storage: atMostOne('static', 'extern'),
    readOnly: words.includes('const'),
  };
}

function refusePointer(cursor: Cursor): void {
  const star = cursor.peek(cursor.at('(') ? 1 : 0);
  if (star.text === '*') fail(star.span, NO_POINTERS.message, NO_POINTERS.hint);
}

// declared-name = name | "(" declared-name ")"
function declaredName(cursor: Cursor): Name {
  refusePointer(cursor);
  if (!cursor.accept('(')) return cursor.name();
  const name = cursor.nested(() => declaredName(cursor));
  cursor.expect(')');
  return name;
}

// declarator = declared-name ("(" parameters ")" | ("[" operand? "]")* ("=" initialiser)?)
function declarator(
  cursor: Cursor,
  specifiers: Specifiers,
): VariableDeclaration | FunctionDeclaration {
  const start = cursor.position;
  const name = declaredName(cursor);
  if (cursor.accept('(')) {
    const declared = parameters(cursor);
    return {
      kind: 'function',
      specifiers,
      name,
      parameters: declared,
      span: cursor.spanFrom(start),
    };
  }
  const dimensions: (Expression | undefined)[] = [];
  while (cursor.accept('[')) {
    dimensions.push(cursor.at(']') ? undefined : operand(cursor));
    cursor.expect(']');
  }
  const given = cursor.accept('=') ? initialiser(cursor) : undefined;
  const span = cursor.spanFrom(start);
  return { kind: 'variable', specifiers, name, dimensions, initialiser: given, span };
}

// parameters = "void" | (specifiers name?),*
function parameters(cursor: Cursor): FunctionDeclaration['parameters'] {
  if (cursor.accept(')')) return undefined;
  if (cursor.at('void') && cursor.peek(1).text === ')') cursor.next();
  return cursor.list(')', () => {
    const start = cursor.position;
    if (!atDeclaration(cursor)) cursor.unexpected("a parameter's type", "write 'int' before it");
    const { type, storage, readOnly } = specifiers(cursor);
    refusePointer(cursor);
    if (type === 'void' || storage) fail(cursor.spanFrom(start), 'a parameter is a plain int');
    const name = cursor.at(',') || cursor.at(')') || cursor.at('[') ? undefined : cursor.name();
    if (cursor.at('[')) {
      const message = 'HNCP has no pointers, so an array cannot be a parameter';
      fail(cursor.peek().span, message, 'make the array global');
    }
    return { name, readOnly, span: cursor.spanFrom(start) };
  });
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
