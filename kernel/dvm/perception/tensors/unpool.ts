// Takes slopes back through a pool. On wasm, TensorFlow.js's own way costs as much as two convolutions.
import type { Link } from './plan.ts';

/** The first place in a square that holds `greatest`. A step to the right is `across`, and one down is `line`. */
function placeOf(
  greatest: number,
  input: Float32Array,
  corner: number,
  size: number,
  across: number,
  line: number,
): number {
  // The usual size does without branches, which would be mispredicted half the time.
  if (size === 2) {
    const isLower = +(input[corner] !== greatest) & +(input[corner + across] !== greatest);
    const left = corner + line * isLower;
    return left + across * +(input[left] !== greatest);
  }
  for (let left = corner; left < corner + size * line; left += line) {
    for (let at = left; at < left + size * across; at += across) {
      if (input[at] === greatest) return at;
    }
  }
  return corner;
}

/** Gives each slope of a pool's output to the place that its number came from. `into` starts as zeros. */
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
          into[placeOf(output[from], input, corner + channel, size, channels, line)] = slopes[from];
        }
      }
    }
  }
}
