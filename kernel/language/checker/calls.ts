// Calls of the program's own functions and of the built-in ones.
import type { Expression, Place } from '../../core/checked.ts';
import { lengthsOf } from '../../core/constants.ts';
import type { Routine, Variable } from '../../core/core.ts';
import { counted, didYouMean, fail, failOnUnknown } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { checkPlace, checkTarget, checkValue, isPlace } from './expressions.ts';

type Call = Syntax.Expression & { kind: 'call' };

interface BuiltIn {
  /** Left out if it takes any number. */
  readonly arity?: number;
  check(context: Context, call: Call): Expression;
}

function extremum(operator: 'min' | 'max'): BuiltIn {
  return {
    arity: 2,
    check(context, { operands, span }) {
      const [left, right] = operands.map((operand) => checkValue(context, operand));
      return { kind: 'binary', operator, left, right, span };
    },
  };
}

function effect(kind: 'putchar' | 'assert'): BuiltIn {
  return {
    arity: 1,
    check: (context, { operands, span }) => ({
      kind,
      operand: checkValue(context, operands[0]),
      span,
    }),
  };
}

const BUILT_INS = new Map<string, BuiltIn>(
  Object.entries({
    min: extremum('min'),
    max: extremum('max'),
    putchar: effect('putchar'),
    assert: effect('assert'),
    abs: {
      arity: 1,
      check(context, { operands, span }) {
        return { kind: 'unary', operator: 'abs', operand: checkValue(context, operands[0]), span };
      },
    },
    swap: {
      arity: 2,
      check(context, { operands, span }) {
        const [left, right] = operands.map((operand) => checkTarget(context, operand));
        return { kind: 'swap', left, right, span };
      },
    },
    len: {
      arity: 1,
      check(context, { operands: [array], span }) {
        const [length] = isPlace(array) ? lengthsOf(checkPlace(context, array)) : [];
        return length ? { ...length, span } : fail(array.span, 'len needs an array');
      },
    },
    print: {
      check(context, { operands, span }) {
        const items = operands.map((item) =>
          (isPlace(item) ? checkPlace : checkValue)(context, item),
        );
        return { kind: 'print', operands: items, span };
      },
    },
  } satisfies Record<string, BuiltIn>),
);

export function sizeOf(context: Context, operand: Syntax.Expression): Expression {
  const { span } = operand;
  const lengths = isPlace(operand) ? lengthsOf(checkPlace(context, operand)) : [];
  if (!isPlace(operand)) checkValue(context, operand);
  return lengths.reduce<Expression>(
    (left, right) => ({ kind: 'binary', operator: '*', left, right, span }),
    { kind: 'number', value: Int32Array.BYTES_PER_ELEMENT, span },
  );
}

export function isBuiltIn(name: string): boolean {
  return BUILT_INS.has(name);
}

export function isFunctionName(context: Context, name: string): boolean {
  return context.routines.has(name) || isBuiltIn(name);
}

export function checkCall(context: Context, call: Call): Expression {
  const { callee, operands, span } = call;
  const { name } = callee;
  if (context.isVariable(name)) {
    fail(callee.span, `'${name}' is a variable, not a function`);
  }
  const routine = context.routines.get(name);
  const builtIn = BUILT_INS.get(name);
  const arity = routine ? routine.parameters.length : builtIn?.arity;
  if (arity !== undefined && arity !== operands.length) {
    fail(span, `'${name}' takes ${counted(arity, 'argument')}, not ${operands.length}`);
  }
  if (routine) {
    const values = operands.map((operand) => checkValue(context, operand));
    return name === 'main'
      ? recordedCallOfMain(context, routine, values, span)
      : { kind: 'call', callee: routine, operands: values, span };
  }
  if (builtIn) return builtIn.check(context, call);
  if (context.prototypes.has(name)) {
    failOnUnknown(name, callee.span, `'${name}' is declared but never defined`);
  }
  const known = [...context.routines.keys(), ...BUILT_INS.keys()];
  return failOnUnknown(
    name,
    callee.span,
    `there is no function '${name}'`,
    didYouMean(name, known),
  );
}

/** `main` runs by itself only if the program has not called it, so its calls leave a record. */
export function recordedCallOfMain(
  context: Context,
  main: Routine,
  operands: Expression[],
  span: Span,
): Expression {
  const hidden = (name: string): Place => {
    const variable: Variable = { name, span, storage: 'static', dimensions: [], readOnly: false };
    context.lasting.push(variable);
    return { kind: 'place', variable, indexes: [], span };
  };
  const { called, result } = (context.mainRecord ??= {
    called: hidden('main_called'),
    result: hidden('main_result'),
  });
  const call: Expression = { kind: 'call', callee: main, operands, span };
  return {
    kind: 'sequence',
    left: { kind: 'assign', place: called, value: { kind: 'number', value: 1, span }, span },
    right: main.returnsValue ? { kind: 'assign', place: result, value: call, span } : call,
    span,
  };
}
