// Programs for small machines, after the benchmark of TerpreT (Gaunt et al., 2016), and hidden automata.
import type { Random } from '../../../kernel/index.ts';
import { between, bits, integers, naturals, shuffled } from '../draw.ts';
import type { Task } from '../task.ts';
import { type Acceptor, ACCEPTORS } from './acceptors.ts';

const BLANK = 2;

function filledUp<Cell>(cells: readonly Cell[], length: number, filler: Cell): Cell[] {
  return naturals(length).map((at) => cells[at] ?? filler);
}

/** A length is the tape's, which has at least one blank. */
function turing(name: string, sketch: string, rewrite: (word: number[]) => number[]): Task {
  return {
    name,
    sketch,
    train: { examples: 16, lengths: [5] },
    test: { examples: 100, lengths: [24] },
    example(random, length) {
      const word = bits(random, between(random, 1, length - 1));
      return {
        input: { tape: filledUp(word, length, BLANK), limit: length },
        output: { tape: filledUp(rewrite(word), length, BLANK), halted: 1 },
      };
    },
  };
}

/** A length is a row of the truth table, so training shows all of it. The wires left over may end as they like. */
function circuit(name: string, sketch: string, compute: (wires: number[]) => number[]): Task {
  const lengths = naturals(8);
  return {
    name,
    sketch,
    train: { examples: 8, lengths },
    test: { examples: 100, lengths },
    example(_, row) {
      const wire = [row >> 2, (row >> 1) & 1, row & 1, 0];
      return { input: { wire }, output: { wire: filledUp<number | null>(compute(wire), 4, null) } };
    },
  };
}

/** What a program must do, and the steps that it may take in training. A length is the memory's. */
interface Routine {
  readonly lengths: readonly number[];
  readonly steps: number;
  draw(random: Random, length: number): { before: number[]; after: number[] };
}

/** Cell 0 holds an index into the cells after it, and gets that element. */
const ACCESS: Routine = {
  lengths: [5],
  steps: 5,
  draw(random, length) {
    const array = integers(random, length - 1, 0, length - 1);
    const index = random.below(array.length);
    return { before: [index, ...array], after: [array[index], ...array] };
  },
};

/** Takes 1 from each cell before the first zero. */
const DECREMENT: Routine = {
  lengths: [5],
  steps: 18,
  draw(random, length) {
    const before = filledUp(
      integers(random, between(random, 1, length - 1), 2, length - 1),
      length,
      0,
    );
    return { before, after: before.map((value) => Math.max(0, value - 1)) };
  },
};

/** Cell 0 holds k, and gets the k-th value of the list that starts at cell 1. A node is a value and a link. */
const LIST_K: Routine = {
  lengths: [8, 12],
  steps: 32,
  draw(random, length) {
    const [head, ...others] = naturals(Math.floor((length - 1) / 2)).map((node) => 2 * node + 1);
    const places = [head, ...shuffled(random, others)];
    const values = integers(random, places.length, 0, length - 1);
    const k = random.below(places.length);
    const before = filledUp([k], length, 0);
    places.forEach((place, node) => before.splice(place, 2, values[node], places[node + 1] ?? 0));
    return { before, after: before.with(0, values[k]) };
  },
};

function program(name: string, sketch: string, routine: Routine): Task {
  return {
    name,
    sketch,
    train: { examples: 16, lengths: routine.lengths },
    test: { examples: 100, lengths: [20] },
    example(random, length, purpose) {
      const { before, after } = routine.draw(random, length);
      const limit = purpose === 'train' ? routine.steps : 8 * length;
      return { input: { memory: before, limit }, output: { memory: after, halted: 1 } };
    },
  };
}

/** In training a length is the greatest. Every text up to it is as likely, so most are long. */
function hiddenAutomaton({ next, accepts }: Acceptor): Task {
  const states = accepts.length;
  const name = `dfa-${states}`;
  return {
    name,
    sketch: name,
    train: { examples: 4000, lengths: [2 * Math.log2(states) + 3] },
    test: { examples: 100, lengths: [40] },
    example(random, length, purpose) {
      // Each number from 2 on stands for the text after its leading 1.
      const [, ...drawn] = between(random, 2, 2 ** (length + 1) - 1).toString(2);
      const text = purpose === 'train' ? drawn.map(Number) : bits(random, length);
      const last = text.reduce((state, letter) => next[letter][state], 0);
      return { input: { text }, output: { accepted: accepts[last] } };
    },
  };
}

export const MACHINES: readonly Task[] = [
  turing('turing-invert', 'turing-1', (word) => word.map((bit) => 1 - bit)),
  turing('turing-prepend', 'turing-2', (word) => [0, ...word]),
  circuit('circuit-shift', 'circuit-4x4', ([swaps, a, b]) => (swaps ? [1, b, a] : [0, a, b])),
  circuit('circuit-full-adder', 'circuit-4x5', ([a, b, c]) => [(a + b + c) >> 1, (a + b + c) & 1]),
  program('block-access', 'block-4', ACCESS),
  program('block-decrement', 'block-4', DECREMENT),
  program('assembly-access', 'assembly-4', ACCESS),
  program('assembly-list-k', 'assembly-9', LIST_K),
  ...ACCEPTORS.map(hiddenAutomaton),
];
