// A cell of parameters → their values. papermill writes such a cell in the notebook's language,
// which it takes to be Scala (see ../language-info.ts), so this reads what it can write there:
//
//     val seed = -3
//     val data = "pairs.csv"
//     val input = Map("a" -> Seq(3, 1, 2))
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Source, Span } from '../../diagnostics/source.ts';

export type Parameter =
  null | boolean | number | string | readonly Parameter[] | { readonly [key: string]: Parameter };

const TOKEN = /\/\/.*|"(?:\\.|[^"\\\n])*"|->|-?\d[\w.]*(?:(?<=e)[-+]\d+)?|\w+|\S/g;
const NUMBER = /^-?\d+(?:L|(?:\.\d+)?(?:e[-+]?\d+)?)$/;
const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ['None', null],
]);
const VALUES = 'a value is a number, a "text", true, false, None, Seq(1, 2) or Map("a" -> 1)';

/** Deeper values would overflow the stack. */
const DEEPEST = 100;

export function readParameters(source: Source): Map<string, Parameter> {
  const reader = new Reader(source);
  const parameters = new Map<string, Parameter>();
  while (!reader.isAtEnd) parameters.set(reader.declaredName(), reader.value(0));
  return parameters;
}

interface Token {
  readonly text: string;
  readonly span: Span;
}

class Reader {
  /** Last first, above an empty one that stands for the end. */
  readonly #tokens: Token[];

  constructor(source: Source) {
    const tokenAt = (start: number, text: string): Token => ({
      text,
      span: { source, start, end: start + text.length },
    });
    const tokens = [...source.text.matchAll(TOKEN)]
      .map((found) => tokenAt(found.index, found[0]))
      .filter(({ text }) => !text.startsWith('//'));
    this.#tokens = [...tokens, tokenAt(tokens.at(-1)?.span.end ?? 0, '')].reverse();
  }

  get isAtEnd(): boolean {
    return this.#tokens.length === 1;
  }

  declaredName(): string {
    this.#expect('val', 'a cell of parameters has only lines such as: val n = 3');
    const { text, span } = this.#next();
    const hint = "a parameter's name has only letters, digits and _";
    if (!/^[A-Za-z_]\w*$/.test(text)) fail(span, 'expected a name', hint);
    this.#expect('=', hint);
    return text;
  }

  value(depth: number): Parameter {
    const { text, span } = this.#next();
    if (depth > DEEPEST) fail(span, 'this value is nested too deeply');
    if (text === 'Seq') return this.#list(() => this.value(depth + 1));
    if (text === 'Map') return Object.fromEntries(this.#list(() => this.#entry(depth + 1)));
    if (/^"./.test(text)) return unescaped(text.slice(1, -1));
    if (CONSTANTS.has(text)) return CONSTANTS.get(text)!;
    if (!NUMBER.test(text)) fail(span, 'expected a value', VALUES);
    const number = parseFloat(text);
    const isHeld = /[.e]/.test(text) ? Number.isFinite(number) : Number.isSafeInteger(number);
    return isHeld ? number : fail(span, 'this number is too large', 'pass it as a text');
  }

  #entry(depth: number): [string, Parameter] {
    const { span } = this.#tokens.at(-1)!;
    const key = this.value(depth);
    if (typeof key !== 'string') fail(span, 'a key must be a text', VALUES);
    this.#expect('->', VALUES);
    return [key, this.value(depth)];
  }

  #list<Item>(item: () => Item): Item[] {
    this.#expect('(', VALUES);
    const items: Item[] = [];
    if (this.#accept(')')) return items;
    do items.push(item());
    while (this.#accept(','));
    this.#expect(')', VALUES);
    return items;
  }

  #next(): Token {
    return this.isAtEnd ? this.#tokens[0] : this.#tokens.pop()!;
  }

  #accept(text: string): boolean {
    return this.#tokens.at(-1)!.text === text && Boolean(this.#next());
  }

  #expect(text: string, hint: string): void {
    if (!this.#accept(text)) fail(this.#next().span, `expected '${text}'`, hint);
  }
}

const ESCAPE = /\\(?:x(\p{AHex}{2})|u(\p{AHex}{4})|U((?:000\p{AHex}|0010)\p{AHex}{4})|[nrt"\\])/gu;

/** papermill uses Python's escapes. Any other backslash stays. */
function unescaped(text: string): string {
  return text.replace(ESCAPE, (escape, byte?: string, unit?: string, point?: string) => {
    const digits = byte ?? unit ?? point;
    return digits
      ? String.fromCodePoint(parseInt(digits, 16))
      : (JSON.parse(`"${escape}"`) as string);
  });
}
