// What surrounds the cursor in HNCP. Code that is being typed seldom parses, so this goes by tokens.
import { lineOf, textOf, wholeOf } from '../../diagnostics/source.ts';
import { KEYWORDS, SPECIFIERS } from '../../language/parser/keywords.ts';
import { textsOfIncludes } from '../../language/preprocessor/headers.ts';
import { type Token, tokenize } from '../../language/tokens.ts';
import { hasHoles, hasProperties } from '../cells.ts';

export interface Declared {
  readonly kind: 'variable' | 'function' | 'macro' | 'type' | 'constant';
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
  /** What a name after a comma would be declared as. */
  declaring?: Declared['kind'];
}

export function outlineAt(code: string, cursor: number): Outline {
  const source = { name: 'cell', text: code };
  const tokens = [...textsOfIncludes(code), source].map(wholeOf).flatMap(tokenize);
  const top: Bracket = { symbol: '', after: '' };
  const open: Bracket[] = [];
  let openAtCursor: Bracket[] | undefined;
  const found = new Set<Found>();
  const foundByDepth: Found[][] = [];

  tokens.forEach(({ kind, text, span }, index) => {
    const [inner, previous] = [open.at(-1) ?? top, tokens[index - 1]?.text ?? ''];
    const isAhead = span.source === source && span.start >= cursor;
    if (isAhead) openAtCursor ??= [...open];
    if (text === ';' || text === '#') inner.declaring = undefined;
    else if (text === 'typedef') inner.declaring = 'type';
    else if (SPECIFIERS.has(text)) inner.declaring ??= 'variable';
    else if (/^([([{]|<%|\(%)$/.test(text)) {
      if (previous === ')') inner.declaring = undefined;
      const isEnum = text === '{' && [previous, tokens[index - 2]?.text].includes('enum');
      open.push({ symbol: text, after: previous, declaring: isEnum ? 'constant' : undefined });
    } else if (/^([)\]}]|%>|%\))$/.test(text)) {
      open.pop();
      // Parameters and a loop's counter are as deep as the block that follows them.
      if (text !== '}' || isAhead) return;
      for (const gone of foundByDepth.splice(open.length + 1).flat()) found.delete(gone);
    } else if (kind === 'word' && !KEYWORDS.has(text)) {
      const isTyped = followsType(tokens, index, inner);
      if (isTyped) inner.declaring ??= 'variable';
      const depth = open.length - Number(inner.declaring === 'constant');
      const role = roleOf(tokens, index, isTyped ? inner.declaring : undefined, depth);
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
    isSketch: /^[ \t]*%%hncp[ \t]+\S/m.test(code) || hasHoles(source) || hasProperties(source),
  };
}

/** Whether the name at `index` is being declared. Any name may be a type, so `a *b = …` declares `b`. */
function followsType(tokens: readonly Token[], index: number, inner: Bracket): boolean {
  let at = index - 1;
  if (tokens[at]?.text === '*') at--;
  const [before, next] = [tokens[at], tokens[index + 1]];
  if (!before) return false;
  if (next?.kind === 'word' && !next.startsLine) return false;
  if (SPECIFIERS.has(before.text)) return true;
  if ([',', '{', '}'].includes(before.text)) return inner.declaring !== undefined;
  if (before.kind !== 'word' || KEYWORDS.has(before.text) || tokens[index].startsLine) return false;
  if (tokens[at - 1]?.text === '#' || tokens[at - 1]?.text === 'define') return false;
  if (at === index - 1 || next?.text === '=') return true;
  return inner.symbol === '(' && !KEYWORDS.has(inner.after) && isBeforeBody(tokens, index);
}

/** Whether a block follows the parentheses that are open at `index`. */
export function isBeforeBody(tokens: readonly Token[], index: number): boolean {
  let closing = index;
  while (closing < tokens.length && !['(', ')'].includes(tokens[closing].text)) closing++;
  return tokens[closing + 1]?.text === '{';
}

function roleOf(
  tokens: readonly Token[],
  index: number,
  typed: Declared['kind'] | undefined,
  depth: number,
): Declared['kind'] | undefined {
  if (tokens[index - 1]?.text === 'define') return 'macro';
  if (tokens[index + 1]?.text !== '(') return typed;
  if (typed || depth > 0) return typed && 'function';
  // A definition may leave out its type.
  return isBeforeBody(tokens, index + 2) ? 'function' : undefined;
}
