// A command's progress, as one display that updates in place: a chart for a training, and else text.
import { randomUUID } from 'node:crypto';
import type { Progress } from '../../commands/command.ts';
import { passingChartDisplay, themedChartDisplay } from '../displays/chart.ts';
import { TrainingCurve } from '../displays/training-curve.ts';
import type { Cell, Display } from '../protocol/evaluator.ts';

/**
 * The wait between updates is a share of the time so far, within bounds in milliseconds. A browser
 * draws a chart anew at each update, and the longer a training has run, the less its curve changes.
 */
const WAITS = {
  text: { share: 1 / 50, least: 250, most: 5000 },
  chart: { share: 1 / 4, least: 1000, most: 30_000 },
};

export class ProgressDisplay {
  private readonly started = performance.now();
  private readonly curve = new TrainingCurve();
  private id: string | undefined;
  private text: string | undefined;
  private due = 0;

  constructor(
    private readonly cell: Cell,
    private readonly mayDraw: boolean,
  ) {}

  readonly report = ({ fraction, text, training, holdsBack }: Progress): void => {
    const elapsed = performance.now() - this.started;
    this.text = text;
    if (training && this.mayDraw) this.curve.add(elapsed / 1000, training, holdsBack);
    // Work that has ended says so at once, since an error may follow in place of `finish`.
    if (elapsed < this.due && (training || fraction < 1)) return;
    // Most trainings are over by then, and so are drawn only once.
    const chart = elapsed < WAITS.chart.least ? undefined : this.curve.chart();
    const { share, least, most } = chart ? WAITS.chart : WAITS.text;
    this.due = elapsed + Math.min(most, Math.max(least, share * elapsed));
    this.show(chart ? passingChartDisplay(chart, text) : { data: { 'text/plain': text } });
  };

  /** Shows the last report. Only this one stays in the notebook, so only it gets a picture. */
  async finish(): Promise<void> {
    const { text } = this;
    if (text === undefined) return;
    const chart = this.curve.chart();
    this.show(chart ? await themedChartDisplay(chart, text) : { data: { 'text/plain': text } });
  }

  private show(display: Display): void {
    if (this.id) this.cell.updateDisplay(display, this.id);
    else this.cell.display(display, (this.id = randomUUID()));
  }
}
