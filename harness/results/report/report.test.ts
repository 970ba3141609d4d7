// What the report says, on a small study whose results are made up.
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { htmlUnescape } from 'escape-goat';
import { scratchFolder } from '../../../test/support/folders.ts';
import { accuracyAt } from '../../measures/accuracy.ts';
import { atLeast } from '../../measures/bounds.ts';
import { documentsOf, findingsOf } from '../findings.ts';
import { partsOf } from '../parts.ts';
import { reportOf } from '../report.ts';

const ORIGIN = {
  command: 'harness run sums',
  versions: {},
  machine: 'a laptop',
  started: '2030-05-06T07:08:09.000Z',
  seconds: 3,
  executor: 'local',
  failures: [],
};

const CLAIM = {
  id: 'right',
  statement: 'Ours is right',
  task: 'sums',
  subjects: [{ method: 'ours' }, { method: 'other' }],
  measure: accuracyAt(8),
  accepts: atLeast(0.9),
};

/** `accuracies` has each method's, by seed. The rest is laid over the study, its claim and so on. */
function resultsOf(accuracies: Record<string, number[]>, changes = {}) {
  const { profile = 'full' } = changes;
  const origin = { ...ORIGIN, profile, ...changes.origin };
  const jobs = Object.entries(accuracies).flatMap(([method, all]) =>
    all.map((accuracy, index) => ({
      job: {
        method,
        task: 'sums',
        seed: index + 1,
        settings: {},
        trainings: [{ examples: 10, lengths: [2] }],
        tests: [{ examples: 100, lengths: [8] }],
      },
      result: [{ examples: 10, converged: true, trainingAccuracy: 1, accuracies: [accuracy] }],
      provenance: { cpuSeconds: 600, isCached: false },
      origin,
      ...changes.stored?.(method),
    })),
  );
  const experiment = {
    kind: 'figure',
    label: '1',
    title: 'Sums',
    jobs: () => jobs.map(({ job }) => job),
    present: () => ({ rows: [], lines: [], spec: { data: { values: [{}] }, mark: 'point' } }),
    claims: [{ ...CLAIM, ...changes.claim }],
    ...changes.experiment,
  };
  const experiments = [experiment];
  const study = {
    committed: scratchFolder(),
    title: 'Sums',
    pages: [],
    tasks: [{ name: 'sums' }],
    methods: Object.keys(accuracies).map((name) => ({ name })),
    experiments,
    ...changes.study,
  };
  const parts = partsOf({ study, experiments, profile });
  return { study, runs: [{ origin, parts, jobs }], measurements: new Map() };
}

async function sourceOf(accuracies, changes = {}) {
  const results = resultsOf(accuracies, changes);
  return reportOf(results.study, await findingsOf(results), results);
}

async function textOf(accuracies, changes = {}) {
  const body = (await sourceOf(accuracies, changes)).split('</style>')[1];
  return htmlUnescape(body.replace(/<\/dt>/g, ': ').replace(/<[^>]*>/g, '')).replace(/\s+/g, ' ');
}

describe('a verdict', () => {
  test.each([
    [
      [1, 1],
      '1 holds Every seed bears out “Ours is right”. It was tested on 2 seeds.',
      '2 of 2 seeds pass.',
    ],
    [[0, 0], '1 does not hold No claim holds on every seed. 1 claim fails', 'all are below'],
    [[1, 0.5, 1], '1 claim passes only in part (2 of 3 seeds).', '100% (50% to 100%) for ours'],
  ])(
    'on %j is summed up and explained, without a word of reproducing',
    async (ours, gist, reason) => {
      const text = await textOf({ ours });
      expect(text).toContain(gist);
      expect(text).toContain(reason);
      expect(text).not.toContain('reproduced');
    },
  );

  test('has its rate on its badge if the seeds disagree', async () => {
    expect(await sourceOf({ ours: [1, 0, 1] })).toContain('inconclusive">2 of 3 seeds</span>');
  });

  test("is counted apart from a paper's if the paper does not make the claim", async () => {
    const own = { ...CLAIM, id: 'more', isOwn: true, accepts: atLeast(2) };
    const changes = { study: { paper: 'Smith' }, experiment: { claims: [CLAIM, own] } };
    const text = await textOf({ ours: [1] }, changes);
    expect(text).toContain('Of 1 claim tested:1 reproduced ');
    expect(text).toContain('It also tests 1 claim of our own: 1 does not hold.');
    expect(text).not.toMatch(/not reproduced[^”]/);
  });

  test('on a comparison has both sides', async () => {
    const versus = { by: 'lead', rivals: [{ method: 'weak' }, { method: 'strong' }] };
    const text = await textOf({ ours: [1], weak: [0], strong: [0.75] }, { claim: { versus } });
    expect(text).toContain('against 75% for strong trained at length 2, a lead of 25%.');
    expect(text).toContain('seed 1 ✗ 25% 100% vs 75%');
  });

  test('does not say that a rival was trained whose number is only quoted', async () => {
    const read = (runs) =>
      CLAIM.measure.read(runs).flatMap((own) => [own, { ...own, method: 'Theirs' }]);
    const versus = { by: 'lead', rivals: [{ method: 'Theirs' }] };
    const claim = { measure: { ...CLAIM.measure, read }, versus };
    expect(await textOf({ ours: [1] }, { claim })).toContain('100% for Theirs as published,');
  });

  test('is never given on a method that is only shown for comparison', async () => {
    const study = { paper: 'Lovelace, 1843' };
    const both = await sourceOf({ ours: [1], other: [0] }, { study });
    expect(both).toContain('For comparison, other trained at length 2 has 0%.');
    expect(both).not.toMatch(/>not reproduced<|✗/);
    expect(await textOf({ other: [1] }, { study })).toContain(
      'not judgedOurs is right It is judged on ours, which was not run.',
    );
  });
});

