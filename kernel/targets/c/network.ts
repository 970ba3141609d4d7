// The body of a routine that computes a network.
import type { Routine } from '../../core/core.ts';
import { remembered } from '../../core/remembered.ts';
import { listing, printDouble } from '../../core/text/lines.ts';
import { isOneHot } from '../../dvm/model/encoders.ts';
import type { NetworkFilling } from '../../dvm/model/model.ts';
import { featureCountOf } from '../../dvm/model/network.ts';
import type { Context } from './context.ts';
import { printInteger } from './numbers.ts';
import type { SupportName } from './support.ts';

/** Gathers the arrays of a network, each once, and the calls that compute it. */
export class NetworkWriter {
  private readonly arrays = new Map<string, string[]>();
  readonly code: string[];

  constructor(
    readonly context: Context,
    first: readonly string[] = [],
  ) {
    this.code = [...first];
  }

  private define(stem: string, print: (name: string) => string[]): string {
    const name = this.context.names.add(stem);
    remembered(this.arrays, name, () => print(name));
    return name;
  }

  doubles(stem: string, values: readonly number[], print = printDouble): string {
    return this.define(stem, (name) =>
      listing(`static const double ${name}[] = `, '{}', values.map(print), ';'),
    );
  }

  /** It is static, since a large picture's would not fit on the stack. */
  buffer(stem: string, count: number): string {
    return this.define(stem, (name) => [`static double ${name}[${count}];`]);
  }

  perform(name: SupportName, ...operands: (string | number)[]): void {
    const { support } = this.context;
    this.code.push(`${support.use(name)}(${operands.join(', ')});`);
  }

  /** The whole body, which gives the outcome with the highest of the `scores`. */
  choosing(outcomes: readonly number[], scores: string): string[] {
    const values = outcomes.map((each) => printInteger(each).text);
    const answers = this.define('outcomes', (name) =>
      listing(`static const int ${name}[] = `, '{}', values, ';'),
    );
    const best = `${this.context.support.use('highest')}(${outcomes.length}, ${scores})`;
    return [...[...this.arrays.values()].flat(), ...this.code, `return ${answers}[${best}];`];
  }
}

export function printNetwork(
  context: Context,
  { parameters }: Routine,
  { network, outcomes }: NetworkFilling,
): string[] {
  const { names } = context;
  const out = new NetworkWriter(context);
  let [units, count] = [names.add('features'), featureCountOf(network)];
  const given = [
    parameters.length,
    `(int[]) {${parameters.map((parameter) => names.of(parameter)).join(', ')}}`,
  ];
  out.code.push(`double ${units}[${count}];`);
  if (isOneHot(network)) {
    const { embeddings } = network;
    out.perform(
      'embed',
      ...given,
      embeddings[0].length,
      out.doubles('embeddings', embeddings.flat()),
      units,
    );
  } else {
    const { centres, scales, waves } = network;
    out.perform(
      'encode',
      ...given,
      out.doubles('centres', centres),
      out.doubles('scales', scales),
      waves.length,
      waves.length > 0 ? out.doubles('waves', waves.flat()) : '0',
      units,
    );
  }
  network.layers.forEach((layer, depth) => {
    if (layer.kind !== 'linear') return out.perform(`apply_${layer.kind}`, count, units);
    const [outputs, width] = [names.add(`layer${depth}`), layer.bias.length];
    const weights = out.doubles(`weights${depth}`, layer.weights.flat());
    out.code.push(`double ${outputs}[${width}];`);
    out.perform(
      'apply_linear',
      count,
      units,
      weights,
      out.doubles(`bias${depth}`, layer.bias),
      width,
      outputs,
    );
    [units, count] = [outputs, width];
  });
  return out.choosing(outcomes, units);
}
