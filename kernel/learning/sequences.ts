// Runs on the exact engine, each with the choices that its holes made. The sum over all of them is
// what the soft engine stands for, so nothing here may come from that engine.
import { checkProgramAndOptions } from '../diagnostics/arguments.ts';
import { Binder, type Globals } from '../dvm/binding.ts';
import { ExactEngine, type Policy } from '../dvm/exact/engine.ts';
import type { Model } from '../dvm/model/model.ts';
import { putToWork } from '../dvm/model/policy.ts';
import type { Program } from '../dvm/program.ts';
import type { Example } from '../examples/example.ts';
import { checkRunInput } from '../examples/read.ts';
import { DEFAULT_TURN_LIMIT, type Question, type QuestionOptions, Questions } from './questions.ts';

export interface Choice {
  readonly question: Question;
  /** There is none where a model had no answer, which ends the run. */
  outcome?: number;
}

export interface Sequence {
  readonly choices: readonly Choice[];
  /** There are none if the run faulted or ran out of turns. */
  readonly globals?: Globals;
  readonly turns: number;
}

export class Sequences {
  private readonly questions: Questions;
  private readonly follow: (policy: Policy) => Sequence;

  constructor(
    private readonly program: Program,
    input: Example['input'],
    options: QuestionOptions = {},
  ) {
    checkProgramAndOptions(program, options);
    const { values, turnLimit = DEFAULT_TURN_LIMIT, checkpoint } = options;
    const { executable } = program;
    const binder = new Binder(executable);
    const instance = binder.bindInput(checkRunInput(input));
    const engine = new ExactEngine(executable, { checkpoint });
    this.questions = new Questions(executable, values);
    this.follow = (policy) => {
      const choices: Choice[] = [];
      const noting: Policy = (decision, observed) => {
        const choice: Choice = { question: this.questions.at(decision, observed) };
        choices.push(choice);
        return (choice.outcome = policy(decision, observed));
      };
      const hasFinished = engine.run(instance, noting, turnLimit);
      const globals = hasFinished ? binder.readGlobals(instance.layout, engine.cells) : undefined;
      return { choices, globals, turns: engine.turns };
    };
  }

  /** The one that the model chooses. */
  of(model: Model): Sequence {
    return this.follow(putToWork(this.program.executable, model).policy);
  }

  /** Each one once, the way an odometer counts: the last choice that can still advance does. */
  *all(): Generator<Sequence, void> {
    const script: { position: number; outcomes: readonly number[] }[] = [];
    do {
      let made = 0;
      yield this.follow((decision) => {
        script[made] ??= { position: 0, outcomes: this.questions.outcomes[decision] };
        const { position, outcomes } = script[made++];
        return outcomes[position];
      });
      while (script.length > 0 && ++script.at(-1)!.position === script.at(-1)!.outcomes.length) {
        script.pop();
      }
    } while (script.length > 0);
  }
}
