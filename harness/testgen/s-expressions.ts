// Text → nested lists of words, each of which knows its place.
import type { Source, Span } from '../../kernel/index.ts';
import { fail, grouped, lookalikeIn } from '../../kernel/internal.ts';

export interface Word {
  readonly text: string;
  readonly span: Span;
}

export interface List {
  readonly items: Item[];
  /** Of its opening parenthesis. */
  readonly span: Span;
}

export type Item = Word | List;

const LONGEST_TEXT = 2 ** 20;
const DEEPEST_LIST = 100;

/** A comment or a listing's line number, both of which are skipped; or else a token. */
const TOKEN = /(?:\/\/|;).*|^[ \t]*\d+:|([()*]|(?:(?!\/\/)[^\s()*;])+)/gm;

export function readItems(source: Source): Item[] {
  if (source.text.length > LONGEST_TEXT) {
    fail(undefined, `${source.name} has more than ${grouped(LONGEST_TEXT)} characters`);
  }
  const top: Item[] = [];
  const open: List[] = [];
  for (const { 1: text, index: start } of source.text.matchAll(TOKEN)) {
    if (!text) continue;
    const span = { source, start, end: start + text.length };
    const lookalike = lookalikeIn(text);
    if (lookalike) fail(span, lookalike.message, lookalike.hint);
    const siblings = open.at(-1)?.items ?? top;
    if (text === '(') {
      const list = { items: [], span };
      siblings.push(list);
      if (open.push(list) > DEEPEST_LIST) fail(span, `lists nest at most ${DEEPEST_LIST} deep`);
    } else if (text !== ')') siblings.push({ text, span });
    else if (!open.pop()) fail(span, "this ')' closes nothing");
  }
  const unclosed = open.at(-1);
  if (unclosed) {
    fail(unclosed.span, "this '(' is never closed", `add ${')'.repeat(open.length)} at the end`);
  }
  return top;
}
