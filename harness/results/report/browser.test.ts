// The report of the committed results, in Chromium. With HNCP_SCREENSHOTS set to a folder, this leaves
// pictures of it and its PDF there.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { PNG } from 'pngjs';
import { PACKAGE_FOLDER } from '../../../kernel/index.ts';
import { launchChromium } from '../../../test/support/chromium.ts';
import { scratchFolder } from '../../../test/support/folders.ts';
import { PAPER } from '../../../test/support/paper.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { findingsOf } from '../findings.ts';
import { reportOf } from '../report.ts';
import { readFolder } from '../stored.ts';

/** A phone's screen, less its browser's bars. */
const HEIGHT = 660;

const pictures = process.env.HNCP_SCREENSHOTS ?? scratchFolder();
const verdicts = JSON.parse(readFileSync(join(PACKAGE_FOLDER, 'results/verdicts.json'), 'utf8'));
/** The paper's claims come first, then ours, and then the other paper's. */
const placeOf = ({ isOwn, figure }) => (figure === 'extraction' ? 2 : isOwn ? 1 : 0);
const judged = verdicts
  .filter(({ judgesPaper }) => judgesPaper)
  .sort((one, other) => placeOf(one) - placeOf(other));
const OWN = { reproduced: 'holds', 'not reproduced': 'does not hold' };

/** The share of a picture's pixels that are light. */
function lightIn(png: Buffer) {
  const { data, width, height } = PNG.sync.read(png);
  return data.filter((value, index) => index % 4 === 1 && value > 128).length / (width * height);
}

describeWith('chromium', 'the report in a browser', () => {
  let browser, page, folder;
  const requests: string[] = [];

  beforeAll(async () => {
    const results = readFolder(PAPER, PACKAGE_FOLDER);
    const report = await reportOf(PAPER, await findingsOf(results), results);
    folder = scratchFolder({ 'results/report.html': report });
    browser = await launchChromium();
    page = await browser.newPage();
    page.on('request', (request) => requests.push(request.url()));
  });
  afterAll(() => browser?.close());

  async function open(width: number, colorScheme = 'light') {
    await page.setViewportSize({ width, height: HEIGHT });
    await page.emulateMedia({ colorScheme });
    await page.goto(pathToFileURL(join(folder, 'results/report.html')).href);
  }

  test.each([390, 1280])(
    'fits %i pixels, with legible figures and the gist on top',
    async (width) => {
      await open(width);
      await page.screenshot({ path: join(pictures, `report-${width}.png`) });
      expect(await page.locator('html').evaluate(({ scrollWidth }) => scrollWidth)).toBe(width);
      const { y, height } = await page.locator('.summary').boundingBox();
      expect(y + height).toBeLessThan(HEIGHT);
      expect(await page.locator('header').innerText()).toMatch(
        /A Programming Paradigm[^]*\d+\sreproduced/,
      );
      const figures = await page.locator('figure .scroll').evaluateAll((boxes) =>
        boxes.map((box) => ({
          id: box.closest('section').querySelector('h2').id,
          scale: box.querySelector('img').width / box.querySelector('img').naturalWidth,
          scrolls: box.scrollWidth > box.clientWidth,
        })),
      );
      expect(figures).toHaveLength(PAPER.experiments.length);
      expect(figures.filter(({ scale }) => !(scale > 0.84 && scale < 1.2))).toEqual([]);
      expect(figures.filter(({ scrolls }) => scrolls).map(({ id }) => id)).toEqual(
        width === 390 ? ['table-2'] : [],
      );
    },
  );

  test('is dark in the dark, and so are its figures', async () => {
    const lightOf = async (scheme: string) => {
      await open(390, scheme);
      const path = join(pictures, `report-figure-${scheme}.png`);
      const shots = [
        await page.screenshot(),
        await page.locator('img').first().screenshot({ path }),
      ];
      return shots.map(lightIn);
    };
    expect(Math.min(...(await lightOf('light')))).toBeGreaterThan(0.8);
    const dark = await lightOf('dark');
    expect(Math.max(...dark)).toBeLessThan(0.2);
    expect(Math.min(...dark)).toBeGreaterThan(0.005);
  });

  test('gives each verdict with its rate, and leads to its figure and to its seeds', async () => {
    await open(1280);
    const claims = await page.locator('.claim').evaluateAll((items) =>
      items.map((item) => {
        const [figure, numbers] = [...item.querySelectorAll('a')].map(({ hash }) =>
          item.ownerDocument.getElementById(hash.slice(1)),
        );
        return {
          badges: [...item.querySelectorAll('.verdict')].map(({ innerText }) => innerText),
          text: item.innerText,
          figure: figure.id,
          passes: numbers.innerText.split('✓').length - 1,
        };
      }),
    );
    expect(claims).toEqual(
      judged.map(({ verdict, isOwn, figure, passed, seeds }) => ({
        badges: [
          verdict === 'inconclusive'
            ? `${passed} of ${seeds} seeds`
            : isOwn
              ? OWN[verdict]
              : verdict,
        ],
        text: expect.stringContaining(`${passed} of ${seeds} seeds`),
        figure: `figure-${figure}`,
        passes: passed,
      })),
    );
  });

  test('loads nothing, and links only to what is there', async () => {
    await open(1280);
    expect(requests.filter((url) => !/^data:|report\.html$/.test(url))).toEqual([]);
    const links = await page.locator('a').evaluateAll((all) =>
      all.map(({ href, hash, ownerDocument }) => ({
        href,
        isOnPage: ownerDocument.getElementById(hash.slice(1)) !== null,
      })),
    );
    const files = links
      .filter(({ href, isOnPage }) => !isOnPage && href.startsWith('file:'))
      .map(({ href }) => fileURLToPath(href.replace('#', '%23')).replace(folder, PACKAGE_FOLDER));
    expect(files.filter((file) => !existsSync(file))).toEqual([]);
    expect(files.filter((file) => file.endsWith('.csv'))).toHaveLength(PAPER.experiments.length);
  });

  describeWith('pdftotext', 'in print', () => {
    test.each(['A4', 'Letter'])('on %s, no heading parts from its figure', async (format) => {
      await open(1280, 'dark');
      const headings = await page.locator('section:has(figure) h2').allInnerTexts();
      const path = join(pictures, `report-${format}.pdf`);
      await page.pdf({ path, format });
      const sheets = execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' })
        .split('\f')
        .map((sheet) => sheet.replace(/\s+/g, ' '));
      // The links to a figure's files are under it.
      const parted = headings.filter(
        (heading) => !sheets.some((sheet) => sheet.split(heading)[1]?.includes('Files: CSV')),
      );
      expect([headings.length, parted]).toEqual([PAPER.experiments.length, []]);
    });
  });
});
