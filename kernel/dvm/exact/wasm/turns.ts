// How much a turn does. One may be three steps or three thousand, so their number alone does not say
// whether a run is worth compiling.
import type { Executable } from '../../steps.ts';
import type { Site } from '../generate.ts';
import { sizeOf } from './routines.ts';

/** For each exit that counts a turn, the steps of the routine that it calls or of the loop that it closes. */
export function stepsPerTurn({ routines }: Executable): Map<Site, number> {
  const sizes = routines.map(sizeOf);
  const lengths = new Map<Site, number>();
  for (const { blocks } of routines) {
    const starts: number[] = [];
    let end = 0;
    blocks.forEach((block, index) => {
      if (!block) return;
      const { steps, exit } = block;
      starts[index] = end;
      end += steps.length + 1;
      const head = Math.min(index, ...exit.next);
      lengths.set(exit, exit.kind === 'call' ? sizes[exit.routine] : end - starts[head]);
    });
  }
  return lengths;
}
