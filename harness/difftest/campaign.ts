// Many samples, judged on all cores; then the first disagreement of each kind, shrunk.
import type { Workspace } from '../../kernel/internal.ts';
import { builtFile } from '../jobs/built-file.ts';
import { shareOut } from '../jobs/pool.ts';
import { differenceOfCrash } from './compare.ts';
import type { Judgement, Sample, Verdict } from './judge.ts';
import { ENDLESS, EXACT } from './ways/engines.ts';
import type { Order } from './worker.ts';

export interface Campaign {
  readonly count: number;
  readonly sampleAt: (index: number) => Sample;
  /** Of the ways and the checks. */
  readonly names: readonly string[];
  /** It stops once this many samples have shown a disagreement. */
  readonly most: number;
  readonly progress: Workspace['progress'];
}

export interface Tally {
  readonly way: string;
  ran: number;
  disagreed: number;
  /** How often it abstained for each reason. */
  readonly abstained: Record<string, number>;
}

export interface Disagreement {
  /** Of the sample, from 0. */
  readonly index: number;
  readonly way: string;
  readonly original: Judgement;
  /** Only the first of each kind is. */
  shrunk?: Judgement;
}

const WORKER = [builtFile('../difftest/worker.js')];

/** Batches start small, so that a common fault shows at once. */
const BATCH = { least: 4, most: 64 };

/** The verdict to follow up. If the exact engine runs for ever, that is one which shows that it should not. */
function tellingVerdictOf({ verdicts }: Judgement): Verdict | undefined {
  const differing = verdicts.filter(({ difference }) => difference);
  return differing.find(({ difference }) => difference!.kind !== ENDLESS) ?? differing[0];
}

function record(tallies: Tally[], { way, abstains, difference }: Verdict): void {
  const tally = tallies.find((each) => each.way === way)!;
  if (abstains) tally.abstained[abstains] = (tally.abstained[abstains] ?? 0) + 1;
  else tally.ran++;
  if (difference) tally.disagreed++;
}

async function survey(campaign: Campaign, tallies: Tally[]): Promise<Disagreement[]> {
  const { count, sampleAt, names, most, progress } = campaign;
  type Batch = Order & { first: number };
  const found: Disagreement[] = [];
  const again: Batch[] = [];
  let [sent, done] = [0, 0];

  const next = (): Batch | undefined => {
    if (again.length > 0 || sent === count || found.length >= most) return again.shift();
    const first = sent;
    sent = Math.min(count, sent + Math.min(BATCH.most, Math.max(BATCH.least, sent >> 1)));
    const samples = Array.from({ length: sent - first }, (_, at) => sampleAt(first + at));
    return { first, samples, names };
  };
  const take = (original: Judgement, index: number): void => {
    for (const verdict of original.verdicts) record(tallies, verdict);
    const telling = tellingVerdictOf(original);
    if (telling) found.push({ index, way: telling.way, original });
    progress({ fraction: ++done / count, text: `${done} sketches, ${found.length} in dispute` });
  };
  await shareOut<Batch, Judgement[]>({
    worker: WORKER,
    next,
    ended({ first, samples }, answer) {
      if (!('failure' in answer)) {
        answer.forEach((judgement, at) => take(judgement, first + at));
      } else if (samples.length > 1) {
        again.push(
          ...samples.map((sample, at) => ({ first: first + at, samples: [sample], names })),
        );
      } else {
        const verdict = { way: EXACT.name, difference: differenceOfCrash(answer.failure) };
        take({ sample: samples[0], verdicts: [verdict] }, first);
      }
    },
  });
  return found.sort((one, other) => one.index - other.index).slice(0, most);
}

async function shrinkEachKind(found: Disagreement[], { names, progress }: Campaign): Promise<void> {
  const kindOf = ({ way, original }: Disagreement): string =>
    `${way} ${tellingVerdictOf(original)!.difference!.kind}`;
  const orders = [...new Set(found.map(kindOf))].map((kind) => {
    const at = found.findIndex((each) => kindOf(each) === kind);
    return { at, samples: [found[at].original.sample], names, shrinksFor: found[at].way };
  });
  const waiting = [...orders];
  await shareOut<(typeof orders)[number], Judgement[]>({
    worker: WORKER,
    next() {
      if (waiting.length > 0) {
        progress({ fraction: 1 - waiting.length / orders.length, text: 'shrinking' });
      }
      return waiting.shift();
    },
    ended({ at }, answer) {
      if (!('failure' in answer)) [found[at].shrunk] = answer;
    },
  });
}

export async function conduct(
  campaign: Campaign,
): Promise<{ tallies: Tally[]; found: Disagreement[] }> {
  const tallies = [EXACT.name, ...campaign.names].map((way) => {
    return { way, ran: 0, disagreed: 0, abstained: {} };
  });
  const found = await survey(campaign, tallies);
  await shrinkEachKind(found, campaign);
  return { tallies, found };
}
