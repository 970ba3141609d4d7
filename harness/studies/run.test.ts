// Studies as a user runs, edits, moves and verifies them.
import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import papaparse from 'papaparse';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { harness, scriptOf } from '../../test/support/command.ts';
import { pngFile } from '../../test/support/data-files.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { studyFolder, TASK } from '../../test/support/studies.ts';

const RESULTS = 'runs/latest/results';

const read = (folder, path) => fs.readFileSync(join(folder, path), 'utf8');
const csvOf = (folder, name) =>
  papaparse.parse(read(folder, `${RESULTS}/figure-${name}.csv`), {
    header: true,
    skipEmptyLines: true,
  }).data;
const logOf = (folder) =>
  read(folder, 'log.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const checkFiles = (folder, ...words) => harness(['verify', '.', '--no-rerun', ...words], folder);

function run(folder, ...words) {
  const { status, stdout, stderr } = harness(['run', '.', '--json', ...words], folder);
  expect({ status, stderr: status ? stderr : '' }).toEqual({ status: 0, stderr: '' });
  return { ...JSON.parse(stdout), stderr };
}

function edit(folder, path, before, after) {
  expect(read(folder, path)).toContain(before);
  fs.writeFileSync(join(folder, path), read(folder, path).replace(before, after));
}

test('what init writes gives both curves and a verdict, and is not written over', () => {
  const folder = scratchFolder();
  expect(harness(['init', 'mine'], folder).status).toBe(0);
  const { claims, jobs } = run(join(folder, 'mine'));
  expect([claims, jobs]).toMatchObject([[{ verdict: 'reproduced' }], { failed: 0 }]);
  const distinct = (name, column) => [
    ...new Set(csvOf(join(folder, 'mine'), name).map((row) => row[column])),
  ];
  expect(distinct('generalization', 'method')).toEqual(['hncp', 'lstm', 'nearest']);
  expect(distinct('samples', 'examples')).toEqual(['1', '8', '64', '512']);
  expect(harness(['init', 'mine'], folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already there'),
  });
});

const STUDY = `${TASK}methods:
  hncp:
  first: { command: node first.mjs, settings: { mood: 1 }, files: notes }
test: { lengths: [2, 8], examples: 20 }
seeds: 1
figures: { curve: { shows: accuracy-by-length } }
claims:
  better: { subject: hncp, rivals: first, accepts: { atLeast: 30% } }
`;

describe('a study that has been run', () => {
  const original = studyFolder(STUDY, { 'notes/one.txt': 'one' });
  beforeAll(() => void harness(['run', original], scratchFolder()));

  /** In another place, and with no cache. */
  function copy() {
    const folder = scratchFolder();
    fs.cpSync(original, folder, { recursive: true, filter: (path) => !path.endsWith('.jobs') });
    return folder;
  }

  test("marks the outside method's answers", () => {
    const [{ train, inputs, seed, settings }] = logOf(original);
    expect([train.length, seed, settings]).toEqual([64, '1', '{"mood":1}']);
    const long = inputs.map(({ input }) => input.a).filter(({ length }) => length === 8);
    const right = long.filter((a) => a[0] === Math.max(...a)).length;
    expect(csvOf(original, 'curve').at(-1)).toMatchObject({
      method: 'first',
      accuracy: `${right / 20}`,
    });
  });

  test('records its command without the paths of the machine', () => {
    const text = read(original, `${RESULTS}/provenance.json`);
    expect(JSON.parse(text).command).toMatch(/^harness run hncp-test-\w+$/);
    expect(text).not.toContain(original);
  });

  test('is verified after it has been moved, by either folder', () => {
    const folder = copy();
    expect(harness(['verify', 'runs/latest'], folder).stdout).toBe(
      'verified: checked 8 files, and reran 2 of 2 jobs\n',
    );
    expect(checkFiles(folder).stdout).toMatch(/^verified/);
    const away = join(scratchFolder(), 'a', 'b');
    fs.cpSync(join(folder, 'runs/latest'), away, { recursive: true });
    expect(checkFiles(away).stderr).toContain('--study');
    expect(checkFiles(away, '--study', folder).stdout).toMatch(/^verified/);
  });

  test.each([
    ['study.yaml', '30%', '31%', []],
    ['study.yaml', 'curve:', 'renamed:', []],
    ['study.yaml', 'mood: 1', 'mood: 2', ['first']],
    ['study.yaml', 'first.mjs', 'first.mjs more', ['first']],
    ['study.yaml', '  hncp:', '  hncp: { uses: hncp-network }', ['hncp']],
    ['first.mjs', '?.[0]', '?.[1]', ['first']],
    ['notes/one.txt', 'one', 'two', ['first']],
    ['largest.hncp', 'N 2', 'N 3', ['hncp']],
    ['top.mjs', '100', '99', ['hncp', 'first']],
  ])('after an edit to %s of %s to %s, has to rerun %j', (path, before, after, due) => {
    const folder = copy();
    edit(folder, path, before, after);
    const { methods } = run(folder, '--dry-run');
    expect(methods.filter(({ fresh }) => fresh === 0).map(({ method }) => method)).toEqual(due);
  });

  test('follows an earlier protocol once it is edited, and still shows a file that is altered', () => {
    const folder = copy();
    edit(folder, 'study.yaml', 'seeds: 1', 'seeds: 2');
    expect(checkFiles(folder)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/earlier protocol.*\nverified/),
    });
    expect(harness(['verify', '.'], folder)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('--no-rerun'),
    });
    edit(folder, `${RESULTS}/figure-curve.csv`, 'first', 'last');
    edit(folder, `${RESULTS}/provenance.json`, '"seed": 1', '"seed": 2');
    expect(checkFiles(folder)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/checksum\n.*figure-curve.csv does not have the hash/),
    });
  });

  test('loses the files of a figure that is gone, and judges an edited claim anew', () => {
    const folder = copy();
    edit(folder, 'study.yaml', 'curve:', 'renamed:');
    edit(folder, 'study.yaml', 'atLeast', 'atMost');
    expect(run(folder)).toMatchObject({
      jobs: { ran: 0 },
      claims: [{ verdict: 'not reproduced' }],
    });
    const names = fs.readdirSync(join(folder, 'runs/latest'), { recursive: true });
    expect(names.filter((name) => name.includes('curve'))).toEqual([]);
    expect(checkFiles(folder).stdout).toMatch(/^verified/);
  });

  test.each([
    ['first.mjs', '?.[0]', '?.[1]'],
    ['study.yaml', 'mood: 1', 'mood: 2'],
  ])('never shows what an edit to %s outdated beside what is run again', (...change) => {
    const folder = copy();
    edit(folder, ...change);
    expect(harness(['run', '--method', 'hncp'], folder).stderr).toMatch(
      /would drop.*figure-curve \(full: first\)/,
    );
    expect(run(folder, '--method', 'hncp', '--force').stderr).toMatch(
      /left out figure-curve \(full: first\)/,
    );
    expect(csvOf(folder, 'curve').map(({ method }) => method)).toEqual(['hncp', 'hncp']);
    expect(JSON.parse(read(folder, `${RESULTS}/verdicts.json`))).toEqual([]);
    expect(checkFiles(folder).stdout).toMatch(/^verified/);
  });

  test('is left as it was by a method that an edit has broken, unless it is forced', () => {
    const folder = copy();
    edit(folder, 'first.mjs', 'const guess', 'process.exit(9); const guess');
    edit(folder, 'study.yaml', 'files: notes', 'files: notes, seeds: 2');
    expect(harness(['run'], folder)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /^.*2 jobs of first on largest failed: .*status 9\n.*could not judge the claim better: jobs of first failed\n.*as it was/,
      ),
    });
    expect(csvOf(folder, 'curve')).toEqual(csvOf(original, 'curve'));
    expect(harness(['run', '--force'], folder).status).toBe(1);
    expect(read(folder, `${RESULTS}/figure-curve.csv`)).not.toContain('first');
  });

  test.each([
    ['seeds: 1', 'seeds: 2\nquick: { seeds: 1, test: { examples: 5 } }', 'full: hncp'],
    ['  hncp:', '  hncp: { tasks: largest }\n  second: { uses: hncp }', undefined],
  ])('after an edit of %j to %j, refuses to lose %s', (before, after, lost) => {
    const folder = copy();
    edit(folder, 'study.yaml', before, after);
    const { stderr } = harness(['run', '--dry-run'], folder);
    expect(/would drop.*?: figure-curve \((.*?)\)/.exec(stderr)?.[1]).toBe(lost);
  });

  test('keeps the results of a method that the study no longer has', () => {
    const folder = copy();
    edit(folder, 'study.yaml', / {2}first:.*\n/.exec(STUDY)![0], '');
    edit(folder, 'study.yaml', 'rivals: first, ', '');
    expect(harness(['run'], folder).stderr).toMatch(/would drop.*figure-curve \(full: first\)/);
    expect(read(folder, `${RESULTS}/jobs.jsonl`)).toBe(read(original, `${RESULTS}/jobs.jsonl`));
  });

  test('keeps the results of a task that the study no longer has', () => {
    const folder = copy();
    edit(folder, 'study.yaml', '  largest:', '  greatest:');
    expect(harness(['run'], folder).stderr).toMatch(/would drop.*: the task 'largest'/);
  });

  test('is still rerun by verify after edits that touch no job', () => {
    const folder = copy();
    edit(folder, 'study.yaml', 'seeds: 1', 'seeds: 1\ntitle: New');
    expect(harness(['verify', '.'], folder).stdout).toMatch(/^verified.*reran 2 of 2/);
    edit(folder, 'study.yaml', '30%', '31%');
    expect(harness(['verify', '.'], folder).stdout).toMatch(/earlier.*\nverified.*reran 2 of 2/);
  });

  test('is not written over by another study', () => {
    const out = join(copy(), 'runs/latest');
    expect(harness(['reproduce', '--figure', 'B1', '--out', out]).stderr).toContain(
      'another study',
    );
  });

  test('is run by the library, which sees an edit between two calls', () => {
    const script = `import { writeFileSync } from 'node:fs';
      import { runStudy } from 'hncp/harness';
      const first = await runStudy(process.argv[1]);
      writeFileSync(process.argv[1] + '/top.mjs', 'export const TOP = 1;');
      const second = await runStudy(process.argv[1]);
      console.log([first, second].map(({ jobs, claims }) => jobs.ran + ' ' + claims[0].verdict).join());`;
    const words = ['--input-type=module', '-e', script, copy()];
    expect(
      spawnSync(process.execPath, words, { cwd: PACKAGE_FOLDER, encoding: 'utf8' }),
    ).toMatchObject({ stdout: '0 reproduced,2 not reproduced\n', stderr: '' });
  });

  describeWith('slurm', 'on a cluster', () => {
    test('gives the same numbers', () => {
      const folder = copy();
      const words = [
        process.execPath,
        scriptOf('harness'),
        'run',
        '--executor',
        'slurm',
        '--no-cache',
      ];
      execFileSync(join(PACKAGE_FOLDER, 'scripts/with-slurm.sh'), words, {
        cwd: folder,
        timeout: 180_000,
      });
      expect(logOf(folder)).toHaveLength(2);
      expect(csvOf(folder, 'curve')).toEqual(csvOf(original, 'curve'));
    });
  });
});

