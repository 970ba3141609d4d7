// Whether large arrays are on another scale than a network's examples, such as 0 to 1 for 0 to 255.
import { remembered } from '../../core/remembered.ts';
import type { Diagnostic } from '../../diagnostics/diagnostics.ts';
import { copyData, countIn, type Data } from '../data.ts';
import { nameOf } from '../model/model.ts';
import type { Range } from '../model/tuples.ts';
import type { DecisionSite } from '../steps.ts';
import type { Magnitudes, Perceiver } from './perception.ts';

/** A smaller array says too little about its scale. */
const LEAST_NUMBERS = 64;

/** A hole looks at so many arrays, and at no later one. */
const MOST_LOOKS = 36;

/** Another scale is at least so many times smaller or greater. */
const FACTOR = 8;

/** More than this share of an array's numbers must be too great, since a few may be outliers. */
const STRAY_SHARE = 0.02;

function rangeOf(numbers: Float32Array): Range {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < numbers.length; at++) {
    if (numbers[at] < low) low = numbers[at];
    if (numbers[at] > high) high = numbers[at];
  }
  return { low, high };
}

function spanning(one: Range, other: Range): Range {
  return { low: Math.min(one.low, other.low), high: Math.max(one.high, other.high) };
}

function peakOf({ low, high }: Range): number {
  return Math.max(-low, high);
}

/** Such an array is the same on any scale. */
function isBlank({ low, high }: Range): boolean {
  return low === high;
}

/** Of arrays that have `count` numbers each, unless they are small or all blank. */
export function magnitudesOf(
  count: number,
  sample: readonly { data: Data; observed: number }[],
): Magnitudes | undefined {
  if (count < LEAST_NUMBERS) return undefined;
  const numbers = new Float32Array(count);
  const ranges = sample.map(({ data, observed }) => rangeOf(copyData(data, observed, numbers)));
  const peaks = ranges.filter((range) => !isBlank(range)).map(peakOf);
  if (peaks.length === 0) return undefined;
  return { ...ranges.reduce(spanning), faintest: peaks.reduce((x, y) => Math.min(x, y)) };
}

function isUnlike(known: Magnitudes, numbers: Float32Array, range: Range): boolean {
  const most = FACTOR * peakOf(known);
  if (peakOf(range) <= most) return FACTOR * peakOf(range) < known.faintest;
  return numbers.filter((number) => Math.abs(number) > most).length > STRAY_SHARE * numbers.length;
}

function describe({ low, high }: Range): string {
  return [low, high].map((end) => Number(end.toPrecision(5))).join(' to ');
}

export class ScaleWatch {
  private looks = 0;
  private readonly addresses = new Map<Data, Set<number>>();
  /** For each observed value, the arrays that were not blank. */
  private readonly seen: { range: Range; isUnlike: boolean }[][];

  constructor(
    private readonly site: DecisionSite,
    private readonly perceiver: Perceiver,
  ) {
    this.seen = perceiver.uses.map(() => []);
  }

  look(data: Data, observed: Int32Array): void {
    if (this.looks >= MOST_LOOKS) return;
    const { encoders, uses } = this.perceiver;
    uses.forEach((use, at) => {
      const { extent, magnitudes } = encoders[use];
      if (!magnitudes) return;
      const addresses = remembered(this.addresses, data, () => new Set<number>());
      if (addresses.has(observed[at])) return;
      addresses.add(observed[at]);
      this.looks++;
      const numbers = copyData(data, observed[at], new Float32Array(countIn(extent)));
      const range = rangeOf(numbers);
      if (isBlank(range)) return;
      this.seen[at].push({ range, isUnlike: isUnlike(magnitudes, numbers, range) });
    });
  }

  /** One at most. */
  notices(): Diagnostic[] {
    const { site, perceiver, seen } = this;
    const unlike = seen.map((all) => all.flatMap((each) => (each.isUnlike ? each.range : [])));
    const at = unlike.findIndex(({ length }, each) => 2 * length > seen[each].length);
    if (at < 0) return [];
    const given = `${site.hole.observed[at]} with numbers from ${describe(unlike[at].reduce(spanning))}`;
    const known = describe(perceiver.encoders[perceiver.uses[at]].magnitudes!);
    return [
      {
        span: site.hole.span,
        message: `${nameOf(site)} was given ${given}, but its examples had ${known}, so its answers may be wrong`,
        hint: 'give it numbers on the scale of the examples, or train it on this one',
      },
    ];
  }
}
