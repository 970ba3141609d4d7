// A notebook's debugger. It is loaded when a client first switches it on.
import { Subject, type Written, writtenOf } from '../../debugging/subject.ts';
import { fail } from '../../diagnostics/diagnostics.ts';
import { type Interpreter, runInterpreted } from '../../dvm/interpreted.ts';
import type { Model } from '../../dvm/model/model.ts';
import { run } from '../../dvm/run.ts';
import { pathOfCell } from '../protocol/debugging/cell-paths.ts';
import type { DebugLink, DebugQuestion } from '../protocol/debugging/messages.ts';
import type { Cell } from '../protocol/evaluator.ts';
import type { Definitions } from '../running-program/definitions.ts';
import { Panel } from './panel.ts';
import { rendered } from './rendering.ts';
import { type Row, rowFor } from './rows.ts';
import { DebuggedRun } from './run.ts';

const NEED_A_STOP = ['stackTrace', 'scopes', 'evaluate'];

/** The ways in which one cell runs programs, so that they can be stopped. */
export class CellDebugger {
  constructor(
    private readonly panel: Panel,
    private readonly code: string,
    private readonly cell: Cell,
    private readonly link: DebugLink,
  ) {}

  interpreter(written: Written, model?: Model, stopsAtOnce = false): Interpreter {
    const { cell, link, panel } = this;
    return (ready) =>
      new DebuggedRun(new Subject(ready, written, model), cell, link, panel, stopsAtOnce).run();
  }

  /** In place of `run`, for the magic on this line. A breakpoint there stops at the first statement. */
  engineFor(line: number): typeof run {
    const set = this.link.settings.breakpoints.get(pathOfCell(this.code)) ?? [];
    const isMarked = set.some((breakpoint) => breakpoint.line === line);
    return (program, options) => {
      if (!program.core) return run(program, options);
      const interpreter = this.interpreter(writtenOf(program), options?.model, isMarked);
      return runInterpreted(program, options, interpreter);
    };
  }
}

export class Debugger {
  private readonly panel = new Panel();

  forCell(code: string, cell: Cell, link: DebugLink): CellDebugger {
    this.panel.forget();
    return new CellDebugger(this.panel, code, cell, link);
  }

  /** Between cells there are only the variables that plain cells have left. */
  answer(question: DebugQuestion, kept: Definitions): object {
    const { command, arguments: given } = question;
    const rows = (): Row[] =>
      [...kept].flatMap(([name, each]) =>
        each.kind === 'variable' ? rowFor({ name, view: each.value }) : [],
      );
    if (command === 'inspectVariables') return this.panel.list(rows());
    if (command === 'richInspectVariables') {
      const row = rows().find(({ name }) => name === given.variableName);
      return row ? rendered(row, new Set()) : { data: {}, metadata: {} };
    }
    if (NEED_A_STOP.includes(command)) fail(undefined, 'no cell is stopped');
    return this.panel.answer(question);
  }
}
