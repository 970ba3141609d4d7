// Runs of `harness reproduce` add up in a folder.
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { harness, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';

const MEASUREMENTS = 'results/figure-extraction.json';

const read = (folder, path) => fs.readFileSync(join(folder, path), 'utf8');
const provenanceOf = (folder) => JSON.parse(read(folder, 'results/provenance.json'));
const wordsFor = (flags) => ['reproduce', '--out', '.', ...flags.split(' ')];
const reproduce = (flags, folder) => harness(wordsFor(flags), folder);
const checkFiles = (folder) => harness(['verify', '.', '--no-rerun'], folder).stdout;

/** What `reproduce --figure 11 --method hncp` wrote before anything was measured. */
function olderResults() {
  const folder = scratchFolder();
  const archive = join(PACKAGE_FOLDER, 'test/support/format-1-results.tar.gz');
  execFileSync('tar', ['-xzf', archive, '-C', folder]);
  return folder;
}

function committedResults() {
  const folder = scratchFolder();
  for (const name of ['results', 'paper-figures']) {
    fs.cpSync(join(PACKAGE_FOLDER, name), join(folder, name), { recursive: true });
  }
  return folder;
}

function harnessWith(words, cwd, PATH) {
  const options = { cwd, encoding: 'utf8', env: { PATH } };
  return spawnSync(process.execPath, [scriptOf('harness'), ...words], options);
}

/** A PATH whose only program is a Python that answers at once, and always the same. */
function mockPython() {
  const answer = { costs: { idle: 1, loaded: 2, peak: 3, seconds: 1 }, output: [] };
  const script = `#!/bin/sh\n[ "$1" = --version ] && echo 3.0 || echo '${JSON.stringify(answer)}'\n`;
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, 'python3'), script, { mode: 0o755 });
  return folder;
}

const EXTRACTION = ['reproduce', '--figure', 'extraction', '--out', '.'];

test('results from before there were measurements still verify', () => {
  expect(checkFiles(olderResults())).toMatch(/^verified: checked 8 files/);
});

test('measuring keeps the jobs with their provenance, and verify measures again if it can', () => {
  const folder = olderResults();
  const { experiments, hashes, ...before } = provenanceOf(folder);
  const PATH = mockPython();
  const { files } = JSON.parse(harnessWith([...EXTRACTION, '--json'], folder, PATH).stdout);
  expect(files.filter((file) => /figure-11/.test(file))).toEqual([]);
  expect(provenanceOf(folder)).toMatchObject({
    ...before,
    experiments: [...experiments, 'figure-extraction'],
    hashes: { 'results/jobs.jsonl': hashes['results/jobs.jsonl'] },
  });
  expect(JSON.parse(read(folder, MEASUREMENTS)).versions.python).toBe('3.0');
  expect(read(folder, 'results/report.html')).toMatch(/id="figure-11"[^]*id="figure-extraction"/);

  const verify = (path) => harnessWith(['verify', '.', '--json'], folder, path);
  expect(JSON.parse(verify(PATH).stdout)).toMatchObject({
    verified: true,
    measured: ['figure-extraction'],
  });
  expect(verify(scratchFolder())).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/skipped --figure extraction: python3 [^]*apt-get install/),
  });
}, 60_000);

test('the committed results are added to, and an altered file among them is not vouched for', () => {
  const folder = committedResults();
  const same = ['results/verdicts.json', 'results/jobs.jsonl'];
  fs.appendFileSync(join(folder, MEASUREMENTS), '\n');
  expect(reproduce('--figure B1', folder)).toMatchObject({ status: 0, stderr: '' });
  for (const path of same) expect(read(folder, path)).toBe(read(PACKAGE_FOLDER, path));
  expect(provenanceOf(folder)).toMatchObject({ profile: 'full' });
  expect(read(folder, 'results/report.html')).not.toContain('class="notice"');
  expect(checkFiles(folder)).toMatch(
    /^results\/figure-extraction.json does not have the hash.*\nnot/,
  );
});

test('a quick run is refused before any job starts, if it would replace full results', () => {
  const folder = committedResults();
  expect(reproduce('--figure 11 --method hncp', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /replace full results in \.: figure-11 \(full: hncp\)\n.*--force/,
    ),
  });
  expect(harnessWith(EXTRACTION, folder, mockPython()).stderr).toContain(
    'figure-extraction (full)',
  );
  expect(fs.readdirSync(join(folder, '.jobs'))).toEqual([]);
});

test('results that cannot be read stop the run before it starts', () => {
  const folder = committedResults();
  fs.writeFileSync(join(folder, MEASUREMENTS), '{}');
  expect(reproduce('--figure 8', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/figure-extraction.json, at format[^]*another --out/),
  });
});

