// The committed run, and what the README and the page of claims say of it.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import { performHere } from '../harness/jobs/prepare.ts';
import { readFolder } from '../harness/results/stored.ts';
import { PACKAGE_FOLDER } from '../kernel/index.ts';
import { harness } from './support/command.ts';
import { PAPER } from './support/paper.ts';

const read = (path) => readFileSync(join(PACKAGE_FOLDER, path), 'utf8');
const verdicts = JSON.parse(read('results/verdicts.json'));

test('its files agree with each other and with the experiments', () => {
  const { stdout } = harness(['verify', '--no-rerun', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    verified: true,
    earlierProtocol: false,
    differences: [],
  });
});

test('it is the whole of the full profile, from a clean commit, and judges every claim', () => {
  const { profile, method, experiments, failures, commit } = JSON.parse(
    read('results/provenance.json'),
  );
  expect({ profile, method, failures }).toEqual({ profile: 'full', failures: [] });
  expect(commit).toMatch(/^[0-9a-f]{40}$/);
  expect(JSON.parse(read('results/figure-extraction.json'))).toMatchObject({
    profile: 'full',
    commit: expect.stringMatching(/^[0-9a-f]{40}$/),
  });
  expect(experiments).toHaveLength(PAPER.experiments.length);
  expect(verdicts.filter(({ judgesPaper }) => judgesPaper).map(({ id }) => id)).toEqual(
    PAPER.experiments.flatMap(({ claims }) => claims.map(({ id }) => id)),
  );
});

// `harness verify` reruns far more, and takes minutes.
test.each([
  ['hncp', 'add', 22],
  ['hncp-paper', 'sort', 68],
  ['hncp-network', 'sort', 272],
])('%s still learns %s from %i examples as it did', async (method, task, examples) => {
  const stored = readFolder(PAPER, PACKAGE_FOLDER).lines.filter(
    ({ job }) =>
      job.method === method &&
      job.task === task &&
      job.trainings[0].examples === examples &&
      job.seed <= 3,
  );
  expect(stored).toHaveLength(3);
  for (const { job, result } of stored) expect(await performHere(job)).toEqual(result);
});

test('every spec is valid Vega-Lite', () => {
  const schema = createRequire(import.meta.url)('vega-lite/vega-lite-schema.json');
  const ajv = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } });
  for (const { kind, label } of PAPER.experiments) {
    ajv.validate(schema, JSON.parse(read(`paper-figures/${kind}-${label}.vl.json`)));
    expect([label, ajv.errors]).toEqual([label, null]);
  }
});

test('the page of claims has each verdict as it was reached', () => {
  const rows = read('docs/claims.md')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim().replaceAll('*', '')));
  for (const {
    figure,
    statement,
    paper,
    value,
    verdict,
    judgesPaper,
    isOwn,
    ...rest
  } of verdicts) {
    const [, , ...cells] = rows.find((row) => row[1] === statement)!;
    const rate = `${rest.passed} of ${rest.seeds}`;
    // Measured values change with each renewal, so the page rounds them.
    if (figure === 'extraction') {
      if (judgesPaper) expect([cells[1], cells[3]]).toEqual([paper, verdict]);
    } else if (isOwn) {
      if (judgesPaper) expect(cells.slice(0, 2)).toEqual([value, rate]);
    } else if (judgesPaper) expect(cells.slice(0, 4)).toEqual([paper, value, rate, verdict]);
    else expect(cells[4]).toBe(rate);
  }
});

test("the README's tallies count those verdicts", () => {
  const judged = verdicts.filter(({ judgesPaper, isOwn }) => judgesPaper && !isOwn);
  const [extraction, others] = [true, false].map((is) =>
    judged.filter(({ figure }) => (figure === 'extraction') === is).map(({ verdict }) => verdict),
  );
  const count = (name) => others.filter((verdict) => verdict === name).length;
  expect(read('README.md')).toContain(
    `Of its ${others.length} claims, ${count('reproduced')} hold on every seed, ${count('inconclusive')} on most seeds, and ${count('not reproduced')} on none.`,
  );
  const mixed = judged.filter(({ verdict }) => verdict === 'inconclusive');
  expect(mixed.filter(({ passed, seeds }) => passed <= seeds / 2)).toEqual([]);
  expect(extraction).toEqual(Array(8).fill('reproduced'));
});
