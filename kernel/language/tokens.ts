// Text → tokens. A mistake becomes an `invalid` token, not an error, because it may lie in lines
// that the preprocessor skips.
import { counted, type Diagnostic, fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { codeOf, lookalikeIn } from '../diagnostics/lookalikes.ts';
import { type Span, through } from '../diagnostics/source.ts';
import { invalid, readCharacter, type Reading, readNumber, readString } from './literals.ts';

export interface Token {
  readonly kind:
    'word' | 'number' | 'character' | 'string' | 'symbol' | 'invalid' | 'lookalike' | 'end';
  readonly text: string;
  /** Where errors point. For a token of a macro's body, that is the use of the macro. */
  readonly span: Span;
  /** Where it is written. For a token of a macro's body, that is in the `#define`. */
  readonly origin: Span;
  /** The outermost use of a macro that it came out of. All tokens of one use share this object. */
  readonly use?: Span;
  /** The first token of its line; a directive starts with one. */
  readonly startsLine: boolean;
  /** White space or a comment comes before it. */
  readonly followsSpace?: boolean;
  /** It named a macro within that macro's own expansion, and so is never expanded. */
  readonly isPainted?: boolean;
  /** Of a character or a number, however large. */
  readonly value?: number;
  /** Of a number with the suffix `u`. */
  readonly isUnsigned?: boolean;
  /** Of a string, in UTF-8 and without the final zero. */
  readonly bytes?: readonly number[];
  /** Of an invalid token or a lookalike. */
  readonly problem?: Omit<Diagnostic, 'span'>;
}

/** From one token through another. It reaches out of a macro's arguments only with the whole use. */
export function spanOfTokens(first: Token, last: Token): Span {
  if (first.use === last.use) return through(first.span, last.span);
  return through(first.use ?? first.span, last.use ?? last.span);
}

function readStray(text: string): Reading {
  if (text === "'") return invalid('this character constant is never closed');
  const problem = text > '~' ? lookalikeIn(text) : undefined;
  if (problem) return { kind: 'lookalike', problem };
  const hint = /\p{L}/u.test(text) ? 'only comments may have letters other than A to Z' : undefined;
  return invalid(`unexpected character '${text}' (${codeOf(text)})`, hint);
}

/** A text that is no sketch at all may have a million strays, but few different ones. */
const STRAYS = new Map<string, Reading>();

function recallStray(text: string): Reading {
  if (!STRAYS.has(text)) STRAYS.set(text, readStray(text));
  return STRAYS.get(text)!;
}

const OPEN_COMMENT: Diagnostic = {
  message: 'this comment is never closed',
  hint: 'end it with */',
  code: 'unfinished',
};

const CHARACTER = /'(?:\\.|[^'\\\r\n]){0,16}'/.source;
/** A string up to its closing quote. */
const OPEN_STRING = /"[^]*?(?="(?<=[^\\](?:\\\\)*")|[\r\n]|$)/.source;

const SYMBOL: Reading = { kind: 'symbol' };
const WORD: Reading = { kind: 'word' };

/** Tried in order, the commonest first. A rule without a reader makes no token. */
const RULES: [RegExp, ((text: string) => Reading)?][] = [
  // The % in `F(%, x)` or `F(x, %)` is an argument of a macro, and no bracket of a hole.
  [
    /(?!\/[/*]|\.\d)(?:<%|%>|\(%(?!\s*[,)=])|%\)(?<![,(]\s*%\))|\?\?|##|\.\.\.?|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|[~?:;,.#()[\]{}])/y,
    () => SYMBOL,
  ],
  [/(?!(?:u8|[LuU])['"])[A-Za-z_]\w*/y, () => WORD],
  [/\s+|\/\/[^\r\n]*|\/\*[^]*?\*\//y],
  [/\/\*[^]*/y, () => ({ kind: 'invalid', problem: OPEN_COMMENT })],
  // The dots of a range such as 0..9 do not belong to the number.
  [/\.?\d\w*(?:\.(?!\.)\w*)?/y, readNumber],
  [new RegExp(CHARACTER, 'y'), readCharacter],
  [new RegExp(`${OPEN_STRING}"`, 'y'), readString],
  [new RegExp(OPEN_STRING, 'y'), () => invalid('this string is never closed', 'end it with "')],
  [
    new RegExp(`(?:u8|[LuU])(?:${OPEN_STRING}"?|${CHARACTER}|')`, 'y'),
    () => invalid('HNCP has no wide or prefixed literals', 'drop the prefix; a string is in UTF-8'),
  ],
  [/[^]/uy, recallStray],
];

/** The rule's pattern is left at the end of its match. The last rule takes any character. */
function ruleAt(text: string, at: number): (typeof RULES)[number] {
  for (let index = 0; ; index++) {
    const pattern = RULES[index][0];
    pattern.lastIndex = at;
    if (pattern.test(text)) return RULES[index];
  }
}

/**
 * A backslash at the end of a line joins it to the next, even within a token. `written` finds a
 * character of the joined text in the original, and must be asked from left to right.
 */
function joinLines(original: string): { text: string; written: (at: number) => number } {
  const splice = /\\[ \t]*(?:\r\n?|\n)/g;
  const text = original.replace(splice, '');
  let [next, removed] = [splice.exec(original), 0];
  function written(at: number): number {
    for (; next && next.index <= at + removed; next = splice.exec(original)) {
      removed += next[0].length;
    }
    return at + removed;
  }
  return { text, written };
}

export function tokenize({ source, start, end }: Span): Token[] {
  if (end - start > LIMITS.sourceLength) {
    fail(undefined, `${source.name} is longer than ${counted(LIMITS.sourceLength, 'character')}`);
  }
  const { text, written } = joinLines(source.text.slice(start, end));
  const tokens: Token[] = [];
  let [startsLine, followsSpace] = [true, true];
  for (let at = 0; at < text.length;) {
    if (text[at] === ' ') {
      at++;
      followsSpace = true;
      continue;
    }
    const { 0: pattern, 1: read } = ruleAt(text, at);
    const matched = text.slice(at, pattern.lastIndex);
    const span = {
      source,
      start: start + written(at),
      end: start + written(pattern.lastIndex - 1) + 1,
    };
    at = pattern.lastIndex;
    if (read) {
      const { kind, value, isUnsigned, bytes, problem } = read(matched);
      const token: Token = {
        kind,
        text: matched,
        span,
        origin: span,
        startsLine,
        followsSpace,
        value,
        isUnsigned,
        bytes,
        problem,
      };
      if (tokens.push(token) > LIMITS.tokens) {
        fail(span, `${source.name} has more than ${counted(LIMITS.tokens, 'token')}`);
      }
    }
    startsLine = !read && (startsLine || /^[^\S\r\n]*[\r\n]/.test(matched));
    followsSpace = !read;
  }
  return tokens;
}

/** These are refused before parsing, which would stumble over the halves of a word that one splits. */
export function refuseLookalike(token: Token | undefined): void {
  if (token?.kind === 'lookalike') fail(token.origin, token.problem!.message, token.problem!.hint);
}
