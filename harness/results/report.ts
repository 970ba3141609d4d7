// One page that holds everything a reviewer needs of a study, and loads nothing.
import { groups } from 'd3-array';
import { counted } from '../../kernel/internal.ts';
import { wordFor } from '../claims/verdict-table.ts';
import { headingOf, stemOf } from '../experiments/experiment.ts';
import type { Study } from '../studies/study.ts';
import type { Finding } from './findings.ts';
import { type Case, casesOf } from './report/cases.ts';
import { compareWith } from './report/committed.ts';
import { figureSection } from './report/figures.ts';
import { type Content, facts, link, list, Markup, markup } from './report/html.ts';
import { notices, profilesOf } from './report/notices.ts';
import { origins } from './report/origins.ts';
import { pageOf } from './report/pages.ts';
import { STYLE } from './report/style.ts';
import { summaryOf, tally, tallyInWords } from './report/summary.ts';
import { verdictItem } from './report/verdicts.ts';
import type { Results } from './stored.ts';

/** Claims that are counted together. */
interface Group {
  readonly heading: string;
  /** As in "8 claims of …". The study's chief claims need no such words. */
  readonly whose?: string;
  readonly cases: Case[];
}

const idOf = (index: number): string => `verdicts-${index + 1}`;

/** The study's chief claims, those that its paper does not make, and those of other authors whose experiments it repeats. */
function groupsOf({ paper }: Study, cases: readonly Case[]): Group[] {
  const ofStudy = cases.filter(({ experiment }) => !experiment.authors);
  const own = ofStudy.filter(({ claim }) => paper && claim.isOwn);
  const ofOthers = groups(cases, ({ experiment }) => experiment.authors).flatMap(
    ([whose, cases]) => (whose ? { heading: `Verdicts on ${whose}`, whose, cases } : []),
  );
  return [
    { heading: 'Verdicts', cases: ofStudy.filter((each) => !own.includes(each)) },
    { heading: 'Claims that the paper does not make', whose: 'our own', cases: own },
    ...ofOthers,
  ].filter((group) => group.cases.length > 0);
}

/** The first group has the first screen, and each other one a line. */
function opening(study: Study, all: readonly Group[]): Content {
  if (all.length === 0) return markup`<p class="summary">No claim rests on what was run.</p>\n`;
  const [{ whose, cases }, ...others] = all;
  const everyCase = all.flatMap((group) => group.cases);
  return [
    whose && markup`<p>What was run bears only on claims of ${whose}.</p>\n`,
    markup`${tally(cases)}<p class="summary">${summaryOf(study, cases, everyCase)}</p>\n`,
    others.map(({ whose, cases: some }, index) => {
      const claims = link(idOf(index + 1), `${counted(some.length, 'claim')} of ${whose}`);
      return markup`<p>It also tests ${claims}: ${tallyInWords(some)}.</p>\n`;
    }),
  ];
}

function keyTo([{ isOfPaper }]: readonly Case[]): Markup {
  const [yes, no] = [wordFor('reproduced', isOfPaper), wordFor('not reproduced', isOfPaper)];
  return markup`<p class="aside">Each seed is a separate trial. The verdict is “${yes}” if every seed passes the claim's test, “${no}” if every seed fails it, and otherwise “inconclusive”. Where some pass and the others fail, the badge counts those that pass.
A value is the median of the seeds, with their range in brackets. After ≥ or ≤ it is only a bound, because the tests went no further.</p>\n`;
}

const wordsOf = (text: string): string => ` ${text.split(/[^\p{L}\d-]+/u).join(' ')} `;

/** Those of the study's terms that these verdicts use. */
function termsIn({ terms = {} }: Study, cases: readonly Case[]): Content {
  const texts = cases.flatMap(({ claim, judged, beside, rivals }) => [
    claim.statement,
    claim.measure.name,
    ...[judged ?? [], beside, rivals].flat().map(({ name }) => name),
  ]);
  const words = wordsOf(texts.join(' '));
  const used = Object.entries(terms).filter(([term]) => words.includes(wordsOf(term)));
  return used.length > 0 && markup`<div class="terms">${facts(used)}</div>`;
}

export async function reportOf(
  study: Study,
  findings: readonly Finding[],
  results: Results,
): Promise<string> {
  const cases = findings.flatMap((finding) => casesOf(study, finding));
  const grouped = groupsOf(study, cases);
  const compared = compareWith(study.committed, profilesOf(results).includes('quick') ? cases : []);
  const verdicts = grouped.map((group, index) => {
    const items = group.cases.map((each) => verdictItem(each, compared.get(each)));
    return markup`<section><h2 id="${idOf(index)}">${group.heading}</h2>
${index === 0 && keyTo(group.cases)}${termsIn(study, group.cases)}<ol class="claims">\n${items}</ol></section>\n`;
  });
  const figures: Content[] = [];
  for (const finding of findings) {
    const own = cases.filter(({ experiment }) => experiment === finding.experiment);
    figures.push(await figureSection(headingOf(finding.experiment), finding, own));
  }
  const pages = study.pages.map(pageOf);
  const contents = [
    ...grouped.map((group, index) => link(idOf(index), group.heading)),
    ...findings.map(({ experiment }) => link(stemOf(experiment), headingOf(experiment))),
    link('provenance', 'Provenance'),
    ...pages.map(({ id, title }) => link(id, title)),
  ];
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${study.title}</title>
<style>${new Markup(STYLE)}</style>
<header><h1>${study.title}</h1>
${study.paper && markup`<p class="paper">${study.paper}</p>\n`}${opening(study, grouped)}${notices(results, compared)}</header>
<nav aria-label="Contents">${list(contents)}</nav>
<main>
${verdicts}${figures}<section><h2 id="provenance">Provenance</h2>
${origins(results)}</section>
${pages.map(({ section }) => section)}</main>
</html>
`.source;
}
