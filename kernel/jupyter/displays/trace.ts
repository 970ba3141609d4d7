// What `%trace` shows: heat maps of the first steps, and their table where pictures cannot be drawn.
import type { Outcome } from '../../commands/command.ts';
import { counted } from '../../diagnostics/diagnostics.ts';
import type { Trace } from '../../dvm/dense/trace.ts';
import type { Cell } from '../protocol/evaluator.ts';
import { themedChartDisplay } from './chart.ts';
import { STEPS_BY_DEFAULT, traceChart } from './trace-chart.ts';

export async function showTrace({ text, detail }: Outcome, cell: Cell): Promise<void> {
  const trace = detail as Trace;
  const heap = trace.steps.some(({ H }) => H.length > 0);
  const lines = text.trimEnd().split('\n', 1 + STEPS_BY_DEFAULT);
  const rest = trace.steps.length - STEPS_BY_DEFAULT;
  if (rest > 0) lines.push(`and ${counted(rest, 'more step')}`);
  cell.display(await themedChartDisplay(traceChart(trace, { heap }), lines.join('\n')));
}
