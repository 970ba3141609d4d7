// The corners of the lower convex hull of `length` evenly spaced points.
import { integers, naturals } from './draw.ts';
import type { Task } from './task.ts';

/** Every line that leaves a corner is steeper than every line that reaches it. */
function isCorner(height: readonly number[], point: number): boolean {
  const slopes = height.map((level, other) => (level - height[point]) / (other - point));
  return Math.max(...slopes.slice(0, point)) < Math.min(...slopes.slice(point + 1));
}

export const hull: Task = {
  name: 'hull',
  train: { examples: 256, lengths: [4, 5, 6] },
  test: { examples: 32, lengths: [48] },
  example(random, length, purpose) {
    const height = integers(random, length, 0, purpose === 'test' ? 99 : 9);
    const corners = naturals(length).filter((point) => isCorner(height, point));
    const spare = Array<null>(length - corners.length).fill(null);
    return {
      input: { height },
      output: { corners: [...corners, ...spare], count: corners.length },
    };
  },
};
