// Tokens → tokens, with directives obeyed and macros expanded.
//
// Macros are replaced token by token, as in C. But examples may give a macro without parameters
// another value, so each of its expansions is recorded: where the parser finds it to be one whole
// expression, the macro's name stays in the tree, and the program is compiled once for all its values.
import { remembered } from '../core/remembered.ts';
import { didYouMean, fail, failUnfinished } from '../diagnostics/diagnostics.ts';
import { lineOf, type Source, type Span, through, wholeOf } from '../diagnostics/source.ts';
import { readNumber } from './literals.ts';
import { LINE, type MacroDefinition, nameIn, readDefinition } from './preprocessor/definitions.ts';
import { Expander, type Feed } from './preprocessor/expander.ts';
import { ASSERT, isPlainText, PREDEFINED, textsOfHeader } from './preprocessor/headers.ts';
import { type Expansion, Recording } from './preprocessor/recording.ts';
import { refuseLookalike, type Token, tokenize } from './tokens.ts';

export type { Expansion, MacroDefinition };

export interface Preprocessed extends Directives {
  readonly tokens: Token[];
  /** Inner expansions come before those that contain them. */
  readonly expansions: Expansion[];
}

export interface Directives {
  readonly macros: MacroDefinition[];
  /** The macros that are defined when the text ends, with all those of its headers. */
  readonly inForce: ReadonlyMap<string, MacroDefinition>;
  /** The first `#include` of each header, by the header's name. */
  readonly includes: ReadonlyMap<string, Span>;
}

const BRANCHES = ['if', 'ifdef', 'ifndef', 'elif', 'else', 'endif'];
const DIRECTIVES = [
  'define',
  'undef',
  'include',
  'pragma',
  'error',
  'warning',
  'line',
  ...BRANCHES,
];

interface Conditional {
  readonly span: Span;
  active: boolean;
  /** An earlier branch was taken, or the whole conditional is being skipped. */
  settled: boolean;
  hasElse?: boolean;
}

/** In a condition, a name that is not a macro counts as 0, and a number may have the suffix L. */
function asInCondition(token: Token): Token {
  if (token.kind === 'word') return { ...token, kind: 'number', value: 0, text: '0' };
  if (token.kind !== 'invalid') return token;
  const reading = readNumber(token.text.replace(/ll?(?=u?$)/i, ''));
  return reading.kind === 'number' ? { ...token, ...reading, problem: undefined } : token;
}

const HEADER_TOKENS = new Map<Source, Token[]>();

function tokensOf(header: Source): Token[] {
  return remembered(HEADER_TOKENS, header, () => tokenize(wholeOf(header)));
}

