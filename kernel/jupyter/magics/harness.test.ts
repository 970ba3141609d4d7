import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../test/support/folders.ts';
import { notebookWith, recordingCell } from '../../../test/support/notebook.ts';
import { Interrupted } from '../protocol/evaluator.ts';
import { HARNESS_MAGICS, performHarnessMagic } from './harness.ts';

const { notebook, run } = await notebookWith();

test('a figure is shown with its verdicts, which a later figure leaves in the folder', async () => {
  const folder = scratchFolder({});
  const { displays, stdout } = await run(`%reproduce --figure 8 --method hncp --out '${folder}'`);
  expect(displays.at(0).text).toMatch(/^\d+ of 6 jobs/);
  expect(displays.at(-1).text).toBe('A chart: figure-8');
  expect(stdout).toMatch(/^not judged: .*\n.*\n {4}hncp: reproduced: .* 3 of 3 seeds pass$/m);
  expect(stdout).toContain(`wrote ${join(folder, 'results', 'figure-8.csv')}`);

  const later = await run(`%reproduce --figure B1 --out '${folder}'`);
  expect(later.displays.at(-1).text).toBe('A chart: figure-B1');
  expect(later.stdout).toContain('now holds figure-8 (quick: hncp), figure-B1');
  const verdicts = JSON.parse(readFileSync(join(folder, 'results', 'verdicts.json'), 'utf8'));
  expect(verdicts).toMatchObject([{ figure: '8', verdict: 'reproduced' }]);
});

test.each([...HARNESS_MAGICS])(
  "the harness's help on %s is shown, and its flags are those that are completed",
  async (magic, { flags }) => {
    const { stdout } = await run(`${magic} --help`);
    expect(stdout.split(/\s/)[0]).toBe(magic);
    const { matches } = await notebook.complete(`${magic} --`, magic.length + 3);
    expect(matches).toHaveLength(flags.length + 2);
    expect(new Set(stdout.match(/--[\w-]+/g))).toEqual(new Set([...matches, '--version']));
    expect((await notebook.complete(magic.slice(0, 4), 4)).matches).toEqual([magic]);
    expect((await run('%help')).stdout).toContain(`\n  ${magic} `);
  },
);

test('%study shows the curves and verdicts of a study, and the line of its mistake', async () => {
  const study =
    'tasks: sort\nseeds: 1\nclaims:\n  right: { subject: hncp, accepts: { atLeast: 1 } }';
  const { displays, stdout } = await run(`%study '${scratchFolder({ 'study.yaml': study })}'`);
  expect(displays.slice(-2).map(({ text }) => text)).toEqual([
    'A chart: figure-accuracy-by-length',
    'A chart: figure-accuracy-by-examples',
  ]);
  expect(stdout).toMatch(/^holds: right$/m);
  const { error } = await run(`%study '${scratchFolder({ 'study.yaml': '\ntask: sort' })}'`);
  expect(error).toMatch(/study.yaml:2:1: .*no key 'task'/);
});

test('%datasets writes what the other magics can then read', async () => {
  const folder = scratchFolder({});
  const [sketch, data] = ['solution.hncp', 'test.jsonl'].map((name) => join(folder, 'add', name));
  expect((await run(`%datasets --only add --out '${folder}'`)).stdout).toContain(`wrote ${data}`);
  expect((await run(`%eval '${sketch}' --data '${data}'`)).stdout).toContain('32 of 32');
  expect((await run('%datasets --only digit')).error).toContain('digits');
});

test("the harness's errors fail the cell", async () => {
  expect((await run('%reproduce')).error).toMatch(/--all\n.*see %reproduce --help$/);
});

test('an interrupt ends the harness', async () => {
  const folder = scratchFolder({});
  const interrupt = new AbortController();
  const cell = { ...recordingCell(1, 0).cell, signal: interrupt.signal };
  const running = performHarnessMagic('%reproduce', ['--figure', '8', '--out', folder], cell);
  interrupt.abort();
  await expect(running).rejects.toBeInstanceOf(Interrupted);
  expect(existsSync(join(folder, 'results', 'figure-8.csv'))).toBe(false);
});
