// A hole's `transform`.
import type { Hole } from '../../core/holes.ts';
import {
  type AnyLayer,
  isLayerName,
  LAYER_NAMES,
  layerOf,
  operandsOfLayer,
  problemWithLayer,
  sortedLayers,
} from '../../core/layers.ts';
import { didYouMean, fail } from '../../diagnostics/diagnostics.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import type * as Syntax from '../syntax.ts';
import type { Context } from './context.ts';
import { checkValue } from './expressions.ts';

export function listOrGuess(name: string, known: readonly string[]): string {
  return didYouMean(name, known) ?? `there are ${known.join(', ')}`;
}

function checkLayer(
  context: Context,
  { name: { name, span }, operands }: Syntax.Hole['layers'][number],
): AnyLayer {
  if (!isLayerName(name)) fail(span, `there is no layer '${name}'`, listOrGuess(name, LAYER_NAMES));
  const wanted = operandsOfLayer(name);
  if (wanted.length === 0 && operands.length > 0) fail(operands[0].span, `${name}() takes nothing`);
  if (operands.length !== wanted.length) {
    const [roles, examples] = [wanted.map(({ role }) => role), wanted.map(({ usual }) => usual)];
    fail(
      span,
      `${name} takes its ${roles.join(' and its ')}, as in ${name}(${examples.join(', ')})`,
    );
  }
  return layerOf(name, ({ role }, at) => {
    const value = context.constants.fix(checkValue(context, operands[at]), `a layer's ${role}`);
    const most = LIMITS.layerWidth;
    if (value >= 1 && value <= most) return value;
    return fail(operands[at].span, `a layer's ${role} is from 1 to ${most}, not ${value}`);
  });
}

/** `shapes` are those of the observed values. */
export function checkLayers(
  context: Context,
  nodes: Syntax.Hole['layers'],
  shapes: readonly (readonly number[])[],
): Pick<Hole, 'pictureLayers' | 'layers'> {
  const layers: AnyLayer[] = [];
  for (const node of nodes) {
    const layer = checkLayer(context, node);
    const problem = problemWithLayer(layer, layers, shapes);
    if (problem) fail(node.name.span, problem);
    layers.push(layer);
  }
  return sortedLayers(layers);
}
