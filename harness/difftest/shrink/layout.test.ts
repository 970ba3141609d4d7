import { expect, test } from '@jest/globals';
import { laidOut } from './layout.ts';

const ORDINARY = `#include <stdint.h>
#define CLEAR(x) do { x = 0; } while (0)
#define N 2
typedef enum { OFF, ON } state;
const uint8_t bytes[] = "a  /* b */";
int a[N] = {1, 2}, x;
static int f(int n);
int main(void) {
  for (int i = 0; i < N; i++)
    if (a[i]) x++;
    else x--;
  CLEAR(x);
  state *p = 0;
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
  const crammed = ORDINARY.replace(/(?<=[;{}:)])\n\s*(?!#)/g, ' /* note */ ');
  expect(crammed.split('\n')).toHaveLength(4);
  expect(laidOut(crammed)).toBe(ORDINARY);
  expect(laidOut(ORDINARY)).toBe(ORDINARY);
});
