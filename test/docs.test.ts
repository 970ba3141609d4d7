// The examples in the README and the manual do what they say.
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { scriptOf } from './support/command.ts';
import { scratchFolder } from './support/folders.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const blockOf = (page, language) => read(page).split(`\`\`\`${language}\n`)[1].split('```')[0];

test("the README's sketch is the one that it trains, and its commands print what it shows", () => {
  expect(read('datasets/add/sketch.hncp')).toContain(blockOf('README.md', 'c'));
  const folder = scratchFolder();
  symlinkSync(join(ROOT, 'datasets'), join(folder, 'datasets'));
  const withoutTimes = (text) => text.replace(/in \d+\.\d+ s/, '');
  for (const exchange of blockOf('README.md', 'console')
    .split(/^\$ hncp/m)
    .slice(1)) {
    const [line, ...shown] = exchange.split('\n');
    const done = spawnSync('sh', ['-c', `"$0" "$1" ${line}`, process.execPath, scriptOf('hncp')], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect([done.status, withoutTimes(done.stdout)]).toEqual([0, withoutTimes(shown.join('\n'))]);
  }
});

test("the library's example prints what its comments say", () => {
  const code = blockOf('docs/library.md', 'ts');
  const done = spawnSync(process.execPath, ['--input-type=module', '-e', code], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  const comments = [...code.matchAll(/; \/\/ (.*\n)/g)].map(([, comment]) => comment);
  expect(done).toMatchObject({ status: 0, stdout: comments.join('') });
});
