// Branch and prune: splits the unknowns' values into boxes, and drops each box that an example rules out.
// Halving ranges suits limits, rates and roundings. Deciding the lowest bits first suits arithmetic that
// wraps, where the low bits of a result depend only on the low bits of its operands (Hensel lifting).
import { INT_MAX } from '../../core/operators.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import { Bounds, type Domain } from './bounds.ts';
import { allPass, type Attempt, fitsSample, type Solving } from './method.ts';

type Box = readonly Domain[];

/** Trying each value in a box of this many takes about as long as choosing where to halve it. */
const SMALL_BOX = 256;

/** Where halving narrows no output by this many bits, a box of up to so many values is not worth splitting. */
const [LEAST_GAIN, BLIND_BOX] = [0.01, 2 ** 16];

function stepOf({ known }: Domain): number {
  return 2 ** known;
}

function countOf(domain: Domain): number {
  return (domain.high - domain.low) / stepOf(domain) + 1;
}

function nearestIn(domain: Domain, centre: number): number {
  const [start, step] = [Math.min(domain.high, Math.max(domain.low, centre)), stepOf(domain)];
  return domain.low + Math.ceil((start - domain.low) / step - 0.5) * step;
}

/** A range of many magnitudes is parted in the middle of those. */
function halves({ low, high }: Range): Domain[] {
  if (high < 0) {
    return halves({ low: -high, high: -low }).map((half) => ({
      low: -half.high,
      high: -half.low,
      known: 0,
    }));
  }
  if (low < 0) {
    return [
      { low: 0, high, known: 0 },
      { low, high: -1, known: 0 },
    ];
  }
  const isVast = high > 256 * (low + 1);
  const middle = Math.floor(isVast ? Math.sqrt((low + 1) * high) : (low + high) / 2);
  return [
    { low, high: middle, known: 0 },
    { low: middle + 1, high, known: 0 },
  ];
}

function byNextBit(domain: Domain): Domain[] {
  const step = stepOf(domain);
  return [domain.low, domain.low + step].map((low) => ({
    low,
    high: domain.high - ((domain.high - low) % (2 * step)),
    known: domain.known + 1,
  }));
}

class BoxSearch {
  readonly bounds: Bounds;
  /** It has given one solution for a whole box of them. */
  hasSkipped = false;

  constructor(
    private readonly attempt: Attempt,
    assumesNoOverflow: boolean,
  ) {
    this.bounds = new Bounds(assumesNoOverflow);
  }

  /** How many bits of the sample's outputs the box leaves open, or -Infinity if it is ruled out. */
  private openBits(box: Box): number {
    let open = 0;
    const mayHold = allPass(this.attempt.sample, (tape) => {
      const passes = this.bounds.mayHold(tape, box);
      open += this.bounds.openBits;
      return passes;
    });
    return mayHold ? open : -Infinity;
  }

  /** The unknowns that have several values left, and that the sample reads. */
  private openIn(box: Box): number[] {
    const { sample } = this.attempt;
    return [...box.keys()].filter(
      (at) => box[at].low < box[at].high && sample.some(({ unknowns }) => unknowns.has(at)),
    );
  }

  /** Looks ahead, for the unknown whose halving narrows the outputs most. Without one, all values are to be tried. */
  readonly halve = (box: Box, open: readonly number[], bits: number): Box[] | undefined => {
    let best = { score: -Infinity, gain: 0, parts: [] as Box[] };
    for (const at of open) {
      const parts = this.parted(box, at, halves(box[at]));
      const left = parts.map((part) => this.openBits(part));
      if (left.includes(-Infinity)) return parts.filter((_, half) => left[half] > -Infinity);
      const gain = (bits - (left[0] + left[1]) / 2) / this.attempt.sample.length;
      const score = (Math.max(0, gain) + LEAST_GAIN) / Math.log2(countOf(box[at]));
      if (score > best.score) best = { score, gain, parts };
    }
    return best.gain < LEAST_GAIN && volumeOf(box, open) <= BLIND_BOX ? undefined : best.parts;
  };

  /** Nothing is known of a result's bits until the counts of its shifts are. */
  readonly lift = (box: Box, open: readonly number[]): Box[] => {
    const rank = (at: number): number =>
      this.attempt.unknowns[at].role === 'count' ? -1 : box[at].known;
    const at = open.reduce((first, other) => (rank(other) < rank(first) ? other : first));
    return this.parted(box, at, byNextBit(box[at]));
  };

  readonly keep = (box: Box, [at]: readonly number[]): Box[] => {
    const [{ low, high }, value] = [box[at], this.attempt.known![at]];
    const around = [
      { low: value, high: value },
      { low: value + 1, high },
      { low, high: value - 1 },
    ];
    const parts =
      value < low || value > high
        ? halves(box[at])
        : around.filter((part) => part.low <= part.high);
    return this.parted(
      box,
      at,
      parts.map((part) => ({ ...part, known: 0 })),
    );
  };

