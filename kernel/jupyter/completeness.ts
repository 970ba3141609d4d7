// Whether a console should run what has been typed, or wait for another line.
import { HncpError } from '../diagnostics/diagnostics.ts';
import { type Span, wholeOf } from '../diagnostics/source.ts';
import { parseSyntax } from '../language/parse.ts';
import { tokenize } from '../language/tokens.ts';
import { kindOf } from './cells.ts';
import type { Completeness } from './protocol/evaluator.ts';

const INDENT = '    ';

export function completenessOf(text: string): Completeness {
  const cell = kindOf({ name: 'cell', text });
  const waiting = { status: 'incomplete', indent: '' } as const;
  if (text.endsWith('\\')) return waiting;
  if (cell.kind === 'line magics' || cell.kind === 'parameters') return { status: 'complete' };
  const { kind, body: source } = cell;
  // An empty line ends a cell magic, and gives up on a statement that lacks its end.
  const endsInEmptyLine = /\n[ \t]*$/.test(text);
  if (kind === 'cell magic') {
    const depth = openBraces(wholeOf(source));
    if (depth > 0) return { ...waiting, indent: INDENT.repeat(depth) };
    return endsInEmptyLine ? { status: 'complete' } : waiting;
  }

  try {
    parseSyntax([wholeOf(source)], true);
    return { status: 'complete' };
  } catch (error) {
    if (!(error instanceof HncpError)) throw error;
    const isCutShort = /found the end$|(comment|'\{') is never closed$|no #endif$/.test(
      error.message,
    );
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
