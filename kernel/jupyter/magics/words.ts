// A magic's line → its words, as a shell would split it.
import { quote, split } from 'shlex';
import { UsageError } from '../../commands/command.ts';

const QUOTED_OR_BRACED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|\{[^{}]*\}/gs;

/** Unlike in a shell, a JSON object needs no quotes: `--input {"a": [3, 1, 2]}`. */
export function wordsOf(line: string): string[] {
  try {
    return split(line.replace(QUOTED_OR_BRACED, (part) => (part[0] === '{' ? quote(part) : part)));
  } catch {
    throw new UsageError({
      message: 'this magic has a quote that is never closed, or ends in a backslash',
      hint: `quote as in a shell: --input '{"a": [3, 1, 2]}'`,
    });
  }
}
