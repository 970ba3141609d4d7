// The dataset `digits`: drawn numbers with their sums. No example says which digit a picture shows.
import { range } from 'd3-array';
import { dump } from 'npyjs';
import { type Example, Random } from '../../kernel/index.ts';
import { columnSum } from '../tasks/add.ts';
import { jsonLines } from '../tasks/task.ts';
import { draw, SIDE } from './draw.ts';
import { DIGITS } from './strokes.ts';

const SKETCH = `// Two numbers written by hand, lowest digit first. Only their sum is given, never a picture's digit.
#define N 1
typedef float picture[${SIDE}][${SIDE}];
picture x[N], y[N];
int sum[N], carry;

int digit(const picture p) { return ??(p, 0..9); }

void main() {
    for (int i = 0; i < N; i++) {
        int column = digit(x[i]) + digit(y[i]) + carry;
        sum[i] = column % 10;
        carry = column / 10;
    }
}
`;

/** Draws each digit afresh, and gives the names by which an example calls the pictures. */
type Writer = (digits: readonly number[]) => string[];

/** An example about numbers, of which each call of `next` gives another. */
type Maker = (next: () => number[], write: Writer) => Example;

const sumOf: Maker = (next, write) => {
  const [x, y] = [next(), next()];
  return { input: { x: write(x), y: write(y) }, output: columnSum(x, y) };
};

const largestOf: Maker = (next, write) => {
  const x = next();
  return { input: { x: write(x) }, output: { largest: Math.max(...x) } };
};

/** Each is a file of examples, with so many at each length, and a file of their pictures. */
const PARTS = [
  { name: 'train', make: sumOf, lengths: [1], each: 4000 },
  { name: 'test', make: sumOf, lengths: [1, 2, 4, 8, 16], each: 50 },
  { name: 'largest', make: largestOf, lengths: [2, 3], each: 400 },
];

/** By their names. */
export function digitFiles(seed: number): Map<string, string | Uint8Array> {
  const files = new Map<string, string | Uint8Array>([['sketch.hncp', SKETCH]]);
  const seeds = new Random(seed);
  for (const { name, make, lengths, each } of PARTS) {
    const random = seeds.fork();
    const pictures: Uint8ClampedArray[] = [];
    const write: Writer = (digits) =>
      digits.map(
        (digit) => `${name}.npy#${pictures.push(draw(random.pick(DIGITS[digit]), random)) - 1}`,
      );
    // The lengths take turns, so that the first few failures are of several lengths.
    const examples = range(each).flatMap(() =>
      lengths.map((length) => make(() => range(length).map(() => random.below(10)), write)),
    );
    const pixels = new Uint8Array(pictures.length * SIDE * SIDE);
    pictures.forEach((picture, at) => pixels.set(picture, at * picture.length));
    files.set(`${name}.jsonl`, jsonLines(examples));
    files.set(`${name}.npy`, new Uint8Array(dump(pixels, [pictures.length, SIDE, SIDE])));
  }
  return files;
}
