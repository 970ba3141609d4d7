// A decoder turns its arguments into decisions: values to write, or actions to pick among. Nothing
// after the checker knows decoders by name, so a new one is one more entry in DECODERS.
import { typeOf } from '../../core/build.ts';
import type { Expression, Place } from '../../core/checked.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { holds, INT, type IntegerType, printType } from '../../core/types.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type { Span } from '../../diagnostics/source.ts';
import type { DecoderArgument, Range } from '../syntax.ts';
import { checkAction } from './actions.ts';
import type { Context } from './context.ts';
import { asInteger, checkAny } from './expressions.ts';
import { checkTarget } from './places.ts';

/** Without `values` or a `range`, the examples say which values are possible. */
export interface ValueDecision {
  readonly kind: 'value';
  readonly target?: Place;
  readonly type: IntegerType;
  readonly values?: number[];
  /** Where they are too many to list. */
  readonly range?: { readonly low: number; readonly high: number };
}

/** One thing that a hole decides: the value of a place, or which action to take. */
export type Decision =
  | (ValueDecision & { readonly target: Place })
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

export function checkRange(
  context: Context,
  range: Range,
  span: Span,
): { low: number; high: number } {
  const [low, high] = [range.low, range.high].map((end) =>
    context.constants.fix(asInteger(checkAny(context, end)), "a hole's range"),
  );
  return high < low
    ? fail(span, `the range ${low}..${high} is empty`, `write ${high}..${low}`)
    : { low, high };
}

export function checkRoom(
  type: IntegerType,
  range: { low: number; high: number },
  span: Span,
): void {
  if (holds(type, range)) return;
  fail(
    span,
    `the range ${range.low}..${range.high} does not fit in ${printType(type)}`,
    `that has ${type.low}..${type.high}`,
  );
}

export function listed({ low, high }: { low: number; high: number }): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

function valuesIn(
  context: Context,
  { range, span }: DecoderArgument,
  target: Place | undefined,
): number[] | undefined {
  if (!range) return undefined;
  const ends = checkRange(context, range, span);
  if (ends.high - ends.low >= LIMITS.outcomes) tooMany(span);
  if (target) checkRoom(typeOf(target), ends, span);
  return listed(ends);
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
  let count = 0;
  for (const operand of operands) {
    const { span } = operand;
    if (operand.range && operand.expression) {
      fail(span, "a range in choose is for the hole's target");
    }
    const numbers = valuesIn(context, operand, target)?.map((value): DecoderArgument => {
      return { expression: { kind: 'number', value, isUnsigned: value > INT.high, span }, span };
    });
    for (const single of numbers ?? [operand]) {
      const action = checkAction(call, single);
      context.countHoleParts(action, span);
      // An action that is listed twice is still one action.
      actions.set(
        action.map((effect) => printExpression(effect, 0, { isDecimal: true })).join('; '),
        action,
      );
      if (++count > LIMITS.outcomes) tooMany(span);
    }
  }
  const values = [...actions.values()].flatMap((action) => numberGivenBy(action, target) ?? []);
  return target && values.length === actions.size
    ? [{ kind: 'value', target, type: typeOf(target), values: [...new Set(values)] }]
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
  const odd = places.find((place) => typeOf(place).name !== typeOf(places[0]).name);
  if (odd) fail(odd.span, 'permute needs values of one type');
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
    type: typeOf(target),
    values: valuesIn(call.context, call.operands[index], target),
  }));
}

function id({ context, span, target, operands: [range, extra] }: DecoderCall): Decision[] {
  if (!target) {
    fail(span, 'id gives a value, so its hole needs a target', 'write <% x = observe(…); … %>;');
  }
  if (extra || range?.expression || range?.symbol) {
    fail((extra ?? range).span, 'id takes one range, as in id(0..9)');
  }
  return [
    {
      kind: 'value',
      target,
      type: typeOf(target),
      values: range && valuesIn(context, range, target),
    },
  ];
}
