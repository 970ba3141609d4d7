import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { split } from 'shlex';
import { harness, hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';

test('a sketch that was not fitted comes with a command that shows why', () => {
  const folder = scratchFolder();
  const files = {
    'study.yaml': `tasks: { a/../same: { sketch: same.hncp, draw: same.mjs } }
train: { lengths: 1, examples: 4 }
test: { lengths: 1, examples: 4 }
seeds: 2
figures: { accuracy-by-length: {} }
claims: { right: { subject: hncp, accepts: { atLeast: 100% } } }`,
    'same.hncp': 'int x, y;\ny = ??(0..9);\n',
    'same.mjs': `export const examples = (_, lengths) =>
      lengths.map((_, x) => ({ input: { x }, output: { y: x < 3 ? 7 : 8 } }));`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { stdout, stderr } = harness(['run', '.'], folder);
  expect(stdout).toContain('is 75%; 0 of 2 trainings converged');
  expect(stdout).toMatch(
    /^does not hold: right\n.*\n {4}hncp on a\/\.\.\/same: does not hold: 75%/m,
  );
  const commands = [...stderr.matchAll(/run: hncp (.*)/g)];
  expect(commands).toHaveLength(1);
  expect(commands[0][1]).toContain('examples/hncp/a_.._same.jsonl');
  const trained = hncp(split(commands[0][1]), folder);
  expect(trained.stdout + trained.stderr).toContain('explained 3 of 4 examples');
});
