// The parts of a declaration that say what its type is.
import { TYPE_NAMES, type TypeName, TYPES } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import { refuse, refuseType } from '../refusals.ts';
import type {
  Enumeration,
  Expression,
  Name,
  Parameter,
  Shape,
  Specifiers,
  Type,
} from '../syntax.ts';
import { Cursor } from './cursor.ts';
import { operand } from './expressions.ts';
import { ABSENT, SPECIFIERS } from './keywords.ts';

const ATTRIBUTE = '__attribute__';

/** Those of gcc's attributes that change nothing that a program can see. */
const HARMLESS =
  /^(__)?(aligned|always_inline|cold|const|hot|noinline|nonnull|noreturn|pure|section|unused|used|warn_unused_result|weak)(__)?$/;

// attributes = ("__attribute__" "((" (word ("(" … ")")?),* "))")*
export function skipAttributes(cursor: Cursor): void {
  while (cursor.accept(ATTRIBUTE)) {
    for (const opener of '((') cursor.expect(opener);
    cursor.list(')', () => {
      const { text, span } = cursor.next();
      if (!HARMLESS.test(text)) fail(span, `HNCP has no attribute '${text}'`);
      if (cursor.accept('(')) cursor.list(')', () => cursor.nested(() => operand(cursor)));
    });
    cursor.expect(')');
  }
}

export function atSpecifiers(cursor: Cursor, ahead = 0): boolean {
  const { kind, text } = cursor.peek(ahead);
  return kind === 'word' && (SPECIFIERS.has(text) || text === ATTRIBUTE || cursor.isType(text));
}

/** The types by their keywords in alphabetical order, without `int`. */
const BY_KEYWORDS = new Map<string, TypeName | 'void'>([
  ...TYPE_NAMES.map((name) => [TYPES[name].spelling.split(' ').sort().join(' '), name] as const),
  ['', 'int'],
  ['signed', 'int'],
  ['short signed', 'int16'],
  ['void', 'void'],
]);

const TYPE_WORDS = ['void', '_Bool', 'char', 'short', 'int', 'signed', 'unsigned', 'float'];

// specifiers = ("int" | "unsigned" | "const" | "static" | … | enum | typedef-name)*
export function specifiers(cursor: Cursor): Specifiers {
  const start = cursor.position;
  const [words, types]: [string[], Type[]] = [[], []];
  const isTyped = (): boolean =>
    types.length > 0 || words.some((word) => TYPE_WORDS.includes(word));
  for (;;) {
    skipAttributes(cursor);
    if (cursor.at('enum')) types.push(enumeration(cursor));
    else if (SPECIFIERS.has(cursor.peek().text)) words.push(cursor.next().text);
    else if (!isTyped() && atSpecifiers(cursor)) {
      types.push({ form: 'typedef', name: cursor.name() });
    } else break;
  }
  if (!isTyped() && cursor.atName() && (cursor.atName(1) || cursor.peek(1).text === '*')) {
    refuseType(cursor.name(), [...cursor.types, ...TYPE_WORDS]);
  }
  if (ABSENT.has(cursor.peek().text)) cursor.unexpected('a type');
  const clash = (found: readonly string[]): never =>
    fail(
      cursor.spanFrom(start),
      `${found.map((word) => `'${word}'`).join(' and ')} cannot go together`,
    );

  const storage = words.filter(
    (word) => word === 'static' || word === 'extern' || word === 'typedef',
  );
  if (storage.length > 1) clash(storage);
  const keywords = words.filter((word) => TYPE_WORDS.includes(word));
  if (types.length + Math.sign(keywords.length) > 1) {
    fail(cursor.spanFrom(start), 'this names two types');
  }
  const mayHaveInt = keywords.every((word) => !['void', '_Bool', 'char', 'float'].includes(word));
  const key = keywords
    .filter((word, at) => !mayHaveInt || at !== keywords.indexOf('int'))
    .sort()
    .join(' ');
  const named = key === 'int' ? undefined : BY_KEYWORDS.get(key);
  return {
    span: cursor.spanFrom(start),
    type: types[0] ?? { form: 'keywords', keywords: named ?? clash(keywords) },
    isTyped: isTyped(),
    storage: storage[0],
    readOnly: words.includes('const'),
  };
}

// enum = "enum" name? ("{" (name ("=" operand)?),+ ","? "}")?
function enumeration(cursor: Cursor): Enumeration {
  const start = cursor.position++;
  const name = cursor.at('{') ? undefined : cursor.name();
  if (!cursor.accept('{')) return { form: 'enum', name, span: cursor.spanFrom(start) };
  const constants: Enumeration['constants'] = [];
  do {
    if (constants.length > 0 && cursor.at('}')) break;
    const constant = cursor.name();
    constants.push({
      name: constant,
      value: cursor.accept('=') ? cursor.nested(() => operand(cursor)) : undefined,
    });
    cursor.declare(constant.name, false);
  } while (cursor.accept(','));
  if (!cursor.accept('}')) cursor.unexpected("',' or '}'");
  return { form: 'enum', name, constants, span: cursor.spanFrom(start) };
}

