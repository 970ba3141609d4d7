// An explained decision as text: its rule, a grid, or the first entries of a table too large for one.
import { remembered } from '../../core/remembered.ts';
import { indented } from '../../core/text/lines.ts';
import { counted, grouped } from '../../diagnostics/diagnostics.ts';
import type { Entry } from '../fill/entries.ts';
import type { ExplainedDecision } from './explain.ts';

type Tabulated = ExplainedDecision & { kind: 'table' | 'network' };

const NOUNS: Record<ExplainedDecision['kind'], string> = {
  rule: 'rule',
  thresholds: 'rule with thresholds',
  table: 'table',
  network: 'network',
  perceiver: 'network',
};

const MOST = { columns: 26, rows: 64, listed: 24 };

/** The mark has a column of its own, so that the numbers line up. */
function printOutcome({ outcome, reached }: Entry): string {
  return outcome === null ? '. ' : `${outcome}${reached ? ' ' : '?'}`;
}

/** The first `left` columns are set apart by a bar, and the others have one width. */
function printColumns(rows: readonly (readonly string[])[], left: number): string[] {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  const shared = Math.max(...widths.slice(left));
  return rows.map((row) => {
    const cells = row.map((cell, at) => cell.padStart(at < left ? widths[at] : shared));
    return `${[...cells.slice(0, left), '|'].join('  ')}  ${cells.slice(left).join(' ')}`.trimEnd();
  });
}

/** The observed value with the widest range that fits runs across, and the others run down. */
function printGrid({ observed, ranges, size, entries }: Tabulated): string[] | undefined {
  const lengths = ranges.map(({ low, high }) => high - low + 1);
  const width = Math.max(...lengths.filter((length) => length <= MOST.columns));
  const across = lengths.lastIndexOf(width);
  if (across < 0 || entries.length < size || size / width > MOST.rows) return undefined;
  const rows = new Map<string, string[]>();
  for (const entry of entries) {
    const others = entry.observed.toSpliced(across, 1).map(String);
    remembered(rows, others.join(), () => others).push(printOutcome(entry));
  }
  const values = Array.from({ length: width }, (_, at) => `${ranges[across].low + at} `);
  const left = observed.toSpliced(across, 1);
  const [head, ...body] = printColumns([[...left, ...values], ...rows.values()], left.length);
  const bar = body[0].indexOf('|');
  const rule = `${'-'.repeat(bar)}+${'-'.repeat(head.length - bar - 1)}`;
  return [`${' '.repeat(bar)}|  ${observed[across]}`, head, rule, ...body];
}

function printList({ observed, target = 'action', entries }: Tabulated): string[] {
  const reached = entries.filter((entry) => entry.reached);
  const rows = reached
    .slice(0, MOST.listed)
    .map((entry) => [...entry.observed.map(String), printOutcome(entry)]);
  const more = reached.length - rows.length;
  return [
    ...printColumns([[...observed, `${target} `], ...rows], observed.length),
    ...(more > 0 ? [`and ${counted(more, 'more entry', 'more entries')}, which --json lists`] : []),
  ];
}

function printTable(decision: Tabulated): string[] {
  const { kind, actions, entries } = decision;
  if (entries.length === 0) return [];
  const grid = printGrid(decision);
  const shown = grid ? entries : entries.filter(({ reached }) => reached).slice(0, MOST.listed);
  const given = new Set(shown.map(({ outcome }) => outcome));
  const isGuess = ({ outcome, reached }: Entry): boolean => outcome !== null && !reached;
  const gap =
    kind === 'table'
      ? 'no example reached this entry'
      : 'no example showed one of these values, so there is no answer';
  return [
    ...(grid ?? printList(decision)),
    ...(actions ?? []).flatMap((action, number) =>
      given.has(number) ? [`${number}: ${action}`] : [],
    ),
    ...(shown.some(isGuess) ? ['? no example reached this entry, so it is a guess'] : []),
    ...(given.has(null) ? [`. ${gap}`] : []),
  ];
}

export function printDecision(decision: ExplainedDecision): string[] {
  const subject = `${decision.name}, line ${decision.line}: a ${NOUNS[decision.kind]}`;
  if (decision.kind === 'perceiver') {
    return [`${subject} of ${counted(decision.weights, 'weight')}`, ...indented([decision.layers])];
  }
  if ('rule' in decision) return [subject, ...indented(decision.rule.split('\n'))];
  const { entries, size } = decision;
  const reached = grouped(entries.filter((entry) => entry.reached).length);
  const extent =
    size === 0
      ? 'no example reached it'
      : `examples reached ${reached} of the ${counted(size, 'entry', 'entries')} in its range`;
  return [`${subject}; ${extent}`, ...indented(printTable(decision))];
}
