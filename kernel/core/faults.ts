// What a run says when it stops, the same on every engine and in every export.

export const DIVISION_BY_ZERO = 'division by zero';
export const FAILED_ASSERTION = 'this assertion failed';

/** An export passes the placeholders of its own language. */
export function outOfBounds(index: number | string, name: string, length: number | string): string {
  return `index ${index} is out of bounds for '${name}', whose length is ${length}`;
}
