import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Finder } from '../search.ts';

export function constantFinders(problem: Problem, random: Random): Finder[] {
  void [problem, random];
  return [];
}
