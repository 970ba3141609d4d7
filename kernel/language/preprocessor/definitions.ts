// What a `#define` says.
import { type Diagnostic, fail } from '../../diagnostics/diagnostics.ts';
import { type Span, wholeOf } from '../../diagnostics/source.ts';
import { refuseLookalike, type Token } from '../tokens.ts';

export interface MacroDefinition {
  readonly name: string;
  /** The whole directive. */
  readonly span: Span;
  readonly parameters?: string[];
  /** The last parameter, `__VA_ARGS__` unless it has a name, takes all further arguments. */
  readonly isVariadic?: boolean;
  readonly body: Token[];
  /** A header defines it. */
  readonly isStandard?: boolean;
  /** Why an example cannot give this macro another value. */
  fixedBy?: Diagnostic;
}

/** Its body is made anew at each use. */
export const LINE: MacroDefinition = {
  name: '__LINE__',
  span: wholeOf({ name: '<built-in>', text: '', isHeader: true }),
  body: [],
  isStandard: true,
};

export function nameIn([name, next]: Token[], span: Span): string {
  refuseLookalike(name);
  if (name?.kind !== 'word') fail(name?.span ?? span, "expected a macro's name");
  if (!next?.followsSpace) refuseLookalike(next);
  return name.text;
}

/** `tokens` follow the opening parenthesis. */
function readParameters(
  tokens: Token[],
  span: Span,
): { parameters: string[]; isVariadic: boolean; body: Token[] } {
  const names = new Set<string>();
  let [at, isVariadic] = [0, false];
  const accept = (text: string): boolean => tokens[at]?.text === text && ++at > 0;
  const expected = (wanted: string): never => {
    refuseLookalike(tokens[at]);
    const place = tokens[at]?.span ?? { ...span, start: span.end };
    const hint = 'if the macro has no parameters, put a space after its name';
    return fail(place, `expected ${wanted} among the macro's parameters`, hint);
  };
  if (tokens[at]?.text !== ')') {
    do {
      const name = tokens[at]?.kind === 'word' ? tokens[at++] : undefined;
      isVariadic = accept('...');
      if (!name && !isVariadic) expected('a name');
      if (name && names.has(name.text)) fail(name.span, `two parameters are named '${name.text}'`);
      names.add(name?.text ?? '__VA_ARGS__');
    } while (!isVariadic && accept(','));
  }
  if (!accept(')')) expected(isVariadic ? "')'" : "',' or ')'");
  const body = tokens.slice(at);
  body.forEach((token, index) => {
    if (token.text === '#' && !names.has(body[index + 1]?.text)) {
      fail(token.span, "'#' must come before a parameter of the macro");
    }
  });
  return { parameters: [...names], isVariadic, body };
}

/** `rest` follows the word `define`, and `span` is the whole directive. */
export function readDefinition(rest: Token[], span: Span): MacroDefinition {
  const name = nameIn(rest, span);
  const hasParameters = rest[1]?.text === '(' && !rest[1].followsSpace;
  const form = hasParameters
    ? { ...readParameters(rest.slice(2), span), fixedBy: { message: 'it has parameters', span } }
    : { body: rest.slice(1) };
  for (const token of [form.body[0], form.body.at(-1)]) {
    if (token?.text === '##') fail(token.span, "'##' needs a token on each side");
  }
  return { name, span, isStandard: span.source.isHeader, ...form };
}
