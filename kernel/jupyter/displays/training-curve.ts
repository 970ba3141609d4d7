// The course of a training: the share of examples explained and, once gradient descent runs, its loss.
import type { TopLevelSpec } from 'vega-lite';
import type { TrainingProgress } from '../../learning/train.ts';
import { COLOURS, SHARE, STYLE } from './style.ts';

interface Point {
  readonly seconds: number;
  readonly explained?: number;
  readonly loss?: number;
}

const MOST_POINTS = 64;

/** With fewer, gradient descent has had no part in the training worth drawing. */
const FEWEST_LOSSES = 6;

function rounded(value: number | undefined): number | undefined {
  return value && Number(value.toPrecision(3));
}

export class TrainingCurve {
  /** Before there is a model, nothing is explained. */
  private points: Point[] = [{ seconds: 0, explained: 0 }];
  /** The least time between two points, other than the last two. It grows with the training. */
  private spacing = 0;
  private latestLoss: number | undefined;
  private holdsBack = false;
  private secondsLeft: number | undefined;

  add(
    seconds: number,
    { explained, loss, secondsLeft }: TrainingProgress,
    holdsBack = false,
  ): void {
    [this.holdsBack, this.secondsLeft] = [holdsBack, secondsLeft];
    const { points } = this;
    if (points.length > 1 && points.at(-1)!.seconds - points.at(-2)!.seconds < this.spacing) {
      points.pop();
    }
    // The last loss is reported again and again while other searches have their turns.
    points.push({ seconds, explained, loss: loss === this.latestLoss ? undefined : loss });
    this.latestLoss = loss;
    if (points.length <= MOST_POINTS) return;
    // Their number is odd, so the first and the last stay.
    this.points = points.filter((_, at) => at % 2 === 0);
    this.spacing = seconds / this.points.length;
  }

  /** There is none until a point has been added. */
  chart(): TopLevelSpec | undefined {
    if (this.points.length === 1) return undefined;
    const values = this.points.map(({ seconds, explained, loss }) => {
      return { seconds: rounded(seconds), explained: rounded(explained), loss: rounded(loss) };
    });
    const scale = { domain: [0, values.at(-1)!.seconds!], nice: false };
    const x = { field: 'seconds', type: 'quantitative', scale, axis: { tickCount: 4 } } as const;
    const left = this.secondsLeft && {
      title: `seconds, with about ${Math.ceil(this.secondsLeft)} left`,
    };
    const size = { width: 260, height: 110 };
    const explained = {
      ...size,
      title: this.holdsBack ? 'Held-back examples right' : 'Examples explained',
      transform: [{ filter: 'isValid(datum.explained)' }],
      mark: {
        type: 'area',
        interpolate: 'step-after',
        color: COLOURS[0],
        opacity: 0.25,
        line: { color: COLOURS[0] },
      } as const,
      encoding: { x: { ...x, ...left }, y: { field: 'explained', stack: null, ...SHARE } },
    };
    const loss = {
      ...size,
      title: 'Loss of gradient descent',
      transform: [{ filter: 'isValid(datum.loss)' }],
      mark: { type: 'line', color: COLOURS[1] } as const,
      encoding: {
        x,
        y: { field: 'loss', type: 'quantitative', title: null, axis: { tickCount: 4 } } as const,
      },
    };
    const hasLoss = values.filter((point) => point.loss !== undefined).length >= FEWEST_LOSSES;
    return { ...STYLE, data: { values }, hconcat: hasLoss ? [explained, loss] : [explained] };
  }
}
