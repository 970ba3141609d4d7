// String literals, and calls of `printf`, `puts` and `strlen`, in Python. Its `%` on bytes knows every field.
import { converted, isZero } from '../../core/build.ts';
import type { Call, Expression, Pointer } from '../../core/core.ts';
import { type Format, isField, printField } from '../../core/formats.ts';
import { atom, call, type Printed } from '../../core/text/printed.ts';
import { TYPES } from '../../core/types.ts';
import type { Context } from './context.ts';
import { print, printReference } from './expressions.ts';

const ESCAPES: Record<string, string> = {
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '"': '\\"',
  '\\': '\\\\',
};

function quotedBytes(text: string): Printed {
  const escaped = text.replace(
    /[^ -~]|["\\]/g,
    (byte) => ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
  return atom(`b"${escaped}"`);
}

function textOf(bytes: readonly number[]): string {
  return bytes.map((byte) => String.fromCharCode(byte & 0xff)).join('');
}

export function printBytes(bytes: readonly number[]): Printed {
  return quotedBytes(textOf(bytes));
}

function printFormat(format: Format): Printed {
  const pieces = format.map((piece) =>
    isField(piece) ? printField(piece) : textOf(piece).replaceAll('%', '%%'),
  );
  return quotedBytes(pieces.join(''));
}

export function printStandardCall(context: Context, { callee, operands }: Call): Printed {
  const { support, literals } = context;
  const { name, format = [] } = callee.standard!;
  let next = 0;
  const take = (): Expression => operands[next++] as Expression;

  function takeText(most?: number): Printed {
    const pointer = operands[next++] as Pointer;
    // `withReferences` adds a parameter for the offset of a pointer that may have one.
    const offset = callee.parameters[next]?.isTemporary ? take() : pointer.offset;
    const { variable } = pointer;
    if (variable && literals.has(variable) && isZero(offset)) {
      const bytes = [...variable.literal!, 0];
      return printBytes(bytes.slice(0, bytes.indexOf(0)));
    }
    return call(
      support.use('Text'),
      printReference(context, pointer),
      ...(isZero(offset) ? [] : [print(context, offset)]),
      ...(most === undefined ? [] : [atom(`most=${most}`)]),
    );
  }

  if (name === 'strlen' || name === 'puts') return call(support.use(name), takeText());
  const values = format.filter(isField).flatMap(({ conversion, width, precision }) => {
    const widths = width === '*' ? [print(context, take())] : [];
    if (conversion === 's') return [...widths, takeText(precision)];
    const value = conversion === 'c' ? converted(take(), TYPES.uint8) : take();
    return [...widths, print(context, value)];
  });
  return call(support.use('printf'), printFormat(format), ...values);
}
