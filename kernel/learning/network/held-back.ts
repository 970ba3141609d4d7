// Early stopping. Where networks could learn the examples by heart, descent is repeated without some of
// them, and those tell a network that is finding the rule from one that is fitting noise.
import type { BoundExample } from '../../dvm/binding.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import { Guessing } from '../guessing.ts';
import type { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import type { Candidate, HeldBack, Standing } from '../search.ts';
import { Batches } from './batches.ts';
import { candidateOf, type NetworkCandidate } from './checks.ts';
import { descend, type Recipe } from './descent.ts';
import type { Student } from './student.ts';

/** With fewer examples, those held back would say too little. */
const LEAST_EXAMPLES = 50;

const HELD_BACK = { share: 0.2, most: 2000 };

/** Whether examples share their tuples is judged on at most this many of them, and this much work. */
const SURVEY = { examples: 20_000, work: 3e7 };

/**
 * In nats of loss on the held-back examples. Networks replace the best so far only by a gain that chance
 * seldom gives. On 80 examples, fitting clean data lost up to 11, and fitting noise 30 to 250.
 */
const MARGINS = { gain: 1, loss: 15, lossEach: 0.05 };

/** Near a clean border the best networks still miss a few examples, and that is not noise. */
const LEAST_NOISE = { examples: 6, share: 0.015 };

/** These steps gained up to two points of accuracy on overlapping classes. A third of the pace did as well. */
const FINISH = { steps: 30, pace: 0.3 };

/** What networks must save over guessing. A few weights fitted to random outputs save far less. */
const CHANCE_BITS = 16;

/** The share of the budget for the descent that holds examples back. The rest is for the one on all examples. */
const BUDGET_SHARE = 0.3;

/** Holding back draws from a stream of its own, so that it does not change the descent on all examples. */
function ownRandom({ work }: Problem): Random {
  return new Random(work);
}

/** Whether, under random choices, most examples show the holes mainly tuples that no other example does. */
function reachOwnTuples(problem: Problem): boolean {
  const random = ownRandom(problem);
  const { decisions } = problem.executable;
  const indexes = decisions.map(({ hole }) => new TupleIndex(hole.observed.length));
  // A tuple's only reader, or -1 once it has two.
  const owners = decisions.map((): number[] => []);
  const reads: number[] = [];
  const lastWork = problem.work + SURVEY.work;
  for (const [reader, example] of problem.examples.slice(0, SURVEY.examples).entries()) {
    if (problem.work > lastWork) break;
    const read = new Set<number>();
    problem.run(example, (decision, observed) => {
      const entry = indexes[decision].add(observed);
      if ((owners[decision][entry] ??= reader) !== reader) owners[decision][entry] = -1;
      read.add(entry * decisions.length + decision);
      return random.pick(problem.outcomes[decision]);
    });
    problem.spend(200 * read.size);
    reads.push(read.size);
  }
  const owned = reads.map(() => 0);
  for (const owner of owners.flat()) if (owner >= 0) owned[owner]++;
  // An example that was given twice shares all its tuples.
  const copies = reads.map((_, reader) => problem.copiesOf(problem.examples[reader]));
  const loners = reads.filter((count, reader) => copies[reader] === 1 && 2 * owned[reader] > count);
  return 2 * loners.length > copies.reduce((total, count) => total + count, 0);
}

/** Whether the networks have found enough to be worth testing, and may have found it by heart. */
export function mayFitNoise(problem: Problem, { missed }: NetworkCandidate): boolean {
  return (
    problem.examples.length >= LEAST_EXAMPLES &&
    (problem.contradictions > 0 || reachOwnTuples(problem)) &&
    new Guessing(problem).isBeatenBy(CHANCE_BITS, missed)
  );
}

export interface Finding {
  readonly heldBack: HeldBack;
  /** The networks that did best on those, unless the examples look clean or nothing beat guessing. */
  readonly stopped?: Candidate;
  /** Descent went on past `stopped`, and what it fitted there was noise. */
  readonly isNoisy: boolean;
}

/** The networks at one moment. */
interface Snapshot {
  /** The loss on the held-back examples. */
  readonly loss: number;
  readonly heldBack: HeldBack;
  /** How many of the other examples they miss. */
  readonly unfitted: number;
  readonly beatsGuessing: boolean;
  readonly rewind: () => Student;
}

/** Whether `later` has fitted examples that `best` misses, and has only become worse at new ones by it. */
function fitsNoise(later: Snapshot, best: Snapshot, examples: number): boolean {
  return (
    best.unfitted >= Math.max(LEAST_NOISE.examples, LEAST_NOISE.share * examples) &&
    later.unfitted < best.unfitted &&
    later.loss > best.loss + Math.max(MARGINS.loss, MARGINS.lossEach * best.heldBack.examples)
  );
}

/** Weights taken in mid-descent are noisy, so descent goes on over all examples as its learning rate falls to 0. */
function* finish(
  problem: Problem,
  student: Student,
  random: Random,
): Generator<Standing, Candidate> {
  student.exampleCount = problem.examples.length;
  const batches = new Batches(problem, student.table, random);
  for (let step = 0; step < FINISH.steps && problem.work < problem.budget; step++) {
    const { loss, cells } = student.step(batches.next(), FINISH.pace * (1 - step / FINISH.steps));
    yield { loss: loss / Math.max(1, cells) };
  }
  return candidateOf(problem, student);
}

export function* descendHoldingBack(
  problem: Problem,
  recipe: Recipe,
): Generator<Standing, Finding> {
  const random = ownRandom(problem);
  const lastWork = Math.min(problem.budget, problem.work + BUDGET_SHARE * problem.budget);
  const all = problem.examples;
  const guessing = new Guessing(problem);
  const count = Math.min(HELD_BACK.most, Math.round(HELD_BACK.share * all.length));
  const held = new Set<BoundExample>(random.shuffled(all).slice(0, count));
  let student!: Student;
  let batches!: Batches;
  const watched: Recipe = {
    ...recipe,
    begin(...given) {
      const attempt = recipe.begin(...given);
      ({ student } = attempt);
      batches = new Batches(problem, student.table, random, [...held]);
      return attempt;
    },
  };

  function heldLoss(): number {
    let loss = 0;
    for (let left = held.size; left > 0;) {
      const batch = batches.next();
      loss += student.lossOf(batch);
      left -= batch.examples.length;
    }
    return loss;
  }

  function snapshot(loss: number): Snapshot {
    const { missed } = candidateOf(problem, student);
    const wrong = missed.filter((example) => held.has(example)).length;
    return {
      loss,
      heldBack: { examples: count, correct: count - wrong },
      unfitted: missed.length - wrong,
      beatsGuessing: guessing.isBeatenBy(CHANCE_BITS, missed),
      rewind: student.mark(),
    };
  }

  const rest = problem.on(all.filter((example) => !held.has(example)));
  const descent = descend(rest, random, watched);
  let best: Snapshot | undefined;
  for (let due = 0; ;) {
    const step = descent.next().value!;
    const isSpent = problem.work > lastWork;
    const hasEnded = step.candidate !== undefined || isSpent;
    if (!best || hasEnded || problem.work >= due) {
      const started = problem.work;
      const loss = heldLoss();
      if (!best || loss < best.loss - MARGINS.gain) best = snapshot(loss);
      // Waiting for this keeps the checks from costing more than the steps between them.
      due = 2 * problem.work - started;
    }
    if (hasEnded) {
      const last = snapshot(heldLoss());
      // A few contradictions are slips among clean examples, and many are noise.
      const isFitted = last.unfitted <= Math.min(problem.contradictions, LEAST_NOISE.examples - 1);
      const isNoisy = best.beatsGuessing && fitsNoise(last, best, all.length);
      if (isNoisy || isFitted || isSpent) {
        const stops = isNoisy || (!isFitted && best.beatsGuessing);
        const stopped = stops ? yield* finish(problem, best.rewind(), random) : undefined;
        return { heldBack: (stops ? best : last).heldBack, stopped, isNoisy };
      }
    }
    yield { loss: step.loss, unexplainedShare: best.unfitted / rest.examples.length };
  }
}
