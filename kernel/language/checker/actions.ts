// One action of `choose`, as the effects that it has.
import { binary, converted, typeOf } from '../../core/build.ts';
import type { Expression, Place } from '../../core/checked.ts';
import type { WrittenOperator } from '../../core/operators.ts';
import { isRealPlace } from '../../core/queries.ts';
import { hasEffect } from '../../core/walk.ts';
import { counted, didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import type { DecoderArgument } from '../syntax.ts';
import type { DecoderCall } from './decoders.ts';
import { checkEffect, checkValue, hasValue, withoutMacros } from './expressions.ts';
import { checkTarget } from './places.ts';

const OPERATORS = new Map<string, WrittenOperator>(
  Object.entries({
    '+': '+',
    '-': '-',
    '*': '*',
    '/': '/',
    mod: '%',
    max: 'max',
    min: 'min',
  } as const),
);

const BARE_WORDS = ['nop', 'noop', 'swap', 'dup', 'INC', 'DEC', 'mod', 'max', 'min'];

export function checkAction(
  call: DecoderCall,
  { expression, symbol, span }: DecoderArgument,
): Expression[] {
  const { context, target } = call;

  const give = (value: Expression): Expression[] => {
    if (!target) {
      fail(
        span,
        'this action gives a value, but the hole has no target',
        'write <% x = observe(…); … %>;',
      );
    }
    return [{ kind: 'assign', place: target, value: converted(value, typeOf(target)), span }];
  };

  /** With a target, INC and DEC give it a value. Without one they change their own operand. */
  const step = (word: string, value: () => Expression, place: () => Place): Expression[] => {
    const [by, operator] = word === 'INC' ? ([1, '+'] as const) : ([-1, '-'] as const);
    if (!target) return [{ kind: 'increment', by, prefix: false, place: place(), span }];
    return give({ ...binary(value(), operator, 1), span });
  };

  const observed = (index: number): Expression => {
    const value =
      call.observed[index] ??
      fail(span, `this action needs ${counted(index + 1, 'observed value')}`);
    if (!isRealPlace(value)) return value;
    return fail(
      span,
      `this action needs an integer, but observed value ${index + 1} is of float`,
      'write the action out, with the variables that it uses',
    );
  };

  const observedPlace = (index: number): Place => {
    observed(index);
    const value = call.written[index];
    if (value.kind === 'place' && !value.variable.readOnly && !hasEffect(value)) return value;
    return fail(
      span,
      `this action changes observed value ${index + 1}, so that must be a variable`,
    );
  };

  const bare = (word: string): Expression[] => {
    const operator = OPERATORS.get(word);
    if (operator) {
      return give({ ...binary(observed(0), operator, observed(1)), span });
    }
    if (word === 'nop' || word === 'noop') return [];
    if (word === 'dup') return give(observed(0));
    if (word === 'swap') {
      const [left, right] = [observedPlace(0), observedPlace(1)];
      if (typeOf(left).name !== typeOf(right).name) fail(span, 'swap needs two values of one type');
      return [{ kind: 'swap', left, right, span }];
    }
    return step(
      word,
      () => observed(0),
      () => observedPlace(0),
    );
  };

  if (!expression) return bare(symbol!);
  // The program's own names win over the words of the hole syntax.
  if (expression.kind === 'name' && !context.isValue(expression.name)) {
    const { name } = expression;
    if (BARE_WORDS.includes(name)) return bare(name);
    const guess = didYouMean(name, [
      ...context.visibleNames(),
      ...context.macroNames,
      ...BARE_WORDS,
    ]);
    if (!context.definitions.has(name)) {
      fail(span, `'${name}' is neither a variable nor an action`, guess);
    }
  }
  if (expression.kind === 'call' && !context.definitions.has(expression.callee.name)) {
    const { name } = expression.callee;
    const [operand, extra] = expression.operands;
    if ((name === 'nop' || name === 'noop') && !operand) return [];
    if (name === 'INC' || name === 'DEC') {
      if (!operand || extra) fail(span, `${name} takes one variable, as in ${name}(x)`);
      return step(
        name,
        () => checkValue(context, operand),
        () => checkTarget(context, operand),
      );
    }
  }
  const isHole = withoutMacros(expression).kind === 'short hole';
  const effect = (isHole ? checkValue : checkEffect)(context, expression);
  return hasValue(effect) && (target || !hasEffect(effect)) ? give(effect) : [effect];
}
