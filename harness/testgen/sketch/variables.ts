// A specification's variables in HNCP, where every number is an int and a struct is an array.
import { sum } from 'd3-array';
import type { Group } from '../specification.ts';
import type { ArrayVariable } from './scope.ts';

export interface Variable extends ArrayVariable {
  /** What a pointer points to is a global, since HNCP has no pointers. */
  readonly isPointer: boolean;
}

/** They are called `stem` and a number. A scalar has no dimensions. */
export function variablesOf(groups: readonly Group[], stem: string): Variable[] {
  return groups
    .flatMap(({ type, isPointer, count }) => {
      const dimensions =
        typeof type === 'string' ? [] : [`${sum(type.members, (each) => each.count)}`];
      return new Array<Omit<Variable, 'name'>>(count).fill({ dimensions, isPointer });
    })
    .map((variable, index) => ({ ...variable, name: `${stem}${index + 1}` }));
}

export function isScalar({ dimensions }: ArrayVariable): boolean {
  return dimensions.length === 0;
}

/** "grid[2][3]" */
export function declaratorOf({ name, dimensions }: ArrayVariable): string {
  return name + dimensions.map((length) => `[${length}]`).join('');
}
