import { converted, literal, placeOf, temporary, typeOf } from '../../core/build.ts';
import type { Declaration, Expression, Statement } from '../../core/checked.ts';
import type { Case, Routine } from '../../core/core.ts';
import { type DecisionShape, type Hole, NO_TARGET, problemWithShapes } from '../../core/holes.ts';
import { isRealPlace } from '../../core/queries.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { INT, type IntegerType, promoted } from '../../core/types.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import { counted, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { type Decision, DECODERS, type ValueDecision } from './decoders.ts';
import { asInteger, checkAnyOrReal } from './expressions.ts';
import { factsOf } from './hole-facts.ts';
import { checkLayers, listOrGuess } from './layers.ts';
import { notationOf } from './notations.ts';
import { withoutLong } from './numbers.ts';
import { checkTarget } from './places.ts';
import { observedShape } from './reals.ts';

export function checkHole(context: Context, node: Syntax.Hole): Statement {
  const { span } = node;
  const earlierTemporaries = context.current.temporaries.length;
  const target = node.target && checkTarget(context, node.target);
  const { values: written, shapes } = checkObserved(context, node.observed);
  const layers = checkLayers(context, node.layers, shapes ?? []);
  const { name, operands } = node.decoder;
  const decoder =
    DECODERS.get(name.name) ??
    fail(
      name.span,
      `there is no decoder '${name.name}'`,
      listOrGuess(name.name, [...DECODERS.keys()]),
    );
  const earlierParts = context.holeParts;
  const decide = (observed: Expression[]): Decision[] => {
    context.holeParts = earlierParts;
    return decoder({ context, span: name.span, target, observed, written, operands });
  };

  // Actions and rules may mention an observed value many times, so one that would not come out the
  // same again is first put into a variable.
  const writtenDecisions = decide(written);
  const copies: Statement[] = [];
  const observed = needsCopies(written, writtenDecisions)
    ? written.map((value, at) => copyOf(value, `seen${at + 1}`, copies))
    : written;
  const decisions = copies.length > 0 ? decide(observed) : writtenDecisions;
  const body = addHole(context, { ...layers, shapes, span }, written, writtenDecisions).flatMap(
    (callee, at) => {
      // Each decision evaluates the observed values anew.
      context.countHoleParts(observed, span);
      return carryingOut(decisions[at], { kind: 'call', callee, operands: observed, span });
    },
  );
  // The hole declares its own temporaries, since its block is printed in its place once it is filled.
  const own = context.current.temporaries
    .splice(earlierTemporaries)
    .map((variable): Declaration => ({ kind: 'declare', variable, cells: [], span }));
  return {
    kind: 'block',
    body: [...own, ...copies, ...body],
    hole: context.holes.length - 1,
    span,
  };
}

export function checkObserved(
  context: Context,
  nodes: readonly Syntax.Expression[],
): { values: Expression[]; shapes: Hole['shapes'] } {
  const excess = nodes.at(LIMITS.observed);
  if (excess) fail(excess.span, `a hole observes at most ${LIMITS.observed} values`);
  const values = nodes.map((node) => {
    const value = checkAnyOrReal(context, node);
    if (isRealPlace(value)) return value;
    return withoutLong(asInteger(value, 'a hole observes a whole array only if it is of float'));
  });
  if (!values.some(isRealPlace)) return { values, shapes: undefined };
  const shapes: number[][] = [];
  for (const value of values) {
    shapes.push(observedShape(context, value));
    const problem = problemWithShapes(shapes);
    if (problem) fail(value.span, problem);
  }
  return { values, shapes };
}

/** Gives the routines that stand for its decisions. Their parameters are named after what it observes. */
export function addHole(
  context: Context,
  form: Pick<Hole, 'shapes' | 'pictureLayers' | 'layers' | 'isShort' | 'span'>,
  observed: readonly Expression[],
  decisions: readonly (Decision | ValueDecision)[],
): Routine[] {
  const { span } = form;
  if (context.current.isProperty) {
    fail(
      span,
      'a property cannot have a hole',
      'put the hole in a function that the property calls',
    );
  }
  const types = observed.map(typeOf);
  const number = context.holes.push({
    ...form,
    observed: observed.map(textFor),
    types: types.some(({ name }) => name !== 'int') ? types.map(({ name }) => name) : undefined,
    decisions: decisions.map(shapeOf),
    facts: factsOf(observed, decisions, (type) => notationOf(context, type)),
    owner: context.current.routine?.name,
  });
  const first = context.decisionCount;
  context.decisionCount += decisions.length;
  if (context.decisionCount > LIMITS.decisions) {
    fail(span, `a sketch's holes make at most ${counted(LIMITS.decisions, 'decision')}`);
  }
  const parameters = observed.map((value, at) => ({
    ...temporary(value.kind === 'place' ? value.variable.name : 'value', span, types[at]),
    dimensions: form.shapes?.[at].map((length) => literal(length, span)) ?? [],
  }));
  return decisions.map((decision, at) => {
    const name = `hole${number}${decisions.length > 1 ? `_${at + 1}` : ''}`;
    return { name, span, parameters, result: resultOf(decision), body: [], decision: first + at };
  });
}

/** An answer that nothing limits may be any 32 bits, and is converted afterwards. */
function resultOf(decision: Decision | ValueDecision): IntegerType {
  if (decision.kind === 'action') return INT;
  return decision.values || decision.range ? decision.type : promoted(decision.type);
}

function textFor(node: Expression): string {
  return printExpression(node, 0, { isDecimal: true });
}

function shapeOf(decision: Decision | ValueDecision): DecisionShape {
  if (decision.kind === 'action') {
    return {
      kind: 'action',
      actions: decision.actions.map((effects) => effects.map(textFor).join(', ') || 'nop'),
    };
  }
  const { target, values, range, type } = decision;
  return {
    kind: 'value',
    target: target ? textFor(target) : NO_TARGET,
    values: values?.map((value) => value | 0),
    range,
    type: type.name === 'int' ? undefined : type.name,
  };
}

/** A hole decides before it finds its target. */
function carryingOut(decision: Decision, asking: Expression): Statement[] {
  const { span } = asking;
  const evaluation = (operand: Expression): Statement => ({ kind: 'evaluate', operand, span });
  if (decision.kind === 'value') {
    const { target: place } = decision;
    const kept = hasEffect(place) ? [keeping('value', asking)] : [];
    const value = converted(kept[0] ? placeOf(kept[0].variable) : asking, decision.type);
    return [...kept, evaluation({ kind: 'assign', place, value, span })];
  }
  const cases = decision.actions.map((_, at): Case => ({
    kind: 'case',
    value: literal(at, span),
    span,
  }));
  const body = decision.actions.flatMap((effects, at): Statement[] => [
    cases[at],
    { kind: 'block', body: effects.map(evaluation), span },
    { kind: 'break', span },
  ]);
  return [{ kind: 'switch', subject: asking, cases, body: { kind: 'block', body, span }, span }];
}

function needsCopies(observed: Expression[], decisions: Decision[]): boolean {
  const targets = decisions.flatMap((made) => (made.kind === 'value' ? [made.target] : []));
  const writtenEarly = new Set(targets.slice(0, -1).map(({ variable }) => variable));
  return (
    [...observed, ...targets].some(hasEffect) ||
    observed.some((value) => reads(value, writtenEarly))
  );
}

/** What comes out the same after the statements that it adds to `out`. Floats never change, so their indexes will do. */
function copyOf(value: Expression, name: string, out: Statement[]): Expression {
  const { span } = value;
  if (isRealPlace(value)) {
    const place = { ...value, indexes: value.indexes.map((index) => copyOf(index, 'index', out)) };
    out.push({ kind: 'evaluate', operand: place, span });
    return place;
  }
  const declaration = keeping(name, value);
  out.push(declaration);
  return placeOf(declaration.variable, [], span);
}

function keeping(name: string, value: Expression): Declaration {
  const { span } = value;
  return {
    kind: 'declare',
    variable: temporary(name, span, typeOf(value)),
    cells: [{ indexes: [], value }],
    span,
  };
}
