// Runs of properties on symbols, and questions about them. All the work is charged to one subject.
import type { Core } from '../../core/core.ts';
import type { Decider } from '../decisions.ts';
import { type Formula, Formulas } from '../formulas.ts';
import { runOnSymbols, type SymbolicRun } from '../run.ts';
import { type Answer, solve } from '../solve.ts';
import type { Subject } from './subject.ts';

/** Measured: for making and reading one cell of the globals. */
const WORK_PER_CELL = 100;

export interface Setting {
  readonly deciders: readonly Decider[];
  readonly unroll: number;
  /** In place of the subject's own. It has the same globals. */
  readonly core?: Core;
  readonly steps?: number;
}

export class Symbols {
  readonly formulas: Formulas;

  constructor(private readonly payer: Subject) {
    this.formulas = new Formulas((work) => payer.spend(work));
  }

  /** `cells` stand for a point of the subject. */
  run(subject: Subject, cells: readonly Formula[], setting: Setting): SymbolicRun {
    const { formulas } = this;
    const { parameters, input, instance } = subject;
    this.payer.spend(WORK_PER_CELL * instance.layout.globalCells);
    return runOnSymbols(setting.core ?? subject.core, formulas, {
      ...setting,
      sizes: input,
      given(variable) {
        const own = parameters.find((parameter) => parameter.variable === variable);
        if (own) return cells.slice(own.first, own.end);
        const value = input.given(variable);
        return value === undefined ? value : [value].flat(2).map((cell) => formulas.number(cell));
      },
    });
  }

  solve(conditions: readonly Formula[], work: number): Answer {
    const answer = solve(conditions, { work, checkpoint: this.payer.options.checkpoint });
    this.payer.spend(answer.work);
    return answer;
  }
}
