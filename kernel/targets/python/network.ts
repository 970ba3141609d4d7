// The arithmetic of learning/network/network.ts in Python, with its sums in the same order.
import type { ActivationName } from '../../core/layers.ts';
import { indented, listing, printDouble } from '../../core/text/lines.ts';
import { isOneHot } from '../../dvm/model/encoders.ts';
import type { NetworkFilling } from '../../dvm/model/model.ts';

export const ACTIVATIONS: Record<ActivationName, string> = {
  tanh: 'math.tanh',
  sigmoid: 'lambda x: 1 / (1 + math.exp(min(-x, 700)))',
  relu: 'lambda x: max(0, x)',
};

export const NETWORK_SUPPORT = {
  encode: `
def $encode(network, *observed):
    """The features: each observed value, scaled, and then a cosine and a sine for each wave."""
    offsets = [value - centre for value, centre in zip(observed, network["centres"])]
    units = [offset * scale for offset, scale in zip(offsets, network["scales"])]
    for wave in network["waves"]:
        phase = 0
        for rate, offset in zip(wave, offsets):
            phase += rate * offset
        units += [math.cos(phase), math.sin(phase)]
    return units`,
  embed: `
def $embed(network, *units):
    """The features: the embedding's row for each of the one-hot units."""
    return [feature for unit in units for feature in network["embeddings"][unit]]`,
  answer: `
def $answer(network, units):
    """The outcome to which the network gives its highest score for these features."""
    for layer in network["layers"]:
        if isinstance(layer, list):
            inputs, (units, *weights) = units, layer
            for value, row in zip(inputs, weights):
                units = [unit + value * weight for unit, weight in zip(units, row)]
        else:
            units = [layer(unit) for unit in units]
    return network["outcomes"][units.index(max(units))]`,
};

/** A linear layer is a list: its bias, and then a row of weights for each input. */
export function printNetwork(name: string, { network, outcomes }: NetworkFilling): string[] {
  const floats = (values: readonly number[]): string[] => values.map(printDouble);
  const layers = network.layers.flatMap((layer) =>
    layer.kind === 'linear'
      ? listing('', '[]', [layer.bias, ...layer.weights].map(floats), ',')
      : [`${ACTIVATIONS[layer.kind]},`],
  );
  const encoder = isOneHot(network)
    ? listing('"embeddings": ', '[]', network.embeddings.map(floats), ',')
    : [
        ...listing('"centres": ', '[]', floats(network.centres), ','),
        ...listing('"scales": ', '[]', floats(network.scales), ','),
        ...listing('"waves": ', '[]', network.waves.map(floats), ','),
      ];
  const fields = [
    ...encoder,
    ...['"layers": [', ...indented(layers), '],'],
    ...listing('"outcomes": ', '[]', outcomes.map(String), ','),
  ];
  return [`${name} = {`, ...indented(fields), '}'];
}
