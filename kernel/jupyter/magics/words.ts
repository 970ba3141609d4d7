// A magic's line → its words, much as a shell would split it.
import { quote, split } from 'shlex';
import { UsageError } from '../../commands/command.ts';
import type { Parameter } from '../parameters/read.ts';

/** The value of `$name`. It throws if there is none. */
export type Lookup = (name: string) => Parameter;

const VARIABLE = /\$(?:[A-Za-z_]\w*|\{[A-Za-z_]\w*\})/.source;
const DOUBLE_QUOTED = /"(?:\\.|[^"\\])*"/.source;

/** A backslash, a variable or a lone $, a quoted text, a comment, or the start of a JSON object. */
const SPECIAL = new RegExp(
  String.raw`\\[\s'"\\]?|${VARIABLE}|\$(?!')|'[^']*'|${DOUBLE_QUOTED}|(?<=\s)//[^\n]*|(?<=[\s=])\{`,
  'gs',
);

/** Two backslashes that begin a Windows network path, as in `\\server\share`. */
const NETWORK_PATH = /(?<=^|[\s=])\\\\(?!\\)/y;

/**
 * Unlike in a shell, a JSON object needs no quotes, as in `--input {"a": [3, 1, 2]}`, a comment
 * starts with `//`, a variable's value is never split, and the backslashes of a Windows path stay.
 */
export function wordsOf(line: string, lookUp: Lookup): string[] {
  const prepared = forShell(line.replaceAll('\r\n', '\n'), lookUp);
  try {
    return split(prepared);
  } catch {
    throw new UsageError({
      message: 'this magic has a quote that is never closed',
      hint: `quote as in a shell: --input '{"a": [3, 1, 2]}'`,
    });
  }
}

/** `text` as it must be written, outside quotes, to be a part of one word. */
export function escaped(text: string): string {
  return text.replace(/([\s'"])|[$\\{]/g, (special, plain) =>
    plain ? `\\${special}` : `'${special}'`,
  );
}

function forShell(line: string, lookUp: Lookup): string {
  let [done, from] = ['', 0];
  for (let found; (found = matchAt(SPECIAL, line, from));) {
    const { index } = found;
    const part = found[0] === '{' ? leadingObject(line.slice(index)) : found[0];
    done += line.slice(from, index);
    done += matchAt(NETWORK_PATH, line, index) ? quote(part) : partForShell(part, lookUp);
    from = index + part.length;
  }
  return done + line.slice(from);
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function partForShell(part: string, lookUp: Lookup): string {
  const valueOf = (variable: string): Parameter => lookUp(variable.replace(/[${}]/g, ''));
  const textOf = (variable: string): string => {
    const value = valueOf(variable);
    if (value === null) throw new UsageError({ message: `${variable} is None` });
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  switch (part[0]) {
    case '/':
      return '';
    case '\\':
      return part.length === 1 ? quote(part) : part;
    case '$':
      return quote(part === '$' ? part : textOf(part));
    case '"':
      return quote(
        part
          .slice(1, -1)
          .replace(new RegExp(String.raw`\\["\\\n]|${VARIABLE}`, 'g'), (found, at) => {
            if (found[0] === '$') return textOf(found);
            return at === 0 && matchAt(NETWORK_PATH, part.slice(1), 0) ? found : found[1].trim();
          }),
      );
    case '{':
      return quote(
        part.replace(new RegExp(`${DOUBLE_QUOTED}|${VARIABLE}`, 'g'), (found) =>
          found[0] === '$' ? JSON.stringify(valueOf(found)) : found,
        ),
      );
    default:
      return part;
  }
}

/** An object that never closes takes all of `text`, so that the JSON reader can say what it lacks. */
function leadingObject(text: string): string {
  let depth = 0;
  for (const { 0: part, index } of text.matchAll(new RegExp(`${DOUBLE_QUOTED}|[{}]`, 'g'))) {
    if (part === '{') depth++;
    if (part === '}' && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}
