// The body of a routine that computes a network.
import type { Routine } from '../../core/core.ts';
import { listing, printDouble } from '../../core/text/lines.ts';
import { isOneHot } from '../../dvm/model/encoders.ts';
import type { NetworkFilling } from '../../dvm/model/model.ts';
import { featureCountOf } from '../../dvm/model/network.ts';
import type { Context } from './context.ts';
import { printInteger } from './numbers.ts';
import type { SupportName } from './support.ts';

export function printNetwork(
  { names, support }: Context,
  { parameters }: Routine,
  { network, outcomes }: NetworkFilling,
): string[] {
  const data: string[][] = [];
  const code: string[] = [];
  const constant = (stem: string, type: string, values: string[]): string => {
    data.push(listing(`static const ${type} ${names.add(stem)}[] = `, '{}', values, ';'));
    return names.add(stem);
  };
  const doubles = (stem: string, values: number[]): string =>
    constant(stem, 'double', values.map(printDouble));
  const perform = (name: SupportName, ...operands: (string | number)[]): void => {
    code.push(`${support.use(name)}(${operands.join(', ')});`);
  };

  let [units, count] = [names.add('features'), featureCountOf(network)];
  const given = [
    parameters.length,
    `(int[]) {${parameters.map((parameter) => names.of(parameter)).join(', ')}}`,
  ];
  code.push(`double ${units}[${count}];`);
  if (isOneHot(network)) {
    const { embeddings } = network;
    perform(
      'embed',
      ...given,
      embeddings[0].length,
      doubles('embeddings', embeddings.flat()),
      units,
    );
  } else {
    const { centres, scales, waves } = network;
    perform(
      'encode',
      ...given,
      doubles('centres', centres),
      doubles('scales', scales),
      waves.length,
      waves.length > 0 ? doubles('waves', waves.flat()) : '0',
      units,
    );
  }
  network.layers.forEach((layer, depth) => {
    if (layer.kind !== 'linear') return perform(`apply_${layer.kind}`, count, units);
    const [outputs, width] = [names.add(`layer${depth}`), layer.bias.length];
    const weights = doubles(`weights${depth}`, layer.weights.flat());
    code.push(`double ${outputs}[${width}];`);
    perform(
      'apply_linear',
      count,
      units,
      weights,
      doubles(`bias${depth}`, layer.bias),
      width,
      outputs,
    );
    [units, count] = [outputs, width];
  });
  const answers = constant(
    'outcomes',
    'int',
    outcomes.map((each) => printInteger(each).text),
  );
  return [
    ...data.flat(),
    ...code,
    `return ${answers}[${support.use('highest')}(${count}, ${units})];`,
  ];
}