  /** The part that is nearest to the known value comes first, or else that nearest to zero. */
  private parted(box: Box, at: number, parts: Domain[]): Box[] {
    const centre = this.attempt.known?.[at] ?? 0;
    const distance = (part: Domain): number => Math.abs(nearestIn(part, centre) - centre - 0.25);
    return parts
      .sort((first, second) => distance(first) - distance(second))
      .map((part) => box.with(at, part));
  }

  /** Depth first. It returns whether it has given every solution. */
  *search(ranges: readonly Range[], split: BoxSearch['halve'], smallBox: number): Solving {
    const { attempt } = this;
    const pending: Box[] = [ranges.map(({ low, high }) => ({ low, high, known: 0 }))];
    for (let box = pending.pop(); box; box = pending.pop()) {
      yield;
      attempt.spend(1500 + 100 * box.length);
      const plainest = box.map((domain, at) => nearestIn(domain, attempt.known?.[at] ?? 0));
      const bits = this.openBits(box);
      if (bits === -Infinity) continue;
      const [open, size] = [this.openIn(box), attempt.sample.length];
      const isSmall = volumeOf(box, open) <= smallBox;
      if (bits === 0 && !isSmall) {
        yield plainest;
        this.hasSkipped ||= size === attempt.sample.length;
      } else {
        const parts = isSmall ? undefined : split(box, open, bits);
        if (parts) pending.push(...parts.toReversed());
        else yield* this.tryEach(box, open, plainest);
      }
      // A further example may read other unknowns, or tell the box's values apart.
      if (size < attempt.sample.length && (bits === 0 || this.openIn(box).length > open.length)) {
        pending.push(box);
      } else this.hasSkipped ||= box.some(({ low, high }, at) => low < high && !open.includes(at));
    }
    return !this.hasSkipped && !this.bounds.hasAssumed;
  }

  /** The first tape sifts the values of the widest unknown, for each combination of the others. */
  private *tryEach(
    box: Box,
    open: readonly number[],
    values: number[],
  ): Generator<number[] | undefined, void> {
    const { attempt } = this;
    const [inner, ...outer] = open.toSorted(
      (first, second) => countOf(box[second]) - countOf(box[first]),
    );
    for (const at of open) values[at] = box[at].low;
    if (open.length === 0) {
      if (fitsSample(attempt, values)) yield values;
      return;
    }
    const [{ low, high }, step] = [box[inner], stepOf(box[inner])];
    for (let place = 0, tried = 0; place >= 0;) {
      for (values[inner] = low; values[inner] <= high; values[inner] += step) {
        const last = Math.min(high, values[inner] + SMALL_BOX * step);
        const found = attempt.sample[0].seek(values, inner, last, step);
        tried += ((found ?? last) - values[inner]) / step + 1;
        values[inner] = found ?? last;
        if (found !== undefined && fitsSample(attempt, values)) yield [...values];
        if (tried < 4 * SMALL_BOX) continue;
        tried = 0;
        yield;
      }
      place = outer.findIndex((at) => values[at] < box[at].high);
      for (let earlier = 0; earlier < place; earlier++) {
        values[outer[earlier]] = box[outer[earlier]].low;
      }
      if (place >= 0) values[outer[place]] += stepOf(box[outer[place]]);
    }
  }
}

function volumeOf(box: Box, open: readonly number[]): number {
  return open.reduce((volume, at) => volume * countOf(box[at]), 1);
}

export function halveWithin(attempt: Attempt, ranges: readonly Range[]): Solving {
  const search = new BoxSearch(attempt, false);
  return search.search(ranges, search.halve, SMALL_BOX);
}

/** Most constants are small, and a search in depth would not come back from the vast ones. */
const REACHES = [2 ** 7, 2 ** 12, 2 ** 17, Infinity];

/** Few sketches with limits and rates overflow, and ruling that out drops most of a wide range at once. */
export function* halving(attempt: Attempt): Solving {
  yield* attempt.atLeast(6);
  const ranges = attempt.unknowns.map(({ range }) => range);
  for (const reach of attempt.known ? [] : REACHES) {
    // A range that the sketch states is searched whole.
    const near = ranges.map((range) =>
      range.high < INT_MAX
        ? range
        : { low: Math.max(range.low, -reach), high: Math.min(range.high, reach) },
    );
    if (reach < Infinity && ranges.every(({ high }) => high < INT_MAX)) continue;
    const search = new BoxSearch(attempt, true);
    const isAll = yield* search.search(near, search.halve, SMALL_BOX);
    if (reach === Infinity && !search.bounds.hasAssumed) return isAll;
  }
  return yield* halveWithin(attempt, ranges);
}

export function* lifting(attempt: Attempt): Solving {
  yield* attempt.atLeast(4);
  const search = new BoxSearch(attempt, false);
  return yield* search.search(
    attempt.unknowns.map(({ range }) => range),
    search.lift,
    1,
  );
}

/** Keeps the known values of the earlier unknowns, as far as the later ones can make up for them. */
export function repairing(attempt: Attempt): Solving {
  const search = new BoxSearch(attempt, false);
  return search.search(
    attempt.unknowns.map(({ range }) => range),
    search.keep,
    SMALL_BOX,
  );
}
