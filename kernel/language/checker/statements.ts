import { typeOf } from '../../core/build.ts';
import type { Statement } from '../../core/checked.ts';
import type { Case, Routine } from '../../core/core.ts';
import { flatMapped } from '../../core/flat-mapped.ts';
import { type IntegerType, promoted } from '../../core/types.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import type { Span } from '../../diagnostics/source.ts';
import type * as Syntax from '../syntax.ts';
import { asConstant } from './constant-values.ts';
import { conflict, type Context } from './context.ts';
import { declareVariable } from './declarations.ts';
import { checkConverted, checkEffect, checkTest, checkValue, hasValue } from './expressions.ts';
import { declareFunction } from './functions.ts';
import { checkHole } from './holes.ts';
import { checkAssumption, checkPropertyReturn } from './properties.ts';
import { resolveType } from './types.ts';

/** What encloses a statement. */
export interface Surroundings {
  readonly inLoop?: boolean;
  /** The labels of the innermost switch, by value. */
  readonly cases?: Map<number | 'default', Case>;
  /** The type in which that switch compares. */
  readonly subjectType?: IntegerType;
  /** How many of the context's `localReals` come before that switch. */
  readonly earlierReals?: number;
}

export function checkStatements(
  context: Context,
  nodes: readonly Syntax.Statement[],
  around: Surroundings,
): Statement[] {
  return flatMapped(nodes, (node) => {
    const checked = context.nested(node.span, () => check(context, node, around));
    return Array.isArray(checked) ? checked : [checked];
  });
}

function inLoop({ cases, subjectType, earlierReals }: Surroundings): Surroundings {
  return { inLoop: true, cases, subjectType, earlierReals };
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
  switch (node.kind) {
    case 'variable':
      return declareVariable(context, node);
    case 'function':
      declareFunction(context, node);
      return [];
    case 'property':
      return fail(node.name.span, 'a property belongs at the top level');
    case 'enum':
      resolveType(context, node.specifiers, { dimensions: [] }, span);
      return [];
    case 'hole':
      return checkHole(context, node);
    case 'expression':
      return (
        checkAssumption(context, node.expression) ?? {
          kind: 'evaluate',
          operand: checkEffect(context, node.expression),
          span,
        }
      );
    case 'result':
      return fail({ ...span, start: span.end }, "expected ';' but found the end");
    case 'block':
      return { ...node, body: context.inScope(() => checkStatements(context, node.body, around)) };
    // A test may declare an enum, which lasts to the end of its statement.
    case 'if':
      return context.inScope(() => ({
        ...node,
        arms: node.arms.map(({ test, body }) => ({
          test: checkTest(context, test),
          body: checkBody(context, body, around),
        })),
        otherwise: node.otherwise && checkBody(context, node.otherwise, around),
      }));
    case 'while':
      return context.inScope(() => ({
        ...node,
        test: checkTest(context, node.test),
        body: checkBody(context, node.body, inLoop(around)),
      }));
    case 'do':
      return context.inScope(() => ({
        ...node,
        body: checkBody(context, node.body, inLoop(around)),
        test: checkTest(context, node.test),
      }));
    case 'for':
      for (const item of node.start) {
        if (item.kind === 'function' || (item.kind === 'variable' && item.specifiers.storage)) {
          fail(item.span, 'a for loop can declare only plain variables');
        }
      }
      return context.inScope(() => ({
        ...node,
        start: checkStatements(context, node.start, around),
        test: node.test && checkTest(context, node.test),
        step: node.step
          ? [{ kind: 'evaluate', operand: checkEffect(context, node.step), span: node.step.span }]
          : [],
        body: checkBody(context, node.body, inLoop(around)),
      }));
    case 'switch':
      return context.inScope(() => {
        const cases = new Map<number | 'default', Case>();
        const subject = checkValue(context, node.subject);
        const body = checkBody(context, node.body, {
          ...around,
          cases,
          subjectType: promoted(typeOf(subject)),
          earlierReals: context.localReals.length,
        });
        return { kind: 'switch', subject, cases: [...cases.values()], body, span };
      });
    case 'labelled':
      return [
        ...node.labels.map((label) => checkLabel(context, label, around)),
        ...checkStatements(context, node.body ? [node.body] : [], around),
      ];
    case 'break':
      return around.inLoop || around.cases
        ? node
        : fail(span, "this 'break' is not in a loop or a switch");
    case 'continue':
      return around.inLoop ? node : fail(span, "this 'continue' is not in a loop");
    case 'return':
      return context.current.isProperty
        ? checkPropertyReturn(node)
        : checkReturn(context, node, context.current.routine);
  }
}

function checkLabel(
  context: Context,
  { span, value: written }: { span: Span; value?: Syntax.Expression },
  { cases, subjectType, earlierReals }: Surroundings,
): Case {
  if (!cases) fail(span, 'this label is not in a switch');
  const skipped = context.localReals.slice(earlierReals).find((each) => context.isInScope(each));
  if (skipped) {
    const message = `a jump to this label would leave the float '${skipped.name}' without a value`;
    fail(span, message, 'put braces around the statements that use it');
  }
  const value =
    written && asConstant(checkConverted(context, written, subjectType!), "a case's value");
  const key = value ? context.constants.evaluate(value, "a case's value") : 'default';
  const earlier = cases.get(key);
  const described = value ? `a case ${key}` : 'a default';
  if (earlier) conflict(span, `this switch already has ${described}`, earlier.span);
  const label: Case = { kind: 'case', value, span };
  cases.set(key, label);
  return label;
}

function checkReturn(
  context: Context,
  { value, span }: Syntax.Statement & { kind: 'return' },
  routine: Routine | undefined,
): Statement[] {
  if (!routine) fail(span, "this 'return' is not in a function");
  if (!value) return [{ kind: 'return', span }];
  if (routine.result) {
    return [{ kind: 'return', value: checkConverted(context, value, routine.result), span }];
  }
  const expression = checkEffect(context, value);
  if (hasValue(expression)) {
    fail(value.span, `'${routine.name}' is void, so it cannot return a value`);
  }
  return [
    { kind: 'evaluate', operand: expression, span },
    { kind: 'return', span },
  ];
}
