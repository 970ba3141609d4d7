// One action of `choose`, as the effects that it has.
import type { Expression, Place } from '../../core/checked.ts';
import type { BinaryOperator } from '../../core/operators.ts';
import { hasEffect } from '../../core/walk.ts';
import { counted, didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import type { DecoderArgument } from '../syntax.ts';
import type { DecoderCall } from './decoders.ts';
import { checkEffect, checkTarget, checkValue, hasValue } from './expressions.ts';

const OPERATORS = new Map<string, BinaryOperator>(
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
    return [{ kind: 'assign', place: target, value, span }];
  };

  /** With a target, INC and DEC give it a value. Without one they change their own operand. */
  const step = (word: string, value: () => Expression, place: () => Place): Expression[] => {
    const [by, operator] = word === 'INC' ? ([1, '+'] as const) : ([-1, '-'] as const);
    if (!target) return [{ kind: 'increment', by, prefix: false, place: place(), span }];
    return give({
      kind: 'binary',
      operator,
      left: value(),
      right: { kind: 'number', value: 1, span },
      span,
    });
  };

  const observed = (index: number): Expression =>
    call.observed[index] ?? fail(span, `this action needs ${counted(index + 1, 'observed value')}`);

  const observedPlace = (index: number): Place => {
    const value = call.written[index] ?? observed(index);
    if (value.kind === 'place' && !value.variable.readOnly && !hasEffect(value)) return value;
    return fail(
      span,
      `this action changes observed value ${index + 1}, so that must be a variable`,
    );
  };

  const bare = (word: string): Expression[] => {
    const operator = OPERATORS.get(word);
    if (operator) {
      return give({ kind: 'binary', operator, left: observed(0), right: observed(1), span });
    }
    if (word === 'nop' || word === 'noop') return [];
    if (word === 'dup') return give(observed(0));
    if (word === 'swap') {
      return [{ kind: 'swap', left: observedPlace(0), right: observedPlace(1), span }];
    }
    return step(
      word,
      () => observed(0),
      () => observedPlace(0),
    );
  };

  if (!expression) return bare(symbol!);
  // The program's own names win over the words of the hole syntax.
  if (expression.kind === 'name' && !context.isVariable(expression.name)) {
    const { name } = expression;
    if (BARE_WORDS.includes(name)) return bare(name);
    const guess = didYouMean(name, [
      ...context.visibleNames(),
      ...context.macroNames,
      ...BARE_WORDS,
    ]);
    if (!context.routines.has(name)) {
      fail(span, `'${name}' is neither a variable nor an action`, guess);
    }
  }
  if (expression.kind === 'call' && !context.routines.has(expression.callee.name)) {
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
  const effect = checkEffect(context, expression);
  return hasValue(effect) && (target || !hasEffect(effect)) ? give(effect) : [effect];
}
