// A magic's line → its words, as a shell would split it.
import { quote, split } from 'shlex';
import { UsageError } from '../../commands/command.ts';

/** An escape, a quoted text, a comment, or the start of a JSON object. */
const SPECIAL = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<=\s)\/\/[^\n]*|\{/s;

/**
 * Unlike in a shell, a JSON object needs no quotes, as in `--input {"a": [3, 1, 2]}`, and a comment
 * starts with `//`.
 */
export function wordsOf(line: string): string[] {
  try {
    return split(forShell(line.replaceAll('\r\n', '\n')));
  } catch {
    throw new UsageError({
      message: 'this magic has a quote that is never closed, or ends in a backslash',
      hint: `quote as in a shell: --input '{"a": [3, 1, 2]}'`,
    });
  }
}

function forShell(line: string): string {
  let [done, rest] = ['', line];
  for (let found = SPECIAL.exec(rest); found; found = SPECIAL.exec(rest)) {
    const isObject = found[0] === '{';
    const part = isObject ? leadingObject(rest.slice(found.index)) : found[0];
    done += rest.slice(0, found.index);
    if (!part.startsWith('//')) done += isObject ? quote(part) : part;
    rest = rest.slice(found.index + part.length);
  }
  return done + rest;
}

/** An object that never closes takes all of `text`, so that the JSON reader can say what it lacks. */
function leadingObject(text: string): string {
  let depth = 0;
  for (const { 0: part, index } of text.matchAll(/"(?:\\.|[^"\\])*"|[{}]/g)) {
    if (part === '{') depth++;
    if (part === '}' && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}
