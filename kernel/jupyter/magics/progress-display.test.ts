import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { ProgressDisplay } from './progress-display.ts';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

/** What is shown of work that reports 20 times a second. */
function updatesOver(seconds: number, mayDraw: boolean) {
  const start = performance.now();
  const updates = [];
  const show = (display) => updates.push({ at: (performance.now() - start) / 1000, ...display });
  const progress = new ProgressDisplay({ display: show, updateDisplay: show }, mayDraw);
  for (let step = 1; step <= 20 * seconds; step++) {
    progress.report({ text: `${step}`, training: { spent: 0, loss: 1 / step, explained: 0.5 } });
    jest.advanceTimersByTime(50);
  }
  return updates;
}

test('a training is drawn less often as time passes, and each drawing is small', () => {
  const charts = updatesOver(600, true).filter(({ data }) => Object.keys(data).length > 1);
  const waits = charts.slice(1).map(({ at }, n) => Math.round(at - charts[n].at));
  expect(charts[0].at).toBe(1);
  expect(charts.filter(({ at }) => at < 60).length).toBeLessThan(20);
  expect(waits).toEqual(waits.toSorted((first, second) => first - second));
  expect(waits.at(-1)).toBe(30);
  expect(Math.max(...charts.map((chart) => JSON.stringify(chart).length))).toBeLessThan(6000);
});

test('an hour of progress in words takes under a thousand updates', () => {
  const updates = updatesOver(3600, false);
  expect(updates.length).toBeLessThan(1000);
  expect(updates.at(-1).at).toBeGreaterThanOrEqual(3595);
});
