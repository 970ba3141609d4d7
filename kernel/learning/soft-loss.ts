// One example on the soft engine, with the holes' probabilities given by the caller and not by networks.
import { checkProgramAndOptions, isObject, refuseArgument } from '../diagnostics/arguments.ts';
import { counted, fail } from '../diagnostics/diagnostics.ts';
import { Binder } from '../dvm/binding.ts';
import type { Program } from '../dvm/program.ts';
import { type Circuit, Differentiator, type Odds } from '../dvm/soft/circuit.ts';
import { SoftEngine } from '../dvm/soft/engine.ts';
import type { Example } from '../examples/example.ts';
import { checkExamples, checkRunInput } from '../examples/read.ts';
import { DEFAULT_TURN_LIMIT, type Question, type QuestionOptions, Questions } from './questions.ts';

/** A probability for each of the question's outcomes. */
export type Chances = (question: Question) => readonly number[];

export interface SoftLossOptions extends QuestionOptions {
  /** Training merges. Without merging the loss is exact, and the time exponential in the choices. */
  readonly merges?: boolean;
}

export interface SoftGradient {
  /** −Σ ln(probability + 10⁻¹⁰⁰), over the cells that the example specifies. */
  readonly loss: number;
  /** For each of `questions`, the loss's derivative by the probability of each outcome. */
  readonly slopes: number[][];
}

/** Odds that ask for a row when a run first needs it. */
class AskedOdds implements Odds {
  probabilities = new Float64Array(256);
  readonly rows = new Map<string, { question: Question; start: number }>();
  private length = 0;

  constructor(
    private readonly questions: Questions,
    private readonly chances: Chances,
  ) {}

  outcomes(decision: number): readonly number[] {
    return this.questions.outcomes[decision];
  }

  row(decision: number, observed: Int32Array): number {
    const question = this.questions.at(decision, observed);
    const known = this.rows.get(question.key);
    if (known) return known.start;
    const start = this.length;
    this.rows.set(question.key, { question, start });
    this.length += question.outcomes.length;
    if (this.length > this.probabilities.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.probabilities);
      this.probabilities = larger;
    }
    this.fill(question, start, this.chances);
    return start;
  }

  fill(question: Question, start: number, chances: Chances): void {
    const row = chances(question);
    if (row.length !== question.outcomes.length || !row.every((chance) => chance >= 0)) {
      const wanted = `${counted(question.outcomes.length, 'number')} of 0 or more`;
      fail(undefined, `the probabilities of ${question.key} must be ${wanted}`);
    }
    this.probabilities.set(row, start);
  }
}

/** Runs the example once, and keeps the circuit of its loss. The output may be empty, to learn `weight`. */
export class SoftLoss {
  /** All that the run asked. */
  readonly questions: Question[];
  /** The probability that the run finished. */
  readonly weight: number;
  /** A cap dropped unlikely paths or values. */
  readonly isPruned: boolean;
  /** A cap merged the lightest states, and other probabilities might have picked others. */
  readonly isCrowded: boolean;
  private readonly odds: AskedOdds;
  private readonly circuit: Circuit;
  private readonly differentiator = new Differentiator();

  constructor(
    program: Program,
    example: Example,
    private readonly chances: Chances,
    options: SoftLossOptions = {},
  ) {
    checkProgramAndOptions(program, options);
    if (typeof chances !== 'function') refuseArgument('a function that gives chances', chances);
    const { executable } = program;
    const [bound] = new Binder(executable).bindAll(
      !isObject(example?.output) || Object.keys(example.output).length > 0
        ? checkExamples([example])
        : [{ input: checkRunInput(example.input), output: {} }],
    );
    this.odds = new AskedOdds(new Questions(executable, options.values), chances);
    const engine = new SoftEngine(executable, this.odds, options);
    engine.record(bound, options.turnLimit ?? DEFAULT_TURN_LIMIT);
    this.circuit = engine.soFar();
    this.questions = [...this.odds.rows.values()].map(({ question }) => question);
    this.weight = engine.endedWeight;
    ({ isPruned: this.isPruned, isCrowded: this.isCrowded } = this.circuit);
  }

  /** From the circuit alone, so other probabilities need no other run. */
  gradient(chances = this.chances): SoftGradient {
    const { odds, circuit } = this;
    const rows = [...odds.rows.values()];
    for (const { question, start } of rows) odds.fill(question, start, chances);
    const gradient = new Float64Array(odds.probabilities.length);
    const loss = this.differentiator.lossAndGradient(circuit, odds.probabilities, gradient);
    const slopes = rows.map(({ question, start }) =>
      question.outcomes.map((_, position) => gradient[start + position]),
    );
    return { loss, slopes };
  }
}