test("a study's own summary goes when a verdict that it rests on changes or is missing", async () => {
  const study = { summary: { text: 'It works.', restsOn: { right: 'reproduced' } } };
  expect(await textOf({ ours: [1] }, { study })).toContain('It works.');
  expect(await textOf({ ours: [0] }, { study })).not.toContain('It works.');
  expect(await textOf({ other: [1] }, { study })).not.toContain('It works.');
});

test('of the terms of a study, those are explained that its verdicts use', async () => {
  const terms = {
    ours: 'Our method.',
    our: 'No name.',
    other: 'Not run.',
    'accuracy at': 'A share.',
  };
  const text = await textOf({ ours: [1] }, { study: { terms } });
  expect(text).toContain('ours: Our method. accuracy at: A share. holds');
});

test('a quick run says where it differs from a committed full run of the same test', async () => {
  const documents = documentsOf(await findingsOf(resultsOf({ ours: [1, 1, 0] })));
  const quick = (ours, profile = 'full', claim = {}) => {
    const provenance = { 'results/provenance.json': JSON.stringify({ profile }) };
    const folder = scratchFolder({ ...Object.fromEntries(documents), ...provenance });
    return textOf({ ours }, { profile: 'quick', study: { committed: folder }, claim });
  };
  expect(await quick([1])).toMatch(
    /differs from the committed full run on 1 of 1 verdict:Ours is right.*“inconclusive”, with 2 of 3 seeds/,
  );
  expect(await quick([1, 0])).toContain('agree with those of the committed');
  expect(await quick([1], 'quick')).not.toContain('committed');
  expect(await quick([1], 'full', { accepts: atLeast(0.5) })).not.toContain('committed');
});

test('the provenance tells the time of the run from that of the jobs that it took', async () => {
  const ran = { started: '2030-01-02T03:04:05.000Z', machine: 'a cluster' };
  const taken = { cpuSeconds: 600, isCached: true };
  const earlier = { ...ORIGIN, started: '2030-02-03T04:05:06.000Z' };
  const stored = (method) =>
    ({ other: { provenance: { ...taken, ran } }, old: { provenance: taken, origin: earlier } })[
      method
    ];
  const text = await textOf({ ours: [1], other: [1, 1, 1], old: [1, 1] }, { stored });
  expect(text).toContain('harness run sums Time: Started 2030-05-06 07:08 UTC, and took 3 s');
  expect(text).toMatch(/Run afresh: 1 job, .*? 1 of ours \(seed 1\)/);
  expect(text).toMatch(
    /From the cache: 3 jobs, .*?30 min.*?\(seeds 1 to 3\).*? at 2030-01-02 03:04 UTC, on a cluster/,
  );
  expect(text).toMatch(/From earlier results: 2 jobs, .*?2030-02-03 04:05 UTC. They ran no later/);
});

test("a study's text stays text, in its pages too", async () => {
  const text = '<x-tag a="b">&';
  const page = `# ${text}\n\n<script>\n${text}\n</script>\n\nA <code> ${text} ![${text}](a.png) [b](javascript:c)\n\n| ${text} |\n| - |\n| **d** |`;
  const pages = [join(scratchFolder({ 'page.md': page }), 'page.md')];
  const summary = { text, restsOn: {} };
  const where = { command: text, commit: text, machine: text, started: text, executor: text };
  const source = await sourceOf(
    { [text]: [1] },
    {
      study: { title: text, paper: text, terms: { [text]: text }, summary, pages },
      experiment: { label: text, title: text, authors: text },
      claim: {
        id: text,
        statement: text,
        section: text,
        paper: text,
        subjects: [{ method: text }],
      },
      origin: { ...where, versions: { [text]: text }, failures: [{ job: text, cause: text }] },
    },
  );
  expect(source).not.toMatch(/<x-tag|<script|a="b"|javascript:|a\.png/);
  expect(source).toContain('<h2>&lt;x-tag a=&quot;b&quot;&gt;&amp;</h2>');
  expect(source).toContain('<td><strong>d</strong></td>');
});
