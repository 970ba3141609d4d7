import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { job, PackageCopy, until } from '../../test/support/jobs.ts';
import { codeHashOf } from './code-hash.ts';

const copy = new PackageCopy();
const original = codeHashOf(job('hncp', 1));
const STATEMENT = '\nglobalThis.edited = true;\n';

/** A new query gives a new instance of the module, which has read nothing yet. */
function hashesAfter(edits: Record<string, string>[]): string[] {
  const script = `
    import { appendFileSync } from 'node:fs';
    const hashes = [];
    for (const edit of ${JSON.stringify(edits)}) {
      const { codeHashOf } = await import('./dist/harness/jobs/code-hash.js?' + hashes.length);
      for (const [path, text] of Object.entries(edit)) appendFileSync(path, text);
      hashes.push(codeHashOf(${JSON.stringify(job('hncp', 1))}));
    }
    console.log(JSON.stringify(hashes));`;
  return copy.node(['--input-type=module', '--eval', script]);
}

test('the hash holds in another folder, through comments and edits to code that is not reached', () => {
  const unreached = [
    'kernel/index.js',
    'kernel/commands/terminal.js',
    'kernel/jupyter/displays/render-svg.js',
    'harness/commands/reproduce.js',
    'harness/jobs/run-jobs.js',
    'harness/methods/methods.js',
    'harness/methods/puppet.js',
    'harness/tasks/life.js',
  ];
  const edits = Object.fromEntries(unreached.map((path) => [`dist/${path}`, STATEMENT]));
  edits['dist/kernel/learning/train.js'] = '\n// A remark.\n';
  edits['datasets/sort/solution.hncp'] = '\nint unused;\n';
  expect(hashesAfter([edits])).toEqual([original]);
});

test('each edit to what is reached changes it', () => {
  const library = copy.path('dist/harness/node_modules/@some/library');
  mkdirSync(library, { recursive: true });
  writeFileSync(`${library}/package.json`, '{ "version": "1.0.0" }');
  const hashes = hashesAfter([
    {},
    { 'dist/harness/jobs/perform.js': STATEMENT },
    { 'dist/harness/tasks/draw.js': STATEMENT },
    { 'dist/kernel/language/operators.js': STATEMENT },
    { 'datasets/sort/sketch.hncp': '\nint unused;\n' },
    { 'dist/harness/methods/hncp.js': `\nexport const later = () => import('./puppet.js');` },
    { 'dist/harness/methods/puppet.js': `\nexport const last = () => import('@some/library/x');` },
  ]);
  writeFileSync(`${library}/package.json`, '{ "version": "1.0.1" }');
  hashes.push(...hashesAfter([{}]));
  expect(new Set(hashes).size).toBe(8);
});

test('a job whose code was rebuilt after the run began fails, and is not cached as the old code', async () => {
  const rebuilt = new PackageCopy();
  const run = rebuilt.start([job('puppet', 1, { act: 'block' }), job('puppet', 2)], { cores: 1 });
  await until(() => rebuilt.journal().length === 1);
  appendFileSync(rebuilt.path('dist/harness/methods/puppet.js'), STATEMENT);
  process.kill(rebuilt.journal()[0].worker, 'SIGKILL');
  const [, second] = JSON.parse((await run.stdout.toArray()).join(''));
  expect(second.failure).toBe('its code has changed since the run began');
  expect(rebuilt.cacheFiles()).toEqual([]);
});
