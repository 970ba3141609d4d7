// `printf`, `puts` and `strlen`. Each call gets a routine of its own, which is written in HNCP with the
// call's span. So no engine and no target needs to know these functions, and a fault names the call's line.
import { cast, converted } from '../../core/build.ts';
import type { Expression, Operand } from '../../core/checked.ts';
import type { Pointee, Routine } from '../../core/core.ts';
import { type Field, isField } from '../../core/formats.ts';
import { firstFree } from '../../core/free-names.ts';
import { INT, type IntegerType, TYPES, UNSIGNED } from '../../core/types.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { type Span, wholeOf } from '../../diagnostics/source.ts';
import { Cursor } from '../parser/cursor.ts';
import { program } from '../parser/statements.ts';
import type * as Syntax from '../syntax.ts';
import { tokenize } from '../tokens.ts';
import { BYTES_OF_A_FIELD, Context } from './context.ts';
import { checkValue, withoutMacros } from './expressions.ts';
import { readFormat, type WrittenField } from './formats.ts';
import { checkDefinition } from './functions.ts';
import { checkPointer } from './pointers.ts';

type Call = Syntax.Expression & { kind: 'call' };

const TEXT: Pointee = { type: TYPES.char, readOnly: true };

/** Each gives the number of bytes that it wrote. A negative width puts the padding on the right. */
const WRITERS = {
  write_padding: `int write_padding(int byte, int count) {
    for (int i = 0; i < count; i++) putchar(byte);
    return max(count, 0);
  }`,
  write_text: `int write_text(const char *text, int length, int width) {
    int count = write_padding(' ', width - length);
    for (int i = 0; i < length; i++) putchar(text[i]);
    return count + length + write_padding(' ', -width - length);
  }`,
  write_number: `int write_number(unsigned value, int sign, unsigned base, int ten, int width, int has_zeros) {
    unsigned power = 1;
    int length = 1 + (sign != 0);
    for (; value / power >= base; power *= base) length++;
    int count = has_zeros ? 0 : write_padding(' ', width - length);
    if (sign) putchar(sign);
    if (has_zeros) count = write_padding('0', width - length);
    for (; power > 0; power /= base) {
      int digit = value / power % base;
      putchar(digit < 10 ? '0' + digit : ten + digit - 10);
    }
    return count + length + write_padding(' ', -width - length);
  }`,
};

const BASES = { d: 10, u: 10, o: 8, x: 16, X: 16 };

/** Checks a function in the library's own scope, after the writers that it calls. */
function define(
  context: Context,
  text: string,
  span: Span,
  standard: Routine['standard'],
): Routine {
  const library = (context.library ??= new Context());
  const tokens = tokenize(wholeOf({ name: '', text })).map((token) => ({ ...token, span }));
  const [node] = program(new Cursor(tokens, [], span)) as Syntax.FunctionDeclaration[];
  const { name } = node.name;
  for (const [writer, definition] of Object.entries(WRITERS)) {
    const isNeeded = writer !== name && tokens.some((token) => token.text === writer);
    if (isNeeded && !library.definitions.has(writer)) {
      define(context, definition, span, { name: 'write' });
    }
  }
  library.routines.delete(name);
  library.prototypes.delete(name);
  library.definitions.set(name, node);
  return Object.assign(checkDefinition(library, node), { standard });
}

/** Its name is that of the array, which a fault will mention. */
function nameFor(operand: Operand, taken: Set<string>): string {
  const own = operand.kind === 'pointer' && operand.variable?.name;
  const isFree = own && !/^(write_|length|count$|putchar$|abs$)/.test(own);
  const name = firstFree(
    isFree ? own : 'value',
    (each) => taken.has(each),
    isFree ? 0 : taken.size,
  );
  taken.add(name);
  return name;
}

