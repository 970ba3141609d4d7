// A hole's table as a call of `look_up`.
import type { Routine } from '../../core/core.ts';
import { wrapTo } from '../../core/types.ts';
import type { Entry } from '../fill/entries.ts';
import { cellsOf } from './expressions.ts';
import { applied, listOf } from './terms.ts';

interface Row {
  readonly key: string;
  readonly from: number;
  readonly answers: number[];
}

/** `entries` are in ascending order. If nothing is observed, the last value is taken to be 0. */
export function printTable(
  routine: Routine,
  parameters: readonly string[],
  entries: readonly Entry[],
): string[] {
  const rows: Row[] = [];
  for (const entry of entries) {
    if (entry.outcome === null) continue;
    const observed = entry.observed.map((bits, at) => wrapTo(routine.parameters[at].type, bits));
    const outcome = wrapTo(routine.result!, entry.outcome);
    const [key, last] = [cellsOf(observed.slice(0, -1)).text, observed.at(-1) ?? 0];
    const row = rows.at(-1);
    if (row?.key === key && row.from + row.answers.length === last) row.answers.push(outcome);
    else rows.push({ key, from: last, answers: [outcome] });
  }
  const texts = rows.map(({ key, from, answers }) => `(${key}, ${from}, ${cellsOf(answers).text})`);
  const key = listOf(parameters.slice(0, -1));
  return [applied('look_up', listOf(texts), key, parameters.at(-1) ?? '0').text];
}
