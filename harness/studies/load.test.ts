// What a study's file comes to, and where its mistakes are reported.
import { symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { renderDiagnostic } from '../../kernel/index.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { madeUpRun } from '../../test/support/results.ts';
import { MODULE, ROWS, studyFolder, TASK } from '../../test/support/studies.ts';
import { judge } from '../claims/claim.ts';
import { studyHashOf } from '../jobs/code-hash.ts';
import { dataOf } from '../jobs/prepare.ts';
import { findingsOf } from '../results/findings.ts';
import { jobsIn, partsOf } from '../results/parts.ts';
import { checkedRecipes } from './check-jobs.ts';
import { loadStudy } from './load.ts';
import { recipeOf } from './study.ts';

const FILED = 'tasks:\n  largest: { sketch: largest.hncp, examples: rows.csv }\n';

const load = (yaml, files?) => loadStudy(studyFolder(yaml, files));
const jobsOf = async (yaml, profile = 'full', files?) =>
  (await load(yaml, files)).experiments[0].jobs(profile);

test('a study of one task has our learner, three seeds and both curves', async () => {
  const { experiments, profiles, title, folder } = await load('tasks: sort');
  const [usual, ladder] = experiments.map(({ jobs }) => jobs('full'));
  expect({ profiles, title }).toEqual({ profiles: ['full'], title: basename(folder) });
  expect(usual.map(({ method, seed }) => `${method} ${seed}`)).toEqual([
    'hncp 1',
    'hncp 2',
    'hncp 3',
  ]);
  expect(usual[0].tests.flatMap(({ lengths }) => lengths)).toEqual([2, 8, 64]);
  expect(ladder.slice(0, 3).map(({ trainings }) => trainings[0].examples)).toEqual([17, 68, 272]);
});

test('the more particular layer wins, and a profile wins over all that have none', async () => {
  const yaml = `
train: { examples: 10, lengths: 2..3 }
seeds: 1
quick: { train: { examples: 5 } }
tasks:
  sort:
  add: { train: { examples: 20 } }
methods:
  hncp:
  small:
    uses: seq2seq
    settings: { units: 4, steps: 9 }
    quick: { settings: { steps: 1 } }
    regimens:
      - { tasks: add, train: { examples: 30 } }
      - { tasks: sort, only: full, train: { lengths: 7 }, settings: { units: 5 } }`;
  const brief = async (profile) =>
    (await jobsOf(yaml, profile)).map(
      ({ task, method, trainings: [{ examples, lengths }], settings }) =>
        [task, method, examples, lengths, ...Object.values(settings)].join(' '),
    );
  expect(await brief('full')).toEqual([
    'sort hncp 10 2,3',
    'sort small 10 7 5 9',
    'add hncp 20 2,3',
    'add small 30 2,3 4 9',
  ]);
  expect(await brief('quick')).toEqual([
    'sort hncp 5 2,3',
    'add hncp 5 2,3',
    'add small 5 2,3 4 1',
  ]);
});

describe('examples from files', () => {
  async function dataFor(yaml, files?) {
    const study = await load(yaml, files);
    const jobs = study.experiments[0].jobs('full');
    return Promise.all(jobs.map((job) => dataOf(job, recipeOf(study, job))));
  }

  test('use each row once, by its length, and differ by seed', async () => {
    const all = await dataFor(`${FILED}train: { lengths: 1..3 }`);
    for (const { trainings, tests } of all) {
      expect(tests.map((some) => some.map(({ input }) => input.a.length).join(''))).toEqual([
        '111',
        '222',
        '333',
      ]);
      const rows = [...trainings[0], ...tests.flat()].map(({ output }) => output.best);
      expect([rows.length, new Set(rows).size]).toEqual([36, 36]);
    }
    expect(
      new Set(
        all.map(({ tests }) =>
          tests
            .flat()
            .map(({ output }) => output.best)
            .join(),
        ),
      ).size,
    ).toBe(3);
  });

  test('are tested past the training lengths, unless the study chooses', async () => {
    const [{ trainings, tests }] = await dataFor(FILED);
    const lengths = (some) => [...new Set(some.map(({ input }) => input.a.length))].sort();
    expect([...trainings, ...tests].map(lengths)).toEqual([[1, 2], [1], [2], [3]]);
    expect([...trainings, ...tests].map(({ length }) => length)).toEqual([18, 3, 3, 12]);
  });

  test.each([
    ['examples: [rows.csv, again.csv]', 36, 36],
    ['examples: rows.csv, tests: some.jsonl', 1, 36],
  ])('never train on a tested input, with %s', async (keys, repeats, distinct) => {
    const yaml = `${FILED.replace('examples: rows.csv', keys)}train: { lengths: 1..3 }`;
    const files = {
      'again.csv': ROWS,
      'some.jsonl': '{"input": {"A": [3, 1]}, "output": {"best": 3}}',
    };
    for (const { trainings, tests } of await dataFor(yaml, files)) {
      const inputs = [...trainings, ...tests]
        .flat()
        .map(({ input }) => Object.values(input).join());
      expect([inputs.length, new Set(inputs).size]).toEqual([distinct, distinct]);
    }
    expect((await load(yaml, files)).notices[0].message).toContain(`left out ${repeats} row`);
  });

  test('count as trained only at the lengths that have rows', async () => {
    const [{ trainings }] = await jobsOf(`${FILED}train: { lengths: 2..16 }`);
    expect(trainings[0].lengths).toEqual([2, 3]);
  });

  test('have their names as the sketch spells them', async () => {
    const [{ tests }] = await dataFor(FILED.replace(' }', ', tests: some.jsonl }'), {
      'some.jsonl': '{"input": {"A": [3, 1]}, "output": {"BEST": 3}}',
    });
    expect(tests).toMatchObject([[{ input: { a: [3, 1] }, output: { best: 3 } }]]);
  });

  test('are refused if the tests have them all', async () => {
    const yaml = FILED.replace(' }', ', tests: again.csv }');
    await expect(load(yaml, { 'again.csv': ROWS })).rejects.toThrow(/none is left to train on/);
  });

  test('are all tested at a length that training does not take', async () => {
    const [{ trainings, tests }] = await dataFor(`${FILED}train: { lengths: 2 }`);
    expect([trainings[0], ...tests].map(({ length }) => length)).toEqual([9, 12, 3, 12]);
  });

  test('come from their own files for tests, if there are such', async () => {
    const yaml = FILED.replace(' }', ', tests: more.jsonl }');
    const [{ trainings, tests }] = await dataFor(yaml, {
      'more.jsonl': '{"input": {"a": [1, 1, 1, 1]}, "output": {"best": 1}}',
    });
    expect([trainings[0].length, tests]).toMatchObject([36, [[{ output: { best: 1 } }]]]);
  });

  test('need no lengths, whatever the study says of those of other tasks', async () => {
    const rows = `input.x,output.y\n${[0, 1, 2, 3, 4, 5, 6, 7].map((x) => `${x},${x % 2}\n`).join('')}`;
    const files = { 'largest.hncp': 'int x, y; y = ??(x, 0..1);', 'rows.csv': rows };
    const [{ trainings, tests }] = await dataFor(
      `${FILED}  sort:\ntrain: { lengths: 4 }\nfigures: { gen: { tasks: largest } }`,
      files,
    );
    expect([...trainings, ...tests].map(({ length }) => length)).toEqual([6, 2]);
    await expect(load(`${FILED}train: { lengths: 4 }`, files)).rejects.toThrow(/no lengths/);
  });

  test("have a text's length, though it looks like a number", async () => {
    const files = {
      'largest.hncp': 'char s[9]; int y; y = ??(s[0], 0..1);',
      'rows.csv': 'input.s,output.y\n007,1\n008,0\nabcde,1\nabcdf,0\n',
    };
    const [job] = await jobsOf(FILED, 'full', files);
    expect(job.tests.flatMap(({ lengths }) => lengths)).toEqual([3, 5]);
  });
});

test('a module may draw a whole set at once, and tasks may share it', async () => {
  const module = `export const examples = async (random, lengths, { task, purpose }) =>
    random.shuffled(lengths.map((_, at) => at)).map((best, at) =>
      ({ input: { a: Array(lengths[at]).fill(task.length + purpose.length) }, output: { best } }));`;
  const yaml = `${TASK}  big: { sketch: largest.hncp, draw: largest.mjs }\ntrain: { examples: 4, lengths: [1, 2] }`;
  const study = await load(yaml, { 'largest.mjs': module });
  const job = study.experiments[0].jobs('full').at(-1)!;
  const [examples] = (await dataOf(job, recipeOf(study, job))).trainings;
  expect(examples.map(({ input }) => input.a)).toEqual([[8], [8, 8], [8], [8, 8]]);
  expect(examples.map(({ output }) => output.best).sort()).toEqual([0, 1, 2, 3]);
});

test('a claim is made of each task, and may have a published number as its rival', async () => {
  const { experiments } = await load(`
tasks: [sort, add]
published:
  - { name: Smith, task: sort, length: 8, value: 90% }
  - { name: Smith, task: add, length: 8, value: 97.5% }
claims:
  close: { subject: hncp, rivals: Smith, length: 8, accepts: { atLeast: -2% } }`);
  const runs = ['sort', 'add'].map((task) => madeUpRun({ 8: 0.95 }, { method: 'hncp', task }));
  expect(experiments[0].claims.flatMap((claim) => judge(claim, runs))).toMatchObject([
    { id: 'close-sort', verdict: 'reproduced', values: [{ low: expect.closeTo(0.05) }] },
    { id: 'close-add', verdict: 'not reproduced', values: [{ low: expect.closeTo(-0.025) }] },
  ]);
});

test('a claim may name the layout that a method has by default', async () => {
  const yaml = (layout) => `tasks: sort
methods: seq2seq
claims: { c: { subject: { method: seq2seq, layout: ${layout} }, accepts: { atLeast: 50% } } }`;
  const [claim] = (await load(yaml('encoder-decoder'))).experiments[0].claims;
  const run = madeUpRun({ 64: 0.75 }, { method: 'seq2seq', task: 'sort', layout: '' });
  expect(judge(claim, [run])).toMatchObject([{ values: [{ low: 0.75 }] }]);
  await expect(load(yaml('aligned'))).rejects.toThrow(/in this way/);
});

test("NPI's samples are its traces' steps, whatever the study calls it and its task", async () => {
  const study = await load(`
tasks: { order: { uses: sort } }
methods: { small: { uses: npi }, npi: { uses: hncp } }
train: { lengths: 8 }
test: { lengths: 8 }
ladder: 2
seeds: 1
figures: examples-needed`);
  const parts = partsOf({ study, experiments: study.experiments, profile: 'full' });
  const result = [{ examples: 2, converged: true, trainingAccuracy: 1, accuracies: [1] }];
  const runs = [{ parts, jobs: jobsIn(parts).map((job) => ({ job, result })) }];
  const [{ rows }] = await findingsOf({ study, runs, measurements: new Map() });
  expect(rows).toMatchObject([
    { method: 'small', samples: 2 * 28 },
    { method: 'npi', samples: 2 },
  ]);
});

test.each([
  ['python3 fit.py', 'lib/net.py', true],
  [`sh -c 'node first.mjs "$@"' x`, 'first.mjs', true],
  ['FOLDER/fit', 'fit', true],
  ['node first.mjs --weights=notes.txt', 'notes.txt', true],
  ['node first.mjs --log=notes.txt', 'notes.txt', false],
  ['node first.mjs notes.txt\n    writes: notes.txt', 'notes.txt', false],
  ['python3 fit.py', 'env/lib/site.py', false],
  ['python3 fit.py --data env', 'env/pyvenv.cfg', true],
  ['python3 fit.py', 'linked/net.py', true],
])('whether the command %j depends on %s is %s', async (command, path, depends) => {
  const names = ['fit', 'fit.py', 'lib/net.py', 'notes.txt', 'env/pyvenv.cfg', 'env/lib/site.py'];
  const folder = studyFolder('', Object.fromEntries(names.map((name) => [name, ''])));
  symlinkSync(scratchFolder({ 'net.py': '' }), join(folder, 'linked'));
  symlinkSync(folder, join(folder, 'lib/cycle'));
  const yaml = `${TASK}methods:\n  mine:\n    command: ${command.replace('FOLDER', folder)}`;
  writeFileSync(join(folder, 'study.yaml'), yaml);
  const hash = async () => {
    const study = await loadStudy(folder);
    return studyHashOf(recipeOf(study, { task: 'largest', method: 'mine' }));
  };
  const before = await hash();
  writeFileSync(join(folder, path), 'edited');
  expect((await hash()) !== before).toBe(depends);
});

describe('a mistake', () => {
  async function mistakeIn(yaml, files?) {
    const folder = studyFolder(yaml, files);
    try {
      const study = await loadStudy(folder);
      await checkedRecipes(study, study.experiments[0].jobs('full'));
      return 'none';
    } catch (error) {
      if (!error.diagnostic) throw error;
      return renderDiagnostic(error.diagnostic).replaceAll(`${folder}/`, '');
    }
  }

  const claim = (keys) => `claims:\n  c:\n    accepts: { atLeast: 1 }\n    ${keys}`;

  // Each follows the two lines of a sound task.
  test.each([
    ['seeds: [1\ntitle: x', 4, /not valid YAML/],
    ['seeds: 1\nseeds: 2', 4, /unique/],
    ['seeds: *many', 3, /nothing above is marked &many/],
    [
      'methods:\n  m:\n    command: node first.mjs\n    writes: .',
      6,
      /edit to that would go unnoticed/,
    ],
    ['seed: 2', 3, /no key 'seed'[^]*did you mean 'seeds'/],
    ['train:\n  lengths: 2\n  exmaples: 3', 5, /did you mean 'examples'/],
    ['train: 64', 3, /expected keys with values/],
    ['seeds: 1e9', 3, /from 1 to 1,000/],
    ['test:\n  lengths:\n    - 2\n    - 0', 6, /whole number/],
    ['test: { lengths: 1..999999999999 }', 3, /at most 1,000 lengths/],
    ['test: { lengths: 8..2 }', 3, /empty/],
    ['  other: { sketch: no.hncp, draw: largest.mjs }', 3, /no file 'no.hncp'/],
    ['  other: { sketch: largest.hncp }', 3, /has no examples/],
    ['  other: { draw: largest.mjs }', 3, /needs the key 'sketch'/],
    ['  srot:', 3, /did you mean 'sort'/],
    ['  constructor: { uses: sort }', 3, /cannot write this name/],
    ['test: { lengths: 2-5 }', 3, /write 2\.\.5/],
    ['figures:\n  gen:\n    length: 8', 5, /no use for 'length'/],
    ['figures:\n  accuracy-by-length:\n    quick:\n      ladder: 8', 6, /no use for 'ladder'/],
    ['figures:\n  extraction:\n    tasks: nope', 5, /no use for 'tasks'/],
    ['figures:\n  a: { shows: gen }\n  A: { shows: gen }', 5, /differ only in case/],
    [
      'methods:\n  mine:\n    command: node first.mjs\n    settings: { layout: =1+1 }',
      6,
      /'layout': a name begins/,
    ],
    [
      '  sort:\nclaims:\n  c: { subject: hncp, accepts: { atMost: 1 } }\n  c-sort: { task: sort, subject: hncp, accepts: { atMost: 1 } }',
      5,
      /two claims would be called 'c-sort'/,
    ],
    [
      `methods: { hncp: , short: { uses: hncp, test: { lengths: 1 } } }\n${claim('subject: short\n    rivals: hncp')}`,
      5,
      /different lengths[^]*64 for 'hncp', 1 for 'short'/,
    ],
    ['pages: .', 3, /'.' is not a file/],
    ['test: { lengths: 100000, examples: 1000 }', 3, /add up to more than 50,000,000/],
    ['methods:\n  - hncp\n  - mine:\n      uses: hnpc', 6, /did you mean 'hncp'/],
    ['  =1+1: { uses: sort }', 3, /begins with a letter/],
    [
      '  rows:\n    sketch: largest.hncp\n    examples: rows.csv\n    train: { examples: 28, lengths: 1..3 }',
      6,
      /leave 27 rows .* needs 28/,
    ],
    [
      '  rows: { sketch: largest.hncp, examples: rows.csv }\ntest: { lengths: 9 }',
      4,
      /0 rows of length 9/,
    ],
    ['methods:\n  - hncp\n  - seq2sec', 5, /did you mean 'seq2seq'/],
    ['methods:\n  seq2seq:\n    settings:\n      unit: 3', 6, /did you mean 'units'/],
    [
      'methods:\n  seq2seq:\n    quick:\n      settings: { units: 0 }',
      6,
      /seq2seq's setting 'units'/,
    ],
    ['methods:\n  hncp:\n    settings: { units: 3 }', 5, /no setting 'units'/],
    ['methods:\n  hncp:\n  npi:', 5, /the method 'npi' on 'largest': /],
    ['methods:\n  mine:\n    command: no-such-program x', 5, /no such program/],
    ['methods:\n  mine:\n    command: node frist.mjs', 5, /no file 'frist.mjs'/],
    ['methods:\n  mine:\n    command: node "first.mjs', 5, /does not end/],
    ['methods:\n  hncp:\n    tasks: larges', 5, /did you mean 'largest'/],
    [
      'methods:\n  hncp:\n    regimens:\n      - { seeds: 1 }\n      - { seeds: 2 }',
      7,
      /could not tell this regimen/,
    ],
    ['figures:\n  ../up: { shows: gen }', 4, /begins with a letter/],
    ['figures:\n  a/b: { shows: gen }', 4, /also its files'/],
    ['figures:\n  mine: { shows: gem }', 4, /did you mean 'gen'/],
    ['figures:\n  mine:', 4, /no kind of figure 'mine'/],
    [claim('subject: hnpc'), 6, /did you mean 'hncp'/],
    [claim('subject: hncp\n    rivals: [npi]'), 7, /no method 'npi'/],
    [claim('subject: hncp\n    task: sort'), 7, /no task 'sort'/],
    [
      claim('subject: hncp\n    length: 5'),
      7,
      /length 5 is not tested on 'largest'[^]*4, 8, 16, 32, 64/,
    ],
    [
      claim('subject: { method: hncp, trainingLength: 9 }'),
      6,
      /trains 'hncp' on 'largest' in this way/,
    ],
    [claim('statement: Nothing'), 4, /needs the key 'subject'/],
    ['claims:\n  c: { subject: hncp, accepts: { atLeast: 95 } }', 4, /write 95%/],
    [
      `figures: gen\n${claim('subject: hncp\n    measure: examples')}`,
      8,
      /no figure measures examples/,
    ],
  ])('in %j is at line %i', async (lines, line, message) => {
    const said = await mistakeIn(TASK + lines);
    expect(said).toMatch(message);
    expect(said).toMatch(new RegExp(`^study.yaml:${line}:\\d+: error: `));
  });

  const drawing = (body) => ({
    'largest.mjs': `export function example(random, length) {\n  ${body}\n}`,
  });

  test.each([
    [
      { 'largest.hncp': 'int a;\nint int;' },
      /^largest.hncp:2:[^]*study.yaml:2:\d+: note: for the task/,
    ],
    [{ 'largest.mjs': `${MODULE}\n)` }, /^largest.mjs:6:1: .*SyntaxError/],
    [{ 'top.mjs': 'export const TOP = 1;\nthrow new Error("no top");' }, /^top.mjs:2:7: .*no top/],
    [{ 'largest.mjs': 'import "./gone.mjs";' }, /^study.yaml:2:.*Cannot find module/],
    [
      { 'largest.hncp': 'int a[2], best;' },
      /^study.yaml:1:.*'hncp' on 'largest': the sketch has no holes/,
    ],
    [{ 'largest.mjs': '' }, /^study.yaml:2:.*exports no function 'example'/],
    [
      { 'largest.mjs': 'export const examples = () => [];' },
      /^study.yaml:2:.*asked for 64 examples, and gave 0/,
    ],
    [
      drawing(
        'if (length > 32) random.beneath(3);\n  return { input: { a: [1] }, output: { best: 1 } };',
      ),
      /^largest.mjs:2:27: .*TypeError/,
    ],
    [drawing('process.exit(3);'), /^study.yaml:2:.*status 3/],
    [drawing('return 5;'), /^study.yaml:2:.*in what its module drew, example 1/],
    [
      drawing('return { input: { a: [1] }, output: { bets: 1 } };'),
      /study.yaml:2:[^]*did you mean 'best'/,
    ],
    [
      drawing('return { input: { a: [1] }, output: { best: Math.floor(99 * Math.random()) } };'),
      /^study.yaml:2:.*other examples each time/,
    ],
  ])('in %j is found before any job starts', async (files, message) => {
    expect(await mistakeIn(TASK, files)).toMatch(message);
  });

  test("in a file's row is at that row", async () => {
    const files = { 'rows.csv': 'input.a,output.best\n1 2,2\n1 x,2\n' };
    expect(await mistakeIn(FILED, files)).toMatch(/^rows.csv:3:[^]*study.yaml:2:/);
  });

  test.each(['', '- 1', 'tasks:', 'title: Nothing'])('%j is no study', async (yaml) => {
    expect(await mistakeIn(yaml)).toMatch(/^study.yaml:1:\d+: error: /);
  });
});
