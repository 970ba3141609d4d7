// Judgements, laid out for people: one row a claim.
import { groups } from 'd3-array';
import { counted } from '../../kernel/internal.ts';
import type { Judgement } from './claim.ts';

const WITHOUT_PAPER: Partial<Record<string, string>> = {
  reproduced: 'holds',
  'not reproduced': 'does not hold',
};

/** Only a paper's claim can be reproduced. */
export function wordFor(verdict: string, isOfPaper: boolean): string {
  return (!isOfPaper && WITHOUT_PAPER[verdict]) || verdict;
}

/** "9 of 10 seeds" */
export function rateOf({ passed, seeds }: Pick<Judgement, 'passed' | 'seeds'>): string {
  return `${passed} of ${counted(seeds, 'seed')}`;
}

/** "3 of 5 seeds pass, 1 undecided" */
export function tallyOf({ passed, failed, seeds }: Judgement): string {
  const undecided = seeds - passed - failed;
  return `${rateOf({ passed, seeds })} ${passed === 1 ? 'passes' : 'pass'}${undecided > 0 ? `, ${undecided} undecided` : ''}`;
}

export function byClaim(judgements: readonly Judgement[]): Judgement[][] {
  return groups(judgements, ({ id }) => id).map(([, all]) => all);
}

/** For a terminal. Each claim's first line begins with its verdict. */
export function printVerdicts(judgements: readonly Judgement[], hasPaper = true): string[] {
  return byClaim(judgements).flatMap((all) => {
    const [first] = all;
    const { verdict, statement, section, isOwn, paper, test, judgesPaper } = first;
    const isOfPaper = hasPaper && !isOwn;
    const source =
      hasPaper && isOwn ? ' (not a claim of the paper)' : section && ` (section ${section})`;
    const rate = verdict === 'inconclusive' ? `, ${tallyOf(first)}` : '';
    return [
      judgesPaper
        ? `${wordFor(verdict, isOfPaper)}: ${statement}${source}${rate}`
        : `not judged: ${statement}${source}, since the method that it is judged on was not run`,
      `    ${paper && `paper: ${paper}; `}test: ${test}`,
      ...all.map(
        (each) =>
          `    ${each.method}${hasPaper ? '' : ` on ${each.task}`}: ${wordFor(each.verdict, isOfPaper)}: ${each.value}, ${tallyOf(each)}`,
      ),
    ];
  });
}