/** The statement that writes one field, and adds to `count`. */
function writing({ conversion, flags }: Field, value: string, width: string): string {
  const signed = flags.includes('-') ? `-abs(${width})` : width;
  if (conversion === 's') return `count += write_text(${value}, length_of_${value}, ${signed});`;
  if (conversion === 'c') {
    if (width === '0') return `count++; putchar(${value});`;
    return `count += 1 + write_padding(' ', ${signed} - 1); putchar(${value}); count += write_padding(' ', -(${signed}) - 1);`;
  }
  const magnitude =
    conversion === 'd'
      ? `abs(${value}), ${value} < 0 ? '-' : ${flags.includes('+') ? "'+'" : 0}`
      : `${value}, 0`;
  const ten = conversion === 'X' ? "'A'" : "'a'";
  return `count += write_number(${magnitude}, ${BASES[conversion]}, ${ten}, ${signed}, ${Number(flags.includes('0'))});`;
}

/** Every text is measured before anything is written. */
function formatted(
  context: Context,
  name: 'printf' | 'puts',
  format: readonly (number[] | WrittenField)[],
  given: readonly Syntax.Expression[],
  span: Span,
): Expression {
  const wanted = format
    .filter(isField)
    .reduce((count, { width }) => count + (width === '*' ? 2 : 1), 0);
  if (given.length !== wanted) {
    fail(span, `this format needs ${counted(wanted, 'value')}, not ${given.length}`);
  }
  if (wanted > LIMITS.parameters) {
    fail(span, `a format takes at most ${counted(LIMITS.parameters, 'value')}`);
  }
  context.countText(BYTES_OF_A_FIELD * (1 + wanted), span);
  const [operands, taken] = [[] as Operand[], new Set<string>()];
  const [parameters, measures]: string[][] = [[], []];
  const take = (type?: IntegerType, narrowed?: IntegerType): string => {
    const node = given[operands.length];
    const value = type && checkValue(context, node);
    const operand = value
      ? converted(narrowed ? cast(value, narrowed) : value, type)
      : checkPointer(context, node, TEXT);
    const parameter = nameFor(operand, taken);
    operands.push(operand);
    parameters.push(`${type?.spelling ?? 'const char *'} ${parameter}`);
    return parameter;
  };
  const statements = format.map((piece) => {
    if (!isField(piece)) {
      return `count += ${piece.length}; ${piece.map((byte) => `putchar(${byte});`).join(' ')}`;
    }
    const { conversion, precision, narrowed } = piece;
    const width = piece.width === '*' ? take(INT) : `${piece.width ?? 0}`;
    const value =
      conversion === 's' ? take() : take('dc'.includes(conversion) ? INT : UNSIGNED, narrowed);
    const length = `length_of_${value}`;
    const limit = precision === undefined ? '' : `${length} < ${precision} && `;
    if (conversion === 's') {
      measures.push(`int ${length} = 0; while (${limit}${value}[${length}]) ${length}++;`);
    }
    return writing(piece, value, width);
  });
  const body = `${measures.join(' ')} int count = 0; ${statements.join(' ')} return count;`;
  const callee = define(context, `int ${name}(${parameters.join(', ')}) { ${body} }`, span, {
    name,
    format,
  });
  return { kind: 'call', callee, operands, span };
}

export function checkPrintf(
  context: Context,
  { operands: [first, ...rest], span }: Call,
): Expression {
  const text = first && withoutMacros(first);
  if (text?.kind !== 'string') {
    return fail(first?.span ?? span, "printf's format must be a string literal");
  }
  if (first.kind === 'macro') first.definition.fixedBy ??= { message: 'here it is a format', span };
  context.countText(text.bytes.length, span);
  return formatted(context, 'printf', readFormat(text.bytes, first.span), rest, span);
}

export function checkPuts(context: Context, { operands, span }: Call): Expression {
  return formatted(context, 'puts', [{ conversion: 's', flags: '' }, [10]], operands, span);
}

/** It gives a `size_t`, unless the program's own prototype says otherwise. */
export function checkStrlen(context: Context, { operands: [node], span }: Call): Expression {
  const text = checkPointer(context, node, TEXT);
  context.countText(BYTES_OF_A_FIELD, span);
  const name = nameFor(text, new Set());
  const definition = `unsigned strlen(const char *${name}) { int length = 0; while (${name}[length]) length++; return length; }`;
  const call: Expression = {
    kind: 'call',
    callee: define(context, definition, span, { name: 'strlen' }),
    operands: [text],
    span,
  };
  return cast(call, context.prototypes.get('strlen')?.result.type ?? UNSIGNED);
}