test('names stay text in the CSVs and charts of every kind of figure, which mark published numbers', () => {
  const [task, method] = ['a "b", <c> & [d].e', "x'); y\\z"];
  const folder = studyFolder(
    JSON.stringify({
      tasks: { [task]: { sketch: 'largest.hncp', examples: 'rows.csv' }, other: { uses: 'sort' } },
      methods: { [method]: { uses: 'hncp' } },
      seeds: 1,
      ladder: [4, 8],
      figures: ['accuracy-by-length', 'accuracy-by-examples', 'gen', 'examples-needed'],
      published: [
        { name: 'Smith <2020>', task, length: 2, value: 0.5 },
        { name: 'Jones & Co', task, measure: 'gen', value: 2 },
      ],
    }),
  );
  const pictures = run(folder)
    .files.filter((file) => file.endsWith('.svg'))
    .map((file) => read(folder, file));
  expect(csvOf(folder, 'gen')[0]).toMatchObject({ task, method });
  expect(pictures).toHaveLength(4);
  for (const svg of pictures) {
    expect(svg).toContain('>a "b", &lt;c&gt; &amp; [d].e<');
    expect(svg).toContain(`>${method}`);
  }
  expect(pictures[0]).toContain('>Smith &lt;2020&gt;<');
  expect(pictures[2]).toContain('>The published Gen of Jones &amp; Co on ');
});

