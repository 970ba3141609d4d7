// The sum of the points on a word's tiles, in the English game.
import { integers } from './draw.ts';
import type { Task } from './task.ts';

const TILES_BY_POINTS = ['', 'AEILNORSTU', 'DG', 'BCMP', 'FHVWY', 'K', '', '', 'JX', '', 'QZ'];

function pointsOf(letter: number): number {
  const tile = String.fromCharCode('A'.charCodeAt(0) + letter);
  return TILES_BY_POINTS.findIndex((tiles) => tiles.includes(tile));
}

export const scrabble: Task = {
  name: 'scrabble',
  train: { examples: 128, lengths: [3, 4, 5, 6] },
  test: { examples: 32, lengths: [64] },
  example(random, length) {
    const word = integers(random, length, 0, 25);
    const score = word.reduce((sum, letter) => sum + pointsOf(letter), 0);
    return { input: { word }, output: { score } };
  },
};
