// New inputs that chance would not give, such as a frame with a right checksum, or one that falls between
// two limits. The model is run on symbols for its input, and the cells are solved for.
import { remembered } from '../../core/remembered.ts';
import type { BoundExample, Instance } from '../../dvm/binding.ts';
import { addressOf } from '../../dvm/layout.ts';
import type { Filling } from '../../dvm/model/model.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { Typed } from '../../dvm/values.ts';
import type { Example } from '../../examples/example.ts';
import { evaluator, operandsOf, partsInOrder } from '../../solver/evaluate.ts';
import type { ExampleRun } from '../../solver/examples.ts';
import type { Formula } from '../../solver/formulas.ts';
import { solve } from '../../solver/solve.ts';
import { repairing } from '../constants/branch.ts';
import { Equations, wrapInto } from '../constants/equations.ts';
import { simplified, Tape } from '../constants/tape.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { InputMaker } from './new-inputs.ts';

type Input = Example<Typed>['input'];

/** A run on inputs of the same lengths as one example's. */
export interface Course {
  readonly origin: BoundExample;
  /** One for each cell of the input. */
  readonly cells: readonly Formula[];
  /** That the cells have values which their variables might have. */
  readonly domain: readonly Formula[];
  readonly run: ExampleRun;
  /** The equalities that the example meets and random inputs do not. */
  readonly guards: readonly Formula[];
}

/** Guards are sought in so many examples, and are the equalities that fail on so many random inputs. */
const [MOST_ORIGINS, RANDOM_INPUTS] = [12, 8];

/** The work for finding guards, for solving for one input, and for z3 to do that where it may be loaded. */
const WORK = { guards: 4e7, input: 5e6, solver: 3e8 };

export class Steering {
  private readonly model: Equations;
  private readonly courses = new Map<BoundExample, Course>();

  /** The problem must have its Core. */
  constructor(
    private readonly problem: Problem,
    fillings: readonly Filling[],
    private readonly maker: InputMaker,
    private readonly random: Random,
  ) {
    this.model = new Equations(problem, fillings);
  }

  /** Some of those that have guards. */
  guarded(): Course[] {
    const { problem } = this;
    const lastWork = problem.work + WORK.guards;
    return problem.examples
      .slice(0, MOST_ORIGINS)
      .flatMap((origin) => (problem.work < lastWork ? this.courseOf(origin) : []))
      .filter(({ guards }) => guards.length > 0);
  }

  /** Changes few cells, so that it passes the guards. It must have the lengths of the course's origin. */
  repaired(course: Course, { input }: Instance): Input | undefined {
    return this.solved(course, course.guards, input.values) || undefined;
  }

  /** An input on which a rival gives another output, or false if there is none of these lengths. */
  telling(
    course: Course,
    rival: readonly Filling[],
    mayLoadSolver: boolean,
  ): Input | false | undefined {
    const { formulas } = this.model;
    const { origin, cells, run, guards, domain } = course;
    const other = new Equations(this.problem, rival, formulas);
    const { outputs, finishes, isCutShort } = other.run(origin, cells);
    if (other.isPartial || formulas.any([run.isCutShort, isCutShort]) !== formulas.FALSE) {
      return undefined;
    }
    const differs = formulas.all([
      ...[run.finishes, finishes],
      formulas.any(outputs.map((cell, at) => formulas.binary('!=', cell, run.outputs[at]))),
    ]);
    const behindGuards =
      guards.length > 0 && this.solved(course, [this.given(guards, differs), ...guards]);
    const input = behindGuards || this.solved(course, [differs]);
    if (input !== undefined || !mayLoadSolver) return input;
    const answer = solve([differs, ...domain], {
      work: WORK.solver,
      checkpoint: this.problem.checkpoint,
    });
    this.problem.spend(answer.work);
    if (answer.status === 'sat') {
      return this.inputOf(
        origin,
        cells.map((cell) => answer.valueOf(cell)),
      );
    }
    return answer.status === 'unsat' ? false : undefined;
  }

