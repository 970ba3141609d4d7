// `%help`, and all that is known about the magics. This loads the commands, so import it on demand.
import { UsageError } from '../../commands/command.ts';
import { COMMANDS } from '../../commands/commands.ts';
import { didYouMean } from '../../diagnostics/diagnostics.ts';
import { helpOnWord, HOLE_FORM } from '../editing/glossary.ts';
import { CELL_MAGICS } from './cell-magics.ts';
import { HARNESS_MAGICS } from './harness.ts';
import { helpOn, LINE_MAGICS } from './line-magics.ts';

const HELP = '%help [NAME]\n\nList the cells and magics, or explain a magic or a word of HNCP';

export const MAGIC_NAMES: readonly string[] = [
  ...CELL_MAGICS.keys(),
  ...LINE_MAGICS,
  ...HARNESS_MAGICS.keys(),
  '%help',
];

export function helpOnMagic(magic: string): string | undefined {
  if (LINE_MAGICS.includes(magic)) return helpOn(magic);
  return magic === '%help' ? HELP : (HARNESS_MAGICS.get(magic) ?? CELL_MAGICS.get(magic))?.help;
}

export function unknownMagic(magic: string): UsageError {
  if (MAGIC_NAMES.includes(magic)) {
    return new UsageError({ message: `${magic} must be the first line of its cell` });
  }
  const hint = didYouMean(magic, MAGIC_NAMES) ?? '%help lists the magics';
  return new UsageError({ message: `there is no magic '${magic}'`, hint });
}

/** What `%help` prints. A magic's name needs no percent signs. */
export function help([name, extra]: readonly (string | undefined)[]): string {
  if (name === undefined) return overview();
  if (extra !== undefined) throw new UsageError({ message: '%help takes one name' });
  const bare = name.replace(/^[%-]+/, '');
  const text = helpOnMagic(`%${bare}`) ?? helpOnMagic(`%%${bare}`) ?? helpOnWord(name);
  if (text === undefined) throw unknownMagic(`%${bare}`);
  return `${text.trimEnd()}\n`;
}

function overview(): string {
  const row = ([usage, summary]: string[]): string => `  ${usage.padEnd(20)}${summary}`;
  const rowOf = (text: string): string => row(text.split('\n\n'));
  return [
    'Cells',
    row(['HNCP', 'Add to the running program, or with holes define a sketch']),
    row(['val NAME = VALUE', 'Set parameters, as papermill does. A magic reads one as $NAME']),
    ...[...CELL_MAGICS.values()].map(({ help }) => rowOf(help)),
    '',
    'Magics, one a line. Without a name they take the latest sketch',
    ...COMMANDS.map(({ name, subject, summary }) =>
      row([`%${name}${subject ? ' [NAME]' : ''}`, summary]),
    ),
    ...[...HARNESS_MAGICS.values()].map(({ help }) => rowOf(help)),
    rowOf(HELP),
    '',
    'A hole, in short and in full',
    '  target = ??(e, …);',
    `  ${HOLE_FORM}`,
    '',
  ].join('\n');
}
