// The parts of a backward pass that only move slopes to their places. TensorFlow.js has no quick operation for them on wasm.
import type { Link } from './plan.ts';

/** Adds up rows that are as long as `into`. */
export function addRows(rows: Float32Array, into: Float32Array): void {
  const width = into.length;
  for (let from = 0; from < rows.length; from += width) {
    for (let at = 0; at < width; at++) into[at] += rows[from + at];
  }
}

/** Gives each slope of a pool's output to the first place in its square that held the greatest number. `into` starts as zeros. */
export function unpool(
  { size, before, after }: Link & { kind: 'pool' },
  input: Float32Array,
  output: Float32Array,
  slopes: Float32Array,
  into: Float32Array,
): void {
  const [rows, columns, channels] = before;
  const line = columns * channels;
  for (let picture = 0, from = 0; from < slopes.length; picture += rows * line) {
    for (let row = 0; row < after[0]; row++) {
      for (let column = 0; column < after[1]; column++) {
        const corner = picture + size * (row * line + column * channels);
        for (let channel = 0; channel < channels; channel++, from++) {
          const greatest = output[from];
          let place = 0;
          for (let down = size - 1; down >= 0; down--) {
            for (let across = size - 1; across >= 0; across--) {
              const at = corner + down * line + across * channels + channel;
              // This is a choice without a branch, which would be mispredicted half the time.
              place += (at - place) & -Number(input[at] === greatest);
            }
          }
          into[place] = slopes[from];
        }
      }
    }
  }
}

/** Adds the slopes of each patch that a convolution read to the places that it covered (col2im). `into` starts as zeros. */
export function addPatches(
  { size, stride, padding, before, after }: Link & { kind: 'conv' },
  patches: Float32Array,
  into: Float32Array,
): void {
  const [rows, columns, channels] = before;
  const [line, patchLine] = [columns * channels, size * channels];
  for (let picture = 0, patch = 0; patch < patches.length; picture += rows * line) {
    for (let place = 0; place < after[0] * after[1]; place++, patch += size * patchLine) {
      const top = Math.floor(place / after[1]) * stride - padding;
      const left = ((place % after[1]) * stride - padding) * channels;
      const [first, end] = [Math.max(0, -left), Math.min(patchLine, line - left)];
      for (let row = Math.max(0, -top); row < Math.min(size, rows - top); row++) {
        const [from, to] = [patch + row * patchLine, picture + (top + row) * line + left];
        for (let at = first; at < end; at++) into[to + at] += patches[from + at];
      }
    }
  }
}
