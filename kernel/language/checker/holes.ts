import { converted, literal, placeOf, temporary, typeOf } from '../../core/build.ts';
import type { Declaration, Expression, Statement } from '../../core/checked.ts';
import type { Case, Routine } from '../../core/core.ts';
import { type DecisionShape, type Hole, NO_TARGET } from '../../core/holes.ts';
import { ACTIVATION_NAMES, isActivationName, type Layer } from '../../core/layers.ts';
import { printExpression } from '../../core/text/print-expression.ts';
import { INT, type IntegerType, promoted } from '../../core/types.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import { counted, didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { type Decision, DECODERS, type ValueDecision } from './decoders.ts';
import { checkValue } from './expressions.ts';
import { factsOf } from './hole-facts.ts';
import { notationOf } from './notations.ts';
import { checkTarget } from './places.ts';

export function checkHole(context: Context, node: Syntax.Hole): Statement {
  const { span } = node;
  const earlierTemporaries = context.current.temporaries.length;
  const target = node.target && checkTarget(context, node.target);
  const written = checkObserved(context, node.observed);
  const layers = node.layers.map((layer) => checkLayer(context, layer));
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
  const copies = needsCopies(written, writtenDecisions)
    ? written.map((value, at) => keeping(`seen${at + 1}`, value))
    : [];
  const observed = written.map((value, index): Expression =>
    copies[index]
      ? { kind: 'place', variable: copies[index].variable, indexes: [], span: value.span }
      : value,
  );
  const decisions = copies.length > 0 ? decide(observed) : writtenDecisions;
  const body = addHole(context, { layers, span }, written, writtenDecisions).flatMap(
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

export function checkObserved(context: Context, nodes: readonly Syntax.Expression[]): Expression[] {
  const excess = nodes.at(LIMITS.observed);
  if (excess) fail(excess.span, `a hole observes at most ${LIMITS.observed} values`);
  return nodes.map((value) => checkValue(context, value));
}

/** Gives the routines that stand for its decisions. Their parameters are named after what it observes. */
export function addHole(
  context: Context,
  form: Pick<Hole, 'layers' | 'isShort' | 'span'>,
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
  const parameters = observed.map((value, at) =>
    temporary(value.kind === 'place' ? value.variable.name : 'value', span, types[at]),
  );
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

function listOrGuess(name: string, known: string[]): string {
  return didYouMean(name, known) ?? `there are ${known.join(', ')}`;
}

function needsCopies(observed: Expression[], decisions: Decision[]): boolean {
  const targets = decisions.flatMap((made) => (made.kind === 'value' ? [made.target] : []));
  const writtenEarly = new Set(targets.slice(0, -1).map(({ variable }) => variable));
  return (
    [...observed, ...targets].some(hasEffect) ||
    observed.some((value) => reads(value, writtenEarly))
  );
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

function checkLayer(context: Context, { name, operands }: Syntax.Hole['layers'][number]): Layer {
  if (isActivationName(name.name)) {
    if (operands.length > 0) fail(operands[0].span, `${name.name}() takes nothing`);
    return { kind: name.name };
  }
  if (name.name !== 'linear') {
    fail(
      name.span,
      `there is no layer '${name.name}'`,
      listOrGuess(name.name, ['linear', ...ACTIVATION_NAMES]),
    );
  }
  if (operands.length !== 1) fail(name.span, 'linear takes its width, as in linear(16)');
  const width = context.constants.fix(checkValue(context, operands[0]), "a layer's width");
  if (width < 1 || width > LIMITS.layerWidth) {
    fail(operands[0].span, `a layer's width is from 1 to ${LIMITS.layerWidth}, not ${width}`);
  }
  return { kind: 'linear', width };
}