test.each([
  ['examples: data/rows.jsonl', '0.png'],
  ['draw: largest.mjs', 'data/0.png'],
])('pictures that `%s` names by relative paths are found, and hashed', (keys, first) => {
  const picture = (grey) => pngFile(12, Array(12).fill(Array(12).fill(grey)));
  const rows = Array.from({ length: 40 }, (_, at) => ({
    input: { x: first.replace('0', `${at}`) },
    output: { best: at % 2 },
  }));
  const folder = studyFolder(
    `tasks: { light: { sketch: light.hncp, ${keys} } }
methods: { hncp: , first: { command: node first.mjs } }
test: { lengths: 1, examples: 10 }
train: { lengths: 1 }
seeds: 1
figures: gen`,
    {
      'light.hncp': 'float x[12][12]; int best; best = ??(x, 0..1);',
      'largest.mjs': `export const example = (random) => random.pick(${JSON.stringify(rows)});`,
      'data/rows.jsonl': rows.map((row) => JSON.stringify(row)).join('\n'),
      ...Object.fromEntries(rows.map((_, at) => [`data/${at}.png`, picture(at % 2 ? 240 : 10)])),
    },
  );
  expect(harness(['run', folder], scratchFolder())).toMatchObject({ status: 0, stderr: '' });
  expect(csvOf(folder, 'gen')[0]).toMatchObject({ method: 'hncp', accuracy: '1' });
  const [{ input }] = logOf(folder)[0].inputs;
  expect(input.x).toMatch(/^data\/\d+\.png$/);
  fs.writeFileSync(join(folder, input.x), picture(200));
  expect(run(folder, '--dry-run').methods).toMatchObject([{ stale: 1 }, { stale: 1 }]);
  expect(checkFiles(folder).stdout).toContain('earlier protocol');
  expect(run(folder, '--method', 'hncp', '--force').stderr).toContain(
    'left out figure-gen (full: first)',
  );
  expect(read(folder, `${RESULTS}/figure-gen.csv`)).not.toContain('first');
  expect(checkFiles(folder).stdout).toMatch(/^verified/);
});

