// The arithmetic of dvm/perception/forward.ts in Python. A layer is a function from one flat list to the next.
import type { Routine } from '../../core/core.ts';
import { indented, listing, printDouble } from '../../core/text/lines.ts';
import { wrapTo } from '../../core/types.ts';
import { countIn } from '../../dvm/data.ts';
import {
  type Convolution,
  type Dense,
  type Extent,
  extentAfter,
  type Perceiver,
  type Stage,
  type ValueEncoder,
} from '../../dvm/perception/perception.ts';
import { annotationsOf } from '../annotations.ts';
import type { Context } from './context.ts';
import { ACTIVATIONS } from './network.ts';

/** With its margin, a line then has fewer than 80 characters. */
const ENCODED_WIDTH = 68;

export const PERCEIVER_SUPPORT = {
  flattened: `
def $flattened(value):
    """All the numbers in a value, row by row."""
    units = [value]
    while units and hasattr(units[0], "__len__"):
        units = [item for row in units for item in row]
    return [float(unit) for unit in units]`,
  one_hot: `
def $one_hot(low, high):
    return lambda units: [int(units[0] == value) for value in range(low, high + 1)]`,
  channels_last: `
def $channels_last(channels):
    def layer(units):
        places = len(units) // channels
        return [unit for place in range(places) for unit in units[place::places]]
    return layer`,
  squashed: `
def $squashed(unit):
    """What is further than 4 from 0 is bent to stay within 8."""
    return 8 - 16 / unit if unit > 4 else -8 - 16 / unit if unit < -4 else unit`,
  standardise: `
def $standardise(count, centres, scales):
    """Each channel has its own centre and scale."""
    def layer(units):
        if len(units) != count:
            raise ValueError(f"the network takes {count} numbers here, not {len(units)}")
        pairs = itertools.cycle(zip(centres, scales))
        return [$squashed((unit - centre) * scale) for unit, (centre, scale) in zip(units, pairs)]
    return layer`,
  activation: `
def $activation(function):
    return lambda units: [function(unit) for unit in units]`,
  linear: `
def $linear(width, encoded):
    """The text has floats of 32 bits in Base64: the bias, and then a row for each input."""
    data = base64.b64decode(encoded)
    numbers = struct.unpack(f"<{len(data) // 4}f", data)
    outputs = [(numbers[at], numbers[width + at::width]) for at in range(width)]
    total, mul = builtins.sum, operator.mul
    return lambda units: [total(map(mul, weights, units), bias) for bias, weights in outputs]`,
  windows: `
def $windows(extent, size, stride, units):
    """The numbers in each square of a picture, whose channels vary fastest."""
    rows, columns, channels = extent
    width = columns * channels
    lines = [units[at:at + width] for at in range(0, len(units), width)]
    for top in range(0, rows - size + 1, stride):
        for left in range(0, columns - size + 1, stride):
            window = []
            for line in lines[top:top + size]:
                window += line[left * channels:(left + size) * channels]
            yield window`,
  convolution: `
def $convolution(extent, size, stride, weigh):
    """Applies a linear layer to each square."""
    def layer(units):
        squares = $windows(extent, size, stride, units)
        return [unit for square in squares for unit in weigh(square)]
    return layer`,
  pool: `
def $pool(extent, size):
    """Keeps the greatest number of each channel in each square."""
    def layer(units):
        squares, channels = $windows(extent, size, size, units), extent[2]
        return [max(square[at::channels]) for square in squares for at in range(channels)]
    return layer`,
  through: `
def $through(layers, value):
    units = $flattened(value)
    for layer in layers:
        units = layer(units)
    return units`,
};

/** `after` follows the call. */
function printLinear(
  { support }: Context,
  { bias, weights }: Convolution | Dense,
  before: string,
  after: string,
): string[] {
  const bytes = Buffer.alloc(4 * (bias.length + weights.length));
  bias.concat(weights).forEach((value, at) => bytes.writeFloatLE(value, 4 * at));
  const text = bytes.toString('base64');
  const lines = text.match(new RegExp(`.{1,${ENCODED_WIDTH}}`, 'g'))!;
  return [
    `${before}${support.use('linear')}(${bias.length}, """`,
    ...indented(lines),
    `""")${after}`,
  ];
}

function printStages(context: Context, stages: readonly Stage[], first: Extent): string[] {
  const { support } = context;
  let next = first;
  return stages.flatMap((stage) => {
    const extent = `(${next.join(', ')})`;
    next = extentAfter(next, stage);
    if (stage.kind === 'linear') return printLinear(context, stage, '', ',');
    if (stage.kind === 'pool') return `${support.use('pool')}(${extent}, size=${stage.size}),`;
    if (stage.kind !== 'conv') return `${support.use('activation')}(${ACTIVATIONS[stage.kind]}),`;
    const shape = `size=${stage.size}, stride=${stage.stride}`;
    return printLinear(
      context,
      stage,
      `${support.use('convolution')}(${extent}, ${shape}, weigh=`,
      '),',
    );
  });
}

function printEncoder(context: Context, encoder: ValueEncoder): string[] {
  const { support } = context;
  const { extent, hasChannelsFirst, centres, scales, range, stages } = encoder;
  const lists = Object.entries({ centres, scales }).flatMap(([name, numbers]) =>
    listing(`${name}=`, '[]', numbers.map(printDouble), ','),
  );
  return [
    ...(range?.isOneHot ? [`${support.use('one_hot')}(${range.low}, ${range.high}),`] : []),
    ...(hasChannelsFirst ? [`${support.use('channels_last')}(${extent[2]}),`] : []),
    `${support.use('standardise')}(`,
    ...indented([`count=${countIn(extent)},`, ...lists]),
    '),',
    ...printStages(context, stages, extent),
  ];
}

/** Of the list of layers that is one part of a routine's network. */
function nameOfPart({ names }: Context, routine: Routine, part: string): string {
  return names.add(`${names.of(routine)}_${part}`.toUpperCase());
}

/** The parts of the routine's network, if it has one. */
export function printLayers(context: Context, routine: Routine): string[][] {
  const { perceiver } = annotationsOf(routine);
  if (!perceiver) return [];
  const define = (part: string, layers: string[]): string[] => [
    `${nameOfPart(context, routine, part)} = [`,
    ...indented(layers),
    ']',
  ];
  return [
    ...perceiver.encoders.map((each, at) =>
      define(`encoder${at + 1}`, printEncoder(context, each)),
    ),
    define('head', printStages(context, perceiver.head, [1, 1, 0])),
  ];
}

/** The statements that end the routine. */
export function printPerceiving(
  context: Context,
  routine: Routine,
  { uses, outcomes }: Perceiver,
): string[] {
  const { names, support } = context;
  const [features, scores] = ['features', 'scores'].map((stem) => names.add(stem));
  const through = (part: string, value: string): string =>
    `${support.use('through')}(${nameOfPart(context, routine, part)}, ${value})`;
  const answers = outcomes.map((outcome) => `${wrapTo(routine.result!, outcome)}`);
  return [
    ...routine.parameters.map(
      (parameter, at) =>
        `${features} ${at ? '+=' : '='} ${through(`encoder${uses[at] + 1}`, names.of(parameter))}`,
    ),
    `${scores} = ${through('head', features)}`,
    ...listing('return ', '[]', answers, `[${scores}.index(max(${scores}))]`),
  ];
}
