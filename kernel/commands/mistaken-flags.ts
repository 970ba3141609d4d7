// Flags that yargs would take for something of its own, or hand on with a value of the wrong type.
import type { Command } from './command.ts';

const YARGS_OWN = ['_', '$0', 'get-yargs-completions'];

function faultIn(word: string, next: string, { options }: Command): string | undefined {
  const [, negation, name, value = next] = /^--(no-)?([^=]*)(?:=([^]*))?/.exec(word) ?? [];
  const unknown = `there is no flag ${word.split('=')[0]}`;
  if (name === undefined) return /^-[^=]*_/.test(word) ? unknown : undefined;
  if (YARGS_OWN.includes(name) || name in Object.prototype) return unknown;
  // yargs reads a name only as far as a line's end.
  if (/[\n\r\u2028\u2029]/.test(name)) return unknown;
  if (!(name in options)) return undefined;
  const { type, choices } = options[name];
  // `--no-data` would be the file `false`, and a bare `--to` the choice `true`.
  if (negation) return type === 'boolean' ? undefined : unknown;
  if (!choices || choices.includes(value) || /^\p{L}/u.test(value)) return undefined;
  const given = /^[^-]/.test(value) ? `, not '${value}'` : '';
  return `--${name} takes ${choices.join(' or ')}${given}`;
}

/** What is wrong with the first of them among `words`, which follow the command's name. */
export function mistakenFlagIn(words: readonly string[], command: Command): string | undefined {
  for (const [at, word] of words.entries()) {
    if (word === '--') break;
    const message = faultIn(word, words[at + 1] ?? '', command);
    if (message) return message;
  }
  return undefined;
}
