import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { PACKAGE_FOLDER } from '../index.ts';
import { STAGE_NAMES } from '../targets/native/pipeline.ts';

const folder = scratchFolder({
  'pick.hncp': '#define n 2\nint a[n];\nint pick(int i) { return a[i]; }',
  'hole.hncp': 'int x, y; <% y = observe(x); decoder(id) %>;',
});
const run = (line: string) => hncp(line.split(' '), folder);

test.each(STAGE_NAMES.slice(0, -1))('the stage %s is printed, and is in the manual', (stage) => {
  const { stdout } = run(`compile pick.hncp --emit ${stage} --input {"a":[4,5,6]}`);
  expect(stdout).toContain('global integers a[3] = {4, 5, 6}');
  expect(stdout).toMatch(/^global function pick\(/m);
  expect(readFileSync(join(PACKAGE_FOLDER, 'docs/commands.md'), 'utf8')).toContain(`\`${stage}\``);
});

test('the last stage is the export', () => {
  const flags = 'pick.hncp --to x86-64 --unchecked --print-globals';
  const { stdout } = run(`compile ${flags} --emit assembly`);
  expect(stdout).toContain('%rdi');
  expect(stdout).toBe(run(`export ${flags}`).stdout);
});

test.each([
  ['compile pick.hncp --to x86-64', 2, "--to does not apply to the stage 'ir'"],
  ['compile hole.hncp --emit rtl', 1, "there is no model to fill the sketch's 1 hole"],
])('%s is refused', (line, status, message) => {
  expect(run(line)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});
