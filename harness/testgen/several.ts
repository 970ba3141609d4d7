import type { Random } from '../../kernel/index.ts';

/** From `least` to `most` things, each drawn in turn. */
export function several<Drawn>(
  random: Random,
  least: number,
  most: number,
  draw: (index: number) => Drawn,
): Drawn[] {
  return Array.from({ length: least + random.below(most - least + 1) }, (_, index) => draw(index));
}
