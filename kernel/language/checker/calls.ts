// Calls of the program's own functions and of the built-in ones.
import { binary, converted, literal, pointerTo, typeOf, unary } from '../../core/build.ts';
import type { Expression, Operand, Place } from '../../core/checked.ts';
import { lengthsOf } from '../../core/constants.ts';
import type { Routine, Variable } from '../../core/core.ts';
import { isArrayItem } from '../../core/queries.ts';
import { INT, isReal } from '../../core/types.ts';
import { counted, didYouMean, fail, failOnUnknown } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import {
  asInteger,
  checkAny,
  checkAnyOrReal,
  checkConverted,
  checkTest,
  checkValue,
  withoutMacros,
} from './expressions.ts';
import { routineNamed } from './functions.ts';
import { withoutLong } from './numbers.ts';
import { checkTarget } from './places.ts';
import { checkPointer, isPointerOrArray } from './pointers.ts';
import { checkReal } from './reals.ts';
import { checkPrintf, checkPuts, checkStrlen } from './standard.ts';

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
      return { ...binary(left, operator, right), span };
    },
  };
}

function effect(kind: 'putchar' | 'assert'): BuiltIn {
  return {
    arity: 1,
    check: (context, { operands, span }) => ({
      kind,
      operand: (kind === 'assert' ? checkTest : checkValue)(context, operands[0]),
      span,
    }),
  };
}

/** It holds at the sizes in the sketch, and does nothing in a run. */
function checkStaticAssertion(
  context: Context,
  { operands: [test, ...rest], span }: Call,
): Expression {
  if (!test || rest.length > 1) fail(span, 'a static assertion takes a test and a text');
  if (!context.constants.evaluate(checkValue(context, test), 'a static assertion')) {
    fail(span, 'this static assertion fails');
  }
  return { kind: 'evaluate', operand: literal(0, span), span };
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
        return { ...unary('abs', checkValue(context, operands[0])), span };
      },
    },
    swap: {
      arity: 2,
      check(context, { operands, span }) {
        const [left, right] = operands.map((operand) => checkTarget(context, operand));
        if (typeOf(left).name !== typeOf(right).name) {
          fail(span, 'swap needs two values of one type');
        }
        return { kind: 'swap', left, right, span };
      },
    },
    len: {
      arity: 1,
      check(context, { operands: [array], span }) {
        const operand = checkAnyOrReal(context, array);
        const [length] = operand.kind === 'place' ? lengthsOf(operand) : [];
        const hint =
          operand.kind === 'pointer'
            ? 'a pointer has no length, so pass that beside it'
            : undefined;
        return length
          ? { ...converted(length, INT), span }
          : fail(array.span, 'len needs an array', hint);
      },
    },
    print: {
      check(context, { operands, span }) {
        const items = operands.map((item) => {
          const operand = checkAny(context, item);
          if (operand.kind === 'place' && !(operand.variable.pointer && isArrayItem(operand))) {
            return operand;
          }
          if (isPointerOrArray(operand)) {
            fail(item.span, 'print cannot tell where a pointer or a text ends', 'use printf');
          }
          return withoutLong(asInteger(operand));
        });
        return { kind: 'print', operands: items, span };
      },
    },
    _Static_assert: { check: checkStaticAssertion },
    static_assert: { check: checkStaticAssertion },
    printf: { check: checkPrintf },
    puts: { arity: 1, check: checkPuts },
    strlen: { arity: 1, check: checkStrlen },
  } satisfies Record<string, BuiltIn>),
);

export function isBuiltIn(name: string): boolean {
  return BUILT_INS.has(name);
}

export function isFunctionName(context: Context, name: string): boolean {
  return context.definitions.has(name) || isBuiltIn(name);
}

const ALLOCATING = ['malloc', 'calloc', 'realloc', 'free', 'alloca'];
const LIBRARY = "of C's library, HNCP has only printf, puts, putchar, strlen, abs and assert";

/** A short hole that is an argument is an `int`, whatever the parameter is. */
function checkArgument(
  context: Context,
  node: Syntax.Expression,
  { type, dimensions }: Variable,
): Expression {
  if (isReal(type)) return checkReal(context, node, dimensions);
  const isHole = withoutMacros(node).kind === 'short hole';
  return isHole ? converted(checkValue(context, node), type) : checkConverted(context, node, type);
}

export function checkCall(context: Context, call: Call): Expression {
  const { callee, operands, span } = call;
  const { name } = callee;
  if (context.isValue(name)) {
    fail(callee.span, `'${name}' is a variable, not a function`);
  }
  const routine = routineNamed(context, name);
  const builtIn = BUILT_INS.get(name);
  const arity = routine ? routine.parameters.length : builtIn?.arity;
  if (arity !== undefined && arity !== operands.length) {
    fail(span, `'${name}' takes ${counted(arity, 'argument')}, not ${operands.length}`);
  }
  if (routine) {
    const values = routine.parameters.map((parameter, at) =>
      parameter.pointer
        ? checkPointer(context, operands[at], pointerTo(parameter, span).to)
        : checkArgument(context, operands[at], parameter),
    );
    return name === 'main' && !context.current.isProperty
      ? recordedCallOfMain(context, routine, values, span)
      : { kind: 'call', callee: routine, operands: values, span };
  }
  if (builtIn) return builtIn.check(context, call);
  if (context.properties.has(name)) {
    fail(
      callee.span,
      `'${name}' is a property, which cannot be called`,
      'move what is shared into a function',
    );
  }
  if (name === 'assume' && !context.prototypes.has(name)) {
    fail(
      callee.span,
      "'assume' can only be a statement of a property",
      'elsewhere, use if or assert',
    );
  }
  if (ALLOCATING.includes(name)) {
    fail(callee.span, `HNCP has no ${name}`, 'declare an array of the greatest size that it needs');
  }
  if (context.prototypes.has(name)) {
    failOnUnknown(name, callee.span, `'${name}' is declared but never defined`, LIBRARY);
  }
  const known = [...context.definitions.keys(), ...BUILT_INS.keys()];
  return failOnUnknown(
    name,
    callee.span,
    `there is no function '${name}'`,
    didYouMean(name, known) ?? (context.includesHeaders ? LIBRARY : undefined),
  );
}

/** `main` runs by itself only if the program has not called it, so its calls leave a record. */
export function recordedCallOfMain(
  context: Context,
  main: Routine,
  operands: Operand[],
  span: Span,
): Expression {
  const hidden = (name: string): Place => {
    const variable: Variable = {
      name,
      span,
      storage: 'static',
      type: INT,
      dimensions: [],
      readOnly: false,
    };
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
    left: { kind: 'assign', place: called, value: literal(1, span), span },
    right: main.result ? { kind: 'assign', place: result, value: call, span } : call,
    span,
  };
}
