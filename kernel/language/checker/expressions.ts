import type { Expression, Place } from '../../core/checked.ts';
import { counted, didYouMean, fail, failOnUnknown } from '../../diagnostics/diagnostics.ts';
import { textOf } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import { checkCall, isFunctionName, sizeOf } from './calls.ts';
import type { Context } from './context.ts';

/** An expression whose value is used. */
export function checkValue(context: Context, node: Syntax.Expression): Expression {
  const expression = checkEffect(context, node);
  return givesValue(node, expression) ? expression : fail(node.span, 'this gives no value');
}

/** `expression` is `node` once checked, which keeps no trace of a cast to void. */
export function givesValue(node: Syntax.Expression, expression: Expression): boolean {
  return hasValue(expression) && !isCastToVoid(node);
}

export function hasValue(expression: Expression): boolean {
  switch (expression.kind) {
    case 'call':
      return expression.callee.returnsValue;
    case 'sequence':
      return hasValue(expression.right);
    case 'conditional':
      return hasValue(expression.ifTrue) && hasValue(expression.ifFalse);
    default:
      return !['print', 'assert', 'swap'].includes(expression.kind);
  }
}

function isCastToVoid(written: Syntax.Expression): boolean {
  const node = withoutMacros(written);
  if (node.kind === 'sequence') return isCastToVoid(node.right);
  if (node.kind === 'conditional') return isCastToVoid(node.ifTrue) || isCastToVoid(node.ifFalse);
  return node.kind === 'prefix' && node.operator === 'void';
}

/** An expression that may also be a call which gives no value. */
export function checkEffect(context: Context, node: Syntax.Expression): Expression {
  return context.nested(node.span, () => check(context, node));
}

function check(context: Context, node: Syntax.Expression): Expression {
  const { span } = node;
  const value = (inner: Syntax.Expression): Expression => checkValue(context, inner);
  const effect = (inner: Syntax.Expression): Expression => checkEffect(context, inner);
  switch (node.kind) {
    case 'number':
      return node;
    case 'macro':
      return context.constants.useMacro(node.definition, effect(node.value), span);
    case 'name':
    case 'index':
      return checkCell(context, node);
    case 'call':
      return checkCall(context, node);
    case 'prefix':
      if (node.operator === '+') return value(node.operand);
      if (node.operator === 'void') return effect(node.operand);
      if (node.operator === 'sizeof') return sizeOf(context, node.operand);
      return { kind: 'unary', operator: node.operator, operand: value(node.operand), span };
    case 'increment': {
      const { by, prefix } = node;
      return { kind: 'increment', by, prefix, place: checkTarget(context, node.operand), span };
    }
    case 'binary':
    case 'logical':
      return { ...node, left: value(node.left), right: value(node.right) };
    case 'sequence':
      return { ...node, left: effect(node.left), right: effect(node.right) };
    case 'conditional':
      return {
        ...node,
        test: value(node.test),
        ifTrue: effect(node.ifTrue),
        ifFalse: effect(node.ifFalse),
      };
    case 'assign': {
      const place = checkTarget(context, node.left);
      return { kind: 'assign', operator: node.operator, place, value: value(node.right), span };
    }
  }
}

function withoutMacros(node: Syntax.Expression): Syntax.Expression {
  return node.kind === 'macro' ? withoutMacros(node.value) : node;
}

export function isPlace(node: Syntax.Expression): boolean {
  return ['name', 'index'].includes(withoutMacros(node).kind);
}

/** A variable with no more indexes than it has dimensions. */
export function checkPlace(context: Context, written: Syntax.Expression): Place {
  const node = withoutMacros(written);
  const { span } = node;
  if (node.kind === 'index') {
    if (!isPlace(node.array)) fail(node.array.span, 'only an array can be indexed');
    const { variable, indexes } = context.nested(span, () => checkPlace(context, node.array));
    const rank = variable.dimensions.length;
    if (indexes.length === rank) {
      const shape = rank === 0 ? 'is not an array' : `has only ${counted(rank, 'dimension')}`;
      fail(span, `'${variable.name}' ${shape}`);
    }
    return {
      kind: 'place',
      variable,
      indexes: [...indexes, checkValue(context, node.index)],
      span,
    };
  }
  if (node.kind !== 'name') fail(span, 'expected a variable or an element of an array');
  const variable = context.lookUp(node.name);
  if (variable && variable.storage !== 'function') {
    if (!context.used.has(variable)) context.used.set(variable, span);
    return { kind: 'place', variable, indexes: [], span };
  }
  if (variable || isFunctionName(context, node.name)) {
    fail(span, `'${node.name}' is a function`, `call it with ${node.name}(…)`);
  }
  const known = [...context.visibleNames(), ...context.macroNames];
  return failOnUnknown(
    node.name,
    span,
    `'${node.name}' is not declared`,
    didYouMean(node.name, known),
  );
}

/** A place that holds one integer. */
function checkCell(context: Context, node: Syntax.Expression): Place {
  const place = checkPlace(context, node);
  if (place.indexes.length < place.variable.dimensions.length) {
    const text = textOf(node.span);
    fail(
      node.span,
      `'${text}' is an array, and HNCP has no pointers`,
      `pick one element: ${text}[i]`,
    );
  }
  return place;
}

/** A place that can be assigned to. */
export function checkTarget(context: Context, node: Syntax.Expression): Place {
  if (!isPlace(node)) fail(node.span, 'only a variable or an element of an array can be changed');
  const place = checkCell(context, node);
  if (place.variable.readOnly) fail(node.span, `'${place.variable.name}' is const`);
  return place;
}
