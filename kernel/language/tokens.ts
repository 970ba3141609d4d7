// Text → tokens. A mistake becomes an `invalid` token, not an error, because it may lie in lines
// that the preprocessor skips.
import { counted, type Diagnostic, fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { codeOf, lookalikeIn } from '../diagnostics/lookalikes.ts';
import type { Span } from '../diagnostics/source.ts';

export interface Token {
  readonly kind: 'word' | 'number' | 'character' | 'symbol' | 'invalid' | 'lookalike' | 'end';
  readonly text: string;
  readonly span: Span;
  /** The first token of its line; a directive starts with one. */
  readonly startsLine: boolean;
  /** Of a number or a character. */
  readonly value?: number;
  /** Of an invalid token or a lookalike. */
  readonly problem?: Omit<Diagnostic, 'span'>;
}

type Reading = Pick<Token, 'kind' | 'value' | 'problem'>;

function invalid(message: string, hint?: string): Reading {
  return { kind: 'invalid', problem: { message, hint } };
}

function readNumber(text: string): Reading {
  if (/^(?:[1-9]\d*|0|0x[\da-f]+|0b[01]+)$/i.test(text)) {
    return { kind: 'number', value: Number(text) };
  }
  if (/^0[0-7]+$/.test(text)) return { kind: 'number', value: parseInt(text, 8) };
  if (/^\d+$/.test(text)) return invalid(`'${text}' starts with 0, so it must be octal`);
  if (/\.|^\d+e\d*$/i.test(text)) return invalid('HNCP has no floats', 'every value is an int');
  if (/^(0x[\da-f]+|\d+)[ul]+$/i.test(text)) {
    return invalid('HNCP has no long or unsigned numbers', 'drop the suffix');
  }
  return invalid(`'${text}' is not a number`);
}

const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };

function characterCode(inside: string): number | undefined {
  if (inside.length === 1 && inside < '\x80') return inside.charCodeAt(0);
  if (/^\\['"?\\]$/.test(inside)) return inside.charCodeAt(1);
  if (/^\\[0-7]{1,3}$/.test(inside)) return parseInt(inside.slice(1), 8);
  if (/^\\x[\da-fA-F]+$/.test(inside)) return parseInt(inside.slice(2), 16);
  return /^\\.$/.test(inside) ? ESCAPES[inside[1]] : undefined;
}

function readCharacter(text: string): Reading {
  const code = characterCode(text.slice(1, -1));
  if (code === undefined || code > 255) {
    return invalid('a character constant holds one ASCII character or one escape');
  }
  // A char is signed, as under gcc on x86-64.
  return { kind: 'character', value: (code << 24) >> 24 };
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

/** Tried in order. A rule without a reader makes no token. */
const RULES: [RegExp, ((text: string) => Reading)?][] = [
  [/\s+|\\\r?\n|\/\/[^]*?(?=(?<!\\|\\\r)[\r\n]|$)|\/\*[^]*?\*\//y],
  [/[A-Za-z_]\w*/y, () => ({ kind: 'word' })],
  [/\/\*[^]*/y, () => invalid('this comment is never closed', 'end it with */')],
  // The dots of a range such as 0..9 do not belong to the number.
  [/\.?\d\w*(?:\.(?!\.)\w*)?/y, readNumber],
  [
    /<%|%>|\(%|%\)|\.\.\.?|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|[~?:;,.#()[\]{}]/y,
    () => ({ kind: 'symbol' }),
  ],
  [/'(?:\\.|[^'\\\r\n]){0,16}'/y, readCharacter],
  [/"[^"\r\n]*"?/y, () => invalid('HNCP has no strings', 'use print(x) or putchar(c)')],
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

export function tokenize({ source, start, end }: Span): Token[] {
  if (end - start > LIMITS.sourceLength) {
    fail(undefined, `${source.name} is longer than ${counted(LIMITS.sourceLength, 'character')}`);
  }
  const text = source.text.slice(0, end);
  const tokens: Token[] = [];
  let startsLine = true;
  for (let at = start; at < end;) {
    const { 0: pattern, 1: read } = ruleAt(text, at);
    const matched = text.slice(at, pattern.lastIndex);
    const span = { source, start: at, end: pattern.lastIndex };
    at = span.end;
    if (read) {
      const { kind, value, problem } = read(matched);
      if (tokens.push({ kind, text: matched, span, startsLine, value, problem }) > LIMITS.tokens) {
        fail(span, `${source.name} has more than ${counted(LIMITS.tokens, 'token')}`);
      }
    }
    startsLine = !read && (startsLine || /^[^\S\r\n]*[\r\n]/.test(matched));
  }
  return tokens;
}
