// Names, elements, and what changes them.
import { converted, placeOf, plus, pointerTo } from '../../core/build.ts';
import type { Expression, Operand, Place, Pointer } from '../../core/checked.ts';
import type { Variable } from '../../core/core.ts';
import { isRealPlace } from '../../core/queries.ts';
import { INT } from '../../core/types.ts';
import { counted, didYouMean, fail, failOnUnknown } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import { includeHint, refuse } from '../refusals.ts';
import type * as Syntax from '../syntax.ts';
import { isFunctionName } from './calls.ts';
import { Context, isVariable } from './context.ts';
import {
  asInteger,
  checkAny,
  checkAnyOrReal,
  checkConverted,
  checkValue,
  withoutMacros,
} from './expressions.ts';
import { arithmetic, withoutLong } from './numbers.ts';
import {
  after,
  asPointer,
  checkPointer,
  isPointerOrArray,
  moved,
  pointee,
  stringLiteral,
} from './pointers.ts';

/** An array stays a place until it is used as a pointer. */
export function checkName(context: Context, { name, span }: Syntax.Name): Operand {
  const binding = context.lookUp(name);
  if (isVariable(binding)) {
    if (!context.used.has(binding)) context.used.set(binding, span);
    return binding.pointer ? pointerTo(binding, span) : placeOf(binding, [], span);
  }
  if (binding?.storage === 'enumerator') {
    const { enumerator } = binding;
    const { value } = enumerator;
    return (
      context.measures.get(enumerator) ?? { kind: 'number', type: INT, value, enumerator, span }
    );
  }
  const { routine } = context.current;
  if (!binding && name === '__func__' && routine) {
    const bytes = [...new TextEncoder().encode(routine.name)];
    return { ...placeOf(stringLiteral(context, bytes, span).variable!), span };
  }
  if (binding?.storage === 'typedef') fail(span, `'${name}' is a type`);
  if (binding || isFunctionName(context, name)) {
    fail(
      span,
      `'${name}' is a function`,
      `call it with ${name}(…); HNCP has no pointers to functions`,
    );
  }
  const known = [...context.visibleNames(), ...context.macroNames];
  return failOnUnknown(
    name,
    span,
    `'${name}' is not declared`,
    includeHint(name) ?? didYouMean(name, known),
  );
}

/** `first[second]`, of which either may be the index. */
export function indexed(context: Context, first: Operand, second: Operand, span: Span): Place {
  const [array, written] =
    isPointerOrArray(second) && !isPointerOrArray(first) && !isRealPlace(first)
      ? [second, first]
      : [first, second];
  if (!isPointerOrArray(array)) {
    if (array.kind !== 'place') fail(array.span, 'only an array or a pointer can be indexed');
    const { name, dimensions } = array.variable;
    const shape =
      dimensions.length === 0
        ? 'is not an array'
        : `has only ${counted(dimensions.length, 'dimension')}`;
    fail(span, `'${name}' ${shape}`);
  }
  const index = withoutLong(asInteger(written));
  if (array.kind === 'place') return { ...array, indexes: [...array.indexes, index], span };
  return { ...pointee(context, { ...array, offset: plus(array.offset, index) }), span };
}

/** Whether the syntax names a cell or a variable. `+x` and `(int) x` are checked as `x`, but do not. */
function isPlace(written: Syntax.Expression): boolean {
  const node = withoutMacros(written);
  return (
    node.kind === 'name' ||
    node.kind === 'index' ||
    (node.kind === 'prefix' && node.operator === '*')
  );
}

function changeable(context: Context, node: Syntax.Expression): Place | Variable {
  const operand = isPlace(node) ? checkAnyOrReal(context, node) : undefined;
  if (operand && isRealPlace(operand)) {
    const hint = 'to remember an element, keep its index: best = i, and then v[best]';
    fail(node.span, 'a float comes from the input, and cannot be changed', hint);
  }
  if (operand?.kind === 'pointer') {
    const variable = operand.variable!;
    return variable.pointer!.isConst ? fail(node.span, `'${variable.name}' is const`) : variable;
  }
  if (operand?.kind !== 'place') {
    fail(node.span, 'only a variable or an element of an array can be changed');
  }
  asInteger(operand);
  const { name, readOnly, pointer, isTemporary } = operand.variable;
  if (!readOnly) return operand;
  return fail(
    node.span,
    isTemporary ? 'this is const' : `'${name}' ${pointer ? 'points to' : 'is'} const`,
  );
}

/** An integer that can be assigned to. */
export function checkTarget(context: Context, node: Syntax.Expression): Place {
  const target = changeable(context, node);
  return 'kind' in target ? target : fail(node.span, `'${target.name}' is a pointer, not a number`);
}

export function checkIncrement(
  context: Context,
  { operand, by, prefix, span }: Syntax.Expression & { kind: 'increment' },
): Operand {
  const target = changeable(context, operand);
  if ('kind' in target) return { kind: 'increment', by, prefix, place: target, span };
  return {
    ...pointerTo(target, span),
    offset: { kind: 'advance', variable: target, by, prefix, span },
  };
}

export function checkAssignment(
  context: Context,
  { left, operator, right, span }: Syntax.Expression & { kind: 'assign' },
): Operand {
  const target = changeable(context, left);
  if (!('kind' in target)) {
    const own = pointerTo(target, span);
    if (operator && operator !== '+' && operator !== '-') {
      fail(span, `a pointer cannot be used with ${operator}=`);
    }
    const value = operator
      ? moved(own, operator, checkValue(context, right))
      : checkPointer(context, right, own.to);
    return after({ kind: 'point', variable: target, value, span }, own);
  }
  if (!operator) {
    return {
      kind: 'assign',
      place: target,
      value: checkConverted(context, right, target.variable.type, target),
      span,
    };
  }
  const value: Expression = asInteger(checkAny(context, right));
  const result = arithmetic(target, operator, value);
  if (target.variable.type.name === 'bool') withoutLong(result);
  return { kind: 'assign', operator, place: target, value, span };
}

export function addressOf(context: Context, written: Syntax.Expression): Pointer {
  const { span } = written;
  const place = isPlace(written) ? checkAnyOrReal(context, written) : undefined;
  if (place && isRealPlace(place)) refuse(span, 'pointers to floats');
  if (place?.kind === 'pointer') refuse(span, 'pointers to pointers');
  if (place?.kind !== 'place') {
    fail(span, 'only a variable or an element of an array has an address');
  }
  const { variable, indexes } = place;
  if (indexes.length === 0 && variable.dimensions.length > 0) {
    fail(
      span,
      'HNCP has no pointers to whole arrays',
      `'${variable.name}' by itself points to its first element`,
    );
  }
  if (indexes.length === 0) return pointerTo(variable, span);
  const array = asPointer({ ...place, indexes: indexes.slice(0, -1) });
  return { ...array, offset: converted(indexes.at(-1)!, INT) };
}
