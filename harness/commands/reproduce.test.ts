import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import Ajv from 'ajv';
import papaparse from 'papaparse';
import { harness } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';

const FILES = [
  'results/figure-8.csv',
  'paper-figures/figure-8.vl.json',
  'paper-figures/figure-8.svg',
];

describe('the quick Figure 8', () => {
  const folder = scratchFolder();
  const read = (file, out = 'runs/latest') => readFileSync(join(folder, out, file), 'utf8');
  let report;
  let rows;

  beforeAll(() => {
    const { status, stdout, stderr } = harness(
      ['reproduce', '--figure', '8', '--method', 'hncp', '--json'],
      folder,
    );
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    report = JSON.parse(stdout);
    rows = papaparse.parse(read(FILES[0]), {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    }).data;
  });

  test('has a row for each task, seed and length up to 128', () => {
    const distinct = (column) => [...new Set(rows.map((row) => row[column]))];
    expect(distinct('task')).toEqual(['sort', 'add']);
    expect(distinct('seed')).toEqual([1, 2, 3]);
    expect(distinct('training_length')).toEqual([2]);
    expect(distinct('length').at(-1)).toBe(128);
    expect(rows).toHaveLength(2 * 3 * distinct('length').length);
  });

  test("reproduces the paper's claim, and both tasks are learned", () => {
    expect(report.claims).toMatchObject([{ task: 'sort', seeds: 3, verdict: 'reproduced' }]);
    expect(report.summary).toMatchObject([
      { task: 'sort', median: { gen: 64, isLowerBound: true } },
      { task: 'add', median: { gen: 64, isLowerBound: true } },
    ]);
  });

  test('has a valid spec that holds the same Gen as the CSV', () => {
    const spec = JSON.parse(read(FILES[1]));
    const schema = createRequire(import.meta.url)('vega-lite/vega-lite-schema.json');
    const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } });
    ajv.validate(schema, spec);
    expect(ajv.errors).toBeNull();
    expect(spec.data.values).toMatchObject(
      rows
        .filter(({ length }) => length === 2)
        .map(({ task, seed, gen }) => ({ task: task.toUpperCase(), seed, gen })),
    );
  });

  test('is the same bytes when run again, and tells a person what it found', () => {
    const { stdout } = harness(['reproduce', '--figure', '8', '--out', 'again'], folder);
    for (const file of FILES) expect(read(file, 'again')).toBe(read(file));
    expect(stdout).toContain('hncp on sort: median Gen ≥ 64');
    expect(stdout).toContain('\nreproduced: HNCP sorts');
    expect(stdout).toContain('wrote again/paper-figures/figure-8.svg');
  });
});

test.each([
  [[], 2, /missing required argument: --figure/],
  [['--figure', '7'], 2, /--figure takes 8, not '7'/],
  [['--figure', '8', '--method', 'guess'], 2, /--method takes hncp, not 'guess'/],
  [['--figure', '8', '--profile', 'slow'], 2, /--profile takes quick or full, not 'slow'/],
  [['--figure', '8', '--out', ''], 2, /--out takes the name of a folder/],
  [['--figure', '8', '--out', 'taken'], 1, /cannot make the folder taken\/results/],
])('reproduce %j exits with %i and writes nothing', (flags, expected, message) => {
  const folder = scratchFolder({ taken: '' });
  const { status, stdout, stderr } = harness(['reproduce', ...flags], folder);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: expected, stdout: '' });
  expect(readdirSync(folder)).toEqual(['taken']);
});
