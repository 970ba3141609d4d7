import type { Problem } from '../problem.ts';
import type { Finder } from '../search.ts';

export function stateMergers(problem: Problem): Finder[] {
  void problem;
  return [];
}
