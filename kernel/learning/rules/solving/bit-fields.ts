// Rules that move bits about: `(a & 0xff) << 8 | a >> 8`, or `a ^ a >> 1`. Each bit of the outcome is solved
// for by itself, as an exclusive or of bits of the subjects. Bits that move equally far then share a mask.
import { binary, number, type Term } from '../../../core/term.ts';
import { BitSystem } from '../../constants/linear.ts';
import type { Points } from './points.ts';

/** Enough to fix a bit of the outcome in two words, with as many to spare. */
const MOST_ROWS = 128;

/** Where nothing fits a bit exactly, one or two bits may do if they are wrong on this share of the rows at most. */
const MOST_WRONG = 0.15;

/** Of more ways to give a bit that are equally good, the first are kept. */
const MOST_WAYS = 64;

/** In wrong rows, for none, one and two sources. A second must mend more than one row, or it may only fit a wrong example. */
const TOLLS = [0, 0.25, 1.5];

/** From this many copies of a bit on, a product is shorter than a field for each. */
const LEAST_COPIES = 2;

const BITS = [...Array(32).keys()];

/** One bit of a subject. Its value on each row is a bit of `plane`, 32 rows to a word. */
interface Source {
  readonly subject: number;
  readonly bit: number;
  readonly plane: Int32Array;
}

/** The sources whose exclusive or gives a bit, or its opposite. */
interface Way {
  readonly sources: readonly Source[];
  readonly isInverted: boolean;
}

function planeOf(words: Int32Array, bit: number, rows: number): Int32Array {
  const plane = new Int32Array(Math.ceil(rows / 32));
  for (let row = 0; row < rows; row++) plane[row >> 5] |= ((words[row] >>> bit) & 1) << row;
  return plane;
}

function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function vectorOf(plane: Int32Array): bigint {
  return plane.reduce((vector, word) => (vector << 32n) | BigInt(word >>> 0), 0n);
}

class BitSolver {
  readonly sources: Source[];
  private readonly rows: number;
  private readonly nothing: Int32Array;
  private system?: BitSystem;

  constructor(
    private readonly points: Points,
    subjects: readonly Term[],
  ) {
    this.rows = Math.min(MOST_ROWS, points.rows.length);
    this.nothing = new Int32Array(Math.ceil(this.rows / 32));
    this.sources = subjects.flatMap((term, subject) => {
      const words = points.wordsOf(term);
      const used = words.reduce((all, word) => all | word, 0);
      return BITS.filter((bit) => (used >>> bit) & 1).map((bit) => ({
        subject,
        bit,
        plane: planeOf(words, bit, this.rows),
      }));
    });
    points.spend(3 * this.rows * this.sources.length);
  }

  /** The simplest ways to give one bit of the outcomes. */
  waysTo(bit: number): Way[] {
    const { sources, rows, nothing } = this;
    const target = planeOf(this.points.words, bit, rows);
    let [ways, fewest] = [[] as Way[], MOST_WRONG * rows];
    const consider = (first?: Source, second?: Source): void => {
      const [one, other] = [first?.plane ?? nothing, second?.plane ?? nothing];
      let differing = 0;
      for (let at = 0; at < target.length; at++) {
        differing += countOnes(target[at] ^ one[at] ^ other[at]);
      }
      const wrong = Math.min(differing, rows - differing) + TOLLS[+!!first + +!!second];
      if (wrong < fewest) [ways, fewest] = [[], wrong];
      if (wrong > fewest || ways.length === MOST_WAYS) return;
      ways.push({
        sources: [first, second].filter((each) => !!each),
        isInverted: 2 * differing > rows,
      });
    };
    consider();
    if (fewest === 0) return ways;
    for (const source of sources) consider(source);
    this.points.spend(3 * rows + 30 * sources.length);
    if (fewest <= TOLLS[1]) return ways;
    sources.forEach((first, at) => {
      for (let before = 0; before < at; before++) consider(sources[before], first);
    });
    this.points.spend(12 * sources.length ** 2);
    return fewest <= TOLLS[2] ? ways : (this.eliminate(target) ?? ways);
  }

  private eliminate(target: Int32Array): Way[] | undefined {
    const { sources, rows } = this;
    if (!this.system) {
      this.system = new BitSystem();
      this.system.add(vectorOf(planeOf(new Int32Array(rows).fill(1), 0, rows)));
      for (const { plane } of sources) this.system.add(vectorOf(plane));
      this.points.spend(60 * sources.length ** 2);
    }
    // With few rows to spare, any bits are some sum of the sources.
    if (sources.length - this.system.idle.length + 12 > rows) return undefined;
    const choice = this.system.solution(vectorOf(target));
    if (choice === undefined) return undefined;
    const chosen = sources.filter((_, at) => (choice >> BigInt(at + 1)) & 1n);
    return [{ sources: chosen, isInverted: (choice & 1n) === 1n }];
  }
}