describe('a folder of an earlier release, to which a full run of another method is added', () => {
  const original = olderResults();
  let said;
  beforeAll(() => {
    said = reproduce('--figure 11 --method hncp-paper --profile full', original);
  }, 120_000);

  function copy() {
    const folder = scratchFolder();
    fs.cpSync(original, folder, { recursive: true });
    return folder;
  }

  const seedsByMethod = (folder) =>
    Object.fromEntries(
      JSON.parse(read(folder, 'results/verdicts.json')).map(({ method, seeds }) => [method, seeds]),
    );

  test('has both in its verdicts, its report and its provenance', () => {
    expect(said).toMatchObject({ status: 0, stderr: '' });
    expect(said.stdout).toContain('. now holds figure-11 (quick: hncp; full: hncp-paper)');
    expect(seedsByMethod(original)).toEqual({ hncp: 3, 'hncp-paper': 10 });
    expect(read(original, 'results/report.html')).toMatch(
      /Part of this is the short[^]*<h3>figure-11 \(quick: hncp\)[^]*<h3>figure-11 \(full: hncp-paper\)/,
    );
    const { commit, started } = provenanceOf(olderResults());
    expect(provenanceOf(original).runs).toMatchObject([
      { commit, started, profile: 'quick', parts: { 'figure-11': ['hncp'] } },
      { profile: 'full', parts: { 'figure-11': ['hncp-paper'] } },
    ]);
    expect(checkFiles(original)).toMatch(/^verified: checked 8 files, and reran 0 of 13 jobs/);
  });

  test('gives up its full results and an edited file to --force', () => {
    const folder = copy();
    fs.writeFileSync(join(folder, 'results/figure-11.csv'), 'mine');
    reproduce('--figure 11 --method hncp-paper --force', folder);
    expect(seedsByMethod(folder)).toEqual({ hncp: 3, 'hncp-paper': 3 });
    expect(checkFiles(folder)).toMatch(/^verified: .* of 6 jobs/);
  });

  test('keeps the files that the user has edited or made, and says so', () => {
    const folder = copy();
    const theirs = ['results/figure-B1.csv', 'results/report.html'];
    for (const path of theirs) fs.writeFileSync(join(folder, path), 'mine');
    const { status, stdout, stderr } = reproduce('--figure B1 --json', folder);
    expect(status).toBe(0);
    expect(JSON.parse(stdout).kept).toEqual(theirs);
    expect(stderr).toMatch(/kept results\/figure-B1.csv, results\/report.html[^]*--force/);
    expect(theirs.map((path) => read(folder, path))).toEqual(['mine', 'mine']);
  });

  test('stays as it was when the files cannot be written whole', () => {
    const folder = copy();
    const words = [process.execPath, scriptOf('harness'), ...wordsFor('--figure B1')];
    const options = { cwd: folder, encoding: 'utf8' } as const;
    expect(
      spawnSync('sh', ['-c', 'ulimit -f 20; exec "$@"', 'sh', ...words], options),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: cannot write .*: file too large/),
    });
    expect(checkFiles(folder)).toMatch(/^verified: checked 8 files/);
  });

  const editing = (before, after) => (path) =>
    fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace(before, after));

  test.each([
    ['jobs.jsonl', 'not as HNCP wrote it', editing('"accuracies":[1', '"accuracies":[0')],
    ['provenance.json', 'not as HNCP wrote it', editing('{', '{ "note": "mine",')],
    ['provenance.json', 'write-protected', (path) => fs.chmodSync(path, 0o444)],
  ])('is not added to once %s is %s', (name, cause, change) => {
    const folder = copy();
    change(join(folder, 'results', name));
    expect(reproduce('--figure B1', folder)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`results/${name}, which is ${cause}`),
    });
  });

  test('takes two runs at once, and loses neither', async () => {
    const folder = copy();
    const start = (flags) =>
      promisify(execFile)(process.execPath, [scriptOf('harness'), ...wordsFor(flags)], {
        cwd: folder,
      });
    // Neither has a job to run, so they draw at the same time.
    await Promise.all(['--figure B1', '--figure 11 --method hncp-paper --force'].map(start));
    expect(provenanceOf(folder).experiments).toEqual(['figure-11', 'figure-B1']);
    expect(checkFiles(folder)).toMatch(/^verified: checked 13 files, and reran 0 of 6 jobs/);
  }, 120_000);

  test('is made whole by the next run, after one was killed with half its files in place', () => {
    const folder = copy();
    const killer = `data:text/javascript,
      import fs from 'node:fs';
      import { syncBuiltinESMExports } from 'node:module';
      const { renameSync } = fs;
      fs.renameSync = (from, to) => {
        if (to.endsWith('provenance.json')) process.kill(process.pid, 'SIGKILL');
        renameSync(from, to);
      };
      syncBuiltinESMExports();`;
    const words = [
      '--import',
      killer,
      scriptOf('harness'),
      ...wordsFor('--figure 8 --method hncp'),
    ];
    expect(spawnSync(process.execPath, words, { cwd: folder }).signal).toBe('SIGKILL');
    // The next run would otherwise wait for the lock to grow this old.
    const aMinuteAgo = new Date(Date.now() - 60_000);
    fs.utimesSync(join(folder, '.jobs/lock'), aMinuteAgo, aMinuteAgo);
    expect(reproduce('--figure B1', folder)).toMatchObject({ status: 0, stderr: '' });
    expect(checkFiles(folder)).toMatch(/^verified: checked 18 files/);
    // Figure 8 shares three of its six jobs with Figure 11.
    expect(read(folder, 'results/jobs.jsonl').match(/\n/g)).toHaveLength(13 + 3);
  }, 120_000);
});

test('asked for by name without Python, the experiment says how to get it', () => {
  expect(harnessWith(EXTRACTION, scratchFolder(), scratchFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: python3 is not installed[^]*apt-get install python3/),
  });
});
