// With HNCP_SCREENSHOTS set to a folder, this leaves pictures of the page there, in both themes.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { PAIRS, SORT } from '../support/notebook.ts';
import { describeWith } from '../support/programs.ts';
import { openLab } from './lab-page.ts';

/** Waits until the cell's chart has been painted: some pixel has the palette's first colour. */
async function chartIn(cell) {
  const hasBlue = (canvases) =>
    canvases.some((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).includes(0xffe9b456);
    });
  while (!(await cell.locator('.vega-embed canvas').evaluateAll(hasBlue))) await sleep(100);
}

describeWith('jupyter', 'JupyterLab', () => {
  describeWith('chromium', 'in Chromium', () => {
    let lab;
    beforeAll(async () => {
      lab = await openLab();
    });
    afterAll(() => lab?.close());

    test.each(['light', 'dark'])('trains a sketch and draws it, in the %s theme', async (theme) => {
      const { page, run } = lab;
      await page.emulateMedia({ colorScheme: theme });
      await page
        .locator(`body[data-jp-theme-light=${theme === 'light'}]`)
        .waitFor({ state: 'attached' });
      await run(`%%hncp sort\n${SORT}`);
      await run(`%%examples pairs\n${PAIRS}`);
      const training = await run('%train sort --data pairs');
      await chartIn(training);
      expect(await training.locator('.vega-embed').count()).toBe(1);
      expect(await training.textContent()).toContain('explained 16 of 16 examples');
      await chartIn(await run('%explain'));
      const { HNCP_SCREENSHOTS: folder } = process.env;
      if (folder) await page.screenshot({ path: join(folder, `${theme}.png`) });
    });

    test('draws a training while it runs', async () => {
      const { page, run, enter } = lab;
      await run(`%%hncp endless\n${SORT}`);
      await run('%%examples impossible\ninput.a,output.a\n0 1,0 1\n2 1,0 0');
      const training = await enter('%train --data impossible --learner network --budget 1000');
      await chartIn(training);
      expect(await training.locator('.jp-InputPrompt').textContent()).toBe('[*]:');
      await page.getByRole('button', { name: 'Interrupt the kernel' }).click();
      await training.getByText('The cell was interrupted').waitFor();
    });

    test('interrupts a loop and goes on', async () => {
      const { page, run, enter } = lab;
      await run('int kept = 41;');
      const loop = await enter('print(1000 + 234); while (1);');
      await loop.getByText('1234').waitFor();
      await page.getByRole('button', { name: 'Interrupt the kernel' }).click();
      await loop.getByText('The cell was interrupted').waitFor();
      expect(await (await run('kept + 1')).locator('.jp-OutputArea-output').textContent()).toBe(
        '42',
      );
    });

    test('shows 200,000 printed lines, and still answers', async () => {
      const flood = await lab.run('for (int i = 1; i <= 200000; i++) print(i);');
      await flood
        .locator('.jp-OutputArea-output', { hasText: '199999 200000' })
        .waitFor({ state: 'attached' });
      expect(await (await lab.run('6 * 7')).locator('.jp-OutputArea-output').textContent()).toBe(
        '42',
      );
    });
  });
});
