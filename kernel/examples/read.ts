// Reads examples from a text or from memory. What comes back has passed every check that needs no
// sketch, and anything else is an HncpError that says where the fault is.
import { asSource } from '../diagnostics/arguments.ts';
import { fail } from '../diagnostics/diagnostics.ts';
import { retypingHint } from '../diagnostics/lookalikes.ts';
import { type Source, textOf, wholeOf } from '../diagnostics/source.ts';
import { readCsvExamples } from './csv.ts';
import type { Example } from './example.ts';
import { readJsonExamples, readJsonInput } from './json.ts';
import { readPlainInput, readPlainLines } from './plain.ts';
import { checkExample, checkInput, isRecord, SAMPLE } from './rules.ts';
import { findTable } from './table.ts';

const FORMATS = `write lines like ${SAMPLE}, or CSV under a header like input.a,output.a`;

/** The content tells the format, since a notebook cell has no file name. */
function readAnyFormat(source: Source): Example[] {
  const text = source.text.trimStart();
  // A table's title may well open with a bracket, but not as an example does.
  const table = /^(\[\s*)?\{\s*"/.test(text) ? undefined : findTable(source);
  if (table) return readCsvExamples(table);
  if (/^([[{]|\/[/*]|$)/.test(text)) return readJsonExamples(source);
  const span = { ...wholeOf(source), start: source.text.length - text.length };
  const [meant] = /.{0,40}(?:in|out)put.{0,80}/i.exec(text) ?? [''];
  const message = 'this is neither JSON nor CSV whose header has input.NAME or output.NAME';
  return fail(span, message, retypingHint(meant) ?? FORMATS);
}

/** Reads JSON Lines, a JSON array or CSV. */
export function readExamples(text: string | Source): Example[] {
  const source = asSource(text, 'examples');
  const examples = readPlainLines(source) ?? readAnyFormat(source);
  if (examples.length === 0) fail(wholeOf(source), 'there are no examples here', FORMATS);
  return examples;
}

/** Whether a text was meant as examples, whatever mistakes it has. */
export function looksLikeExamples(source: Source): boolean {
  if (
    /^\s*[[{/]/.test(source.text) &&
    /[{,]\s*"output(\.\w+)?"\s*:\s*[[{\d"tf-]/i.test(source.text)
  ) {
    return /^\s*(\[\s*)?\{\s*"/m.test(source.text);
  }
  const header = findTable(source)?.header;
  return header !== undefined && !/[(){}=]/.test(textOf(header)) && /output/i.test(textOf(header));
}

/** Reads one object that gives variables their values, as an example's `input` does. */
export function readInput(source: Source): Example['input'] {
  return readPlainInput(source) ?? readJsonInput(source);
}

/** Checks and copies examples made in memory. One that was read or checked before keeps what is known of it. */
export function checkExamples(values: unknown): Example[] {
  if (!Array.isArray(values)) fail(undefined, `examples must be an array, like [${SAMPLE}]`);
  if (values.length === 0) fail(undefined, 'there are no examples');
  return Array.from(values, (value: unknown, index) => {
    const check = (sides: unknown): Example =>
      checkExample(sides, ({ message, hint }) =>
        fail(undefined, `example ${index + 1}: ${message}`, hint),
      );
    if (!isRecord(value)) return check(value);
    const { span, header, ignored, ...sides } = value as unknown as Example;
    const isRead = isRecord(span) && isRecord(span.source);
    const isChecked = Array.isArray(ignored) && ignored.every((key) => typeof key === 'string');
    if (!isRead && !isChecked) return check(value);
    const example = check(sides);
    const all = example.ignored ? [...(ignored ?? []), ...example.ignored] : ignored;
    const { input, output } = example;
    return isRead ? { input, output, span, header, ignored: all } : { input, output, ignored: all };
  });
}

/** Checks and copies an input made in memory. */
export function checkRunInput(value: unknown): Example['input'] {
  return checkInput(value, 'input', ({ message, hint }) => fail(undefined, message, hint));
}
