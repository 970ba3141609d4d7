// What a cell does with its body when its first line is `%%NAME`. A plain cell is `%%hncp`.
import { UsageError } from '../../commands/command.ts';
import { parse, type Program } from '../../dvm/program.ts';
import { readExamples } from '../../examples/read.ts';
import { counted } from '../../language/diagnostics.ts';
import { type Source, wholeOf } from '../../language/source.ts';
import { hasHoles } from '../cells.ts';
import { writerTo } from '../printing.ts';
import type { Awaitable, Cell } from '../protocol/evaluator.ts';
import { printValue } from '../running-program/definitions.ts';
import type { RunningProgram } from '../running-program/running-program.ts';
import { type Shelf, UNNAMED } from '../shelf.ts';

/** All that a notebook remembers. */
export interface NotebookState {
  readonly program: RunningProgram;
  readonly shelf: Shelf;
}

export interface CellMagic {
  readonly help: string;
  /** `name` is the word after the magic, if there is one. */
  perform(
    name: string | undefined,
    body: Source,
    state: NotebookState,
    cell: Cell,
  ): Awaitable<void>;
}

export const HNCP_MAGIC: CellMagic = {
  help: '%%hncp [NAME]\n\nDefine a sketch. With no name and no holes, add to the running program.',
  perform(name, body, { program, shelf }, cell) {
    if (name !== undefined || hasHoles(body)) defineSketch(name ?? UNNAMED, body, shelf, cell);
    else runCode(body, program, cell);
  },
};

const EXAMPLES_MAGIC: CellMagic = {
  help: '%%examples NAME\n\nDefine examples, as JSON Lines, a JSON array or CSV.',
  perform(name, body, { shelf }, cell) {
    if (!name) {
      throw new UsageError({ message: 'these examples need a name', hint: '%%examples NAME' });
    }
    const examples = readExamples(body);
    cell.stream('stdout', `${name}: ${counted(examples.length, 'example')}\n`);
    shelf.examples.set(name, examples);
  },
};

export const CELL_MAGICS: ReadonlyMap<string, CellMagic> = new Map([
  ['%%hncp', HNCP_MAGIC],
  ['%%examples', EXAMPLES_MAGIC],
]);

function runCode(body: Source, program: RunningProgram, cell: Cell): void {
  const { checkpoint } = cell;
  const { result, keep } = program.attempt(wholeOf(body), { write: writerTo(cell), checkpoint });
  if (result) cell.result({ data: { 'text/plain': printValue(result) } });
  checkpoint();
  keep();
}

function defineSketch(name: string, body: Source, shelf: Shelf, cell: Cell): void {
  const sketch = parse(body);
  cell.stream('stdout', `${name && `${name}: `}${describeSketch(name, sketch, shelf)}\n`);
  shelf.sketches.set(name, sketch);
  shelf.latest = name;
}

function describeSketch(name: string, sketch: Program, shelf: Shelf): string {
  const { length } = sketch.executable.ir.holes;
  const summary = `a sketch with ${counted(length, 'hole')}`;
  if (length === 0 || !shelf.models.has(name)) return summary;
  const fits = shelf.rememberedModel(name, sketch) !== undefined;
  return `${summary}; its model ${fits ? 'still fits' : 'no longer fits, so train it again'}`;
}
