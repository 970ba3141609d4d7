// Each verdict, with its reason in words.
import { formatOf, type Judgement } from '../../claims/claim.ts';
import { rateOf, wordFor } from '../../claims/verdict-table.ts';
import { type Experiment, stemOf } from '../../experiments/experiment.ts';
import { type Bounds, isOutside, median, printSpread } from '../../measures/bounds.ts';
import { strongest } from '../../measures/measure.ts';
import type { Case, Side, Standing, Subject } from './cases.ts';
import { type Content, joined, link, type Markup, markup } from './html.ts';

export const classOf = (standing: Standing): string => standing.replace(' ', '-');

/** Where some seeds pass and the others fail, their rate says more than a word. */
export function badge({ standing, isOfPaper, judged }: Case): Markup {
  const { passed = 0, failed = 0, seeds } = judged?.judgement ?? {};
  const isMixed = standing === 'inconclusive' && passed + failed === seeds;
  const words = isMixed ? rateOf(judged!.judgement) : wordFor(standing, isOfPaper);
  return markup`<span class="verdict ${classOf(standing)}">${words}</span>`;
}

/** Where the seeds lie that do not pass: "1 is below it and 2 are undecided, as …". */
function describeOthers({ values, seeds, passed, failed }: Judgement, accepts: Bounds): Content {
  const above = values.filter((each) => isOutside(each, accepts) && each.low > accepts.high).length;
  const kinds = [
    [failed - above, 'below the accepted range'],
    [above, 'above the accepted range'],
    [seeds - passed - failed, 'undecided, because the tests do not reach far enough'],
  ] as const;
  const clauses = kinds
    .filter(([count]) => count > 0)
    .map(([count, where]) => {
      const who = count === seeds && count > 1 ? 'all' : count;
      return `${who} ${count === 1 ? 'is' : 'are'} ${where}`;
    });
  return clauses.length > 0 && markup`; ${joined(clauses)}`;
}

/** Over the seeds that were judged, which in a comparison may be fewer than a side ran. */
function seedsOf({ bySeed }: Side, { values }: Judgement): Bounds[] {
  return values.map(({ seed }) => bySeed.get(seed)!);
}

/** ", a ratio of 0.17", if the claim is a comparison and its size is known. */
function describeComparison(claim: Case['claim'], { values }: Judgement): string {
  const middle = median([...values]);
  if (!claim.versus || (middle.high === Infinity && middle.low <= 0)) return '';
  return `, ${values.length > 1 ? 'and seed by seed ' : ''}a ${claim.versus.by} of ${printSpread([...values], formatOf(claim))}`;
}

function describeMeasured({ claim, rivals, isOfPaper }: Case, subject: Subject): Markup {
  const { name, judgement } = subject;
  const print = (side: Side): string => printSpread(seedsOf(side, judgement), claim.measure.format);
  const best = strongest(claim.measure, rivals, (rival) => seedsOf(rival, judgement));
  const against = best && `, against ${print(best)} for ${best.name}`;
  const isShared = subject.bySeed.size > judgement.seeds;
  return markup`${isShared ? 'On the seeds that both sides ran, we' : 'We'} measured <b>${print(subject)}</b> for ${name}${!isOfPaper && ` on ${claim.task}`}${against}${describeComparison(claim, judgement)}`;
}

function reasonFor(each: Case): Markup {
  const { claim, judged, beside } = each;
  if (!judged) {
    return markup`It is judged on ${claim.subjects[0].method}, which was not run. The test is that ${beside[0].judgement.test}.`;
  }
  const { judgement } = judged;
  return markup`The test is that ${judgement.test}. ${describeMeasured(each, judged)}.
<b>${rateOf(judgement)} ${judgement.passed === 1 ? 'passes' : 'pass'}</b>${describeOthers(judgement, claim.accepts)}.`;
}

/** It gets numbers and no verdict: a method may miss the range because it avoids the cost that is claimed. */
function describeBeside({ claim }: Case, subject: Subject): Markup {
  const { judgement } = subject;
  const own = printSpread(seedsOf(subject, judgement), claim.measure.format);
  return markup`<p class="aside">For comparison, ${subject.name} has ${own}${describeComparison(claim, judgement)}.</p>\n`;
}

function sourceOf({ claim: { paper, section }, isOfPaper }: Case): Content {
  if (!isOfPaper || !paper) return undefined;
  return markup`In the paper: ${paper}${section && ` (section ${section})`}. `;
}

const nameOf = ({ kind, label }: Experiment): string =>
  /\d/.test(label) ? `${kind} ${label}` : `the ${kind}`;

export function verdictItem(each: Case, remark: Content): Markup {
  const { claim, experiment, anchor, beside } = each;
  return markup`<li class="claim" id="verdict-${anchor}">${badge(each)}<div><p class="statement">${claim.statement}</p>
<p>${reasonFor(each)}</p>
${remark && markup`<p class="notice">${remark}</p>\n`}${beside.map((subject) => describeBeside(each, subject))}<p class="aside">${sourceOf(each)}See
${link(stemOf(experiment), nameOf(experiment))} and ${link(anchor, 'each seed')}.</p></div></li>\n`;
}
