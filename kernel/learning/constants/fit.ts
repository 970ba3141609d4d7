// Fits the unknowns to all examples. Each method solves the equations of a few short ones, and is given
// another whenever its solution misses some (counterexample-guided synthesis).
import type { BoundExample } from '../../dvm/binding.ts';
import type { Random } from '../random.ts';
import { bitwise, polynomial } from './bitwise.ts';
import { halving, lifting } from './branch.ts';
import { descent } from './descent.ts';
import type { Equations } from './equations.ts';
import type { Method } from './method.ts';
import { modular } from './modular.ts';
import { bySolver, SOLVER_START } from './satisfy.ts';
import type { Tape, Values } from './tape.ts';

export interface Fit {
  readonly values: Values;
  readonly missed: ReadonlySet<BoundExample>;
}

/** Each joins in once the others have had that much work. The algebra soon knows whether it applies. */
const WAYS: readonly { solve: Method; delay: number; share: number }[] = [
  { solve: modular, delay: 0, share: 1 },
  { solve: polynomial, delay: 1e6, share: 1 },
  { solve: halving, delay: 1e6, share: 1 },
  { solve: lifting, delay: 2e6, share: 1 },
  { solve: descent, delay: 3e6, share: 3 },
  { solve: bitwise, delay: 4e6, share: 1 },
  { solve: bySolver, delay: SOLVER_START, share: 3 },
];

/** Every method starts with so many examples, or two for each entry of a table. */
const FIRST_EXAMPLES = 2;

/** A method that has ended starts again on other examples, in case one was wrong, after a pause that grows so. */
const PAUSE = { first: 1e6, growth: 1.2 };

/** An example that gives no equation, or only tests, counts this much towards a sample. */
const WEAK_EXAMPLE = 0.25;

export class Fitting {
  /** The fit that misses fewest examples. */
  best?: Fit;

  /** Other solutions are sought first near one that is `known`, which has a value for each decision. */
  constructor(
    private readonly equations: Equations,
    private readonly random: Random,
    private readonly known?: Values,
  ) {}

  /**
   * The methods take turns. It yields after each small piece of work, and with each solution for a sample.
   * Without `retries` it ends, and returns whether it has given every solution that misses no example.
   */
  *fits({ retries = false, mayLoadSolver = false }): Generator<Fit | undefined, boolean> {
    const { problem } = this.equations;
    const workers = WAYS.filter(({ solve }) => mayLoadSolver || solve !== bySolver).map((way) => ({
      way,
      steps: this.attempt(way.solve, false),
      clock: way.delay,
      pause: PAUSE.first,
    }));
    while (!this.equations.isUnderdetermined) {
      const worker = workers.reduce((first, other) => (other.clock < first.clock ? other : first));
      if (worker.clock === Infinity) break;
      const started = problem.work;
      const { done, value } = worker.steps.next();
      problem.spend(200);
      worker.clock += (problem.work - started) / worker.way.share;
      if (!done) yield value;
      else if (retries) {
        worker.steps = this.attempt(worker.way.solve, true);
        worker.clock += worker.pause *= PAUSE.growth;
        yield;
      } else if (value) return true;
      else worker.clock = Infinity;
    }
    return false;
  }

  /** Short examples come first. On a retry that is left more to chance, and those that look wrong come last. */
  private inOrder(isRetry: boolean): BoundExample[] {
    const { random, best } = this;
    const { examples } = this.equations.problem;
    const suspects = isRetry && best && 2 * best.missed.size < examples.length ? best.missed : null;
    this.equations.spend(300 * examples.length);
    return examples
      .map((example) => {
        const length = example.input.values.length + example.expected.values.length;
        const chance = isRetry ? length * random.fraction() : random.fraction();
        return { example, rank: (suspects?.has(example) ? 1e9 : 0) + length + chance };
      })
      .sort((first, second) => first.rank - second.rank)
      .map(({ example }) => example);
  }

  private *attempt(solve: Method, isRetry: boolean): Generator<Fit | undefined, boolean> {
    const { equations, random, known } = this;
    const { formulas, spend, problem } = equations;
    const order = this.inOrder(isRetry);
    const [sample, untaken] = [[] as Tape[], new Set(order)];
    let count = 0;
    function take(example: BoundExample): boolean {
      const tape = untaken.delete(example) ? equations.tapeOf(example) : undefined;
      count += tape?.goals.some(({ isTest }) => !isTest) ? 1 : WEAK_EXAMPLE;
      if (tape) sample.push(tape);
      return !!tape;
    }
    function* atLeast(least: number): Generator<undefined, void> {
      for (const example of untaken) {
        if (count >= Math.max(least, 2 * equations.entries) && sample.length > 0) return;
        take(example);
        yield;
      }
    }
    // An example that is added may ask for further unknowns or bits, and then the method starts again.
    for (yield* atLeast(FIRST_EXAMPLES); sample.length > 0;) {
      const unknowns = equations.sought();
      const near = known && equations.narrowed(known);
      const solving = solve({
        unknowns,
        sample,
        atLeast,
        random,
        formulas,
        spend,
        problem,
        known: near,
      });
      while (unknowns === equations.sought()) {
        const { done, value: values } = solving.next();
        if (done) return values && !equations.isCutShort;
        const fit = values && { values, missed: new Set(equations.missed(values, order)) };
        if (fit && fit.missed.size < (this.best?.missed.size ?? Infinity)) this.best = fit;
        for (const example of fit?.missed ?? []) if (untaken.has(example) && take(example)) break;
        yield fit;
      }
    }
    return false;
  }
}