export interface Declarator extends Shape {
  readonly name?: Name;
  /** Of a function. */
  readonly signature?: { readonly parameters?: Parameter[]; readonly ellipsis?: Span };
}

/** `restrict` is no reserved word, so a sketch may use it as a name. */
function atQualifier(cursor: Cursor): boolean {
  return /^(const|volatile|(__)?restrict(__)?)$/.test(cursor.peek().text);
}

function qualifiers(cursor: Cursor): { isConst: boolean } {
  let isConst = false;
  while (atQualifier(cursor)) isConst = cursor.next().text === 'const' || isConst;
  return { isConst };
}

// declarator = ("*" qualifier*)? (name | "(" declarator ")")? ("(" parameters ")" | ("[" operand? "]")*)
export function declarator(cursor: Cursor, needsName: boolean): Declarator {
  const { span } = cursor.peek();
  const pointer = cursor.accept('*') ? { ...qualifiers(cursor), span } : undefined;
  if (pointer && cursor.at('*')) refuse(cursor.peek().span, 'pointers to pointers');

  let inner: Declarator = { dimensions: [] };
  const opensParameters = !needsName && (cursor.peek(1).text === ')' || atSpecifiers(cursor, 1));
  if (!opensParameters && cursor.accept('(')) {
    inner = cursor.nested(() => declarator(cursor, needsName));
    cursor.expect(')');
  } else if (needsName || cursor.atName()) inner = { name: cursor.name(), dimensions: [] };

  if (cursor.at('(')) {
    const isPlain = !inner.pointer && inner.dimensions.length === 0 && !inner.signature;
    if (!isPlain) refuse(inner.pointer?.span ?? cursor.peek().span, 'pointers to functions');
    cursor.next();
    const { name, dimensions } = inner;
    return { name, dimensions, pointer, signature: cursor.nested(() => signature(cursor)) };
  }
  const dimensions = [...inner.dimensions, ...sizes(cursor)];
  if (pointer && inner.pointer) refuse(pointer.span, 'pointers to pointers');
  if (pointer && dimensions.length > 0) {
    refuse(pointer.span, needsName ? 'arrays of pointers' : 'pointers to pointers');
  }
  return {
    name: inner.name,
    dimensions,
    pointer: pointer ?? inner.pointer,
    signature: inner.signature,
  };
}

function sizes(cursor: Cursor): (Expression | undefined)[] {
  const found: (Expression | undefined)[] = [];
  while (cursor.accept('[')) {
    while (cursor.at('static') || atQualifier(cursor)) cursor.next();
    if (cursor.at('*') && cursor.peek(1).text === ']') cursor.next();
    found.push(cursor.at(']') ? undefined : cursor.nested(() => operand(cursor)));
    cursor.expect(']');
  }
  return found;
}

// parameters = "void" | (specifiers declarator),* ("," "...")?
export function signature(cursor: Cursor): NonNullable<Declarator['signature']> {
  if (cursor.accept(')')) return {};
  if (cursor.at('void') && cursor.peek(1).text === ')') cursor.next();
  let ellipsis: Span | undefined;
  const parameters = cursor.inScope(() =>
    cursor.list(')', (): Parameter[] => {
      const start = cursor.position;
      if (cursor.accept('...')) {
        ellipsis = cursor.spanFrom(start);
        return [];
      }
      const mayBeType = cursor.atName() && (cursor.atName(1) || cursor.peek(1).text === '*');
      if (!atSpecifiers(cursor) && !mayBeType) {
        cursor.unexpected("a parameter's type", "write 'int' before it");
      }
      const common = specifiers(cursor);
      const { name, dimensions, pointer, signature: called } = declarator(cursor, false);
      skipAttributes(cursor);
      const span = cursor.spanFrom(start);
      if (called) refuse(span, 'pointers to functions');
      if (common.storage) fail(span, `a parameter cannot be ${common.storage}`);
      if (name) cursor.declare(name.name, false);
      return [{ name, dimensions, pointer, specifiers: common, span }];
    }),
  );
  return ellipsis ? { ellipsis } : { parameters: parameters.flat() };
}

// type-name = specifiers declarator, without a name
export function typeName(cursor: Cursor): { specifiers: Specifiers; shape: Shape } {
  const start = cursor.position;
  const common = specifiers(cursor);
  const { name, signature: called, ...shape } = declarator(cursor, false);
  if (called) refuse(cursor.spanFrom(start), 'pointers to functions');
  if (name || common.storage || !common.isTyped) fail(cursor.spanFrom(start), 'expected a type');
  return { specifiers: common, shape };
}
