// Counterexample-guided synthesis (Solar-Lezama and others, 2006). The learner fits some cases of each
// property. Wherever what it found fails a property, that point and others like it become cases too.
import { coreOfProperty } from '../../core/properties.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Program } from '../../dvm/program.ts';
import type { Executable } from '../../dvm/steps.ts';
import type { Example } from '../../examples/example.ts';
import { Examination, policyFor, type Ruling } from '../../solver/properties/decide.ts';
import { drawPoint, numbersIn } from '../../solver/properties/points.ts';
import { type Point, Subject } from '../../solver/properties/subject.ts';
import { outcomesOf } from '../outcomes.ts';
import { plainFillings } from '../plain-fillings.ts';
import { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { allFillings, withFixed } from '../reuse/fixing.ts';
import type { KeptFunction } from '../reuse/match.ts';
import type { Learned, Learning } from '../search.ts';
import { tableOf } from '../tables/tables.ts';
import { type Case, Lessons } from './lessons.ts';

/** The first cases of each property: so many, from at most so many draws. Small values keep runs short. */
const FIRST = { cases: 48, draws: 2000, bits: [2, 3, 3, 4, 4, 5] };

/** A round adds up to so many cases to a property, or half as many as there are, from so many draws for each. */
const FURTHER = { cases: 12, draws: 40 };

/** The share of the budget that deciding a property may take, however little is left. */
const LEAST_DECIDING = 0.25;

/** A round of learning gets this share of the work that is left, since a learner's patience grows with its budget. */
const ROUND = 2 / 3;

/** The share of the budget for one drawing of cases. */
const DRAWING = 0.02;

export interface Course {
  readonly program: Program;
  readonly kept: readonly KeptFunction[];
  /** The examples that were given, if any. */
  readonly examples: readonly Example[];
  readonly budget: number;
  readonly checkpoint: () => void;
}

export class Teacher {
  readonly subjects: readonly Subject[];
  readonly cases: Case[] = [];
  /** The sketch without the decisions that were kept. */
  readonly open: Executable;
  /** On what `learn` gave, by property. */
  rulings: Ruling[] = [];
  /** Tables that pass all cases, if the solver has found any. */
  private guess?: Filling[];
  private readonly problems: Problem[] = [];
  private lessons?: Lessons;
  /** What the examples alone have left of the course's budget. */
  private budget: number;

  constructor(
    readonly course: Course,
    readonly random: Random,
  ) {
    const { program, kept, checkpoint } = course;
    const properties = program.core!.properties!;
    this.subjects = properties.list.map(
      (each) => new Subject(each, coreOfProperty(properties, each), { checkpoint }),
    );
    this.budget = course.budget;
    this.open = withFixed(program.executable, kept);
  }

  /** Of its own learning and deciding. */
  get work(): number {
    return [...this.problems, ...this.subjects].reduce((total, { work }) => total + work, 0);
  }

  /** That of the last round, unless no case comes to a hole and there are no examples. */
  get problem(): Problem | undefined {
    return (
      this.problems.at(-1) ??
      this.problemWith(this.subjects.flatMap((each) => this.firstCases(each)))
    );
  }

  /** Of all decisions, given those of the ones that were not kept. */
  allFillings(learned: readonly Filling[]): Filling[] {
    return allFillings(this.course.program.executable, this.course.kept, learned);
  }

  /** Goes on from what the examples alone have led to, if there are any. */
  *learn(
    learner: (problem: Problem, random: Random, guess?: readonly Filling[]) => Learning,
    start?: { learned: Learned; work: number; explainsAll: boolean },
  ): Learning {
    const { examples } = this.course;
    const budget = (this.budget = Math.max(
      this.budget - (start?.work ?? 0),
      LEAST_DECIDING * this.budget,
    ));
    let learned = start?.learned ?? { fillings: this.open.decisions.map(() => tableOf([])) };
    let mayGoOn = this.open.decisions.length > 0 && (start?.explainsAll ?? true);
    for (;;) {
      const fillings = this.allFillings(learned.fillings);
      const policy = policyFor(this.subjects[0].executable, fillings);
      this.rulings = this.decide(fillings, mayGoOn);
      const failures = this.rulings.filter((ruling) => ruling.holds === false);
      // What fails before any hole is asked, no filling can mend.
      if (!mayGoOn || this.work >= budget || !failures.some(({ asksHoles }) => asksHoles)) {
        return learned;
      }
      const isFirst = this.cases.length === 0;
      const problem = this.problemWith(
        this.subjects.flatMap((subject, at) => {
          const ruling = this.rulings[at];
          const first = isFirst ? this.firstCases(subject) : [];
          if (ruling.holds !== false || !ruling.asksHoles) return first;
          return isFirst
            ? [{ subject, point: ruling.point }, ...first]
            : this.casesLike(subject, ruling.point, policy);
        }),
      )!;
      const found = yield* learner(problem, this.random, this.guess);
      const plain = plainFillings(problem, found.fillings);
      const next = policyFor(problem.executable, plain);
      mayGoOn = problem.allExamples.every((example) => problem.explains(example, next));
      // Where examples and properties cannot both be met, the examples are, and the counterexample shows the conflict.
      if (mayGoOn || examples.length === 0) learned = { fillings: plain };
    }
  }

  /** Unless it `mayGoOn`, it does all that it can for each property. */
  private decide(fillings: readonly Filling[], mayGoOn: boolean): Ruling[] {
    const { subjects, course } = this;
    const share =
      Math.max(LEAST_DECIDING * course.budget, this.budget - this.work) / subjects.length;
    const examinations = subjects.map((subject) => new Examination(subject, fillings, share));
    const glances = examinations.map((examination, at) => {
      const own = this.cases.flatMap(({ subject, point }) =>
        subject === subjects[at] ? [point] : [],
      );
      return examination.failureAmong(own) ?? examination.glance(this.random);
    });
    // There is no need to prove anything of a model that is about to be replaced.
    const isReplaced =
      mayGoOn && this.work < this.budget && glances.some((glance) => glance?.asksHoles);
    return examinations.map(
      (examination, at) =>
        glances[at] ?? (isReplaced ? examination.outOfWork() : examination.settle()),
    );
  }

  private problemWith(fresh: readonly Case[]): Problem | undefined {
    const { program, kept, examples, checkpoint } = this.course;
    const lessons = (this.lessons ??= new Lessons(program.core!, examples.length > 0));
    const { core, executable, binder } = lessons;
    // Where each property says a part of what a hole must give, only their cases together say it all.
    for (const { point } of fresh) {
      const alike = this.subjects.filter(({ types }) => types.length === point.length);
      this.cases.push(
        ...alike.map((subject) => ({ subject, point: subject.pointOf((cell) => point[cell]) })),
      );
    }
    if (examples.length + this.cases.length === 0) return undefined;
    const { examples: posed, tables } = lessons.prepare(this.cases);
    this.guess = tables?.filter((_, at) =>
      this.open.decisions.includes(program.executable.decisions[at]),
    );
    const open = { core, executable: kept.length > 0 ? withFixed(executable, kept) : executable };
    const share = ROUND * Math.max(0, this.budget - this.work);
    this.problems.push(
      new Problem(
        open,
        binder,
        [...binder.bindAll(examples), ...posed],
        this.random.fork(),
        share,
        checkpoint,
      ),
    );
    return this.problem;
  }

  /** Points that come to a hole without being excluded. */
  private firstCases(subject: Subject): Case[] {
    const { random } = this;
    const outcomes = subject.executable.decisions.map((site) =>
      outcomesOf(site, () => [0, 1]).slice(0, 32),
    );
    const guess: Policy = (decision) => random.pick(outcomes[decision]);
    const likely = numbersIn(subject);
    const points = new Map<string, Point>();
    const lastWork = subject.work + DRAWING * this.course.budget;
    for (
      let draw = 0;
      draw < FIRST.draws && points.size < FIRST.cases && subject.work < lastWork;
      draw++
    ) {
      const point = drawPoint(
        subject,
        random,
        random.pick(FIRST.bits),
        draw % 4 === 3 ? likely : [],
      );
      const ending = subject.run(point, guess);
      if (ending !== 'excluded' && ending !== 'endless' && subject.engine.decisions > 0) {
        points.set(point.join(), point);
      }
    }
    return Array.from(points.values(), (point) => ({ subject, point }));
  }

  /** The counterexample and other failing points, near it and far, so that a limit is found by halving and not by steps. */
  private casesLike(subject: Subject, counterexample: Point, policy: Policy): Case[] {
    const { random } = this;
    const points = new Map([[counterexample.join(), counterexample]]);
    const most = Math.max(FURTHER.cases, this.cases.length / 2);
    const lastWork = subject.work + DRAWING * this.course.budget;
    for (
      let draw = 0;
      draw < FURTHER.draws * most && points.size < most && subject.work < lastWork;
      draw++
    ) {
      const step = drawPoint(subject, random, 1 + random.below(32));
      const [from, moved] = [random.pick([...points.values()]), random.below(step.length)];
      const moves = (cell: number): boolean => cell === moved || random.below(4) === 0;
      const point =
        draw % 3 === 0
          ? step
          : subject.pointOf((cell) => from[cell] + (moves(cell) ? step[cell] : 0));
      if (subject.run(point, policy) === 'fails' && subject.engine.decisions > 0) {
        points.set(point.join(), point);
      }
    }
    return Array.from(points.values(), (point) => ({ subject, point }));
  }
}
