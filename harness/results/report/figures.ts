// A figure, with links to its files and, seed by seed, the numbers that its claims were judged on.
import { posix } from 'node:path';
import type { TopLevelSpec } from 'vega-lite';
import { formatOf } from '../../claims/claim.ts';
import { stemOf } from '../../experiments/experiment.ts';
import { narrowed, PHONE_WIDTH } from '../../figures/narrow.ts';
import { svgOf } from '../../figures/pictures.ts';
import { isOutside, isWithin, printBounds } from '../../measures/bounds.ts';
import { bestOf } from '../../measures/measure.ts';
import type { Finding } from '../findings.ts';
import { pictureFile, REPORT_FILE, tableFile } from '../paths.ts';
import type { Case, Subject } from './cases.ts';
import { type Content, link, list, type Markup, markup } from './html.ts';
import { LEAST_SCALE, NARROW } from './style.ts';
import { badge } from './verdicts.ts';

/** To another file of the folder. */
export function fileLink(path: string, words: string): Markup {
  const steps = posix.relative(posix.dirname(REPORT_FILE), path).split('/');
  return markup`<a href="${steps.map(encodeURIComponent).join('/')}">${words}</a>`;
}

/** As images, the pictures cannot clash over the names inside them, nor run anything. */
async function draw(spec: TopLevelSpec): Promise<{ source: string; width: number; size: Markup }> {
  const svg = await svgOf(spec);
  const [, width, height] = /viewBox="0 0 (\S+) (\S+)"/.exec(svg)!;
  const source = `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`;
  return { source, width: Number(width), size: markup`width="${width}" height="${height}"` };
}

/** The chart's title and notes are left to the page, where they wrap. */
async function figureOf({ experiment, spec: { title, ...spec } }: Finding): Promise<Markup> {
  const notes = typeof title === 'object' && 'subtitle' in title ? [title.subtitle].flat() : [];
  const wide = await draw(spec);
  const narrow = wide.width > PHONE_WIDTH ? await draw(narrowed(spec)) : wide;
  const hasNarrow = narrow.width < wide.width;
  const least = Math.min(narrow.width, wide.width);
  const isCut = LEAST_SCALE * least > PHONE_WIDTH;
  return markup`<figure><div class="scroll" tabindex="0" style="--wide: ${wide.width}px; --narrow: ${least}px"><picture>
${hasNarrow && markup`<source media="${NARROW}" ${narrow.size} srcset="${narrow.source}">\n`}<img ${wide.size} alt="${experiment.title}. Its numbers follow." src="${wide.source}"></picture></div>
<figcaption>${isCut && markup`<span class="hint">Scroll it sideways for the rest. </span>`}${notes.join(' ')} <span class="files">Files: ${fileLink(tableFile(experiment), 'CSV')},
${fileLink(pictureFile(experiment, 'pdf'), 'PDF')}, ${fileLink(pictureFile(experiment, 'vl.json'), 'Vega-Lite spec')}.</span></figcaption></figure>\n`;
}

function seedsOf({ claim, rivals }: Case, { name, judgement, bySeed }: Subject): Markup {
  const cells = judgement.values.map(({ seed, ...value }) => {
    const [kind, sign] = isWithin(value, claim.accepts)
      ? ['reproduced', '✓']
      : isOutside(value, claim.accepts)
        ? ['not-reproduced', '✗']
        : ['inconclusive', '?'];
    const sides =
      rivals.length > 0 &&
      [
        bySeed.get(seed)!,
        bestOf(
          claim.measure,
          rivals.map((rival) => rival.bySeed.get(seed)!),
        ),
      ]
        .map((side) => printBounds(side, claim.measure.format))
        .join(' vs ');
    const { judgesPaper } = judgement;
    return markup`<li class="${judgesPaper && kind}"><small>seed ${seed}${judgesPaper && ` ${sign}`}</small> ${printBounds(value, formatOf(claim))}${sides && markup` <small>${sides}</small>`}</li>`;
  });
  const role = judgement.judgesPaper ? '' : ', for comparison';
  return markup`<p class="aside">${name}${role}</p><ol class="seeds">${cells}</ol>\n`;
}

function numbersOf(each: Case): Markup {
  const { claim, anchor, judged, beside } = each;
  const subjects = judged ? [judged, ...beside] : beside;
  return markup`<div class="numbers" id="${anchor}"><p>${link(`verdict-${anchor}`, claim.statement)} ${badge(each)}</p>
<p class="aside">The test is that ${subjects[0].judgement.test}.</p>
${subjects.map((subject) => seedsOf(each, subject))}</div>\n`;
}

export async function figureSection(
  heading: string,
  finding: Finding,
  cases: readonly Case[],
): Promise<Content> {
  return markup`<section><div class="together"><h2 id="${stemOf(finding.experiment)}">${heading}</h2>
${await figureOf(finding)}</div>
${cases.length > 0 && markup`<h3>The judged numbers, by seed</h3>\n${cases.map(numbersOf)}`}
${finding.lines.length > 0 && markup`<h3>The figure in words</h3>\n<div class="lines">${list(finding.lines)}</div>`}</section>\n`;
}
