// The tally of a paper's or a study's claims, and two sentences on what holds and why.
import { extent, groups } from 'd3-array';
import { counted } from '../../../kernel/internal.ts';
import { rateOf, wordFor } from '../../claims/verdict-table.ts';
import { stemOf } from '../../experiments/experiment.ts';
import type { Study } from '../../studies/study.ts';
import type { Case, Standing } from './cases.ts';
import { type Content, joined, link, type Markup, markup } from './html.ts';
import { classOf } from './verdicts.ts';

const STANDINGS: Standing[] = ['reproduced', 'inconclusive', 'not reproduced', 'not judged'];

/** More claims than this are counted by figure, so that the sentence fits a phone's first screen. */
const MOST_QUOTED = 2;

const having = (cases: readonly Case[], standing: Standing): Case[] =>
  cases.filter((each) => each.standing === standing);

function countsOf(cases: readonly Case[]): { standing: Standing; count: number; word: string }[] {
  return STANDINGS.map((standing) => {
    const count = having(cases, standing).length;
    const word = wordFor(standing, cases[0].isOfPaper);
    const plural = word.replace('holds', 'hold').replace('does', 'do');
    return { standing, count, word: count === 1 ? word : plural };
  }).filter(({ count }) => count > 0);
}

export function tally(cases: readonly Case[]): Markup {
  const tiles = countsOf(cases).map(
    ({ standing, count, word }) =>
      markup`<li class="${classOf(standing)}"><b>${count}</b> ${word}</li>`,
  );
  return markup`<p class="total">Of ${counted(cases.length, 'claim')} tested:</p><ul class="tally">${tiles}</ul>\n`;
}

/** "8 reproduced and 1 inconclusive" */
export function tallyInWords(cases: readonly Case[]): Markup {
  return joined(countsOf(cases).map(({ count, word }) => `${count} ${word}`));
}

function whatHolds(cases: readonly Case[]): Content {
  const holding = having(cases, 'reproduced');
  if (holding.length === 0) return 'No claim holds on every seed.';
  const quoted = holding.map(({ claim }) => `“${claim.statement}”`);
  const byFigure = groups(holding, ({ experiment }) => experiment).map(([experiment, some]) => {
    const all = cases.filter((each) => each.experiment === experiment).length;
    const title = link(stemOf(experiment), experiment.title);
    return markup`${some.length} of ${counted(all, 'claim')} on “${title}”`;
  });
  return markup`Every seed bears out ${joined(holding.length > MOST_QUOTED ? byFigure : quoted)}.`;
}

function whyNot(cases: readonly Case[]): Content {
  const open = having(cases, 'inconclusive').map(({ judged }) => judged!.judgement);
  const mixed = open
    .filter(({ passed }) => passed > 0)
    .sort((left, right) => left.passed / left.seeds - right.passed / right.seeds);
  const rates = [...new Set(mixed.map(rateOf))];
  const span = rates.length > 1 ? `from ${rates[0]} to ${rates.at(-1)}` : rates[0];
  const kinds: [count: number, one: string, many: string, rest: string][] = [
    [having(cases, 'not reproduced').length, 'fails', 'fail', 'on every seed'],
    [mixed.length, 'passes', 'pass', `only in part (${span})`],
    [open.length - mixed.length, 'needs', 'need', 'tests that reach further'],
    [having(cases, 'not judged').length, 'is', 'are', 'about a method that was not run'],
  ];
  const clauses = kinds
    .filter(([count]) => count > 0)
    .map(([count, one, many, rest], index) => {
      const who = index === 0 ? counted(count, 'claim') : count;
      return `${who} ${count === 1 ? one : many} ${rest}`;
    });
  if (clauses.length > 0) return markup`${joined(clauses)}.`;
  const [fewest, most] = extent(cases, ({ judged }) => judged!.judgement.seeds);
  const seeds = `${fewest === most ? '' : `${fewest} to `}${counted(most!, 'seed')}`;
  return `${cases.length > 1 ? 'No claim fails, and each' : 'It'} was tested on ${seeds}.`;
}

/** The study's own words, for as long as the verdicts are those that they were written for. */
export function summaryOf(
  { summary }: Study,
  cases: readonly Case[],
  all: readonly Case[],
): Content {
  const isTrue = Object.entries(summary?.restsOn ?? {}).every(([id, verdict]) =>
    all.some(({ claim, standing }) => claim.id === id && standing === verdict),
  );
  return summary && isTrue ? summary.text : [whatHolds(cases), ' ', whyNot(cases)];
}