  courseOf(origin: BoundExample): Course {
    return remembered(this.courses, origin, () => {
      const { formulas } = this.model;
      const { addresses, values } = origin.input;
      const variables = [...this.problem.executable.storage.globals.variables]
        .map(([name, stored]) => ({ name, first: addressOf(origin.layout, stored) }))
        .sort((first, second) => first.first - second.first);
      const domain: Formula[] = [];
      const cells = addresses.map((address, at) => {
        const { name } = variables.findLast(({ first }) => first <= address)!;
        const { range, only } = this.maker.valuesOf(name) ?? {};
        const value = range && wrapInto(range, values[at]);
        // Such as the zeros after a text.
        if (!range || value! < range.low || value! > range.high) return formulas.number(values[at]);
        const cell = formulas.unknown(range);
        if (only) {
          domain.push(
            formulas.any(only.map((each) => formulas.equal(cell, formulas.number(each)))),
          );
        }
        return cell;
      });
      const run = this.model.run(origin, cells);
      const parts = partsInOrder([run.finishes, ...run.outputs]);
      const own = new Map(cells.map((cell, at) => [cell, values[at]]));
      const inOrigin = evaluator((cell) => own.get(cell) ?? 0);
      const inOthers = Array.from({ length: RANDOM_INPUTS }, () =>
        evaluator(({ range }) => this.drawn(range)),
      );
      this.problem.spend(100 * RANDOM_INPUTS * parts.length);
      const guards = parts.filter(
        (part) =>
          part.kind === 'binary' &&
          part.operator === '==' &&
          inOrigin(part) &&
          !inOthers.some((valueOf) => valueOf(part)),
      );
      return { origin, cells, domain, run, guards };
    });
  }

  private drawn({ low, high }: Range): number {
    return low + this.random.below(high - low + 1);
  }

  /** What a formula comes to where the guards hold. */
  private given(guards: readonly Formula[], formula: Formula): Formula {
    const { formulas } = this.model;
    const simpler = new Map(guards.map((guard) => [guard, formulas.TRUE]));
    for (const part of partsInOrder([formula])) {
      const [first, second, third] = operandsOf(part).map((operand) => simpler.get(operand)!);
      remembered(simpler, part, () => {
        if (part.kind === 'binary') return formulas.binary(part.operator, first, second);
        return part.kind === 'conditional' ? formulas.conditional(first, second, third) : part;
      });
    }
    return simpler.get(formula)!;
  }

  /** An input near these values for which the truths hold, or false if there is none. */
  private solved(
    { origin, cells, domain }: Course,
    truths: readonly Formula[],
    near = origin.input.values,
  ): Input | false | undefined {
    const { problem, random, model } = this;
    const { formulas, spend } = model;
    if (model.isPartial) return undefined;
    const demands = simplified([...truths, ...domain].map((formula) => ({ formula, value: 1 })));
    // A cell that goes through the most operations is the hardest to solve for, so it is kept.
    const depths = new Map<Formula, number>();
    for (const part of partsInOrder(truths).reverse()) {
      const depth = 1 + (depths.get(part) ?? 0);
      for (const operand of operandsOf(part)) {
        depths.set(operand, Math.max(depth, depths.get(operand) ?? 0));
      }
    }
    const unknowns = cells
      .flatMap((formula, at) =>
        formula.kind === 'unknown' ? { formula, range: formula.range, at } : [],
      )
      .sort(
        (first, second) => (depths.get(second.formula) ?? 0) - (depths.get(first.formula) ?? 0),
      );
    const places = new Map<Formula, number>(unknowns.map(({ formula }, place) => [formula, place]));
    const sample = [new Tape(demands, (cell) => places.get(cell)!, '', spend)];
    const known = unknowns.map(({ range, at }) => wrapInto(range, near[at]));
    const solving = repairing({
      unknowns,
      sample,
      known,
      random,
      formulas,
      spend,
      problem,
      *atLeast() {},
    });
    for (const lastWork = problem.work + WORK.input; problem.work < lastWork;) {
      const { done, value } = solving.next();
      if (done) return false;
      if (value) {
        return this.inputOf(
          origin,
          cells.map((cell, at) => value[places.get(cell)!] ?? near[at]),
        );
      }
    }
    return undefined;
  }

  private inputOf({ example, layout, input }: BoundExample, values: readonly number[]): Input {
    const cells = new Int32Array(layout.globalCells);
    input.addresses.forEach((address, at) => (cells[address] = values[at]));
    const globals = Object.entries(this.problem.binder.readGlobals(layout, cells));
    return Object.fromEntries(
      Object.entries(example.input).map(([name, given]) => [
        name,
        globals.find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1] ?? given,
      ]),
    );
  }
}
