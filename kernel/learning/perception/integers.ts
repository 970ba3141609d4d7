// Once the networks are trained, their answers are part of the program, and what is left is a problem over integers for the
// default learner. To it an answer must follow from what the hole observes, so each example's real numbers get addresses of their own.
import { max } from 'd3-array';
import { perceives } from '../../core/holes.ts';
import { Binder, type BoundExample } from '../../dvm/binding.ts';
import type { Filling } from '../../dvm/model/model.ts';
import { answeringOrNaN, type Chooser } from '../../dvm/model/policy.ts';
import type { Executable, FixedDecision } from '../../dvm/steps.ts';
import { FIELDS } from '../../dvm/storage.ts';
import { spreadThinly } from '../../dvm/tuning.ts';
import { learnAutomatically } from '../auto/learner.ts';
import { plainFillings } from '../plain-fillings.ts';
import { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { withAnswers } from '../reuse/fixing.ts';
import type { Course } from './course.ts';
import { likeliest } from './marks.ts';
import type { Reading } from './student.ts';

function moved({ storage }: Executable, example: BoundExample, by: number): BoundExample {
  const sizes = example.layout.sizes.slice();
  for (const { variable, record } of storage.globals.variables.values()) {
    if (variable.type === 'float') sizes[record + FIELDS.BASE] += by;
  }
  return { ...example, layout: { ...example.layout, sizes } };
}

/** `guess` and the result have a filling for each decision over integers, in order. `work` is the learner's budget. */
export function learnOverIntegers(
  course: Course,
  lessons: readonly Reading[],
  guess: readonly Filling[],
  random: Random,
  work: number,
): Filling[] {
  const { executable, checkpoint = () => undefined } = course.walk;
  const pieces = lessons.flatMap(({ example }) => example.data!);
  const stride = 1 + (max(pieces, ({ address, numbers }) => address + numbers.length) ?? 0);
  const readings = lessons.slice(0, 2 ** 31 / stride);
  const policies = readings.map((reading) => likeliest(course, reading));
  const answers = executable.decisions.flatMap((site, place): FixedDecision | [] => {
    if (!perceives(site.hole)) return [];
    const areReal = site.hole.types!.map((type) => type === 'float');
    const choose: Chooser = (observed) => {
      const own = Int32Array.from(areReal, (isReal, at) =>
        isReal ? observed[at] % stride : observed[at],
      );
      return policies[Math.floor(observed[areReal.indexOf(true)] / stride)](place, own);
    };
    return { place, site, choose, answer: answeringOrNaN(site, choose) };
  });
  const examples = readings.map(({ example }, at) => moved(executable, example, at * stride));
  const program = { executable: withAnswers(executable, answers) };
  return spreadThinly(() => {
    const problem = new Problem(
      program,
      new Binder(executable),
      examples,
      random.fork(),
      work,
      checkpoint,
    );
    const learning = learnAutomatically(problem, random, guess);
    for (;;) {
      const { done, value } = learning.next();
      if (done) return plainFillings(problem, value.fillings);
    }
  });
}
