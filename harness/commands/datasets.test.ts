import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { PACKAGE_FOLDER } from '../../kernel/index.ts';
import { harness } from '../../test/support/command.ts';
import { scratchFolder, visibleIn } from '../../test/support/folders.ts';

/** All but the digits, which are too large to commit. */
function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder)
      .filter((name) => !['README.md', 'digits'].includes(name))
      .flatMap((task) =>
        visibleIn(join(folder, task)).map((file) => [
          join('datasets', task, file),
          readFileSync(join(folder, task, file), 'utf8'),
        ]),
      ),
  );
}

test('the committed datasets are what the command makes', () => {
  const folder = scratchFolder();
  const { status, stdout } = harness(['datasets', '--json'], folder);
  expect(status).toBe(0);
  const made = contentsOf(join(folder, 'datasets'));
  expect(made).toEqual(contentsOf(join(PACKAGE_FOLDER, 'datasets')));
  const digits = visibleIn(join(folder, 'datasets', 'digits')).map((file) =>
    join('datasets', 'digits', file),
  );
  expect(digits).toContain(join('datasets', 'digits', 'train.npy'));
  expect(JSON.parse(stdout).files.sort()).toEqual([...Object.keys(made), ...digits].sort());
});

test('--only writes the datasets that it names', () => {
  const folder = scratchFolder();
  harness(['datasets', '--only', 'add', '--only', 'luhn'], folder);
  expect(readdirSync(join(folder, 'datasets'))).toEqual(['add', 'luhn']);
});

test('a file in the way of --out is refused by name', () => {
  const { status, stderr } = harness(['datasets', '--out', 'taken'], scratchFolder({ taken: '' }));
  expect(stderr).toBe('error: cannot make the folder taken/sort: not a directory\n');
  expect(status).toBe(1);
});

test('a file that the user edited is kept and named, unless --force insists', () => {
  const folder = scratchFolder({ 'datasets/add/test.jsonl': 'mine' });
  const [made, edited] = ['add/test.jsonl', 'sort/train.jsonl'].map((name) =>
    join('datasets', name),
  );
  const contentOf = (path) => readFileSync(join(folder, path), 'utf8');
  harness(['datasets'], folder);
  const original = contentOf(edited);
  writeFileSync(join(folder, edited), 'edited');
  const { status, stdout, stderr } = harness(['datasets', '--json'], folder);
  expect([status, contentOf(made), contentOf(edited)]).toEqual([0, 'mine', 'edited']);
  expect(JSON.parse(stdout).kept.sort()).toEqual([made, edited]);
  expect(stderr).toContain(edited);
  expect(harness(['datasets', '--force'], folder).stderr).toBe('');
  expect(contentOf(edited)).toBe(original);
});
