// A decoder turns its arguments into decisions: values to write, or actions to pick among. Nothing
// after the checker knows decoders by name, so a new one is one more entry in DECODERS.
import type { Expression, Place } from '../../core/checked.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { DecoderArgument } from '../syntax.ts';
import { checkAction } from './actions.ts';
import type { Context } from './context.ts';
import { checkTarget, checkValue } from './expressions.ts';

/** One thing that a hole decides: the value of a place, or which action to take. */
export type Decision =
  /** Without `values`, the examples say which are possible. */
  | { kind: 'value'; target: Place; values?: number[] }
  /** Each action is a list of expressions, evaluated for their effects. */
  | { kind: 'action'; actions: Expression[][] };

export interface DecoderCall {
  readonly context: Context;
  /** The decoder's name. */
  readonly span: Span;
  readonly target?: Place;
  /** None has an effect, or changes when an earlier decision of this hole is carried out. */
  readonly observed: Expression[];
  /** The same as the sketch writes them. */
  readonly written: Expression[];
  readonly operands: DecoderArgument[];
}

export const DECODERS: ReadonlyMap<string, (call: DecoderCall) => Decision[]> = new Map(
  Object.entries({ choose, permute, manipulate, id }),
);

function tooMany(span: Span): never {
  return fail(span, `a hole chooses among at most ${counted(LIMITS.outcomes, 'outcome')}`);
}

function valuesIn(context: Context, { range, span }: DecoderArgument): number[] | undefined {
  if (!range) return undefined;
  const [low, high] = [range.low, range.high].map((end) =>
    context.constants.fix(checkValue(context, end), "a hole's range"),
  );
  if (high < low) fail(span, `the range ${low}..${high} is empty`, `write ${high}..${low}`);
  if (high - low >= LIMITS.outcomes) tooMany(span);
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

/** The number that an action gives to the target, if it is a plain one. */
function numberGivenBy([only]: Expression[], target: Place | undefined): number | undefined {
  if (only?.kind !== 'assign' || only.place !== target) return undefined;
  const { value } = only;
  if (value.kind === 'number') return value.value;
  const negates = value.kind === 'unary' && value.operator === '-';
  return negates && value.operand.kind === 'number' ? -value.operand.value | 0 : undefined;
}

function choose(call: DecoderCall): Decision[] {
  const { context, target, operands } = call;
  if (operands.length === 0) fail(call.span, 'choose needs actions to choose among');
  const actions = new Map<string, Expression[]>();
  let listed = 0;
  for (const operand of operands) {
    const { span } = operand;
    if (operand.range && operand.expression) {
      fail(span, "a range in choose is for the hole's target");
    }
    const numbers = valuesIn(context, operand)?.map((value): DecoderArgument => {
      return { expression: { kind: 'number', value, span }, span };
    });
    for (const single of numbers ?? [operand]) {
      const action = checkAction(call, single);
      context.countHoleParts(action, span);
      // An action that is listed twice is still one action.
      actions.set(action.map((effect) => printExpression(effect)).join('; '), action);
      if (++listed > LIMITS.outcomes) tooMany(span);
    }
  }
  const values = [...actions.values()].flatMap((action) => numberGivenBy(action, target) ?? []);
  return target && values.length === actions.size
    ? [{ kind: 'value', target, values: [...new Set(values)] }]
    : [{ kind: 'action', actions: [...actions.values()] }];
}

function variablesOf({ context, span, target, operands }: DecoderCall, decoder: string): Place[] {
  if (target) {
    fail(target.span, `${decoder} writes to its own variables, so its hole has no target`);
  }
  if (operands.length === 0) fail(span, `${decoder} needs variables, as in ${decoder}(x, y)`);
  return operands.map((operand) =>
    checkTarget(context, operand.expression ?? fail(operand.span, 'expected a variable')),
  );
}

/** Every ordering, each as the swaps that bring it about, with the one that changes nothing first. */
function orderings(places: Place[], span: Span): Expression[][] {
  const [left, ...others] = places;
  if (others.length === 0) return [[]];
  const rest = orderings(others, span);
  if (rest.length * places.length > LIMITS.outcomes) tooMany(span);
  const swapped = others.flatMap((right) =>
    rest.map((swaps): Expression[] => [{ kind: 'swap', left, right, span }, ...swaps]),
  );
  return [...rest, ...swapped];
}

function permute(call: DecoderCall): Decision[] {
  const places = variablesOf(call, 'permute');
  const ranged = call.operands.find((operand) => operand.range);
  if (ranged) fail(ranged.span, 'permute moves values, so it takes no range');
  const changing = places.find(hasEffect);
  if (changing) fail(changing.span, "permute's indexes cannot have effects");
  // An ordering is a series of swaps, and each must find the same places.
  const moved = new Set(places.map(({ variable }) => variable));
  const shifting = places.flatMap(({ indexes }) => indexes).find((index) => reads(index, moved));
  if (shifting && places.length > 2) {
    fail(
      shifting.span,
      'this index depends on a variable that permute moves',
      'copy it to another variable first',
    );
  }
  if (places.length > LIMITS.observed) tooMany(call.span);
  const actions = orderings(places, call.span);
  call.context.countHoleParts(actions.flat(), call.span);
  return [{ kind: 'action', actions }];
}

function manipulate(call: DecoderCall): Decision[] {
  return variablesOf(call, 'manipulate').map((target, index) => ({
    kind: 'value',
    target,
    values: valuesIn(call.context, call.operands[index]),
  }));
}

function id({ context, span, target, operands: [range, extra] }: DecoderCall): Decision[] {
  if (!target) {
    fail(span, 'id gives a value, so its hole needs a target', 'write <% x = observe(…); … %>;');
  }
  if (extra || range?.expression || range?.symbol) {
    fail((extra ?? range).span, 'id takes one range, as in id(0..9)');
  }
  return [{ kind: 'value', target, values: range && valuesIn(context, range) }];
}
