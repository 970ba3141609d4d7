import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { scratchFolder } from '../../test/support/folders.ts';
import { describeWith } from '../../test/support/programs.ts';
import { diagnosticToJson } from '../diagnostics/diagnostics.ts';
import { textOf } from '../diagnostics/source.ts';
import { withCoq } from './coqc.ts';

jest.setTimeout(60_000);

const compile = (text: string, options = {}) =>
  withCoq(options, (coq) => coq.compile('File', { name: 'my-proof.v', text }));

async function errorOf(text: string) {
  const { diagnostic } = await compile(text).catch((error) => error);
  return { ...diagnosticToJson(diagnostic), marked: textOf(diagnostic.span) };
}

const ENDLESS = 'Goal True. do 1000000 do 1000000 idtac.';

describeWith('coqc', 'running Coq', () => {
  test('an error is placed by characters, after a BOM, CRLF and wide letters', async () => {
    expect(await errorOf('\ufeff(* 排序 *)\r\nCheck (* é😀 *) nowhere.\r\n')).toMatchObject({
      file: 'my-proof.v',
      line: 2,
      column: 16,
      marked: 'nowhere',
      message: 'The reference nowhere was not found in the current environment',
    });
  });

  test('a warning is not the error, and hypotheses are quoted', async () => {
    const text = `Set Warnings "default". Hint Resolve I.
      Goal forall n m : nat, n = m. intros. reflexivity.`;
    expect(await errorOf(text)).toMatchObject({
      marked: 'reflexivity',
      message: 'Unable to unify "m" with "n"',
      quotation: expect.stringContaining('\nn, m : nat\n'),
    });
  });

  test('an error can start lines before where Coq says it is', async () => {
    expect(await errorOf('Check 1.\n(* open\n\n')).toMatchObject({ line: 2, column: 1 });
  });

  test('a time limit ends it', async () => {
    await expect(compile(ENDLESS, { seconds: 0.3 })).rejects.toThrow(
      'Coq did not finish my-proof.v in',
    );
  });

  test('an interrupt leaves neither the process nor its folder', async () => {
    const told = join(scratchFolder(), 'folder');
    let [folder, pid] = ['', ''];
    const checkpoint = () => {
      folder = existsSync(`${told}.out`) ? readFileSync(`${told}.out`, 'utf8').trim() : '';
      if (!folder) return;
      pid = spawnSync('pgrep', ['-P', `${process.pid}`, 'coqc|rocq'], { encoding: 'utf8' }).stdout;
      throw new Error('interrupted');
    };
    const running = compile(`Redirect "${told}" Pwd. ${ENDLESS}`, { checkpoint });
    await expect(running).rejects.toThrow('interrupted');
    expect(existsSync(folder)).toBe(false);
    expect(pid).toMatch(/^\d+\n$/);
    while (existsSync(`/proc/${+pid}`)) await new Promise((resolve) => setTimeout(resolve, 10));
  });
});
