import { fail } from '../diagnostics.ts';
import type { Case, Expression, Routine, Statement } from '../sketch.ts';
import type * as Syntax from '../syntax.ts';
import { conflict, type Context } from './context.ts';
import { declareFunction, declareVariable } from './declarations.ts';
import { checkEffect, checkValue, hasValue } from './expressions.ts';
import { checkHole } from './holes.ts';

/** What encloses a statement. */
export interface Surroundings {
  readonly routine?: Routine;
  readonly inLoop?: boolean;
  /** The labels of the innermost switch, by value. */
  readonly cases?: Map<number | 'default', Case>;
}

export function checkStatements(
  context: Context,
  nodes: readonly Syntax.Statement[],
  around: Surroundings,
): Statement[] {
  return nodes.flatMap((node) => context.nested(node.span, () => check(context, node, around)));
}

/** The body of an `if` or a loop: one statement, in a scope of its own. */
function checkBody(context: Context, node: Syntax.Statement, around: Surroundings): Statement {
  const body = context.inScope(() => checkStatements(context, [node], around));
  return body.length === 1 ? body[0] : { kind: 'block', body, span: node.span };
}

function check(
  context: Context,
  node: Syntax.Statement,
  around: Surroundings,
): Statement | Statement[] {
  const { span } = node;
  const loop = { ...around, inLoop: true };
  switch (node.kind) {
    case 'variable':
      return declareVariable(context, node);
    case 'function':
      declareFunction(context, node);
      return [];
    case 'hole':
      return checkHole(context, node);
    case 'expression':
      return { kind: 'expression', expression: checkEffect(context, node.expression), span };
    case 'result':
      return fail({ ...span, start: span.end }, "expected ';' but found the end");
    case 'block':
      return { ...node, body: context.inScope(() => checkStatements(context, node.body, around)) };
    case 'if':
      return {
        ...node,
        test: checkValue(context, node.test),
        ifTrue: checkBody(context, node.ifTrue, around),
        ifFalse: node.ifFalse && checkBody(context, node.ifFalse, around),
      };
    case 'while':
    case 'do':
      return {
        ...node,
        test: checkValue(context, node.test),
        body: checkBody(context, node.body, loop),
      };
    case 'for':
      for (const item of node.start) {
        if (item.kind === 'function' || (item.kind === 'variable' && item.specifiers.storage)) {
          fail(item.span, 'a for loop can declare only plain variables');
        }
      }
      return context.inScope(() => ({
        ...node,
        start: checkStatements(context, node.start, around),
        test: node.test && checkValue(context, node.test),
        step: node.step && checkEffect(context, node.step),
        body: checkBody(context, node.body, loop),
      }));
    case 'switch': {
      const cases = new Map<number | 'default', Case>();
      const subject = checkValue(context, node.subject);
      const body = checkBody(context, node.body, { ...around, cases });
      return { kind: 'switch', subject, cases: [...cases.values()], body, span };
    }
    case 'case':
      return checkLabels(context, node, around);
    case 'break':
    case 'continue':
      if (!around.inLoop && (node.kind === 'continue' || !around.cases)) {
        fail(
          span,
          `this '${node.kind}' is not in a loop${node.kind === 'break' ? ' or a switch' : ''}`,
        );
      }
      return node;
    case 'return':
      return checkReturn(context, node, around.routine);
  }
}

function checkLabels(
  context: Context,
  node: Syntax.Statement & { kind: 'case' },
  around: Surroundings,
): Statement[] {
  const span = node.value?.span ?? node.span;
  const cases = around.cases ?? fail(span, 'this label is not in a switch');
  const value = node.value && checkValue(context, node.value);
  const key = value ? context.defaultValue(value, "a case's value") : 'default';
  const earlier = cases.get(key);
  if (earlier)
    conflict(
      span,
      `this switch already has ${value ? `a case ${key}` : 'a default'}`,
      earlier.span,
    );
  const label: Case = { kind: 'case', value, span };
  cases.set(key, label);
  return [label, ...checkStatements(context, node.body ? [node.body] : [], around)];
}

function checkReturn(
  context: Context,
  { value, span }: Syntax.Statement & { kind: 'return' },
  routine: Routine | undefined,
): Statement[] {
  if (!routine) fail(span, "this 'return' is not in a function");
  if (!value) return [{ kind: 'return', span }];
  if (routine.returnsValue) return [{ kind: 'return', value: checkValue(context, value), span }];
  const expression: Expression = checkEffect(context, value);
  if (hasValue(expression))
    fail(value.span, `'${routine.name}' is void, so it cannot return a value`);
  return [
    { kind: 'expression', expression, span },
    { kind: 'return', span },
  ];
}
