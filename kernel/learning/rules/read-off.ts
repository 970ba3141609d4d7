// Reads what a hole should have answered straight off the outputs, however many values it may have. Each
// call of a run is nudged in turn, to see which output moves, and that output is then solved for. The run goes on
// with the answer that was found, so a value that is carried round a loop is observed as it should be. Where only
// the end of such a loop shows, its last call is read, in the runs that are short enough for the others to be right.
import type { BoundExample } from '../../dvm/binding.ts';
import { declaredOutcomes } from '../../dvm/model/model.ts';
import { canGive } from '../outcomes.ts';
import type { Random } from '../random.ts';
import { answered } from '../tables/tables.ts';
import type { Trial, TrialEntry } from '../tables/trial.ts';

/** A rule is fitted to no more. */
const MOST_ENTRIES = 600;

/** Each call takes a few runs of the whole example, so only the first calls of a long one are read. */
const MOST_CALLS = 32;
const MOST_WORK = 2e8;

/** After so many examples, reading is given up if most calls have shown nothing. */
const TRIED_EXAMPLES = 6;

/** The secant method needs one step for a linear function, and a few for a square or a quotient. */
const MOST_STEPS = 12;

export interface Reading {
  readonly entry: TrialEntry;
  /** The bits of error that each outcome which some example asks for would save. */
  readonly savings: Map<number, number>;
}

interface Answer {
  readonly tuple: number[];
  readonly answer: number;
  /** Which output shows it. */
  readonly output: number;
}

/** One example, run again and again with given answers for the calls of one decision. */
class Replay {
  private readonly answers: number[] = [];
  private readonly tuples: number[][] = [];

  constructor(
    private readonly trial: Trial,
    private readonly decision: number,
    private readonly example: BoundExample,
    private readonly isOutcome: (value: number) => boolean,
  ) {}

  /** What each call should have answered, if it has an output of its own. The search starts at `start`. */
  everyCall(start: number): (Answer | undefined)[] {
    const solved: (Answer | undefined)[] = [];
    do solved.push(this.solve(solved.length, start));
    while (solved.length < Math.min(MOST_CALLS, this.answers.length));
    // An output that several calls move, as it does their sum, says nothing about any one of them.
    return solved
      .map((found) =>
        solved.some((other) => other !== found && other?.output === found?.output)
          ? undefined
          : found,
      )
      .slice(0, this.tuples.length);
  }

  /** What the last call should have answered, if the others stay as they are. */
  lastCall(start: number): (Answer | undefined)[] {
    const { trial, answers } = this;
    trial.problem.run(this.example, (decision, observed) => {
      if (decision === this.decision) answers.push(trial.entry(decision, observed).outcome);
      return trial.policy(decision, observed);
    });
    return answers.length > 0 ? [this.solve(answers.length - 1, start)] : [];
  }

  /** The outputs when one call has another answer. A call that has none yet gets any outcome. */
  private outputsIf(call: number, answer: number): number[] | undefined {
    const { trial, answers, tuples, example } = this;
    const { problem } = trial;
    if (!this.isOutcome(answer)) return undefined;
    const { width } = problem.probed[problem.executable.decisions[this.decision].holeIndex];
    let calls = 0;
    answers[call] = answer;
    const hasFaulted = !problem.run(example, (decision, observed) => {
      if (decision !== this.decision) return trial.policy(decision, observed);
      if (calls === call) tuples[call] = Array.from(observed.subarray(0, width));
      return answered((answers[calls++] ??= answer));
    });
    problem.spend(300 + 10 * example.expected.values.length);
    if (hasFaulted || calls <= call) return undefined;
    return example.expected.addresses.map((address) => problem.engine.cells[address]);
  }

