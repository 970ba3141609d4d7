// What `%eval` shows: the score, and the accuracy at each length.
import type { TopLevelSpec } from 'vega-lite';
import type { Outcome } from '../../commands/command.ts';
import type { EvaluationDetail } from '../../commands/evaluate.ts';
import type { Example } from '../../examples/example.ts';
import type { Miss } from '../../learning/misses.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { chartDisplay } from './chart.ts';
import { COLOURS, SHARE, STYLE } from './style.ts';

interface Bar {
  /** A length, or a range of them. */
  readonly lengths: string;
  readonly accuracy: number;
  readonly score: string;
}

const MOST_BARS = 12;

/** That of the longest array in its input. */
function lengthOf({ input }: Example): number {
  return Math.max(
    0,
    ...Object.values(input).map((value) => (Array.isArray(value) ? value.length : 0)),
  );
}

function barsOf(examples: readonly Example[], misses: readonly Miss[]): Bar[] {
  const lengths = examples.map(lengthOf);
  const distinct = [...new Set(lengths)].sort((first, second) => first - second);
  const perBar = Math.ceil(distinct.length / MOST_BARS);
  return Array.from({ length: Math.ceil(distinct.length / perBar) }, (_, bar) => {
    const group = distinct.slice(bar * perBar, (bar + 1) * perBar);
    const [low, high] = [group[0], group.at(-1)!];
    const isInBar = (length: number): boolean => low <= length && length <= high;
    const all = lengths.filter(isInBar).length;
    const correct = all - misses.filter(({ index }) => isInBar(lengths[index])).length;
    return {
      lengths: low === high ? `${low}` : `${low}–${high}`,
      accuracy: correct / all,
      score: `${correct}/${all}`,
    };
  });
}

function accuracyChart(values: Bar[]): TopLevelSpec {
  const characters = Math.max(
    ...values.flatMap(({ lengths, score }) => [lengths.length, score.length]),
  );
  return {
    ...STYLE,
    title: { text: 'Examples right', offset: 8 },
    data: { values },
    width: { step: Math.max(48, 7 * characters + 8) },
    height: 110,
    encoding: {
      x: {
        field: 'lengths',
        type: 'ordinal',
        sort: null,
        title: 'length',
        axis: { labelAngle: 0 },
      },
      y: { field: 'accuracy', ...SHARE },
    },
    layer: [
      { mark: { type: 'bar', color: COLOURS[0], width: { band: 0.7 } } },
      // The style gives it the theme's colour for labels.
      {
        mark: { type: 'text', dy: -7, style: 'guide-label' },
        encoding: { text: { field: 'score' } },
      },
    ],
  };
}

export async function showEvaluation(
  { text, detail, misses = [] }: Outcome,
  cell: Cell,
): Promise<void> {
  cell.stream('stdout', text);
  const { examples } = detail as EvaluationDetail;
  if (!examples.some((example) => lengthOf(example) > 0)) return;
  const bars = barsOf(examples, misses);
  const lines = bars.map(({ lengths, score }) => `length ${lengths}: ${score} right`);
  cell.display(await chartDisplay(accuracyChart(bars), lines.join('\n')));
}