/** A subject moved left by `shift`, of which the bits in `mask` are used. */
interface Field {
  readonly subject: number;
  readonly shift: number;
  mask: number;
}

function shifted(word: number, shift: number): number {
  return shift < 0 ? word >>> -shift : word << shift;
}

/** `free` has the bits that the mask may have or lack. */
function termOf(subject: Term, { shift, mask }: Field, free: number): Term {
  const span = (-1 >>> Math.clz32(mask)) & -(mask & -mask);
  const plainest = (span & ~(mask | free)) === 0 ? span : mask;
  const isNeeded = (mask | free) !== -1;
  const masked = (term: Term, by: number): Term =>
    isNeeded ? binary('&', term, number(by | 0)) : term;
  if (shift > 0) return binary('<<', masked(subject, plainest >>> shift), number(shift));
  return masked(shift === 0 ? subject : binary('>>', subject, number(-shift)), plainest);
}

export function fitBitFields(points: Points, subjects: readonly Term[]): Term[] {
  const { lostBits, grammar } = points.space;
  const solver = new BitSolver(points, subjects);
  const ways: Way[][] = [];
  for (let bit = 0; bit < 32 - lostBits; bit++) {
    ways.push(solver.waysTo(bit));
    if (ways[bit].length === 0) return [];
  }

  // Where the rows leave a choice, a bit moves as far as most others do.
  const keyOf = ({ subject, bit }: Source, to: number): number => 64 * subject + 32 + bit - to;
  const votes = new Map<number, number>();
  ways.forEach((some, to) => {
    for (const key of some.flatMap(({ sources }) => sources.map((source) => keyOf(source, to)))) {
      votes.set(key, (votes.get(key) ?? 0) + 1 / some.length);
    }
  });
  const targets = new Map<Source, number>();
  let [inverted, given, isDisjoint] = [0, 0, true];
  ways.forEach((some, to) => {
    const scores = some.map(({ sources }) =>
      sources.reduce((total, source) => total + votes.get(keyOf(source, to))!, 0),
    );
    const { sources, isInverted } = some[scores.indexOf(Math.max(...scores))];
    for (const source of sources) targets.set(source, (targets.get(source) ?? 0) | (1 << to));
    inverted |= +isInverted << to;
    given |= +(sources.length > 0) << to;
    isDisjoint &&= sources.length <= 1;
  });
  if (targets.size === 0) return [];

  const fields = new Map<number, Field>();
  const copies: Term[] = [];
  for (const [source, mask] of targets) {
    // One bit may go to many places to which no other moves as far, as when it switches a polynomial on.
    const lone =
      BITS.reduce((all, to) => all | (+(votes.get(keyOf(source, to))! <= 1) << to), 0) & mask;
    const copied = countOnes(lone) >= LEAST_COPIES ? lone : 0;
    if (copied !== 0) {
      const bit = termOf(subjects[source.subject], { ...source, shift: -source.bit, mask: 1 }, 0);
      copies.push(binary('*', bit, number(copied)));
    }
    for (const to of BITS.filter((bit) => ((mask & ~copied) >>> bit) & 1)) {
      const key = keyOf(source, to);
      if (!fields.has(key)) {
        fields.set(key, { subject: source.subject, shift: to - source.bit, mask: 0 });
      }
      fields.get(key)!.mask |= 1 << to;
    }
  }

  const [set, flipped] = [inverted & ~given, inverted & given];
  const parts = [...fields.values()]
    .sort((first, second) =>
      isDisjoint
        ? Math.clz32(first.mask) - Math.clz32(second.mask)
        : Math.abs(first.shift) - Math.abs(second.shift),
    )
    .map((field) => {
      const subject = subjects[field.subject];
      const used = solver.sources.reduce(
        (all, { subject, bit }) => all | (+(subject === field.subject) << bit),
        0,
      );
      const isSigned = !grammar.signs.isUnsigned(subject);
      const filled =
        isSigned && field.shift < 0 ? used >> -field.shift : shifted(used, field.shift);
      return termOf(subject, field, ~filled | set | ~(-1 >>> lostBits));
    });
  const joined = [...parts, ...copies].reduce((left, right) =>
    binary(isDisjoint ? '|' : '^', left, right),
  );
  const withFlips = flipped === 0 ? joined : binary('^', joined, number(flipped));
  return [set === 0 ? withFlips : binary('|', withFlips, number(set))];
}
