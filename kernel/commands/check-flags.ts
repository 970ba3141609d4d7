// Checks each flag against the command's options before yargs reads it. yargs would take some flags for
// its own, hand others on with a value of the wrong type, and accept a flag twice.
import { type Diagnostic, didYouMean } from '../diagnostics/diagnostics.ts';
import { type Command, type Option, UsageError } from './command.ts';

type Mistake = Pick<Diagnostic, 'message' | 'hint'>;

const SWITCH: Option = { type: 'boolean' };

/** `-` is standard input, and `-1` a number. */
function isFlag(word: string): boolean {
  return /^-[^\d.]/.test(word);
}

function unknownFlag(
  written: string,
  name: string,
  names: readonly string[],
  help: string,
): Mistake {
  const flags = names.map((each) => `--${each}`);
  const meant = names.find((each) => name && (name.startsWith(each) || each.startsWith(name)));
  return {
    message: `there is no flag ${written}`,
    hint: didYouMean(`--${name}`, flags) ?? (meant ? `did you mean '--${meant}'?` : help),
  };
}

function wrongValue(
  name: string,
  { choices, takes }: Option,
  value: string | undefined,
  help: string,
): Mistake | undefined {
  if (choices && !choices.includes(value)) {
    const message = `--${name} takes ${choices.join(' or ')}${value ? `, not '${value}'` : ''}`;
    return { message, hint: (value && didYouMean(value, choices.map(String))) || help };
  }
  if (value === undefined) return undefined;
  // A shell gives this for a variable that is not set, and yargs would read it as the number 0.
  if (value.trim() === '') return { message: `--${name} needs a value`, hint: help };
  if (takes && !takes.holds(Number(value))) return { message: `--${name} takes ${takes.text}` };
  return undefined;
}

/** Refuses the first mistake among `words`, which follow the command's name. `help` is the usual hint. */
export function checkFlags(words: readonly string[], command: Command, help: string): void {
  const options = new Map(
    Object.entries({ json: SWITCH, help: SWITCH, version: SWITCH, ...command.options }),
  );
  const given = new Map<string, string>();

  function mistakeIn(word: string, next?: string): Mistake | undefined {
    const [, written, dashes, negation, name, value = next] =
      /^((--?)(no-)?([^=]*))(?:=([^]*))?/.exec(word)!;
    const option = options.get(name);
    const isSwitch = option?.type === 'boolean';
    // `--no-data` would be the file `false`.
    if (!option || dashes === '-' || (negation && !isSwitch)) {
      return unknownFlag(written, name, [...options.keys()], help);
    }
    const mistake = isSwitch ? undefined : wrongValue(name, option, value, help);
    if (mistake || option.array) return mistake;
    // A switch may say the same again. yargs takes `true` or `false` after it for its value.
    const said = next === 'true' || next === 'false' ? `${word} ${next}` : word;
    const earlier = given.get(name);
    given.set(name, said);
    if (earlier === undefined || (isSwitch && earlier === said)) return undefined;
    return { message: `--${name} is given twice, and takes only one value`, hint: help };
  }

  for (const [at, word] of words.entries()) {
    if (!isFlag(word)) continue;
    const next = words.at(at + 1);
    const mistake = mistakeIn(word, next !== undefined && isFlag(next) ? undefined : next);
    if (mistake) throw new UsageError(mistake);
  }
}