  /** The answer that gives an output its value, if just one answer nearby does. */
  private solve(call: number, start: number): Answer | undefined {
    const first = this.outputsIf(call, start);
    const next = this.isOutcome((start + 1) | 0) ? (start + 1) | 0 : (start - 1) | 0;
    const second = first && this.outputsIf(call, next);
    const output = second?.findIndex((value, at) => value !== first![at]) ?? -1;
    if (output < 0) return undefined;
    const wanted = this.example.expected.values[output];
    const gives = (answer: number): boolean => this.outputsIf(call, answer)?.[output] === wanted;
    const secant = (): number | undefined => {
      let [x0, y0, x1, y1] = [start, first![output], next, second![output] as number | undefined];
      for (
        let step = 0;
        step < MOST_STEPS && y1 !== undefined && y1 !== y0 && y1 !== wanted;
        step++
      ) {
        const x2 = (x1 + Math.round((((wanted - y1) | 0) * (x1 - x0)) / ((y1 - y0) | 0))) | 0;
        [x0, y0, x1, y1] = [x1, y1, x2, this.outputsIf(call, x2)?.[output]];
      }
      return y1 === wanted ? x1 : undefined;
    };
    // An exclusive or looks like a sum or a difference for one step, and like nothing of the kind for more.
    const answer = [wanted, start ^ first![output] ^ wanted].find(gives) ?? secant();
    if (answer === undefined || gives((answer + 1) | 0) || gives((answer - 1) | 0)) {
      return undefined;
    }
    this.answers[call] = answer;
    return { tuple: this.tuples[call], answer, output };
  }
}

/** The examples with the fewest calls, up to the first number of calls at which most come out wrong. */
function shortestWrong({ reads, penalties, problem }: Trial, decision: number): BoundExample[] {
  const calls = reads.map(
    (entries) => entries.filter((entry) => entry.decision === decision).length,
  );
  const leads = new Map<number, number>();
  calls.forEach((count, at) =>
    leads.set(count, (leads.get(count) ?? 0) + (penalties[at] > 0 ? 1 : -1)),
  );
  const most = Math.min(
    ...[...leads].flatMap(([count, lead]) => (count > 0 && lead > 0 ? count : [])),
  );
  return problem.examples.filter((_, at) => calls[at] <= most);
}

/** Gives nothing if most of the calls that it asks about show nothing. */
export function* readOff(
  trial: Trial,
  decision: number,
  random: Random,
): Generator<undefined, Reading[] | undefined> {
  const { problem } = trial;
  const { shape } = problem.executable.decisions[decision];
  const isOutcome = canGive(shape);

  function* readFrom(
    examples: readonly BoundExample[],
    way: 'everyCall' | 'lastCall',
  ): Generator<undefined, Reading[] | undefined> {
    const readings = new Map<TrialEntry, Reading>();
    let [spent, calls, read] = [0, 0, 0];
    for (const [tried, example] of random.shuffled(examples).entries()) {
      if (tried >= TRIED_EXAMPLES && 2 * read < calls) return undefined;
      if (readings.size >= MOST_ENTRIES || spent > MOST_WORK) break;
      const before = problem.work;
      const replay = new Replay(trial, decision, example, isOutcome);
      for (const found of replay[way](random.pick(problem.outcomes[decision]))) {
        calls++;
        if (!found) continue;
        const entry = trial.entry(decision, found.tuple);
        if (!readings.has(entry)) readings.set(entry, { entry, savings: new Map() });
        const { savings } = readings.get(entry)!;
        savings.set(found.answer, (savings.get(found.answer) ?? 0) + problem.wrongCellBits);
        read++;
      }
      spent += problem.work - before;
      if (tried % 16 === 15) yield;
    }
    return read > 0 && 2 * read >= calls ? [...readings.values()] : undefined;
  }

  const readings = yield* readFrom(problem.examples, 'everyCall');
  // With a list of outcomes the filling may be a table, which needs a clue about every entry.
  if (readings || declaredOutcomes(shape)) return readings;
  return yield* readFrom(shortestWrong(trial, decision), 'lastCall');
}
