// Python's expressions and statements as text, broken at brackets to fit PEP 8's lines.
import { INDENT } from '../../core/text/lines.ts';

export const WIDTH = 79;

export interface Code {
  /** On one line. */
  readonly text: string;
  /** More binds tighter. */
  readonly precedence: number;
  /** How many brackets deep it would be if it were broken everywhere. */
  readonly depth: number;
  /** How it can be broken. Without `open` it needs parentheses for that. */
  readonly pieces?: {
    readonly open?: string;
    readonly items: readonly (readonly [lead: string, code: Code])[];
    readonly comma: string;
    readonly close?: string;
  };
}

export interface Statement {
  readonly targets?: Code;
  readonly before: string;
  readonly value?: Code;
  /** If it has one, it ends with a colon. */
  readonly body?: readonly Statement[];
}

export function atom(text: string): Code {
  return { text, precedence: Infinity, depth: 0 };
}

function deeperThan(codes: readonly Code[]): number {
  return 1 + codes.reduce((deepest, { depth }) => Math.max(deepest, depth), 0);
}

export function bracketed(open: string, codes: readonly Code[], close: string): Code {
  return {
    ...atom(open + codes.map(({ text }) => text).join(', ') + close),
    depth: deeperThan(codes),
    pieces: { open, items: codes.map((code) => ['', code]), comma: ',', close },
  };
}

export function called(name: string, ...args: readonly Code[]): Code {
  return bracketed(`${name}(`, args, ')');
}

export function tuple(codes: readonly Code[]): Code {
  const code = bracketed('(', codes, ')');
  return codes.length === 1 ? { ...code, text: `(${codes[0].text},)` } : code;
}

/** A tuple without parentheses, where it is all of one side of a statement. */
export function bare(codes: readonly Code[]): Code {
  const code = tuple(codes);
  return codes.length > 1 ? { ...code, text: code.text.slice(1, -1) } : code;
}

/** Operands, each after its operator. */
export function chain(precedence: number, items: readonly (readonly [string, Code])[]): Code {
  const text = items.map(([lead, code]) => lead + code.text).join(' ');
  const depth = deeperThan(items.map(([, code]) => code));
  return { text, precedence, depth, pieces: { items, comma: '' } };
}

/** In parentheses if it binds more loosely than `loosest`. */
export function within(code: Code, loosest: number): Code {
  if (code.precedence >= loosest) return code;
  const pieces = code.pieces && { ...code.pieces, open: '(', close: ')' };
  return { ...code, text: `(${code.text})`, precedence: Infinity, pieces };
}

export function string(content: string): Code {
  const quote = (part: string): string =>
    `"${part.replace(/["\\]/g, '\\$&').replace(/[^ -~]/gu, (character) => {
      const hex = character.codePointAt(0)!.toString(16);
      return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\U${hex.padStart(8, '0')}`;
    })}"`;
  const parts = content.match(/[ !#-[\]-~]{1,20}|./gsu) ?? [];
  if (parts.length < 2) return atom(quote(content));
  const pieces = chain(
    Infinity,
    parts.map((part) => ['', atom(quote(part))]),
  );
  return { ...pieces, text: quote(content) };
}

export function assignment(targets: Code, value: Code): Statement {
  return { targets, before: ' = ', value };
}

/** Names and numbers share lines. */
function filled(texts: readonly string[], indent: string): string[] {
  const lines: string[] = [];
  for (const text of texts) {
    const longer = `${lines.at(-1)} ${text},`;
    if (lines.length > 0 && longer.length <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(`${indent}${text},`);
  }
  return lines;
}

function linesOf(code: Code, indent: string, before: string, after: string): string[] {
  const [start, inner] = [indent + before, indent + INDENT];
  const line = start + code.text + after;
  if (line.length <= WIDTH || (!code.pieces && !before)) return [line];
  const { open = '(', items = [], comma = '', close = ')' } = code.pieces ?? {};
  if (items.length === 0 || (before && open !== '(' && (start + open).length > WIDTH)) {
    return [
      `${start}(`,
      ...(before ? linesOf(code, inner, '', '') : [inner + code.text]),
      `${indent})${after}`,
    ];
  }
  const inside =
    comma && items.every(([, item]) => !item.pieces)
      ? filled(
          items.map(([, item]) => item.text),
          inner,
        )
      : items.flatMap(([lead, item]) => linesOf(item, inner, lead, comma));
  return [start + open, ...inside, indent + close + after];
}

export function print(statements: readonly Statement[], indent = ''): string[] {
  return statements.flatMap(({ targets, before, value, body }) => {
    if (!before && !value) return [''];
    const colon = body ? ':' : '';
    const left = targets ? linesOf(targets, indent, '', `${before}(`) : [`${indent}${before}(`];
    const start = left.pop()!.slice(indent.length, -1);
    const right = value ? linesOf(value, indent, start, colon) : [indent + start + colon];
    return [...left, ...right, ...print(body ?? [], indent + INDENT)];
  });
}
