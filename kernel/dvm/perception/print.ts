// What fills a hole that observes real numbers, in the sketch's own words.
import { sum } from 'd3-array';
import { printLayer } from '../../core/layers.ts';
import { printFloat } from '../../core/text/floats.ts';
import { counted } from '../../diagnostics/diagnostics.ts';
import { printRule } from '../model/print-rule.ts';
import type { DecisionSite } from '../steps.ts';
import type { Perceiver, Perception, Stage, ThresholdTree } from './perception.ts';
import { type Measured, thresholdRule } from './threshold-rule.ts';

function stagesOf({ encoders, head }: Perceiver): Stage[] {
  return [...encoders.flatMap(({ stages }) => stages), ...head];
}

/** With the biases. */
export function countWeights(perceiver: Perceiver): number {
  return sum(stagesOf(perceiver), (stage) =>
    'bias' in stage ? stage.weights.length + stage.bias.length : 0,
  );
}

function printStage(stage: Stage): string {
  if (!('bias' in stage)) return printLayer(stage);
  const { length } = stage.bias;
  return printLayer(
    stage.kind === 'conv'
      ? { kind: 'conv', channels: length, size: stage.size }
      : { kind: 'linear', width: length },
  );
}

/** As in a `transform`. Where several encoders have layers, each one's follow the values that it is for. */
export function printLayers({ hole }: DecisionSite, perceiver: Perceiver): string {
  const list = (stages: readonly Stage[]): string => stages.map(printStage).join(', ');
  const parts = perceiver.encoders.flatMap(({ stages }, encoder) => {
    const values = hole.observed.filter((_, at) => perceiver.uses[at] === encoder);
    return stages.length > 0 ? `for ${values.join(' and ')}: ${list(stages)}` : [];
  });
  if (parts.length < 2) return list(stagesOf(perceiver));
  return [...parts, `then ${list(perceiver.head)}`].join('; ');
}

function printTree(site: DecisionSite, tree: ThresholdTree): string[] {
  const { hole } = site;
  const { rule, comparisons } = thresholdRule(site, tree);
  const print = (part: Measured | number): string =>
    typeof part === 'number'
      ? printFloat(part)
      : hole.observed[part.value] + part.indexes.map((index) => `[${index}]`).join('');
  const tests = comparisons.map(
    ({ left, minus, operator, right }) =>
      `${print(left)}${minus ? ` - ${print(minus)}` : ''} ${operator} ${print(right)}`,
  );
  return printRule(rule, { ...site, hole: { ...hole, observed: [...hole.observed, ...tests] } });
}

/** Thresholds as a rule is printed, or one line about a network. */
export function printPerception(site: DecisionSite, filling: Perception): string[] {
  if (filling.kind === 'thresholds') return printTree(site, filling.tree);
  return [
    `a network of ${counted(countWeights(filling), 'weight')}: ${printLayers(site, filling)}`,
  ];
}
