// One run of a linked program, which starts from the values that earlier cells left.
import type { Core } from '../../core/core.ts';
import { HncpError } from '../../diagnostics/diagnostics.ts';
import { type Span, textOf } from '../../diagnostics/source.ts';
import type { Cells } from '../../dvm/binding.ts';
import { type EngineOptions, ExactEngine } from '../../dvm/exact/engine.ts';
import { compile } from '../../dvm/ir/compile.ts';
import { sourceName } from '../../dvm/ir/ir.ts';
import { addressOf, type Layout, layOut, lengthsOf } from '../../dvm/layout.ts';
import { load } from '../../dvm/load.ts';
import { putToWork } from '../../dvm/model/policy.ts';
import type { Executable } from '../../dvm/steps.ts';
import type { Stored } from '../../dvm/storage.ts';
import type { Definitions, Value } from './definitions.ts';

/** What a run leaves behind. */
export interface Ending {
  readonly result: number | undefined;
  readonly global: (name: string) => Value;
  /** The static variables of the function that is written at `span`. */
  readonly staticsIn: (span: Span) => Map<number, Value>;
}

export function resume(core: Core, used: Definitions, options: EngineOptions): Ending {
  let executable = load(compile(core));
  const layout = layOut(executable, { macros: new Map(), lengths: new Map() });
  const restored = valuesToRestore(executable, layout, used);
  if ([...restored.keys()].some(({ variable }) => variable.hidden)) {
    executable = load(compile(withoutInitialisers(core, [...restored.keys()])));
  }

  const engine = new ExactEngine(executable, options);
  const { policy } = putToWork(executable, undefined);
  if (!engine.run({ layout, input: cellsOf(restored, layout) }, policy)) {
    throw new HncpError(engine.problem!);
  }

  const read = (stored: Stored): Value => {
    const [first, lengths] = [addressOf(layout, stored), lengthsOf(layout, stored)];
    const count = lengths.reduce((product, length) => product * length, 1);
    return { lengths, cells: engine.cells.slice(first, first + count) };
  };
  return {
    result: engine.result,
    global: (name) => read(executable.storage.globals.variables.get(name)!),
    staticsIn: (span) =>
      new Map(staticsOf(executable, span).map(([offset, stored]) => [offset, read(stored)])),
  };
}

function valuesToRestore(
  executable: Executable,
  layout: Layout,
  used: Definitions,
): Map<Stored, Value> {
  const values = new Map<Stored, Value>();
  for (const [name, definition] of used) {
    if (definition.kind === 'variable') {
      values.set(executable.storage.globals.variables.get(name)!, definition.value);
    } else if (definition.kind === 'function') {
      for (const [offset, stored] of staticsOf(executable, definition.span)) {
        // A static array starts afresh when a macro has changed its size.
        const value = definition.statics.get(offset);
        if (value?.lengths.join() === lengthsOf(layout, stored).join()) values.set(stored, value);
      }
    }
  }
  return values;
}

/** Each with the offset of its name. Those that the checker adds have no name in the text. */
function staticsOf({ storage }: Executable, { source, start, end }: Span): [number, Stored][] {
  return [...storage.globals.variables.values()].flatMap((stored): [number, Stored][] => {
    const { hidden, span } = stored.variable;
    const isInside = hidden && span?.source === source && start <= span.start && span.end <= end;
    return isInside && textOf(span) === sourceName(stored.variable) ? [[span.start, stored]] : [];
  });
}

/** The program's layout stays as it was. */
function withoutInitialisers(core: Core, restored: Stored[]): Core {
  const names = new Set(restored.map(({ variable }) => variable.span));
  const body = core.start.body.filter(
    (statement) => statement.kind !== 'declare' || !names.has(statement.variable.span),
  );
  return { ...core, start: { ...core.start, body } };
}

function cellsOf(values: Map<Stored, Value>, layout: Layout): Cells {
  const input: Cells = { addresses: [], values: [] };
  for (const [stored, { cells }] of values) {
    const first = addressOf(layout, stored);
    cells.forEach((cell, offset) => {
      if (cell === 0) return;
      input.addresses.push(first + offset);
      input.values.push(cell);
    });
  }
  return input;
}
