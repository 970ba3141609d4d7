// What `%eval` shows: the score, and the accuracy at each length.
import type { TopLevelSpec } from 'vega-lite';
import type { Outcome } from '../../commands/command.ts';
import type { EvaluationDetail } from '../../commands/evaluate.ts';
import { Binder } from '../../dvm/binding.ts';
import type { Miss } from '../../dvm/misses.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { themedChartDisplay } from './chart.ts';
import { integersIn, realInputsOf } from './real-inputs.ts';
import { COLOURS, SHARE, STYLE } from './style.ts';

interface Bar {
  /** A length, or a range of them. */
  readonly lengths: string;
  readonly accuracy: number;
  readonly score: string;
}

const MOST_BARS = 12;

/** For each example, that of the longest array or text in its input, or 0 if it has none. A picture is no array. */
function lengthsOf({ program: { executable }, bound }: EvaluationDetail): number[] {
  const binder = new Binder(executable);
  const inputs = bound.map(({ example }) => Object.entries(integersIn(example.input, binder)));
  // A CSV cell cannot tell a number from a list of one, but the other examples can.
  const arrays = new Set(
    inputs.flat().flatMap(([name, value]) => (Array.isArray(value) ? [name] : [])),
  );
  return inputs.map((input, at) =>
    Math.max(
      0,
      ...realInputsOf(executable, bound[at]).map(({ lengths }) => lengths[0] ?? 0),
      ...input.map(([name, value]) =>
        typeof value === 'number' ? Number(arrays.has(name)) : [...value].length,
      ),
    ),
  );
}

function barsOf(lengths: readonly number[], misses: readonly Miss[]): Bar[] {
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
  const x = { field: 'lengths', type: 'ordinal', sort: null } as const;
  const scores = Object.fromEntries(values.map(({ lengths, score }) => [lengths, score]));
  const labelExpr = `${JSON.stringify(scores)}[datum.value]`;
  return {
    ...STYLE,
    title: 'Examples right',
    data: { values },
    width: { step: Math.max(48, 8 * characters + 8) },
    height: 110,
    resolve: { axis: { x: 'independent' } },
    layer: [
      {
        mark: { type: 'bar', width: { band: 0.85 }, color: COLOURS[0] },
        encoding: {
          x: { ...x, title: 'length', axis: { labelAngle: 0 } },
          y: { field: 'accuracy', ...SHARE },
        },
      },
      // The scores are an axis's labels, since a text mark would stay black in the dark theme.
      {
        mark: { type: 'point', size: 0 },
        encoding: { x: { ...x, title: null, axis: { orient: 'top', labelAngle: 0, labelExpr } } },
      },
    ],
  };
}

export async function showEvaluation(
  { text, detail, misses = [] }: Outcome,
  cell: Cell,
): Promise<void> {
  cell.stream('stdout', text);
  const lengths = lengthsOf(detail as EvaluationDetail);
  if (lengths.every((length) => length === 0)) return;
  const bars = barsOf(lengths, misses);
  const lines = bars.map((bar) => `length ${bar.lengths}: ${bar.score} right`);
  cell.display(await themedChartDisplay(accuracyChart(bars), lines.join('\n')));
}
