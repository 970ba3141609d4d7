import { expect, test } from '@jest/globals';
import { History, HISTORY_LENGTH, type HistoryQuery } from './history.ts';

function linesFound(inputs: string[], query: HistoryQuery) {
  const history = new History();
  inputs.forEach((input, index) => history.add({ line: index + 1, input, output: null }));
  return history.find(query).map(({ line }) => line);
}

const INPUTS = ['f(1)', 'g(2)', 'f(1)', 'a.b\n😀'];
const search = (pattern: string, unique = false, count = Infinity) =>
  ({ access: 'search', pattern, unique, count }) as const;

test.each<[HistoryQuery, number[]]>([
  [{ access: 'tail', count: 2 }, [3, 4]],
  [{ access: 'tail', count: 0 }, []],
  [{ access: 'range', session: 0, start: 2, stop: 4 }, [2, 3]],
  [{ access: 'range', session: -1, start: 2, stop: 4 }, []],
  [search('f(?)'), [1, 3]],
  [search('*(*)', true), [2, 3]],
  [search('*(*', false, 1), [3]],
  [search('a.*\n?'), [4]],
  [search('f'), []],
])('%j finds the lines %j', (query, lines) => {
  expect(linesFound(INPUTS, query)).toEqual(lines);
});

test('a pattern of many stars does not backtrack for ever', () => {
  expect(linesFound(['a'.repeat(200)], search(`${'*a'.repeat(30)}*b`))).toEqual([]);
});

test.each(['x', '?', '*x'])('a pattern may repeat %s any number of times', (piece) => {
  expect(linesFound(['x', 'x'.repeat(70_000)], search(piece.repeat(70_000)))).toEqual([2]);
});

test('only the latest cells are kept', () => {
  const lines = linesFound(Array(HISTORY_LENGTH + 5).fill(''), { access: 'tail', count: Infinity });
  expect([lines[0], lines.length]).toEqual([6, HISTORY_LENGTH]);
});
