import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { HncpError } from '../diagnostics/diagnostics.ts';
import { readJsonExamples } from './json.ts';
import { readPlainLines } from './plain.ts';
import { checkExamples, readExamples, readInput } from './read.ts';

const sourceOf = (text) => ({ name: 'examples', text });
const valuesIn = (text) =>
  readExamples(sourceOf(text)).map(({ input, output }) => ({ input, output }));

function shaped(cell) {
  const list = (length) => fc.array(cell, { minLength: length, maxLength: length });
  const grid = fc.nat(3).chain((length) => fc.array(list(length), { maxLength: 3 }));
  return fc.oneof(cell, fc.array(cell, { maxLength: 4 }), grid);
}

const example = fc.record({
  input: fc.record({ a: shaped(fc.integer()), N: fc.integer() }),
  output: fc.record({ a: shaped(fc.option(fc.integer())), sum: fc.integer() }),
});
const examples = fc.array(example, { minLength: 1, maxLength: 4 });

const saving = fc.record({
  mark: fc.constantFrom('', '\ufeff'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  ending: fc.constantFrom('', '\n', '\n\n'),
});
const saved = (text, { mark, newline, ending }) => mark + (text + ending).replaceAll('\n', newline);

const asLines = (all) => all.map((one) => JSON.stringify(one)).join('\n');
const jsonWriter = fc.constantFrom(
  asLines,
  (all) => asLines(all).replaceAll('\n', '\n \n').replaceAll('"input"', '"Input"'),
  (all) => asLines(all).replace(/\d+/g, '$&.0'),
  (all) => all.map((one) => JSON.stringify(one, null, '\t')).join('\n'),
  (all) => JSON.stringify(all),
  (all) => JSON.stringify(all, null, 2),
);

const csvStyle = fc.record({
  separator: fc.constantFrom(',', ';', '\t', '|'),
  title: fc.constantFrom('', 'Sorting, 2 of 3; "draft"\n\n'),
  heading: fc.constantFrom(
    (side, name) => `${side}.${name}`,
    (side, name) => ` ${side.toUpperCase()}.${name} `,
  ),
  comma: fc.constantFrom(',', ', ', ' '),
  quote: fc.constantFrom('', '"'),
  decimals: fc.constantFrom('', '.0'),
  hasBrackets: fc.boolean(),
  hasBlankRows: fc.boolean(),
  emptyColumns: fc.nat(2),
});

function asCsv(all, style) {
  const { separator, title, heading, comma, quote, decimals } = style;
  function cell(value) {
    const isBare = !style.hasBrackets && value?.length > 1 && !Array.isArray(value[0]);
    const text = isBare ? value.map(String).join(' ') : JSON.stringify(value);
    return text.replaceAll(',', comma).replace(/\d+/g, `$&${decimals}`);
  }
  const row = (cells) =>
    cells.map((text) => quote + text + quote).join(separator) +
    separator.repeat(style.emptyColumns);
  const columns = ['input', 'output'].flatMap((side) =>
    Object.keys(all[0][side]).map((name) => [side, name]),
  );
  const rows = [
    row(columns.map(([side, name]) => heading(side, name))),
    ...all.map((one) => row(columns.map(([side, name]) => cell(one[side][name])))),
  ];
  return title + rows.join(style.hasBlankRows ? `\n\n${separator.repeat(3)}\n` : '\n');
}

test('examples come back from JSON, however it is written and saved', () => {
  fc.assert(
    fc.property(examples, jsonWriter, saving, (all, write, how) => {
      expect(valuesIn(saved(write(all), how))).toEqual(all);
    }),
    { numRuns: 200 },
  );
});

test('examples come back from CSV, however it is written and saved', () => {
  fc.assert(
    fc.property(examples, csvStyle, saving, (all, style, how) => {
      expect(valuesIn(saved(asCsv(all, style), how))).toEqual(all);
    }),
    { numRuns: 300 },
  );
});

test('an input comes back from JSON, and examples from memory', () => {
  fc.assert(
    fc.property(example, (one) => {
      expect(readInput(sourceOf(JSON.stringify(one.input)))).toEqual(one.input);
      expect(checkExamples([one])).toEqual([one]);
    }),
  );
});

const scrap = fc.oneof(
  fc.constantFrom(...'{}[]",;:.-e0 \t\r\n\\/\ufeff', 'null', '"a":1,', 'input.a', '"output":'),
  fc.string({ unit: 'binary', maxLength: 3 }),
);

/** A sound text with a few stretches replaced. */
function damaged(texts) {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), scrap), { maxLength: 3 });
  return fc.tuple(texts, edits).map(([text, all]) =>
    all.reduce((result, [place, length, replacement]) => {
      const start = place % (result.length + 1);
      return result.slice(0, start) + replacement + result.slice(start + length);
    }, text),
  );
}

test('whatever the quick reader accepts, the careful one reads alike', () => {
  fc.assert(
    fc.property(damaged(examples.map(asLines)), (text) => {
      const quick = readPlainLines(sourceOf(text));
      fc.pre(quick !== undefined);
      expect(readJsonExamples(sourceOf(text))).toEqual(quick);
    }),
    { numRuns: 200 },
  );
});

test('any text is read, or refused at a place inside it', () => {
  const texts = fc.oneof(
    fc.string({ unit: scrap }),
    damaged(fc.tuple(examples, jsonWriter).map(([all, write]) => write(all))),
    damaged(fc.tuple(examples, csvStyle).map(([all, style]) => asCsv(all, style))),
  );
  fc.assert(
    fc.property(texts, fc.constantFrom(readExamples, readExamples, readInput), (text, read) => {
      try {
        read(sourceOf(text));
      } catch (error) {
        expect(error).toBeInstanceOf(HncpError);
        const { start, end } = error.diagnostic.span;
        expect(0 <= start && start <= end && end <= text.length).toBe(true);
      }
    }),
    { numRuns: 1000 },
  );
});

test('any value in memory is accepted or refused', () => {
  const anything = fc.anything({ withBigInt: true, withTypedArray: true, withNullPrototype: true });
  fc.assert(
    fc.property(anything, (value) => {
      try {
        checkExamples([{ output: { a: value } }, { output: value }, value]);
      } catch (error) {
        expect(error).toBeInstanceOf(HncpError);
      }
    }),
  );
});
