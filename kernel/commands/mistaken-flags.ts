// Flags that yargs would take for something of its own, hand on with a value of the wrong type, or
// take twice.
import type { Options } from 'yargs';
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

/** Only a list, or a switch that says the same again, may be repeated. `given` has the earlier words, by flag. */
function repeatIn(
  word: string,
  next: string,
  given: Map<string, string>,
  { options }: Command,
): string | undefined {
  const [, name = ''] = /^--(?:no-)?([^=]*)/.exec(word) ?? [];
  const option = name === 'json' ? ({ type: 'boolean' } as Options) : options[name];
  const earlier = given.get(name);
  if (!option || option.array) return undefined;
  // yargs takes either word after a switch for its value.
  const said = /^(true|false)$/.test(next) ? `${word} ${next}` : word;
  given.set(name, said);
  if (!earlier || (option.type === 'boolean' && earlier === said)) return undefined;
  return `--${name} is given twice, and takes only one value`;
}

/** What is wrong with the first of them among `words`, which follow the command's name. */
export function mistakenFlagIn(words: readonly string[], command: Command): string | undefined {
  const given = new Map<string, string>();
  for (const [at, word] of words.entries()) {
    if (word === '--') break;
    const next = words[at + 1] ?? '';
    const message = faultIn(word, next, command) ?? repeatIn(word, next, given, command);
    if (message) return message;
  }
  return undefined;
}
