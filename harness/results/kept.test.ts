// A folder's two parts, the jobs and the measurements, are renewed apart.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { harness, scriptOf } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';

const MEASUREMENTS = 'results/figure-extraction.json';

const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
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
    cpSync(join(PACKAGE_FOLDER, name), join(folder, name), { recursive: true });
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
  writeFileSync(join(folder, 'python3'), script, { mode: 0o755 });
  return folder;
}

const EXTRACTION = ['reproduce', '--figure', 'extraction', '--out', '.'];

test('results from before there were measurements still verify', () => {
  expect(checkFiles(olderResults())).toMatch(/^verified: checked 8 files/);
});

test('measuring keeps the jobs with their provenance, and verify measures again if it can', () => {
  const folder = olderResults();
  const { experiments, hashes, ...before } = JSON.parse(read(folder, 'results/provenance.json'));
  const PATH = mockPython();
  const { files } = JSON.parse(harnessWith([...EXTRACTION, '--json'], folder, PATH).stdout);
  expect(files.filter((file) => /figure-11|jobs/.test(file))).toEqual([]);
  expect(JSON.parse(read(folder, 'results/provenance.json'))).toMatchObject({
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

test('running jobs keeps the measurements, and does not vouch for an altered one', () => {
  const folder = committedResults();
  appendFileSync(join(folder, MEASUREMENTS), '\n');
  harness(['reproduce', '--figure', 'B1', '--out', '.'], folder);
  expect(JSON.parse(read(folder, 'results/verdicts.json'))[0].figure).toBe('extraction');
  expect(checkFiles(folder)).toMatch(
    /^results\/figure-extraction.json does not have the hash.*\nnot/,
  );
});

test('a part that would be kept and cannot be read stops the run before it starts', () => {
  const folder = committedResults();
  writeFileSync(join(folder, MEASUREMENTS), '{}');
  expect(harness(['reproduce', '--figure', '8', '--out', '.'], folder)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/figure-extraction.json, at format[^]*another --out/),
  });
});

test('asked for by name without Python, the experiment says how to get it', () => {
  expect(harnessWith(EXTRACTION, scratchFolder(), scratchFolder())).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: python3 is not installed[^]*apt-get install python3/),
  });
});
