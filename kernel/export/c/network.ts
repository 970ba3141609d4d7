// The body of a routine that computes a network.
import type { Routine } from '../../language/sketch.ts';
import type { NetworkFilling } from '../../learning/model.ts';
import { listing, printDouble } from '../text/lines.ts';
import type { Context } from './context.ts';
import { printNumber } from './expressions.ts';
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

  const { centres, scales, waves, layers } = network;
  let [units, count] = [names.add('features'), parameters.length + 2 * waves.length];
  code.push(`double ${units}[${count}];`);
  perform(
    'encode',
    parameters.length,
    `(int[]) {${parameters.map((parameter) => names.of(parameter)).join(', ')}}`,
    doubles('centres', centres),
    doubles('scales', scales),
    waves.length,
    waves.length > 0 ? doubles('waves', waves.flat()) : '0',
    units,
  );
  layers.forEach((layer, depth) => {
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
    outcomes.map((each) => printNumber(each).text),
  );
  return [
    ...data.flat(),
    ...code,
    `return ${answers}[${support.use('highest')}(${count}, ${units})];`,
  ];
}
