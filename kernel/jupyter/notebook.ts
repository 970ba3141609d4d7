// HNCP as a Jupyter evaluator: one notebook's state, and what each request does with it.
import { fail, HncpError, renderDiagnostic } from '../diagnostics/diagnostics.ts';
import { type Source, wholeOf } from '../diagnostics/source.ts';
import { printValue } from '../dvm/print-value.ts';
import { kindOf } from './cells.ts';
import { completenessOf } from './completeness.ts';
import type { Debugger } from './debugger/debugger.ts';
import { HNCP_MAGIC, type NotebookState } from './magics/cell-magics.ts';
import { performCell, performLine } from './magics/magics.ts';
import { withMagicHint } from './magics/misplaced.ts';
import { defineParameters } from './parameters/parameters.ts';
import { writerTo } from './printing.ts';
import type { DebugQuestion } from './protocol/debugging/messages.ts';
import type { Cell, Completeness, Completions, Display, Evaluator } from './protocol/evaluator.ts';
import { CellError } from './protocol/evaluator.ts';
import { RunningProgram } from './running-program/running-program.ts';
import { Shelf } from './shelf.ts';

export class Notebook implements Evaluator {
  private readonly state: NotebookState = {
    program: new RunningProgram(),
    shelf: new Shelf(),
    parameters: new Map(),
  };
  private debugger?: Promise<Debugger>;

  async execute(code: string, cell: Cell): Promise<void> {
    const source = { name: `In[${cell.executionCount}]`, text: code };
    const { debugLink: link } = cell;
    this.state.debugger = link && (await this.loadDebugger()).forCell(code, cell, link);
    try {
      await this.perform(source, cell);
    } catch (error) {
      throw shown(await withMagicHint(error, source));
    }
  }

  /** Whatever the expression changes is forgotten. */
  evaluate(expression: string, cell: Cell): Display {
    const span = wholeOf({ name: 'expression', text: expression });
    try {
      const options = { write: writerTo(cell), checkpoint: cell.checkpoint };
      const { result } = this.state.program.attempt(span, options);
      return { data: { 'text/plain': printValue(result ?? fail(span, 'this gives no value')) } };
    } catch (error) {
      throw shown(error);
    }
  }

  async complete(code: string, cursor: number): Promise<Completions> {
    const { completionsAt } = await import('./editing/completion.ts');
    return completionsAt(code, cursor, this.state);
  }

  async inspect(code: string, cursor: number): Promise<Display | undefined> {
    const { helpAt } = await import('./editing/inspection.ts');
    const help = await helpAt(code, cursor, this.state);
    return help === undefined ? undefined : { data: { 'text/plain': help } };
  }

  isComplete(code: string): Completeness {
    return completenessOf(code, this.state.program.definitions);
  }

  async answerDebugger(question: DebugQuestion): Promise<object> {
    return (await this.loadDebugger()).answer(question, this.state.program.definitions);
  }

  /** Only a TypeScript cell leaves timers and promises behind. */
  describeUncaught(thrown: unknown): unknown {
    return shown(this.state.typescript?.describe(thrown) ?? thrown);
  }

  private loadDebugger(): Promise<Debugger> {
    return (this.debugger ??= import('./debugger/debugger.ts').then(
      ({ Debugger }) => new Debugger(),
    ));
  }

  private async perform(source: Source, cell: Cell): Promise<void> {
    const read = kindOf(source);
    switch (read.kind) {
      case 'code':
        return HNCP_MAGIC.perform(undefined, read.body, this.state, cell);
      case 'question': {
        const { answerAbout } = await import('./editing/inspection.ts');
        return cell.stream('stdout', answerAbout(read.name, this.state));
      }
      case 'parameters':
        return defineParameters(read.body, this.state, cell);
      case 'cell magic':
        return performCell(read.header, read.body, this.state, cell);
      case 'line magics':
        for (const magic of read.magics) await performLine(magic, this.state, cell);
    }
  }
}

/** A fault of the user's is shown as in a terminal. Any other error keeps its stack. */
function shown(error: unknown): unknown {
  if (!(error instanceof HncpError)) return error;
  return new CellError(error.name, error.message, renderDiagnostic(error.diagnostic).split('\n'));
}
