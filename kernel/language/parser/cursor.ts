// The parser's place in the tokens, and its complaints about what it finds there.
import { didYouMean, fail, failUnfinished, HncpError } from '../../diagnostics/diagnostics.ts';
import { LIMITS, tooDeep } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { Expansion } from '../preprocessor.ts';
import { innermost } from '../scopes.ts';
import type { Expression, Name } from '../syntax.ts';
import { spanOfTokens, type Token } from '../tokens.ts';
import { ABSENT, KEYWORDS } from './keywords.ts';

export interface ParseOptions {
  /** The text may end in an expression that has no `;`. */
  readonly isCell?: boolean;
  /** Whether a name is a type before the text begins, as after a notebook's earlier cells. */
  readonly isType?: (name: string) => boolean;
}

export class Cursor {
  position = 0;
  private depth = 0;
  /** For each name in each scope, whether it names a type. C cannot be parsed without knowing that. */
  private readonly scopes = [new Map<string, boolean>()];
  private readonly end: Token;
  /** The expansions not yet found to be whole expressions, by the tokens that they cover. */
  private readonly unclaimed = new Map<number, Expansion[]>();

  /** `whole` is the text that the tokens came from. */
  constructor(
    private readonly tokens: Token[],
    expansions: Expansion[],
    whole: Span,
    readonly options: ParseOptions = {},
  ) {
    const { source, end } = tokens.at(-1)?.span ?? whole;
    const span = { source, start: end, end };
    this.end = { kind: 'end', text: '', span, origin: span, startsLine: true };
    for (const expansion of expansions) {
      const stretch = this.stretchOf(expansion.first, expansion.end);
      const sharing = this.unclaimed.get(stretch);
      if (sharing) sharing.push(expansion);
      else this.unclaimed.set(stretch, [expansion]);
    }
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.end;
  }

  /** How far ahead the first of `texts`, or else the end, lies. The search begins `from` ahead. */
  distanceTo(texts: readonly string[], from: number): number {
    let ahead = from;
    while (this.peek(ahead) !== this.end && !texts.includes(this.peek(ahead).text)) ahead++;
    return ahead;
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  at(text: string): boolean {
    return this.peek().text === text;
  }

  accept(text: string): boolean {
    if (!this.at(text)) return false;
    this.position++;
    return true;
  }

  expect(text: string, hint?: string): void {
    if (!this.accept(text)) this.unexpected(`'${text}'`, hint);
  }

  /** Takes a word of the hole syntax, which is not reserved and so may be misspelt as any name. */
  expectWord<Word extends string>(...words: Word[]): Word {
    const { text } = this.peek();
    const word = words.find((candidate) => this.accept(candidate));
    const wanted = words.map((candidate) => `'${candidate}'`).join(' or ');
    const form = 'a hole reads <% x = observe(…); decoder(choose(…)) %>;';
    return word ?? this.unexpected(wanted, didYouMean(text, words) ?? form);
  }

  declare(name: string, isType: boolean): void {
    if (isType || this.isType(name)) this.scopes.at(-1)!.set(name, isType);
  }

  isType(name: string): boolean {
    return innermost(this.scopes, name) ?? !!this.options.isType?.(name);
  }

  get types(): string[] {
    return this.scopes.flatMap((scope) => [...scope.keys()]).filter((name) => this.isType(name));
  }

  inScope<Node>(parse: () => Node): Node {
    this.scopes.push(new Map());
    const node = parse();
    this.scopes.pop();
    return node;
  }

  atName(ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === 'word' && !KEYWORDS.has(text) && !ABSENT.has(text);
  }

  name(): Name {
    if (!this.atName()) this.unexpected('a name');
    const { text, span } = this.next();
    return { kind: 'name', name: text, span };
  }

  /** `item`s separated by commas, up to and including `closer`. */
  list<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    if (this.accept(closer)) return items;
    do items.push(item());
    while (this.accept(','));
    if (!this.accept(closer)) this.unexpected(`',' or '${closer}'`);
    return items;
  }

  unexpected(wanted: string, hint?: string): never {
    const { kind, text, span, problem, startsLine } = this.peek();
    if (problem) throw new HncpError({ ...problem, span });
    const absent = ABSENT.get(text);
    if (absent) fail(span, absent.message, absent.hint);
    if (text === '.' && this.peek(1).kind === 'word' && !this.peek(1).startsLine) {
      fail(span, 'HNCP has no structs');
    }
    const found = kind === 'end' ? 'the end' : `'${text}'`;
    // Punctuation that is missing at the end of a line is missed there, not on the next line.
    const previous = this.tokens[this.position - 1]?.span;
    const isMissedAbove = startsLine && previous && /^'\W/.test(wanted);
    const place = isMissedAbove ? { ...previous, start: previous.end } : span;
    if (text === '.' && wanted === "';'") hint = "a statement ends with ';', not with a full stop";
    return (kind === 'end' ? failUnfinished : fail)(
      place,
      `expected ${wanted} but found ${found}`,
      hint,
    );
  }

  takenSince(start: number): Token[] {
    return this.tokens.slice(start, this.position);
  }

  /** From the token at `start` through the last one taken. */
  spanFrom(start: number): Span {
    const last = this.tokens[this.position - 1] ?? this.end;
    return spanOfTokens(this.tokens[start] ?? this.end, last);
  }

  nested<Node>(parse: () => Node): Node {
    if (++this.depth > LIMITS.nesting) tooDeep(this.peek().span);
    const node = parse();
    this.depth--;
    return node;
  }

  /** Gives `expression`, which began at `start`, the names of the macros that expand to just it. */
  withMacroNames(start: number, expression: Expression): Expression {
    if (this.unclaimed.size === 0) return expression;
    const stretch = this.stretchOf(start, this.position);
    let value = expression;
    for (const { definition } of this.unclaimed.get(stretch) ?? []) {
      value = { kind: 'macro', definition, value, span: value.span };
    }
    this.unclaimed.delete(stretch);
    return value;
  }

  /** A macro that was used as a part of an expression, or as something else, has no one value. */
  fixUnclaimedMacros(): void {
    for (const { definition, first } of [...this.unclaimed.values()].flat()) {
      definition.fixedBy ??= {
        message: 'here it does not stand for one whole value',
        span: (this.tokens[first] ?? this.end).span,
        hint: 'put its definition in parentheses',
      };
    }
  }

  /** A number of its own for each stretch of tokens, and a small one for a short stretch. */
  private stretchOf(first: number, end: number): number {
    return (end - first) * (this.tokens.length + 1) + first;
  }
}
