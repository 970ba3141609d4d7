// The text that takes the place of a `??`, with what it observes spelt as the sketch spells it.
import { placeOf, temporary, typeOf } from '../../core/build.ts';
import type { Call, Expression } from '../../core/checked.ts';
import { PRECEDENCE } from '../../core/operators.ts';
import { rewriteExpression, withOperands } from '../../core/rewrite.ts';
import { variableOf } from '../../core/walk.ts';
import type { Token } from '../../language/tokens.ts';
import type { Filled } from '../fill/fill.ts';
import type { HncpPrinter } from './print-hncp.ts';

/** The tokens from `first` up to, but not including, `end`. */
export interface Run {
  readonly first: number;
  readonly end: number;
}

export interface ShortRun extends Run {
  readonly observed: readonly Run[];
}

/** One use of a `??`, among the tokens after macros are expanded. */
export interface Copy extends ShortRun {
  readonly call: Call;
}

function depthChange({ text }: Token): number {
  return Number(['(', '['].includes(text)) - Number([')', ']'].includes(text));
}

/** The `??` at `first`, with its parentheses. */
export function shortRunAt(tokens: readonly Token[], first: number): ShortRun {
  if (tokens[first + 1]?.text !== '(') return { first, end: first + 1, observed: [] };
  const observed: Run[] = [];
  let [at, depth, from, isRange] = [first + 2, 1, first + 2, false];
  for (; depth > 0 && at < tokens.length; at++) {
    depth += depthChange(tokens[at]);
    isRange ||= depth === 1 && tokens[at].text === '..';
    if (depth > 0 && (depth > 1 || tokens[at].text !== ',')) continue;
    if (at > from && !isRange) observed.push({ first: from, end: at });
    from = at + 1;
  }
  return { first, end: at, observed };
}

/** Whether it is a name or a number, with any indexes. */
function isSimple(tokens: readonly Token[], { first, end }: Run): boolean {
  let depth = 0;
  return tokens.slice(first, end).every((token, at) => {
    const isOutside = depth === 0;
    depth += depthChange(token);
    return at === 0 ? token.kind !== 'symbol' : !isOutside || token.text === '[';
  });
}

const OPENS = /^([([{,;?:]|return|([-+*/%&|^]|<<|>>)?=)$/;
const CLOSES = /^[)\]},;:]$/;

/** `observed` has the text of each observed value. The result suits all of the `copies`. */
export function printShortHole(
  tokens: readonly Token[],
  copies: readonly Copy[],
  observed: readonly string[],
  { answer }: Filled,
  printer: HncpPrinter,
): string {
  const [{ call }] = copies;
  // What a macro's body is given, and what stands around its use, may be anything.
  const isInMacro = copies.some(({ first }) => tokens[first].use);
  const operands = observed.map((text, at) => {
    const isBare = !isInMacro && isSimple(tokens, copies[0].observed[at]);
    const type = typeOf(call.operands[at] as Expression);
    const name = isBare ? text : `(${text})`;
    return placeOf({ ...temporary(name, call.span, type), isTemporary: false });
  });
  const value = answer(
    { ...call, operands },
    copies.map((copy) => copy.call),
  );
  const [{ first, end }] = copies;
  const standsFree =
    !isInMacro &&
    OPENS.test(tokens[first - 1]?.text ?? ';') &&
    CLOSES.test(tokens[end]?.text ?? ';');
  // As an argument, an observed value needs no parentheses.
  const bare = (node: Expression): Expression => {
    if (node.kind === 'convert' && !node.isWritten) return bare(node.operand);
    const at = operands.findIndex(({ variable }) => !isInMacro && variable === variableOf(node));
    return at < 0
      ? node
      : { kind: 'macro', type: typeOf(node), name: observed[at], span: node.span };
  };
  const shown = rewriteExpression(value, (node) =>
    node.kind === 'call' ? withOperands(node, (node.operands as Expression[]).map(bare)) : node,
  );
  const text = printer.expression(shown, standsFree ? 0 : PRECEDENCE.prefix);
  // A sign could fuse with the operator before it.
  return standsFree || !text.startsWith('-') ? text : `(${text})`;
}
