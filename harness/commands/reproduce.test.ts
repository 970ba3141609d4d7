import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import papaparse from 'papaparse';
import { harness } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';

describe('the quick Figure 8 of one method', () => {
  const folder = scratchFolder();
  const read = (file, out = 'runs/latest') => readFileSync(join(folder, out, file), 'latin1');
  const reproduce = (...flags) =>
    harness(['reproduce', '--figure', '8', '--method', 'hncp', ...flags], folder);
  let report;
  let rows;

  beforeAll(() => {
    const { status, stdout, stderr } = reproduce('--json');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    report = JSON.parse(stdout);
    rows = papaparse.parse(read('results/figure-8.csv'), {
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

  test('judges the claim that needs no baseline, and both tasks are learned', () => {
    expect(report.claims).toMatchObject([{ task: 'sort', seeds: 3, verdict: 'reproduced' }]);
    expect(report.summary).toMatchObject([
      { task: 'sort', median: { gen: 64, isLowerBound: true } },
      { task: 'add', median: { gen: 64, isLowerBound: true } },
    ]);
  });

  test('draws what the CSV holds, in each format', () => {
    const { values } = JSON.parse(read('paper-figures/figure-8.vl.json')).data;
    expect(values.flatMap(({ seeds }) => seeds)).toEqual(
      rows.filter(({ length }) => length === 2).map((row) => row.gen * row.training_length),
    );
    expect(values[0].text[0]).toMatch(/ 128 on 3 of 3 seeds$/);
    expect(read('paper-figures/figure-8.svg')).toContain('The published Gen of NPI on sort is 3.');
    expect(read('paper-figures/figure-8.svg')).toContain('>hncp, length 2</text>');
    expect(read('paper-figures/figure-8.png')).toMatch(/^.PNG/);
    expect(read('paper-figures/figure-8.pdf')).toMatch(/^%PDF[^]*\/FontName \/\w+\+Arimo/);
  });

  test('has a report that says it is the short version, and loads no other file', () => {
    const page = read('results/report.html');
    expect(page).toContain('This is the short version');
    expect(page).toContain('<h2>Departures from the paper</h2>');
    expect(page.match(/(src|srcset)="(?!data:)/)).toBeNull();
  });

  test('takes its jobs from the cache the second time, unless told not to', () => {
    expect(report.jobs).toEqual({ ran: 6, cached: 0, failed: 0 });
    expect(JSON.parse(reproduce('--json').stdout).jobs).toMatchObject({ ran: 0, cached: 6 });
    expect(JSON.parse(reproduce('--json', '--no-cache').stdout).jobs).toMatchObject({ ran: 6 });
  });

  test('is the same bytes when run afresh, and tells a person what it found', () => {
    const { stdout } = reproduce('--out', 'again');
    const files = report.files.map((file) => file.replace('runs/latest/', ''));
    for (const file of files.filter((name) => !/provenance|report/.test(name))) {
      expect(read(file, 'again')).toBe(read(file));
    }
    expect(stdout).toContain(
      'hncp on sort, trained at length 2: Gen is ≥ 64; 3 of 3 trainings converged',
    );
    expect(stdout).toMatch(/\nnot judged: HNCP sorts.*\n.*\n {4}hncp: reproduced: ≥ 64/);
    expect(stdout).toContain('wrote again/paper-figures/figure-8.svg');
  });
});

test.each([
  [[], 2, /say what to run/],
  [['--figure', '7'], 2, /--figure takes 8 or 9 or .*, not '7'/],
  [['--figure', '8', '--method', 'guess'], 2, /--method takes .*hncp.*, not 'guess'/],
  [['--figure', '8', '--method', 'hncp-network'], 2, /does not have the method hncp-network/],
  [['--figure', '8', '--method', 'npi-2016'], 2, /the quick profile does not[^]*--profile full/],
  [['--figure', '8', '--profile', 'slow'], 2, /--profile takes quick or full, not 'slow'/],
  [['--figure', '8', '--out', ''], 2, /--out needs a value/],
  [['--figure', '8', '--out', 'taken'], 1, /cannot make the folder taken\/results/],
])('reproduce %j exits with %i and writes nothing', (flags, expected, message) => {
  const folder = scratchFolder({ taken: '' });
  const { status, stdout, stderr } = harness(['reproduce', ...flags], folder);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ status, stdout }).toEqual({ status: expected, stdout: '' });
  expect(readdirSync(folder)).toEqual(['taken']);
});

test('list counts the jobs that --all shares once', () => {
  const { experiments } = JSON.parse(harness(['list', '--json']).stdout);
  const jobs = (flags) => experiments.find((each) => each.flags === flags).full.jobs;
  expect(jobs('--figure 10') + jobs('--figure 11')).toBe(jobs('--figure 8'));
  expect(jobs('--all')).toBeLessThan(
    jobs('--figure 8') + jobs('--figure 9') + jobs('--figure learners'),
  );
});
