import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { hncp } from '../../test/support/command.ts';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { withoutExtractionCommands } from '../coq/extract-sentences.ts';

test('extraction commands are blanked, and nothing else moves', () => {
  const kept = 'Definition s := "a. Extraction s. ". (* b. Extraction s. *) ';
  const dropped = 'Extract Constant s => "x. y".';
  expect(withoutExtractionCommands(`Require ExtrOcamlBasic.\n${kept}${dropped}\n`)).toBe(
    `Require Extraction    .\n${kept}${' '.repeat(dropped.length)}\n`,
  );
});

describeWith('coqc', 'extract', () => {
  const folder = scratchFolder({
    'wrong.v': 'Definition one := 1.\nDefinition two := one + true.\n',
    'partial.v': `Definition one := 1. Definition proofs := (I, I).
      Definition either (b : bool) : if b then nat else bool := match b with true => 1 | false => true end.`,
  });

  test("shows Coq's error at its line", () => {
    const { status, stderr } = hncp(['extract', 'wrong.v'], folder);
    expect(status).toBe(1);
    expect(stderr).toContain('wrong.v:2:');
  });

  test('names what it leaves out, and writes the rest', () => {
    const { stdout } = hncp(['extract', join(folder, 'partial.v'), '--json']);
    const { names, notices } = JSON.parse(stdout);
    expect(names).toEqual(['one']);
    expect(notices.map(({ message }) => message.split(' ')[0]).sort()).toEqual([
      "'either'",
      "'proofs'",
    ]);
  });
});
