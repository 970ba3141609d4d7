// Tasks whose examples no model should fit wholly, each with the best accuracy that is possible.
import {
  evaluate,
  type Example,
  parse,
  Random,
  train,
  type TrainOptions,
} from '../../kernel/index.ts';
import { summarise } from '../../kernel/learning/summary.ts';

export interface NoisyTask {
  readonly width: number;
  readonly decoder: string;
  readonly transform?: string;
  /** The observed values, and then the output. */
  readonly draw: (random: Random) => number[];
}

function normal(random: Random): number {
  return (
    Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction())
  );
}

/** Two bell curves whose centres lie 1.036 deviations from the border, so 85% is the best possible. */
export function overlapping(width: number, deviation = 10): NoisyTask {
  return {
    width,
    decoder: 'choose(0, 1)',
    draw(random) {
      const label = random.below(2);
      const centre = 5 + ((2 * label - 1) * 1.036) / Math.sqrt(width);
      const value = (): number => Math.round(deviation * (centre + normal(random)));
      return [...Array.from({ length: width }, value), label];
    },
  };
}

/** A rule of two values below 100, whose output is replaced by another in a share of the examples. */
export function corrupted(
  classes: number,
  share: number,
  rule: (a: number, b: number) => number,
): NoisyTask {
  return {
    width: 2,
    decoder: `choose(0..${classes - 1})`,
    draw(random) {
      const [a, b] = [random.below(100), random.below(100)];
      const error = random.fraction() < share ? 1 + random.below(classes - 1) : 0;
      return [a, b, (rule(a, b) + error) % classes];
    },
  };
}

export function learnNoisy(task: NoisyTask, count: number, options: TrainOptions) {
  const names = ['a', 'b', 'c', 'd'].slice(0, task.width);
  const program = parse(
    `int ${names.join()}, y;
    <% y = observe(${names.join()}); ${task.transform ?? ''} decoder(${task.decoder}) %>;`,
  );
  const random = new Random(7);
  const example = (): Example => {
    const values = task.draw(random);
    const input = Object.fromEntries(names.map((name, at) => [name, values[at]]));
    return { input, output: { y: values[task.width] } };
  };
  const training = train(program, Array.from({ length: count }, example), options);
  const { model } = training;
  const { accuracy, misses } = evaluate(program, Array.from({ length: 4000 }, example), { model });
  // A network refuses values outside the range that it was trained on.
  const answered = 4000 - misses.filter(({ fault }) => fault).length;
  const accuracyOfAnswers = (4000 * accuracy) / answered;
  return { ...training, accuracy, accuracyOfAnswers, rules: summarise(program.executable, model) };
}
