// Tokens → tokens, with directives obeyed and macros expanded.
//
// Macros are replaced token by token, as in C. But examples may give a macro another value, so
// each expansion is recorded: where the parser finds it to be one whole expression, the macro's
// name stays in the tree, and the program is compiled once for all its values.
import { counted, type Diagnostic, didYouMean, fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { type Span, through, wholeOf } from '../diagnostics/source.ts';
import { type Token, tokenize } from './tokens.ts';

export interface MacroDefinition {
  readonly name: string;
  /** The whole directive. */
  readonly span: Span;
  readonly body: Token[];
  /** Why an example cannot give this macro another value. */
  fixedBy?: Diagnostic;
  /** An `#undef` ended it before the text did. */
  isRevoked?: boolean;
}

/** The tokens from `first` up to, but not including, `end` came from one use of a macro. */
export interface Expansion {
  readonly definition: MacroDefinition;
  readonly first: number;
  readonly end: number;
}

export interface Preprocessed {
  readonly tokens: Token[];
  /** Inner expansions come before those that contain them. */
  readonly expansions: Expansion[];
  readonly macros: MacroDefinition[];
}

/** The standard headers that may be included, with what HNCP takes from each. */
const HEADERS = new Map([
  ['<assert.h>', ''],
  ['<stdio.h>', ''],
  ['<stdlib.h>', '#define EXIT_SUCCESS 0\n#define EXIT_FAILURE 1'],
  ['<limits.h>', '#define INT_MAX 2147483647\n#define INT_MIN (-2147483647 - 1)'],
]);

const BRANCHES = ['if', 'ifdef', 'ifndef', 'elif', 'else', 'endif'];
const DIRECTIVES = ['define', 'undef', 'include', 'pragma', 'error', ...BRANCHES];

interface Conditional {
  readonly span: Span;
  active: boolean;
  /** An earlier branch was taken, or the whole conditional is being skipped. */
  settled: boolean;
  hasElse?: boolean;
}

/** These are refused before parsing, which would stumble over the halves of a word that one splits. */
function refuseLookalike(token: Token | undefined): void {
  if (token?.kind === 'lookalike') fail(token.span, token.problem!.message, token.problem!.hint);
}

function nameIn([name, next]: Token[], span: Span): string {
  refuseLookalike(name);
  if (name?.kind !== 'word') fail(name?.span ?? span, "expected a macro's name");
  if (next?.span.start === name.span.end) refuseLookalike(next);
  return name.text;
}

/** `isTrue` evaluates the condition of an `#if`. */
export function preprocess(
  tokens: Token[],
  isTrue: (condition: Token[], directive: Span) => boolean,
): Preprocessed {
  const defined = new Map<string, MacroDefinition>();
  const macros = new Map<string, MacroDefinition>();
  const conditionals: Conditional[] = [];
  const result: Omit<Preprocessed, 'macros'> = { tokens: [], expansions: [] };
  const expanding = new Set<string>();
  let expanded = 0;

  function expand(token: Token, use: Span, into: typeof result): void {
    const definition = token.kind === 'word' ? defined.get(token.text) : undefined;
    if (!definition || expanding.has(token.text)) {
      refuseLookalike(token);
      into.tokens.push(token.span === use ? token : { ...token, span: use });
      return;
    }
    expanded += definition.body.length;
    if (expanded > LIMITS.tokens) {
      fail(use, `macros expand to more than ${counted(LIMITS.tokens, 'token')}`);
    }
    if (expanding.size >= LIMITS.nesting) fail(use, `macros nest more than ${LIMITS.nesting} deep`);
    const first = into.tokens.length;
    expanding.add(token.text);
    for (const inner of definition.body) expand(inner, use, into);
    expanding.delete(token.text);
    into.expansions.push({ definition, first, end: into.tokens.length });
  }

  function define(rest: Token[], span: Span): void {
    const name = nameIn(rest, span);
    const body = rest.slice(1);
    if (body[0]?.text === '(' && body[0].span.start === rest[0].span.end) {
      fail(body[0].span, 'HNCP has no macros with parameters', 'write a function');
    }
    const definition: MacroDefinition = { name, span, body };
    const earlier = macros.get(name);
    if (earlier) {
      definition.fixedBy = earlier.fixedBy = { message: 'it is defined again here', span };
    }
    defined.set(name, definition);
    macros.set(name, definition);
  }

  function revoke(name: string): void {
    const definition = defined.get(name);
    if (definition) definition.isRevoked = true;
    defined.delete(name);
  }

  function include(rest: Token[], span: Span): void {
    rest.forEach(refuseLookalike);
    const name = rest.map((token) => token.text).join('');
    const text = HEADERS.get(name);
    if (text === undefined) {
      const known = [...HEADERS.keys()].join(', ');
      fail(span, `HNCP cannot include ${name}`, `a sketch is one file; it may include ${known}`);
    }
    read(tokenize(wholeOf({ name, text })));
  }

  function holds(directive: string, rest: Token[], span: Span): boolean {
    if (directive === 'ifdef') return defined.has(nameIn(rest, span));
    if (directive === 'ifndef') return !defined.has(nameIn(rest, span));
    const condition: typeof result = { tokens: [], expansions: [] };
    for (let at = 0; at < rest.length; at++) {
      const token = rest[at];
      if (token.text !== 'defined') {
        expand(token, token.span, condition);
        continue;
      }
      const bracketed = rest[at + 1]?.text === '(';
      const name = nameIn([rest[at + (bracketed ? 2 : 1)]], span);
      condition.tokens.push({ ...token, kind: 'number', value: Number(defined.has(name)) });
      if (bracketed && rest[at + 3]?.text !== ')') fail(token.span, "this 'defined' needs a ')'");
      at += bracketed ? 3 : 1;
    }
    for (const { definition } of condition.expansions) {
      definition.fixedBy ??= { message: 'this condition depends on it', span };
    }
    // In a condition, a name that is not a macro counts as 0.
    const asNumber = (token: Token): Token => ({ ...token, kind: 'number', value: 0, text: '0' });
    return isTrue(
      condition.tokens.map((token) => (token.kind === 'word' ? asNumber(token) : token)),
      span,
    );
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
    if (!isActive() || directive === 'pragma') return;
    if (directive === 'define') define(rest, span);
    else if (directive === 'undef') revoke(nameIn(rest, span));
    else if (directive === 'include') include(rest, span);
    else if (directive === 'error') fail(span, 'the program stops itself here');
    else {
      [word, rest[0]].forEach(refuseLookalike);
      fail(word.span, `there is no directive #${directive}`, didYouMean(directive, DIRECTIVES));
    }
  }

  function read(input: Token[]): void {
    for (let at = 0; at < input.length;) {
      const token = input[at];
      const start = at++;
      if (token.startsLine && token.text === '#') {
        while (at < input.length && !input[at].startsLine) at++;
        obey(input.slice(start, at));
      } else if (isActive()) {
        expand(token, token.span, result);
      }
    }
  }

  read(tokens);
  if (conditionals.length > 0) fail(conditionals[0].span, 'this conditional has no #endif');
  return { ...result, macros: [...macros.values()] };
}
