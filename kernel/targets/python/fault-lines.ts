// The sketch's line for each line of an export that may fault. While the export is printed, such a line
// carries a mark. It is a zero byte and a number, which no text of the sketch's can be printed as.
import type { Node } from '../../core/core.ts';
import { mayFault } from '../../core/footprints.ts';
import { listing } from '../../core/text/lines.ts';
import { nodesIn } from '../../core/walk.ts';
import { lineOf } from '../../diagnostics/source.ts';
import type { Context } from './context.ts';

const MARK = /\0(\d+)/;

/** To be put at the end of the code for `nodes`. A hole's table has no line, so its call's is named. */
export function markFor({ namesLines, source }: Context, ...nodes: Node[]): string {
  const culprit =
    namesLines && nodesIn(nodes).find((node) => mayFault(node) && node.span.source === source);
  return culprit ? `\0${lineOf(culprit.span).number}` : '';
}

export function withoutMarks(lines: readonly string[]): string[] {
  return lines.map((line) => line.replace(MARK, ''));
}

/** `lines` are those of the file, from its first. */
export function printLineTable({ names }: Context, lines: readonly string[]): string[] {
  const items = lines.flatMap((line, at) => {
    const mark = MARK.exec(line);
    return mark ? `${at + 1}: ${mark[1]}` : [];
  });
  return [
    "# The sketch's line for each line above that may fault.",
    ...listing(`${names.add('LINES')} = `, '{}', items, ''),
  ];
}
