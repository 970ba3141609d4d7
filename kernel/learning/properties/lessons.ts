// A program whose runs are the sketch's own and those of its properties. A point of a property is then an
// example like any other: one whose run has to finish. So every search learns from it as it stands.
import { binary, branch, evaluation, literal, placeOf } from '../../core/build.ts';
import type { Core, Statement, Variable } from '../../core/core.ts';
import { isUnknownConstant } from '../../core/holes.ts';
import { INT } from '../../core/types.ts';
import { Binder, type BoundExample } from '../../dvm/binding.ts';
import { compile } from '../../dvm/ir/compile.ts';
import { load } from '../../dvm/load.ts';
import { declaredOutcomes, type Filling } from '../../dvm/model/model.ts';
import type { Executable } from '../../dvm/steps.ts';
import { UnknownTable } from '../../solver/decisions.ts';
import type { Formula } from '../../solver/formulas.ts';
import type { Point, Subject } from '../../solver/properties/subject.ts';
import { Symbols } from '../../solver/properties/symbols.ts';

/** A point of one of the properties. */
export interface Case {
  readonly subject: Subject;
  readonly point: Point;
}

/**
 * Searches take a hole's likely values from the outputs, and weigh a miss by their number. So a case has
 * this many outputs, which only repeat its input: values that the holes might give there.
 */
const HINTS = 16;

/** For finding values that the holes could give in some cases. */
const HINTING = { work: 3e8, unroll: 8 };

export class Lessons {
  readonly core: Core;
  readonly executable: Executable;
  readonly binder: Binder;
  /** It counts the properties from 1, and is 0 in the sketch's own run. */
  private readonly which: Variable;
  private readonly hints: Variable;

  constructor(
    private readonly sketch: Core,
    hasExamples: boolean,
  ) {
    const { setting, list } = sketch.properties!;
    const { span, result } = sketch.start;
    const global = { span, storage: 'global', type: INT, readOnly: false } as const;
    this.which = { ...global, name: 'which.0', dimensions: [] };
    this.hints = { ...global, name: 'hints.0', dimensions: [literal(HINTS, span)] };
    const calls = list.map(({ routine }, at) =>
      branch(binary(placeOf(this.which), '==', at + 1), [
        evaluation({ kind: 'call', callee: routine, operands: [], span }),
      ]),
    );
    const trying: Statement[] = [...setting.start.body, ...calls];
    const ending: Statement = { kind: 'return', value: result && literal(0, span), span };
    this.core = {
      ...setting,
      globals: [
        ...setting.globals,
        ...list.flatMap(({ parameters }) => parameters),
        this.which,
        this.hints,
      ],
      routines: [...setting.routines, ...list.map(({ routine }) => routine)],
      start: hasExamples
        ? {
            ...sketch.start,
            body: [branch(placeOf(this.which), [...trying, ending]), ...sketch.start.body],
          }
        : { ...setting.start, body: trying },
    };
    this.executable = load(compile(this.core));
    this.binder = new Binder(this.executable);
  }

  /** The cases as examples, and perhaps tables that pass them all, by decision. */
  prepare(cases: readonly Case[]): { examples: BoundExample[]; tables?: Filling[] } {
    const { answers, tables } = this.solved(cases) ?? {};
    const examples = cases.map(({ subject, point }, at) => {
      const values = [
        ...new Set([...(answers?.[at] ?? []), ...point.map((value) => value | 0), 0]),
      ];
      const output = {
        [this.hints.name]: Array.from({ length: HINTS }, (_, cell) => values[cell % values.length]),
      };
      const given = subject.parameters.map(
        (each) => [each.variable.name, subject.valueOf(each, point)] as const,
      );
      const which = this.sketch.properties!.list.indexOf(subject.property) + 1;
      return {
        input: { [this.which.name]: which, ...Object.fromEntries(given), ...output },
        output,
      };
    });
    return { examples: this.binder.bindAll(examples), tables };
  }

  /**
   * A hole without a list of outcomes may have to give values that occur nowhere. The solver finds some with
   * which all cases pass, and those are each case's `answers`.
   */
  private solved(cases: readonly Case[]): { answers: number[][]; tables: Filling[] } | undefined {
    const { decisions } = this.executable;
    const isOpen = decisions.map(
      ({ hole, shape }) => !declaredOutcomes(shape) && !isUnknownConstant(hole),
    );
    if (!isOpen.includes(true) || cases.length === 0) return undefined;
    const symbols = new Symbols(cases[0].subject);
    const { formulas } = symbols;
    const tables = decisions.map((site) => new UnknownTable(formulas, site));
    const lastWork = cases[0].subject.work + HINTING.work;
    const answers = cases.map((): Formula[] => []);
    const conditions = cases.flatMap(({ subject, point }, at) => {
      if (cases[0].subject.work > lastWork) return [];
      const deciders = tables.map((table, decision): typeof table.decide => (observed) => {
        const answer = table.decide(observed);
        if (isOpen[decision]) answers[at].push(answer.value);
        return answer;
      });
      const cells = point.map((value) => formulas.number(value | 0));
      return formulas.not(symbols.run(subject, cells, { deciders, unroll: HINTING.unroll }).faults);
    });
    const found = symbols.solve(conditions, HINTING.work);
    if (found.status !== 'sat') return undefined;
    return {
      answers: answers.map((values) => values.map((value) => found.valueOf(value))),
      tables: tables.map((table) => table.filling((each) => found.valueOf(each))),
    };
  }
}
