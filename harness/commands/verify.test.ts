import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { hashOf } from '../../kernel/internal.ts';
import { harness } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { PAPER } from '../../test/support/paper.ts';
import { digest } from '../jobs/digest.ts';
import { ourRecipe } from '../jobs/recipe.ts';
import { jobsOf } from '../results/parts.ts';
import { disagreementsOf, sampleOf } from '../results/rerun.ts';

describe('verify, on a run of its own', () => {
  const original = scratchFolder();
  beforeAll(() => {
    harness(['reproduce', '--figure', '11', '--method', 'hncp', '--out', original]);
  });

  function verifyAfter(change: (folder: string) => void) {
    const folder = scratchFolder();
    cpSync(original, folder, { recursive: true });
    change(folder);
    return harness(['verify', '.'], folder);
  }

  const replacing = (path, before, after) => (folder) => {
    const text = readFileSync(join(folder, path), 'utf8');
    expect(text).toMatch(before);
    writeFileSync(join(folder, path), text.replace(before, after));
  };

  /** As if a run had written the provenance so. */
  const recording = (before, after) => (folder) => {
    const path = join(folder, 'results/provenance.json');
    const provenance = JSON.parse(readFileSync(path, 'utf8').replace(before, after));
    delete provenance.checksum;
    writeFileSync(path, JSON.stringify({ ...provenance, checksum: digest(provenance) }));
  };

  test('fails if a job now draws other examples', () => {
    const { stdout } = verifyAfter(recording('"dataHash": "', '"dataHash": "0'));
    expect(stdout).toMatch(/seed 1.* now draws other/);
  });

  test('passes, having rerun the jobs', () => {
    expect(verifyAfter(() => undefined)).toMatchObject({
      status: 0,
      stdout: 'verified: checked 8 files, and reran 3 of 3 jobs\n',
    });
  });

  test('passes a figure that another version drew otherwise from the same data', () => {
    const path = 'paper-figures/figure-11.vl.json';
    const { status } = verifyAfter((folder) => {
      const hash = () => hashOf(readFileSync(join(folder, path)));
      const before = hash();
      replacing(path, /"padding": \d+/, '"padding": 99')(folder);
      recording(before, hash())(folder);
    });
    expect(status).toBe(0);
  });

  test.each([
    ['results/figure-11.csv', ',64,1\n', ',64,0.99\n', /figure-11.csv:13 has ".*,0.99", but .*,1"/],
    ['results/verdicts.json', '"passed": 3', '"passed": 2', /verdicts.json:\d+ has/],
    ['paper-figures/figure-11.vl.json', '"low": 1', '"low": 0', /figure-11.vl.json:\d+ has/],
    ['paper-figures/figure-11.vl.json', '"line"', '"trail"', /vl.json does not have the hash/],
    ['paper-figures/figure-11.vl.json', '{', '', /figure-11.vl.json:1 has/],
    ['results/jobs.jsonl', '"accuracies":[1', '"accuracies":[0', /figure-11.csv:2 has/],
    ['results/jobs.jsonl', '"seed":2', '"seed":7', /lacks hncp on sort, seed 2/],
    ['results/jobs.jsonl', /.*\n/, '$&$&', /jobs.jsonl:2 repeats a job/],
    ['results/provenance.json', '"seed": 3', '"seed": 4', /jobs.jsonl:3 has another seed/],
    ['results/provenance.json', /.*figure-11.png.*/, '', /png does not have the hash/],
    ['results/report.html', '3 of 3', '2 of 3', /report.html does not have the hash/],
    ['results/provenance.json', '"machine": "', '"machine": "my ', /not have its own checksum/],
    ['results/provenance.json', /,\s*"checksum": "\w+"/, '', /not have its own checksum/],
  ])('fails once %s is altered', (path, before, after, message) => {
    expect(verifyAfter(replacing(path, before, after))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(message),
    });
  });

  test.each([
    [replacing('results/jobs.jsonl', '[1,1,', '[1,'), /jobs.jsonl:1: the result does not have/],
    [replacing('results/jobs.jsonl', '}]}\n', '\n'), /jobs.jsonl:1: Invalid JSON/],
    [replacing('results/provenance.json', '"format": 1', '"format": 2'), /a newer HNCP/],
    [(folder) => rmSync(join(folder, 'results'), { recursive: true }), /cannot read results\/prov/],
  ])('names a file that it cannot read', (change, message) => {
    const { status, stderr } = verifyAfter(change);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe('a job that is run again', () => {
  const outcome = (method, seed, accuracy) => ({
    job: {
      method,
      task: 'sort',
      seed,
      settings: {},
      trainings: [{ examples: 10, lengths: [2] }],
      tests: [{ examples: 100, lengths: [8] }],
    },
    result: [{ examples: 10, converged: true, trainingAccuracy: 1, accuracies: [accuracy] }],
    dataHash: 'same',
    provenance: { dataHash: 'same' },
  });
  const compare = (method, accuracy, seeds = [0.5]) =>
    disagreementsOf(
      outcome(method, 1, accuracy),
      seeds.map((each, index) => outcome(method, index + 1, each)),
      ourRecipe(outcome(method, 1, accuracy).job),
    );

  test('must match exactly if it is of an hncp method', () => {
    expect(compare('hncp', 0.5)).toEqual([]);
    expect(compare('hncp', 0.51)).toEqual([expect.stringMatching(/\[0.51\].*\[0.5\]. is stored/)]);
  });

  // Of its two accuracies, that on the training set is always 1.
  test.each([
    [0.7, [0.5, 0.5, 0.5], ''],
    [0.72, [0.5, 0.5, 0.5], 'by 11% on average, and may by 10%'],
    [0.9, [0.5, 0.3, 0.7], ''],
    // The stored value cannot vouch for itself.
    [0.5, [1, 0.5, 0.4], 'by 25% on average, and may by 10%'],
  ])('of a baseline, at %d against the seeds %j, says "%s"', (now, seeds, message) => {
    expect(compare('npi', now, seeds)).toEqual(message ? [expect.stringContaining(message)] : []);
  });
});

test('every sample has every method but those of 2016, whose jobs are too long', () => {
  const jobs = jobsOf({ study: PAPER, experiments: PAPER.experiments, profile: 'full' });
  for (const seed of [1, 2, 3]) {
    const methods = new Set(
      sampleOf(jobs, seed, PAPER.expectedSeconds).map(({ method }) => method),
    );
    expect(methods).toEqual(new Set(['hncp-paper', 'hncp', 'hncp-network', 'npi', 'seq2seq']));
  }
});
