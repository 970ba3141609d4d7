import { expect, test } from '@jest/globals';
import { laidOut } from './layout.ts';

const ORDINARY = `#define N 2
int a[N] = {1, 2}, x;
static int f(int n);
int main(void) {
  for (int i = 0; i < N; i++)
    if (a[i]) x++;
    else x--;
  do {
    switch (x) {
      case 1:
        putchar('/');
        break;
    }
  } while (0);
  <% x = observe(x); decoder(id) %>;
}
`;

test('a crammed sketch gets a line for each statement, and loses its comments', () => {
  const crammed = ORDINARY.replace(/(?<=[;{}:)])\n\s*/g, ' /* note */ ');
  expect(crammed.split('\n')).toHaveLength(2);
  expect(laidOut(crammed)).toBe(ORDINARY);
  expect(laidOut(ORDINARY)).toBe(ORDINARY);
});
