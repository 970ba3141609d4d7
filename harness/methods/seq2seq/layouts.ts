// How a task's example is set before the LSTM: what it reads at each step, and what it must write.
import { type Example, HncpError } from '../../../kernel/index.ts';

export interface Sequence {
  /** The digits read at each step. */
  readonly source: readonly (readonly number[])[];
  readonly target: readonly number[];
}

export type LayoutName = 'encoder-decoder' | 'aligned';
export type Layout = (example: Example) => Sequence;

function columnsOf({ input }: Example): number[][] {
  const { x, y } = input as Record<string, number[]>;
  return x.map((digit, place) => [digit, y[place]]);
}

function totalOf({ output }: Example): number[] {
  return [...(output.sum as number[]), output.carry as number];
}

const LAYOUTS: Partial<Record<string, Partial<Record<LayoutName, Layout>>>> = {
  sort: {
    'encoder-decoder': ({ input, output }) => ({
      source: (input.a as number[]).map((digit) => [digit]),
      target: output.a as number[],
    }),
  },
  add: {
    // The column read last is the first that is needed, which is much easier to learn.
    'encoder-decoder': (example) => ({
      source: columnsOf(example).toReversed(),
      target: totalOf(example),
    }),
    // The carry is the sum of one more column, of zeros.
    aligned: (example) => ({
      source: [...columnsOf(example), [0, 0]],
      target: totalOf(example),
    }),
  },
};

export function layoutOf(task: string, name: LayoutName): Layout {
  const layout = LAYOUTS[task]?.[name];
  if (!layout) throw new HncpError({ message: `seq2seq has no layout '${name}' for ${task}.` });
  return layout;
}