/** `isTrue` evaluates the condition of an `#if`. */
export function preprocess(
  tokens: Token[],
  isTrue: (condition: Token[], directive: Span) => boolean,
): Preprocessed {
  const defined = new Map([[LINE.name, LINE]]);
  const macros = new Map<string, MacroDefinition>();
  const includes = new Map<string, Span>();
  const included = new Set<Source>();
  const pushed = new Map<string, (MacroDefinition | undefined)[]>();
  const conditionals: Conditional[] = [];
  const expander = new Expander(defined);
  const result = new Recording();

  function define(rest: Token[], span: Span): void {
    const definition = readDefinition(rest, span);
    const { name } = definition;
    if (isPlainText(definition)) {
      if (!defined.has(name)) defined.set(name, definition);
      return;
    }
    const earlier = macros.get(name);
    const isUsed = (): boolean => result.expansions.some((each) => each.definition === earlier);
    // A program may replace a header's macro, as long as the name has had no other value in it.
    if (earlier && (!earlier.isStandard || isUsed())) {
      definition.fixedBy = earlier.fixedBy = { message: 'it is defined again here', span };
    }
    defined.set(name, definition);
    macros.set(name, definition);
  }

  function include(rest: Token[], span: Span): void {
    rest.forEach(refuseLookalike);
    const name = rest.map((token) => token.text).join('');
    if (!includes.has(name)) includes.set(name, span);
    for (const source of textsOfHeader(name, span)) {
      if (!included.has(source)) read(tokensOf(source));
      included.add(source);
    }
    if (name === ASSERT.name) read(tokensOf(ASSERT));
  }

  /** Only `__LINE__` follows it. Messages keep to the lines of the text. */
  function renumber(rest: Token[], span: Span): void {
    const [first] = expanded(rest, 'line number', span);
    if (first?.kind !== 'number') fail(span, '#line needs a number');
    expander.lineShift = first.value! - lineOf(span).number - 1;
  }

  /** All but these two leave a program's meaning as it is. */
  function pragma([word, , quoted]: Token[]): void {
    const name = quoted?.text.slice(1, -1);
    if (word?.text === 'push_macro') remembered(pushed, name, () => []).push(defined.get(name));
    if (word?.text !== 'pop_macro' || !pushed.get(name)?.length) return;
    const definition = pushed.get(name)!.pop();
    if (definition) defined.set(name, definition);
    else defined.delete(name);
  }

  /** The rest of a directive, whose macros no input can change any more. */
  function expanded(items: Token[], what: string, span: Span): Token[] {
    const recording = new Recording();
    expander.expand({ items, at: 0 }, recording);
    for (const { definition } of recording.expansions) {
      definition.fixedBy ??= { message: `this ${what} depends on it`, span };
    }
    return recording.tokens;
  }

  function holds(directive: string, rest: Token[], span: Span): boolean {
    if (directive === 'ifdef') return defined.has(nameIn(rest, span));
    if (directive === 'ifndef') return !defined.has(nameIn(rest, span));
    const items: Token[] = [];
    for (let at = 0; at < rest.length; at++) {
      const token = rest[at];
      if (token.text !== 'defined') {
        items.push(token);
        continue;
      }
      const bracketed = rest[at + 1]?.text === '(';
      const name = nameIn([rest[at + (bracketed ? 2 : 1)]], span);
      items.push({ ...token, kind: 'number', value: Number(defined.has(name)) });
      if (bracketed && rest[at + 3]?.text !== ')') fail(token.span, "this 'defined' needs a ')'");
      at += bracketed ? 3 : 1;
    }
    return isTrue(expanded(items, 'condition', span).map(asInCondition), span);
  }

  const isActive = (): boolean => conditionals.at(-1)?.active ?? true;

  function branch(directive: string, rest: Token[], span: Span): void {
    if (directive.startsWith('if')) {
      conditionals.push({ span, active: false, settled: !isActive() });
    }
    const conditional = conditionals.at(-1) ?? fail(span, `this #${directive} has no #if`);
    if (directive === 'endif') return void conditionals.pop();
    if (conditional.hasElse) fail(span, `this #${directive} comes after the #else`);
    conditional.hasElse = directive === 'else';
    conditional.active =
      !conditional.settled && (conditional.hasElse || holds(directive, rest, span));
    conditional.settled ||= conditional.active;
  }

  function obey([hash, word, ...rest]: Token[]): void {
    if (!word) return;
    const directive = word.text;
    const span = through(hash.span, (rest.at(-1) ?? word).span);
    if (BRANCHES.includes(directive)) return branch(directive, rest, span);
    if (!isActive() || directive === 'warning') return;
    if (directive === 'define') define(rest, span);
    else if (directive === 'undef') defined.delete(nameIn(rest, span));
    else if (directive === 'include') include(rest, span);
    else if (directive === 'line') renumber(rest, span);
    else if (directive === 'pragma') pragma(rest);
    else if (directive === 'error') fail(span, 'the program stops itself here');
    else {
      [word, rest[0]].forEach(refuseLookalike);
      fail(word.span, `there is no directive #${directive}`, didYouMean(directive, DIRECTIVES));
    }
  }

  function read(items: Token[]): void {
    function skipDirectives(): void {
      while (feed.at < items.length) {
        const start = feed.at;
        const isDirective = items[start].startsLine && items[start].text === '#';
        if (!isDirective && isActive()) return;
        do feed.at++;
        while (feed.at < items.length && !items[feed.at].startsLine);
        if (isDirective) obey(items.slice(start, feed.at));
      }
    }
    const feed: Feed = { items, at: 0, skipDirectives };
    expander.expand(feed, result);
  }

  read(tokensOf(PREDEFINED));
  const predefined = [...defined];
  read(tokens);
  if (conditionals.length > 0) {
    failUnfinished(conditionals[0].span, 'this conditional has no #endif');
  }
  const { expansions } = result;
  for (const [name, macro] of predefined) if (defined.get(name) === macro) defined.delete(name);
  return {
    tokens: result.tokens,
    expansions,
    macros: [...macros.values()],
    inForce: defined,
    includes,
  };
}
