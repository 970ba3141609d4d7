// Taking apart the lists of a specification, with a message for each way in which one can be wrong.
import type { Span } from '../../kernel/index.ts';
import { didYouMean, fail, grouped } from '../../kernel/internal.ts';
import type { Item, Word } from './s-expressions.ts';

/** `(keyword item…)` */
export interface Form<Keyword extends string = string> {
  readonly keyword: Keyword;
  readonly items: Item[];
  /** Of the keyword. */
  readonly span: Span;
}

export function wordOf(item: Item | undefined, what: string, around: Span): Word {
  return item && 'text' in item ? item : fail(item?.span ?? around, `expected ${what}`);
}

/** A keyword may be written in any letter case. */
export function keywordOf<Keyword extends string>(
  item: Item | undefined,
  known: readonly Keyword[],
  around: Span,
): Keyword {
  const expected = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(known);
  const { text, span } = wordOf(item, expected, around);
  return (
    known.find((keyword) => keyword === text) ??
    known.find((keyword) => keyword === text.toLowerCase()) ??
    fail(span, `expected ${expected}, not '${text}'`, didYouMean(text, known))
  );
}

export function formOf<Keyword extends string>(
  item: Item,
  known: readonly Keyword[],
): Form<Keyword> {
  if ('text' in item) {
    fail(item.span, `expected a list such as (${known[0]} …), not '${item.text}'`);
  }
  const [head, ...items] = item.items;
  return { keyword: keywordOf(head, known, item.span), items, span: head.span };
}

export function numberOf(
  item: Item | undefined,
  [least, most]: readonly number[],
  of: Form,
): number {
  const expected = `a whole number from ${least} to ${grouped(most)} after ${of.keyword}`;
  const { text, span } = wordOf(item, expected, of.span);
  const isFit = /^\d+$/.test(text) && +text >= least && +text <= most;
  return isFit ? +text : fail(span, `expected ${expected}, not '${text}'`);
}

/** The one item of a form. */
export function onlyItemOf({ keyword, items }: Form): Item | undefined {
  if (items.length > 1) fail(items[1].span, `(${keyword} …) takes only one value`);
  return items.at(0);
}

/** The forms inside another, by keyword. */
export class Sections<Keyword extends string> {
  private readonly forms: Form<Keyword>[];

  constructor({ items }: Form, known: readonly Keyword[]) {
    this.forms = items.map((item) => formOf(item, known));
  }

  all(...keywords: Keyword[]): Form<Keyword>[] {
    return this.forms.filter((form) => keywords.includes(form.keyword));
  }

  /** What they hold, as if they were one. */
  itemsOf(keyword: Keyword): Item[] {
    return this.all(keyword).flatMap(({ items }) => items);
  }

  single(keyword: Keyword): Form<Keyword> | undefined {
    const forms = this.all(keyword);
    if (forms.length > 1) fail(forms[1].span, `(${keyword} …) is given twice`);
    return forms.at(0);
  }
}
