// A specification's variables in HNCP, where every number is an integer and a struct is an array.
import { sum } from 'd3-array';
import type { Group } from '../specification.ts';
import type { Scope, Variable } from './scope.ts';

/** They are called `stem` and a number. What a pointer points to is an array of one. */
export function variablesOf(scope: Scope, groups: readonly Group[], stem: string): Variable[] {
  return groups
    .flatMap(({ type, isPointer, count }) => {
      const length = typeof type === 'string' ? +isPointer : sum(type.members, (it) => it.count);
      return new Array<string[]>(count).fill(length ? [`${length}`] : []);
    })
    .map((dimensions, index) => {
      return { name: `${stem}${index + 1}`, type: scope.random.pick(scope.types), dimensions };
    });
}

/** "int grid[2][3]", "const char *p", "word (*rows)[3]" */
export function declarationOf(variable: Variable): string {
  const { name, type, dimensions, isPointer, isConst, isText } = variable;
  const sizes = dimensions
    .slice(isPointer ? 1 : 0)
    .map((size) => `[${size}${isText ? ' + 1' : ''}]`);
  const starred = sizes.length > 0 ? `(*${name})` : `*${name}`;
  return `${isConst ? 'const ' : ''}${type.spelling} ${isPointer ? starred : name}${sizes.join('')}`;
}
