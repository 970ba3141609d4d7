// Words → a command and its flags, for the terminal and for magics alike.
import yargs from 'yargs';
import { didYouMean } from '../language/diagnostics.ts';
import { type Command, type Flags, UsageError } from './command.ts';

export interface CommandLine {
  /** What comes before a command's name when it is typed: `hncp`, or `%`. */
  readonly program: string;
  readonly version: string;
  readonly commands: readonly Command[];
}

/** What to do, or the text that `--help` or `--version` asked for. */
export type Request = { command: Command; flags: Flags<Command['options']> } | { text: string };

export function readCommandLine(
  { program, version, commands }: CommandLine,
  words: readonly string[],
): Request {
  const chosen = commands.find(({ name }) => name === words[0]);
  const refuse = (message: string, hint?: string): never => {
    const help = `see ${[program, chosen?.name, '--help'].filter(Boolean).join(' ').replace('% ', '%')}`;
    throw new UsageError({
      message: message[0].toLowerCase() + message.slice(1),
      hint: hint ?? help,
    });
  };
  if (!chosen && /^[^-]/.test(words[0] ?? '')) {
    refuse(
      `there is no command '${words[0]}'`,
      didYouMean(
        words[0],
        commands.map(({ name }) => name),
      ),
    );
  }

  const parser = yargs()
    .scriptName(program)
    .locale('en')
    .version(version)
    .alias('h', 'help')
    .parserConfiguration({
      'camel-case-expansion': false,
      'dot-notation': false,
      'duplicate-arguments-array': false,
    })
    .option('json', {
      type: 'boolean',
      default: false,
      describe: 'Print one JSON value and nothing else',
    })
    .demandCommand(1, 'Name a command')
    .strict();
  for (const { name, subject, summary, options } of chosen ? [chosen] : commands) {
    parser.command(subject ? `${name} [${subject.name}]` : name, summary, (inner) =>
      (subject
        ? inner.positional(subject.name, { type: 'string', describe: subject.describe })
        : inner
      ).options(options),
    );
  }

  let [problem, text]: string[] = [];
  const flags = parser.parseSync([...words], {}, (error, _, output) => {
    [problem, text] = [error?.message ?? '', output];
  });
  const known = ['json', 'help', 'version', ...Object.keys(chosen?.options ?? {})];
  const unknown = Object.keys(flags).find(
    (key) => !['_', '$0', 'h', chosen?.subject?.name, ...known].includes(key),
  );
  if (problem && unknown) {
    refuse(
      `there is no flag --${unknown}`,
      didYouMean(
        `--${unknown}`,
        known.map((name) => `--${name}`),
      ),
    );
  }
  if (problem)
    refuse(
      problem
        .replace(/\s*\n\s*/g, ' ')
        .replace(/(?<=Missing required arguments?: .*)\b(?=\w)/g, '--'),
    );
  if (text || !chosen) return text ? { text: `${text}\n` } : refuse('The command comes first');
  return {
    command: chosen,
    flags: {
      ...flags,
      subject: chosen.subject && (flags[chosen.subject.name] as string | undefined),
    },
  };
}
