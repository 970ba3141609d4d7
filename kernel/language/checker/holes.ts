import type {
  Decision,
  Declaration,
  Expression,
  Hole,
  Statement,
  Variable,
} from '../../core/core.ts';
import { ACTIVATION_NAMES, isActivationName, type Layer } from '../../core/layers.ts';
import { hasEffect, reads } from '../../core/walk.ts';
import { counted, didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { DECODERS } from './decoders.ts';
import { checkTarget, checkValue } from './expressions.ts';

export function checkHole(context: Context, node: Syntax.Hole): Statement {
  const { span } = node;
  if (node.observed.length > LIMITS.observed) {
    fail(node.observed[LIMITS.observed].span, `a hole observes at most ${LIMITS.observed} values`);
  }
  const target = node.target && checkTarget(context, node.target);
  const written = node.observed.map((value) => checkValue(context, value));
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
  const copies = needsCopies(written, writtenDecisions) ? written.map(copyOf) : [];
  const observed = written.map((value, index): Expression =>
    copies[index]
      ? { kind: 'place', variable: copies[index].variable, indexes: [], span: value.span }
      : value,
  );
  const decisions = copies.length > 0 ? decide(observed) : writtenDecisions;
  const hole: Hole = { kind: 'hole', observed, written, layers, decisions, writtenDecisions, span };
  context.decisionCount += decisions.length;
  if (context.decisionCount > LIMITS.decisions) {
    fail(span, `a sketch's holes make at most ${counted(LIMITS.decisions, 'decision')}`);
  }
  // Each decision evaluates the observed values anew.
  decisions.forEach(() => context.countHoleParts(observed, span));
  context.holes.push(hole);
  return copies.length > 0 ? { kind: 'block', body: [...copies, hole], span } : hole;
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

function copyOf(value: Expression, index: number): Declaration {
  const { span } = value;
  const name = `observed${index + 1}`;
  const variable: Variable = { name, span, storage: 'local', dimensions: [], readOnly: true };
  return { kind: 'declare', variable, cells: [{ indexes: [], value }], span };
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
