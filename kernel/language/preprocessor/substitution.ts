// A macro's body and its arguments → what replaces its use, with `#` and `##` carried out.
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { type Span, wholeOf } from '../../diagnostics/source.ts';
import { type Token, tokenize } from '../tokens.ts';
import type { MacroDefinition } from './definitions.ts';
import { breakRun, isToken, type Item } from './recording.ts';

export interface Call {
  /** From the macro's name through its closing parenthesis. */
  readonly span: Span;
  /** The outermost use that this one is part of. */
  readonly use: Span;
  /** The arguments as they are written. The one for `...` may be missing. */
  readonly written: readonly Item[][];
  expanded(index: number): Item[];
}

/** All that the macros of one program may make. Few tokens can hold much text, so both count. */
export class Budget {
  private tokens = 0;
  private characters = 0;

  spendTokens(count: number, span: Span): void {
    this.tokens += count;
    if (this.tokens > LIMITS.tokens) this.refuse(counted(LIMITS.tokens, 'token'), span);
  }

  spendCharacters(count: number, span: Span): void {
    this.characters += count;
    if (this.characters > LIMITS.sourceLength) {
      this.refuse(counted(LIMITS.sourceLength, 'character'), span);
    }
  }

  private refuse(limit: string, span: Span): never {
    return fail(span, `macros expand to more than ${limit}`);
  }
}

/** The one token that `text` is, if it is one. It counts as written where `operator` is. */
function tokenOf(text: string, operator: Token, span: Span): Token | undefined {
  const [token] = tokenize(wholeOf({ name: 'a macro', text }));
  if (token?.text !== text) return undefined;
  return { ...token, span, origin: operator.origin, startsLine: false };
}

function stringify(items: readonly Item[], operator: Token, span: Span, budget: Budget): Token {
  let inside = '';
  budget.spendTokens(items.length, span);
  for (const item of items) {
    if (!isToken(item)) {
      breakRun(item.run, "here '#' makes a string of it");
      continue;
    }
    const { text } = item;
    budget.spendCharacters(text.length, span);
    if (inside && item.followsSpace) inside += ' ';
    inside += /["']/.test(text) ? text.replace(/["\\]/g, '\\$&') : text;
  }
  return tokenOf(`"${inside}"`, operator, span) ?? fail(span, "'#' cannot make a string of this");
}

/** Joins the last token of `output` to the first of `piece`, and gives the piece that results. */
function paste(
  output: Item[],
  piece: readonly Item[],
  operator: Token,
  span: Span,
  budget: Budget,
): Item[] {
  const [left, ...closings] = output.splice(output.findLastIndex(isToken)) as [Token, ...Item[]];
  const first = piece.findIndex(isToken);
  const right = piece[first] as Token;
  for (const mark of [...closings, ...piece.slice(0, first)]) {
    if (!isToken(mark)) breakRun(mark.run, "here '##' joins it to another token");
  }
  const text = left.text + right.text;
  budget.spendCharacters(text.length, span);
  const token =
    tokenOf(text, operator, span) ??
    fail(span, `'##' cannot make one token of '${left.text}' and '${right.text}'`);
  return [{ ...token, followsSpace: left.followsSpace }, ...piece.slice(first + 1)];
}

const positionsByMacro = new WeakMap<MacroDefinition, Map<string, number>>();

function positionsOfParameters(macro: MacroDefinition): Map<string, number> | undefined {
  if (macro.parameters && !positionsByMacro.has(macro)) {
    positionsByMacro.set(macro, new Map(macro.parameters.map((name, index) => [name, index])));
  }
  return macro.parameters && positionsByMacro.get(macro);
}

export function substitute(macro: MacroDefinition, call: Call, budget: Budget): Item[] {
  const { body } = macro;
  const { span, use, written } = call;
  const positions = positionsOfParameters(macro);
  const output: Item[] = [];
  // The space before a parameter passes to the first token of its argument, or to the next one.
  let owesSpace = false;
  // An empty argument leaves `##` nothing to join on its side.
  let hasLeft = false;

  function append(token: Token, place: Span, followsSpace: boolean | undefined): void {
    if (token.bytes) budget.spendCharacters(token.bytes.length, span);
    // Naming every field is faster than spreading the token.
    const { kind, text, origin, startsLine, isPainted, value, isUnsigned, bytes, problem } = token;
    output.push({
      kind,
      text,
      span: place,
      origin,
      use,
      startsLine,
      followsSpace,
      isPainted,
      value,
      isUnsigned,
      bytes,
      problem,
    } satisfies Record<keyof Token, unknown>);
  }

  budget.spendTokens(body.length, span);
  for (let at = 0; at < body.length; at++) {
    const token = body[at];
    if (token.text === '##') continue;
    const glue = at > 0 && body[at - 1].text === '##' ? body[at - 1] : undefined;
    if (!glue) {
      owesSpace ||= at > 0 && !!token.followsSpace;
      hasLeft = false;
    }
    const index = positions?.get(token.text);
    let piece: readonly Item[];
    if (index !== undefined) {
      piece = glue || body[at + 1]?.text === '##' ? (written[index] ?? []) : call.expanded(index);
      budget.spendTokens(piece.length, span);
    } else if (positions && token.text === '#') {
      piece = [stringify(written[positions.get(body[++at].text)!] ?? [], token, span, budget)];
    } else if (hasLeft) {
      piece = [{ ...token, span }];
    } else {
      append(token, span, owesSpace);
      owesSpace = false;
      hasLeft = true;
      continue;
    }

    const first = piece.find(isToken);
    const isRest = macro.isVariadic && index === positions!.size - 1;
    if (glue && isRest && body[at - 2].text === ',') {
      // In gcc, `, ## __VA_ARGS__` joins nothing, but drops the comma if there are no such arguments.
      hasLeft = index < written.length;
      if (!hasLeft) output.pop();
      owesSpace = !!first?.followsSpace;
    } else if (glue && hasLeft && first) {
      piece = paste(output, piece, glue, span, budget);
      owesSpace = !!(piece[0] as Token).followsSpace;
    }
    let isFirst = true;
    for (const item of piece) {
      if (!isToken(item)) {
        output.push(item);
        continue;
      }
      append(item, item.span, isFirst ? owesSpace : item.followsSpace);
      isFirst = owesSpace = false;
      hasLeft = true;
    }
  }
  return output;
}
