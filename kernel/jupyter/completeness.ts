// Whether a console should run what has been typed, or wait for another line.
import { HncpError } from '../diagnostics/diagnostics.ts';
import { type Span, wholeOf } from '../diagnostics/source.ts';
import { tokenize } from '../language/tokens.ts';
import { kindOf } from './cells.ts';
import type { Completeness } from './protocol/evaluator.ts';
import type { Definitions } from './running-program/definitions.ts';
import { parseCell } from './running-program/link.ts';

const INDENT = '    ';

export function completenessOf(text: string, kept: Definitions): Completeness {
  const cell = kindOf({ name: 'cell', text });
  const waiting = { status: 'incomplete', indent: '' } as const;
  if (text.endsWith('\\')) return waiting;
  if (cell.kind !== 'code' && cell.kind !== 'cell magic') return { status: 'complete' };
  const { kind, body: source } = cell;
  // An empty line ends a cell magic, and gives up on a statement that lacks its end.
  const endsInEmptyLine = /\n[ \t]*$/.test(text);
  if (kind === 'cell magic') {
    const depth = openBraces(wholeOf(source));
    if (depth > 0) return { ...waiting, indent: INDENT.repeat(depth) };
    return endsInEmptyLine ? { status: 'complete' } : waiting;
  }

  try {
    parseCell(wholeOf(source), kept);
    return { status: 'complete' };
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    const isCutShort = error.diagnostic.code === 'unfinished';
    const depth = openBraces(wholeOf(source));
    if (!isCutShort || (endsInEmptyLine && depth <= 0)) return { status: 'invalid' };
    return { ...waiting, indent: INDENT.repeat(Math.max(0, depth)) };
  }
}

function openBraces(span: Span): number {
  const symbols = tokenize(span).map(({ text }) => text);
  const count = (brace: string): number => symbols.filter((text) => text === brace).length;
  return count('{') - count('}');
}
