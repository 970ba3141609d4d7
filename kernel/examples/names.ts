// What a column's heading or an example's key stands for, and where a name is written.
import { counted, type Diagnostic, didYouMean } from '../diagnostics/diagnostics.ts';
import { retypingHint } from '../diagnostics/lookalikes.ts';
import { type Span, textOf } from '../diagnostics/source.ts';
import type { Example } from './example.ts';

export type Side = 'input' | 'output';

/** `input.a` has a side and a name, `input` has only a side, and `id` has neither. */
export interface Label {
  readonly side?: Side;
  readonly name?: string;
}

const SIDES: readonly Side[] = ['input', 'output'];
const MOST_NAMED = 30;

export function readLabel(label: string): Label {
  if (label === 'input' || label === 'output') return { side: label };
  const [prefix] = label.split('.', 1);
  const side = SIDES.find((each) => each === prefix.trim().toLowerCase());
  if (!side || prefix === label) return { side };
  return { side, name: label.slice(prefix.length + 1).trim() };
}

/** A hint, if a label without a side looks like a slip for one. To ignore it would drop a variable. */
export function slipIn(label: string): string | undefined {
  const [prefix] = label.trim().split('.', 1);
  const plain = label
    .normalize('NFKC')
    .replace(/\p{Cf}|\p{Pi}|\p{Pf}|'/gu, '')
    .replace('。', '.');
  if (plain !== label && readLabel(plain).side) return retypingHint(label) ?? `write ${plain}`;
  // Whether `input_x` is a slip depends on the sketch's names.
  if (/^(in|out)put_/i.test(prefix)) return undefined;
  const meant = /^(in|out)$/i.test(prefix) ? `${prefix}put` : prefix;
  const side = SIDES.find((each) => didYouMean(meant, [each]));
  return side && `did you mean '${side}${label.trim().slice(prefix.length)}'?`;
}

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** Narrows a header or a JSON example to a variable's name on one `side`, or else to a whole label. */
export function placeOfName(where: Span, written: string, side?: Side): Span {
  const name = escaped(written);
  const patterns = side
    ? [`${side}\\s*\\.\\s*(${name})(?!\\w)`, `"\\s*${side}\\s*"[^}]*?"(${name})"`, `"(${name})"`]
    : [`(?:^|[,;\\t|{])[\\s"]*(${name})[\\s"]*(?:$|[,;\\t|:])`];
  for (const pattern of written ? patterns : []) {
    const [start, end] = new RegExp(pattern, 'di').exec(textOf(where))?.indices?.[1] ?? [];
    if (end) return { ...where, start: where.start + start!, end: where.start + end };
  }
  return where;
}

/** One notice for each file whose examples had columns or keys that were not used. */
function noticesOfIgnored(examples: readonly Example[]): Diagnostic[] {
  const byFile = new Map<string | undefined, { noun: string; labels: Set<string> }>();
  for (const { ignored, span, header } of examples) {
    if (!ignored) continue;
    const file = span?.source.name;
    if (!byFile.has(file)) byFile.set(file, { noun: header ? 'column' : 'key', labels: new Set() });
    for (const label of ignored) byFile.get(file)!.labels.add(label);
  }
  return Array.from(byFile, ([file = 'the examples', { noun, labels }]) => {
    const named = [...labels]
      .slice(0, MOST_NAMED)
      .map((each) => (each ? `'${each}'` : 'one without a name'));
    const list = `${named.join(', ')}${labels.size > MOST_NAMED ? ', …' : ''}`;
    return { message: `ignored ${counted(labels.size, noun)} of ${file}: ${list}` };
  });
}

/** A file whose examples never give an input that another's do runs them on the sketch's own value for it. */
function noticesOfMissingInputs(examples: readonly Example[]): Diagnostic[] {
  const byFile = new Map<string, Set<string>>();
  for (const { input, span } of examples) {
    if (!span) continue;
    if (!byFile.has(span.source.name)) byFile.set(span.source.name, new Set());
    for (const name in input) byFile.get(span.source.name)!.add(name);
  }
  const givers = new Map(
    [...byFile].flatMap(([file, names]) => [...names].map((name) => [name, file] as const)),
  );
  return [...givers].flatMap(([name, giver]) => {
    const isSame = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
    const [lacking] = [...byFile].find(([, names]) => ![...names].some(isSame)) ?? [];
    return lacking ? { message: `${giver} gives the input ${name}, and ${lacking} does not` } : [];
  });
}

export function noticesAboutNames(examples: readonly Example[]): Diagnostic[] {
  return [...noticesOfIgnored(examples), ...noticesOfMissingInputs(examples)];
}
