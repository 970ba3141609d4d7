// Better hints for two mistakes whose errors would not say what is wrong: a magic among HNCP, which
// is read as a remainder, and a magic that was pasted with typographic dashes, quotes or spaces.
import { UsageError } from '../../commands/command.ts';
import { HncpError } from '../../diagnostics/diagnostics.ts';
import { codeOf, retypingHint } from '../../diagnostics/lookalikes.ts';
import { lineOf, type Source } from '../../diagnostics/source.ts';

/** What looks like a magic, where a statement could start. */
const MAGIC = /(?:^|[;}]|\*\/)\s*(%%?\w+)/;

/** `message` quotes the word that was not understood. */
function pastingHint(message: string): string | undefined {
  const [space] = /(?!\p{ASCII})\p{Zs}/u.exec(message) ?? [];
  if (space) return `type a plain space in place of ${codeOf(space)}`;
  return /'[–—]\w/.test(message) ? 'a flag starts with two hyphens: --' : retypingHint(message);
}

/** `error`, with another hint if it has one of these causes. */
export async function withMagicHint(error: unknown, cell: Source): Promise<unknown> {
  if (error instanceof UsageError) {
    const { diagnostic } = error;
    return new UsageError({ ...diagnostic, hint: pastingHint(error.message) ?? diagnostic.hint });
  }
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
