import { describe, expect, test } from '@jest/globals';
import { behaviourOf, refusalOf } from '../../test/support/behaviour.ts';
import { parseSketch } from '../language/parse.ts';
import { diagnosticToJson, didYouMean } from './diagnostics.ts';

const refusal = (text: string) => refusalOf(() => parseSketch({ name: 'sum.hncp', text }));
const linesOf = (text: string) => refusal(text).rendered.split('\n');

describe('a rendered error', () => {
  test('has the place, the cause, the line, a caret and the hint', () => {
    expect(linesOf('int total;\nprint(totla);')).toEqual([
      "sum.hncp:2:7: error: 'totla' is not declared",
      '  2 | print(totla);',
      '    |       ^^^^^',
      "  hint: did you mean 'total'?",
    ]);
  });

  test('shows the other place that bears on it', () => {
    expect(linesOf('{ int x;\n  int x; }').slice(3)).toEqual([
      'sum.hncp:1:7: note: the other one is here',
      '  1 | { int x;',
      '    |       ^',
    ]);
  });

  test.each([
    ['a BOM', '\ufeffx = 1;', '1:1', 0],
    ['CRLF', 'int y;\r\n\r\ny = x;\r\n', '3:5', 4],
    ['bare CR', 'int y;\ry = x;', '2:5', 4],
    ['tabs', '\t\tx = 1;', '1:3', 8],
    ['wide characters', '/* 求和 */ x = 1;', '1:10', 11],
    ['characters of two units', '/* 😀 */ x = 1;', '1:9', 9],
    ['combining marks', '/* e\u0301 */ x = 1;', '1:10', 8],
  ])('keeps its caret in place after %s', (_, text, place, indent) => {
    const [heading, , caret] = linesOf(text);
    expect(heading).toContain(`sum.hncp:${place}:`);
    expect(caret).toBe(`    | ${' '.repeat(indent)}^`);
  });

  test('shows only a part of a very long line or name', () => {
    const lines = linesOf(`${';'.repeat(5000)} ${'x'.repeat(5000)};`);
    expect(lines[1]).toMatch(/^ {2}1 \| …;+ x+…$/);
    expect(lines[2].indexOf('^')).toBe(lines[1].indexOf('x'));
    expect(lines[0]).toMatch(/'x+…x+' is not declared$/);
    expect(lines.join('').length).toBeLessThan(1000);
  });

  test('passes no control character to the terminal', () => {
    expect(refusal('\x1b[2J').rendered).not.toContain('\x1b');
  });
});

test('an error is also data', () => {
  expect(diagnosticToJson(refusal('int count;\n  cuont++;'))).toEqual({
    message: "'cuont' is not declared",
    file: 'sum.hncp',
    line: 2,
    column: 3,
    hint: "did you mean 'count'?",
  });
});

test.each([
  ['itn', 'int'],
  ['SIZE', 'size'],
  ['lenght', 'length'],
  ['lngt', undefined],
  ['print', undefined],
  ['y', undefined],
])('%s is taken for %s', (name, meant) => {
  expect(didYouMean(name, ['int', 'size', 'length', 'x'])).toBe(
    meant && `did you mean '${meant}'?`,
  );
});

test('a sketch may have a BOM, CRLF, tabs, wide spaces and Chinese comments', () => {
  const text =
    '\ufeff# define N \\\r\n\t2 // 长度 \\\r\n续行；\r\n/* 输出（结果）。*/\r\n\tprint(N,\u3000N);\r\n';
  expect(behaviourOf(text).printed).toBe('2 2\n');
});
