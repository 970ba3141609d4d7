// A command's progress, as one display that updates in place: a chart for a training, and else text.
import { randomUUID } from 'node:crypto';
import type { Progress } from '../../commands/command.ts';
import { chartDisplay, passingChartDisplay } from '../displays/chart.ts';
import { TrainingCurve } from '../displays/training-curve.ts';
import type { Cell, Display } from '../protocol/evaluator.ts';

/** A browser draws a chart anew at each update. */
const MILLISECONDS_BETWEEN_UPDATES = 250;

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

  readonly report = ({ text, training }: Progress): void => {
    const now = performance.now();
    this.text = text;
    if (training && this.mayDraw) this.curve.add((now - this.started) / 1000, training);
    if (now < this.due) return;
    this.due = now + MILLISECONDS_BETWEEN_UPDATES;
    const chart = this.curve.chart();
    this.show(chart ? passingChartDisplay(chart, text) : { data: { 'text/plain': text } });
  };

  /** Shows the last report. Only this one stays in the notebook, so only it gets a picture. */
  async finish(): Promise<void> {
    const { text } = this;
    if (text === undefined) return;
    const chart = this.curve.chart();
    this.show(chart ? await chartDisplay(chart, text) : { data: { 'text/plain': text } });
  }

  private show(display: Display): void {
    if (this.id) this.cell.updateDisplay(display, this.id);
    else this.cell.display(display, (this.id = randomUUID()));
  }
}