test("a run counts a command's processor time, and says what it tested and what the command wrote", () => {
  const folder = studyFolder(
    `tasks: { largest: { sketch: largest.hncp, examples: rows.csv } }
methods: { first: { command: node busy.mjs --notes=notes.txt } }
seeds: 1
figures: gen`,
    {
      'busy.mjs': `import { writeFileSync } from 'node:fs';
        while (process.cpuUsage().user < 1e6);
        writeFileSync('notes.txt', 'done');
        process.argv.splice(2, 1);
        await import('./first.mjs');`,
    },
  );
  const { text, stderr } = run(folder);
  expect(text).toContain('3 of length 1, 3 of length 2, 12 of length 3');
  expect(stderr).toMatch(/notes.txt changed during the run[^]*'writes'/);
  const [{ cpuSeconds }] = JSON.parse(read(folder, `${RESULTS}/provenance.json`)).jobs;
  expect(cpuSeconds).toBeGreaterThan(process.platform === 'linux' ? 0.95 : 0);
});

describe("results that record no protocol, once the paper's has changed", () => {
  function afterEdit(before, after) {
    const paper = scratchFolder({
      'study.yaml': read(PACKAGE_FOLDER, 'studies/paper/study.yaml').replace(
        /^(pages|committed):.*/gm,
        '',
      ),
    });
    edit(paper, 'study.yaml', before, after);
    const folder = scratchFolder();
    execFileSync('tar', [
      '-xzf',
      join(PACKAGE_FOLDER, 'test/support/format-1-results.tar.gz'),
      '-C',
      folder,
    ]);
    return { folder, check: () => checkFiles(folder, '--study', paper) };
  }

  test.each([
    ['96, 128]', '96, 129]'],
    ['atLeast: 99%', 'atLeast: 98%'],
  ])('from %s to %s, still open, unless they are altered', (before, after) => {
    const { folder, check } = afterEdit(before, after);
    expect(check()).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('earlier protocol'),
    });
    edit(folder, 'results/figure-11.csv', ',64,1\n', ',64,0.99\n');
    expect(check()).toMatchObject({ status: 1, stdout: expect.stringContaining('figure-11.csv') });
  });
});
