// What fills a hole that observes real numbers, as plain data. Each number is one of 32 bits.
import type { ActivationName } from '../../core/layers.ts';

/** Rows, columns and channels, with the channel varying fastest. A plain vector has one row and one column. */
export type Extent = readonly [rows: number, columns: number, channels: number];

/** The weights are ordered by row, column, input channel and output channel. */
export interface Convolution {
  readonly kind: 'conv';
  readonly size: number;
  readonly stride: number;
  readonly weights: readonly number[];
  readonly bias: readonly number[];
}

/** It takes its input as one vector. The weights are ordered by input, and then by output. */
export interface Dense {
  readonly kind: 'linear';
  readonly weights: readonly number[];
  readonly bias: readonly number[];
}

/** A pool gives the greatest number in each square, and leaves out the rows and columns that fill none. */
export type Stage =
  | Convolution
  | Dense
  | { readonly kind: 'pool'; readonly size: number }
  | { readonly kind: ActivationName };

/** Of the large arrays in training: the range of their numbers, and the least distance from 0 that each reached unless it was blank. */
export interface Magnitudes {
  readonly low: number;
  readonly high: number;
  readonly faintest: number;
}

/** Turns one observed value into features. */
export interface ValueEncoder {
  readonly extent: Extent;
  /** The sketch's array has its channels first, and is rearranged before anything else. */
  readonly hasChannelsFirst?: boolean;
  /** For each channel. A number x becomes `(x - centre) * scale`, and is then squashed to within ±8. */
  readonly centres: readonly number[];
  readonly scales: readonly number[];
  /**
   * Of an integer, in its type's own values: its range in training, beyond which the hole has no answer. With `isOneHot`
   * the extent has a channel for each value in that range, which is 1 for the value itself and otherwise 0.
   */
  readonly range?: { readonly low: number; readonly high: number; readonly isOneHot: boolean };
  readonly magnitudes?: Magnitudes;
  readonly stages: readonly Stage[];
}

/** A network. Its head takes the features of all observed values end to end, and gives a score for each outcome. */
export interface Perceiver {
  readonly kind: 'perceiver';
  readonly encoders: readonly ValueEncoder[];
  /** For each observed value, the position of its encoder. Arrays of one shape share one. */
  readonly uses: readonly number[];
  readonly head: readonly Stage[];
  readonly outcomes: readonly number[];
}

/** `measurement` counts through all the numbers that the hole observes, integers too. It is `below` if less than the limit. */
export type ThresholdTree =
  | { readonly outcome: number }
  | {
      readonly measurement: number;
      /** Another, which is taken from it first. Both are floats, and so is their difference. */
      readonly minus?: number;
      readonly limit: number;
      readonly below: ThresholdTree;
      readonly above: ThresholdTree;
    };

export interface Thresholds {
  readonly kind: 'thresholds';
  readonly tree: ThresholdTree;
}

export type Perception = Perceiver | Thresholds;

/** Of what a stage gives. */
export function extentAfter(extent: Extent, stage: Stage): Extent {
  const [rows, columns, channels] = extent;
  if (stage.kind === 'linear') return [1, 1, stage.bias.length];
  if (stage.kind === 'pool') {
    return [Math.floor(rows / stage.size), Math.floor(columns / stage.size), channels];
  }
  if (stage.kind !== 'conv') return extent;
  const { size, stride, bias } = stage;
  const along = (length: number): number => Math.floor((length - size) / stride) + 1;
  return [along(rows), along(columns), bias.length];
}

export function featuresOf({ extent, stages }: ValueEncoder): number {
  const [rows, columns, channels] = stages.reduce(extentAfter, extent);
  return rows * columns * channels;
}
