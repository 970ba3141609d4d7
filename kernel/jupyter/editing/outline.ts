// What surrounds the cursor in HNCP. Code that is being typed seldom parses, so this goes by tokens.
import { lineOf, textOf, wholeOf } from '../../diagnostics/source.ts';
import { KEYWORDS, SPECIFIERS } from '../../language/parser/keywords.ts';
import { type Token, tokenize } from '../../language/tokens.ts';
import { hasHoles } from '../cells.ts';

export interface Declared {
  readonly kind: 'variable' | 'function' | 'macro';
  /** The line that declares it. */
  readonly line: string;
  readonly isGlobal: boolean;
}

export interface Outline {
  /** What the cell declares and the cursor can see. */
  readonly declared: ReadonlyMap<string, Declared>;
  /** The name before each parenthesis that is open at the cursor, innermost first. */
  readonly calls: readonly string[];
  readonly isInHole: boolean;
  /** A sketch sees nothing of the running program. */
  readonly isSketch: boolean;
}

type Found = Declared & { readonly name: string; readonly isAhead: boolean };

interface Bracket {
  readonly symbol: string;
  readonly after: string;
  /** Whether a name after a comma is being declared. */
  isDeclaring: boolean;
}

export function outlineAt(code: string, cursor: number): Outline {
  const source = { name: 'cell', text: code };
  const tokens = tokenize(wholeOf(source));
  const top: Bracket = { symbol: '', after: '', isDeclaring: false };
  const open: Bracket[] = [];
  let openAtCursor: Bracket[] | undefined;
  const found = new Set<Found>();
  const foundByDepth: Found[][] = [];

  tokens.forEach(({ kind, text, span }, index) => {
    const [inner, previous] = [open.at(-1) ?? top, tokens[index - 1]?.text ?? ''];
    const isAhead = span.start >= cursor;
    if (isAhead) openAtCursor ??= [...open];
    if (SPECIFIERS.has(text) || text === ';') inner.isDeclaring = text !== ';';
    else if (/^([([{]|<%|\(%)$/.test(text)) {
      inner.isDeclaring &&= previous !== ')';
      open.push({ symbol: text, after: previous, isDeclaring: false });
    } else if (/^([)\]}]|%>|%\))$/.test(text)) {
      open.pop();
      // Parameters and a loop's counter are as deep as the block that follows them.
      if (text !== '}' || isAhead) return;
      for (const gone of foundByDepth.splice(open.length + 1).flat()) found.delete(gone);
    } else if (kind === 'word' && !KEYWORDS.has(text)) {
      const isTyped = SPECIFIERS.has(previous) || (previous === ',' && inner.isDeclaring);
      const depth = open.length;
      const role = roleOf(tokens, index, isTyped, depth);
      if (!role) return;
      const line = textOf(lineOf(span).span).trim();
      const declared = { name: text, kind: role, line, isGlobal: depth === 0, isAhead };
      found.add(declared);
      (foundByDepth[depth] ??= []).push(declared);
    }
  });
  openAtCursor ??= open;

  // A function may be called before its definition.
  const visible = [...found].filter(({ kind, isAhead }) => !isAhead || kind === 'function');
  return {
    declared: new Map(visible.map((declared) => [declared.name, declared])),
    calls: openAtCursor.flatMap(({ symbol, after }) => (symbol === '(' ? after : [])).reverse(),
    isInHole: openAtCursor.some(({ symbol }) => symbol.endsWith('%')),
    isSketch: /^[ \t]*%%hncp[ \t]+\S/m.test(code) || hasHoles(source),
  };
}

function roleOf(
  tokens: readonly Token[],
  index: number,
  isTyped: boolean,
  depth: number,
): Declared['kind'] | undefined {
  if (tokens[index - 1]?.text === 'define') return 'macro';
  if (tokens[index + 1]?.text !== '(') return isTyped ? 'variable' : undefined;
  if (isTyped || depth > 0) return isTyped ? 'function' : undefined;
  // A definition may leave out its type.
  let closing = index + 2;
  while (closing < tokens.length && !['(', ')'].includes(tokens[closing].text)) closing++;
  return tokens[closing + 1]?.text === '{' ? 'function' : undefined;
}
