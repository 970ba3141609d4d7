// One line of IR text, read word by word.
import { isInteger32 } from '../../core/operators.ts';
import { TYPE_NAMES, type TypeName } from '../../core/types.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { retypingHint } from '../../diagnostics/lookalikes.ts';
import { type Source, type Span, through } from '../../diagnostics/source.ts';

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
    const { span, text } = this.words[this.position - 1];
    return fail(span, message, retypingHint(text) ?? hint);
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

  /** Takes `name` or `name:type`. */
  typedName(): { name: string; type?: TypeName } {
    const [name, written] = this.take('a name', /^[A-Za-z_]\w*(\.\d+)?(:\w+)?$/).split(':');
    return { name, type: written ? this.asType(written) : undefined };
  }

  asType(word: string): TypeName {
    const type = TYPE_NAMES.find((each) => each === word);
    return type ?? this.reject(`there is no type '${word}'`, `there are ${TYPE_NAMES.join(', ')}`);
  }

  /** Takes `name:` and gives the name. */
  label(): string {
    const name = this.take('a label').slice(0, -1);
    return NAME.test(name) ? name : this.reject(`'${name}' cannot be a label's name`);
  }

  integer(): number {
    const value = Number(this.take('an integer', /^-?\d+$/));
    return isInteger32(value) ? value | 0 : this.reject('this does not fit in 32 bits');
  }

  quoted(): string {
    const text = this.take('a text in double quotes', /^"/);
    try {
      return JSON.parse(text) as string;
    } catch {
      return this.reject('this text is not closed, or has an escape that JSON lacks');
    }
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

/** IR spells out what a sketch implies, so it may be this many times as long. */
const WORDINESS = 8;

/**
 * The end of a line, a comment, a quoted text, a parenthesis or any other word. Escapes are counted,
 * because the matcher takes stack for each.
 */
const PIECES = /[\r\n]|;[^\r\n]*|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*){0,9999}"?|[()]|[^\s();]+/g;

/** A sketch's declarations take two tokens or more, so the IR of any sketch fits. */
const MOST_LINES = LIMITS.instructions + LIMITS.tokens / 2;

/** The start of a line that has words, or of what follows a label. */
const LINE_START = /(?:^|:[ \t])[ \t]*[^\s;]/gm;

/** Counting takes a fraction of the time and none of the memory that reading would. */
function checkLength({ name, text }: Source): void {
  const longest = WORDINESS * LIMITS.sourceLength;
  if (text.length > longest) {
    fail(undefined, `${name} is longer than ${counted(longest, 'character')}`);
  }
  const starts = new RegExp(LINE_START);
  for (let lines = 1; starts.test(text); lines++) {
    if (lines > MOST_LINES) fail(undefined, `${name} has more than ${counted(MOST_LINES, 'line')}`);
  }
}

/** The lines that have words. A comment runs from `;` to the end of its line. */
export function* linesOf(source: Source): Generator<Line> {
  checkLength(source);
  let words: Word[] = [];
  for (const { 0: text, index: start } of source.text.matchAll(PIECES)) {
    const span = { source, start, end: start + text.length };
    if (!/^[\r\n;]/.test(text)) {
      if (words.push({ text, span }) > LIMITS.tokens) {
        fail(span, `this line has more than ${counted(LIMITS.tokens, 'word')}`);
      }
    } else if (words.length > 0) {
      yield new Line(words);
      words = [];
    }
  }
  if (words.length > 0) yield new Line(words);
}
