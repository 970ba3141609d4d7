// A magic among HNCP is read as a remainder, and the error that follows would not say what is wrong.
import { HncpError } from '../../language/diagnostics.ts';
import { lineOf, type Source } from '../../language/source.ts';

/** What looks like a magic, where a statement could start. */
const MAGIC = /(?:^|[;}]|\*\/)\s*(%%?\w+)/;

/** `error`, with another hint if it points at a line of `cell` that holds a magic. */
export async function withMagicHint(error: unknown, cell: Source): Promise<unknown> {
  if (!(error instanceof HncpError) || error.diagnostic.span?.source.name !== cell.name) {
    return error;
  }
  const { source, start, end } = lineOf(error.diagnostic.span).span;
  const magic = MAGIC.exec(source.text.slice(start, end))?.[1];
  if (!magic || !(await import('./help.ts')).MAGIC_NAMES.includes(magic)) return error;
  const hint = magic.startsWith('%%')
    ? `${magic} must be the first line of its cell`
    : `magics such as ${magic} need a cell of their own, where comments start with //`;
  return new HncpError({ ...error.diagnostic, hint });
}
