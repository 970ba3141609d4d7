// Words → a command and its flags, for the terminal and for magics alike.
import yargs, { type Arguments, type Argv } from 'yargs';
import { didYouMean } from '../diagnostics/diagnostics.ts';
import { STANDARD_STREAM } from '../system/files.ts';
import { checkFlags } from './check-flags.ts';
import { type Command, type Flags, UsageError } from './command.ts';

export interface CommandLine {
  /** What comes before a command's name when it is typed: `hncp`, or `%`. */
  readonly program: string;
  readonly version: string;
  readonly commands: readonly Command[];
}

/** What to do, or the text that `--help` or `--version` asked for. */
export type Request = { command: Command; flags: Flags<Command['options']> } | { text: string };

function newParser({ program, version }: CommandLine): Argv {
  return yargs()
    .scriptName(program)
    .locale('en')
    .version(version)
    .alias('h', 'help')
    .parserConfiguration({
      'camel-case-expansion': false,
      'dot-notation': false,
      'parse-positional-numbers': false,
    })
    .option('json', { type: 'boolean', default: false, describe: 'Print only one JSON value' })
    .strictOptions();
}

/** A list is given by repeating its flag. yargs's own lists would take the sketch's name too, but not `-`. */
function withRepeats(options: Command['options']): Command['options'] {
  const coerce = (given: unknown): unknown[] => [given].flat();
  return Object.fromEntries(
    Object.entries(options).map(([name, { array, ...option }]) => [
      name,
      array ? { ...option, coerce } : option,
    ]),
  );
}

/** Parses without printing or exiting. `text` is what yargs would have printed. */
function parse(
  parser: Argv,
  words: readonly string[],
): { flags: Arguments; problem?: string; text?: string } {
  let said = {};
  const flags = parser.parseSync([...words], {}, (error, _, text) => {
    said = { problem: error?.message, text };
  });
  return { flags, ...said };
}

function usageOf({ name, subject }: Command): string {
  return subject ? `${name} [${subject.name}]` : name;
}

function refuse(message: string, hint: string): never {
  throw new UsageError({ message: message[0].toLowerCase() + message.slice(1), hint });
}

/** The help or the version. */
function answer({ version }: CommandLine, { json }: Arguments, text: string): Request {
  return { text: `${json ? JSON.stringify({ version, text: `${text}\n` }) : text}\n` };
}

/** For words that do not start with a command: they may ask for help or for the version. */
function readWithoutCommand(commandLine: CommandLine, words: readonly string[]): Request {
  const { program, commands } = commandLine;
  const help = `see ${program} --help`;
  if (/^[^-]/.test(words[0] ?? '')) {
    const names = commands.map(({ name }) => name);
    refuse(`there is no command '${words[0]}'`, didYouMean(words[0], names) ?? help);
  }
  const parser = newParser(commandLine);
  for (const each of commands) parser.command(usageOf(each), each.summary);
  const { flags, problem, text } = parse(parser, words);
  return text && !problem ? answer(commandLine, flags, text) : refuse('name a command first', help);
}

export function readCommandLine(commandLine: CommandLine, words: readonly string[]): Request {
  const command = commandLine.commands.find(({ name }) => name === words[0]);
  if (!command) return readWithoutCommand(commandLine, words);
  const { name, summary, subject, options } = command;
  const help = `see ${commandLine.program} ${name} --help`.replace('% ', '%');
  const flagged = words.slice(1, words.includes('--') ? words.indexOf('--') : undefined);
  // Whoever asks for help gets it, whatever else they have typed.
  const question = flagged.find((word) => ['--help', '-h', '--version'].includes(word));
  if (!question) checkFlags(flagged, command, help);

  // As one of yargs's own commands, it would have its help laid out on every run.
  const about = [
    `$0 ${usageOf(command)}`,
    summary,
    ...(subject ? [`${subject.name}: ${subject.describe}`] : []),
  ];
  const { flags, problem, text } = parse(
    newParser(commandLine).usage(about.join('\n\n')).options(withRepeats(options)),
    question ? [question, ...flagged.filter((word) => word === '--json')] : words.slice(1),
  );
  if (problem) {
    refuse(
      problem
        .replace(/\s*\n\s*/g, ' ')
        .replace(/(?<=^Missing required arguments?: (.*, )?)\b/g, '--'),
      help,
    );
  }
  if (text) return answer(commandLine, flags, text);
  if (flags.json && flags.out === STANDARD_STREAM) {
    refuse('--json and --out - cannot share standard output', 'give --out a file');
  }
  const positionals = flags._.map(String);
  const extra = positionals[subject ? 1 : 0];
  if (extra !== undefined) {
    const last = words.slice(0, words.lastIndexOf(extra)).findLast((word) => word.startsWith('--'));
    const isList = last && options[last.slice(2)]?.array;
    refuse(`unexpected word '${extra}'`, isList ? `write ${last} before each of its values` : help);
  }
  return { command, flags: { ...flags, json: flags.json === true, subject: positionals[0] } };
}
