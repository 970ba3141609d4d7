// One hole and no outline: bit tricks and conditional arithmetic, after the benchmarks of the SyGuS
// competition, and plain formulas. The inputs are `a`, `b`…, and the output is `y`.
import type { Random } from '../../../kernel/index.ts';
import { between, integers } from '../draw.ts';
import type { Task } from '../task.ts';

interface Inputs {
  readonly sketch: string;
  readonly examples: number;
  draw(random: Random): number[];
}

const CORNERS = [
  0, 1, 2, 3, -1, -2, 0xffff, 0x40000000, 0x55555555, 0x7fffffff, 0x80000000, 0x80000001,
];

/** Uniform words seldom have the long runs of equal bits on which a wrong trick fails. */
function word(random: Random): number {
  const [any, count] = [random.below(2 ** 32), random.below(32)];
  const runs = [1 << count, any << count, ~(any << count), any >>> count];
  return random.pick([random.pick(CORNERS), between(random, -16, 16), ...runs, any, any]) >>> 0;
}

const WORD: Inputs = { sketch: 'word', examples: 64, draw: (random) => [word(random)] };

/** One pair in four differs only in its lower bits. */
const TWO_WORDS: Inputs = {
  sketch: 'two-words',
  examples: 256,
  draw(random) {
    const [first, other] = [word(random), word(random)];
    return [first, random.below(4) === 0 ? (first ^ (other >>> random.below(32))) >>> 0 : other];
  },
};

function numbers(sketch: string, count: number): Inputs {
  return {
    sketch,
    examples: 200,
    draw(random) {
      const reach = random.pick([5, 20, 1000]);
      return integers(random, count, -reach, reach);
    },
  };
}

const RESIDUE: Inputs = {
  sketch: 'one-number',
  examples: 100,
  draw: (random) => [random.below(2003)],
};

function oneHole(name: string, inputs: Inputs, answer: (...values: number[]) => number): Task {
  return {
    name,
    sketch: inputs.sketch,
    train: { examples: inputs.examples, lengths: [1] },
    test: { examples: 1000, lengths: [1] },
    example(random) {
      const values = inputs.draw(random);
      const input = Object.fromEntries(values.map((value, at) => ['abcde'[at], value]));
      return { input, output: { y: answer(...values) } };
    },
  };
}

/** The word with the first match of `pattern` replaced among its binary digits. */
function rewritten(value: number, pattern: RegExp, replace: (match: string) => string): number {
  return parseInt(value.toString(2).padStart(32, '0').replace(pattern, replace), 2);
}

const zeros = ({ length }: string): string => '0'.repeat(length);

export const FUNCTIONS: readonly Task[] = [
  oneHole('lowest-bit-off', WORD, (a) => rewritten(a, /10*$/, zeros)),
  oneHole('lowest-zero', WORD, (a) => 2 ** /1*$/.exec(a.toString(2))![0].length % 2 ** 32),
  oneHole('lowest-run-off', WORD, (a) => rewritten(a, /1+0*$/, zeros)),
  oneHole('same-top-bit', TWO_WORDS, (a, b) => Number(Math.clz32(a) === Math.clz32(b))),
  oneHole('floor-average', TWO_WORDS, (a, b) => Math.floor((a + b) / 2)),
  oneHole('swap-bytes', WORD, (a) => 256 * (a % 256) + (Math.floor(a / 256) % 256)),
  oneHole('max-of-5', numbers('five-numbers', 5), Math.max),
  oneHole('median-of-3', numbers('three-numbers', 3), (...all) => all.sort((a, b) => a - b)[1]),
  oneHole('minutes', numbers('two-numbers', 2), (a, b) => 60 * a + b),
  oneHole('affine', numbers('two-numbers', 2), (a, b) => 37 * a - 12 * b + 1000),
  oneHole('fahrenheit', numbers('one-number', 1), (a) => Math.trunc((9 * a) / 5) + 32),
  oneHole('small-generator', RESIDUE, (a) => (421 * a + 1663) % 2003),
];
