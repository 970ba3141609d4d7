// The first examples that came out wrong, each beside what was expected, with the differences marked.
import { lineNumberOf } from '../../commands/misses.ts';
import { counted } from '../../diagnostics/diagnostics.ts';
import { fileNameOf } from '../../diagnostics/source.ts';
import { comparable, type Miss, quotedBeside } from '../../dvm/misses.ts';
import type { Typed } from '../../dvm/values.ts';
import type { Example, Shaped } from '../../examples/example.ts';
import type { Display } from '../protocol/evaluator.ts';

type Value = Shaped<Typed | null>;
type Variables = Example<Typed>['output'];

/** How to write the user's own words, or a difference. */
type Marker = (text: string) => string;

const MOST = { misses: 5, elements: 12, rows: 4 };
const HEADINGS = ['example', 'input', 'expected', 'got'];

/** Translucent, so that it suits a light theme and a dark one. */
const HIGHLIGHT = 'background-color: rgba(230, 159, 0, 0.35)';

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `null` matches anything. */
function differ(given: Value, beside: Value | undefined): boolean {
  const [value, other] = [comparable(given, beside), comparable(beside, given)];
  if (!Array.isArray(value)) return value !== null && other !== null && value !== other;
  return value.some((element, at) => differ(element, elementOf(other, at)));
}

/** A CSV cell with one number stands for a list of one too. */
function elementOf(value: Value | undefined, at: number): Value | undefined {
  return Array.isArray(value) ? value[at] : value;
}

/** Of a long array, the stretch around its first difference from `other`. */
function printValue(value: Value, beside: Value | undefined, quote: Marker, mark: Marker): string {
  const other = comparable(beside, value);
  if (typeof value === 'string') {
    const [same, rest] = quotedBeside(value, typeof other === 'string' ? other : value);
    if (rest) return quote(same) + mark(quote(rest));
    return differ(value, other) ? mark(quote(same)) : quote(same);
  }
  if (!Array.isArray(value)) {
    return differ(value, elementOf(other, 0)) ? mark(String(value)) : String(value);
  }
  const most = Array.isArray(value[0]) ? MOST.rows : MOST.elements;
  const first = value.findIndex((element, at) => differ(element, elementOf(other, at)));
  const start = Math.max(0, Math.min(first - most / 4, value.length - most));
  const shown = value
    .slice(start, start + most)
    .map((element, at) => printValue(element, elementOf(other, start + at), quote, mark));
  if (start > 0) shown.unshift(`… ${start} more`);
  if (start + most < value.length) shown.push(`… ${value.length - start - most} more`);
  return `[${shown.join(', ')}]`;
}

/** For each heading, its lines. `quote` is applied to the user's own words. */
function cellsOf(miss: Miss, quote: Marker, mark: Marker): string[][] {
  const { example, actual = {}, fault } = miss;
  const print = (variables: Variables, others: Variables = variables): string[] =>
    Object.entries(variables).map(
      ([name, value]) => `${quote(name)} = ${printValue(value, others[name], quote, mark)}`,
    );
  return [
    [
      example.span
        ? `line ${lineNumberOf(miss)} of ${quote(fileNameOf(example.span.source))}`
        : `number ${lineNumberOf(miss)}`,
    ],
    print(example.input),
    print(example.output, miss.actual),
    fault ? [quote(fault.message)] : print(actual, example.output),
  ];
}

function asText(miss: Miss): string {
  const [[which], ...cells] = cellsOf(miss, String, (text) => `*${text}*`);
  const lines = cells.map((cell, at) => `    ${HEADINGS[at + 1].padEnd(10)}${cell.join(', ')}`);
  return [which, ...lines].join('\n');
}

function rowOf(tag: 'th' | 'td', cells: readonly string[]): string {
  const opening = `<${tag} style="text-align: left; vertical-align: top">`;
  return `<tr>${cells.map((cell) => `${opening}${cell}</${tag}>`).join('')}</tr>`;
}

function asHtml(miss: Miss): string {
  const [[which], ...cells] = cellsOf(
    miss,
    escaped,
    (text) => `<b style="${HIGHLIGHT}">${text}</b>`,
  );
  // Within `code`, dollar signs are not taken for mathematics.
  const code = (lines: string[]): string =>
    `<code style="background-color: transparent; padding: 0">${lines.join('<br>')}</code>`;
  return rowOf('td', [which, ...cells.map(code)]);
}

export function missesDisplay(misses: readonly Miss[]): Display {
  const shown = misses.slice(0, MOST.misses);
  const all = counted(misses.length, 'failure');
  const caption = shown.length < misses.length ? `The first ${shown.length} of ${all}` : all;
  const html = [
    '<table style="margin-left: 0">',
    `<caption style="text-align: left; caption-side: top; color: inherit; padding: 6px">${caption}</caption>`,
    `<thead>${rowOf('th', HEADINGS)}</thead>`,
    '<tbody>',
    ...shown.map(asHtml),
    '</tbody></table>',
  ];
  const text = [`${caption}:`, ...shown.map(asText)];
  return { data: { 'text/html': html.join('\n'), 'text/plain': text.join('\n') } };
}
