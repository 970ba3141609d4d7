// One line of IR text, read word by word.
import { counted, fail } from '../language/diagnostics.ts';
import { LIMITS } from '../language/limits.ts';
import { isInteger32 } from '../language/operators.ts';
import { type Source, type Span, through } from '../language/source.ts';

interface Word {
  readonly text: string;
  readonly span: Span;
}

const NAME = /^[A-Za-z_]\w*(\.\d+)?$/;

export class Line {
  readonly span: Span;
  private position = 0;

  constructor(private readonly words: Word[]) {
    this.span = through(words[0].span, words.at(-1)!.span);
  }

  /** The next word, or nothing at the end of the line. */
  peek(): string | undefined {
    return this.words[this.position]?.text;
  }

  /** Fails at the word that was taken last. */
  reject(message: string, hint?: string): never {
    return fail(this.words[this.position - 1].span, message, hint);
  }

  take(wanted: string, pattern = /./): string {
    const word = this.words[this.position++];
    if (!word) fail({ ...this.span, start: this.span.end }, `expected ${wanted}`);
    return pattern.test(word.text)
      ? word.text
      : this.reject(`expected ${wanted} but found '${word.text}'`);
  }

  name(): string {
    return this.take('a name', NAME);
  }

  integer(): number {
    const value = Number(this.take('an integer', /^-?\d+$/));
    return isInteger32(value) ? value | 0 : this.reject('this does not fit in 32 bits');
  }

  quoted(): string {
    const text = this.take('a text in double quotes', /^"([ !#-[\]-~]|\\["\\])*"$/);
    return JSON.parse(text) as string;
  }

  /** `item`s up to `closer`, which is not taken, or else to the end of the line. */
  many<Item>(item: () => Item, closer?: string): Item[] {
    const items: Item[] = [];
    while (this.peek() !== closer) items.push(item());
    return items;
  }

  finish(): void {
    if (this.peek() !== undefined) this.reject(`unexpected '${this.take('a word')}'`);
  }
}

/** The lines that have words. A comment runs from `;` to the end of its line. */
export function linesOf(source: Source): Line[] {
  if (source.text.length > 16 * LIMITS.sourceLength) {
    fail(
      undefined,
      `${source.name} is longer than ${counted(16 * LIMITS.sourceLength, 'character')}`,
    );
  }
  const lines: Word[][] = [[]];
  for (const match of source.text.matchAll(
    /[\r\n]|;[^\r\n]*|"(?:\\.|[^"\\\r\n])*"?|[()]|[^\s();]+/g,
  )) {
    const [text] = match;
    if (/^[\r\n;]/.test(text)) lines.push([]);
    else
      lines
        .at(-1)!
        .push({ text, span: { source, start: match.index, end: match.index + text.length } });
  }
  return lines.filter((words) => words.length > 0).map((words) => new Line(words));
}
