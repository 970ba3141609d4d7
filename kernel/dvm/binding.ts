// Examples speak of variables by name; the engines know only cells of H. This goes between the two.
import { fail, HncpError } from '../diagnostics/diagnostics.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Example, Shaped } from '../examples/example.ts';
import { addressOf, type Layout, lengthsOf } from './layout.ts';
import { Names } from './names.ts';
import { Sizer } from './sizing.ts';
import type { Executable } from './steps.ts';
import type { Stored } from './storage.ts';

/** Some cells of H with a value for each. Examples of one shape share their `addresses`. */
export interface Cells {
  readonly addresses: number[];
  readonly values: number[];
}

/** All that a run starts from. Cells that `input` does not mention are 0. */
export interface Instance {
  readonly layout: Layout;
  readonly input: Cells;
}

export interface BoundExample extends Instance {
  readonly expected: Cells;
  readonly example: Example;
}

export type Globals = Record<string, Shaped<number>>;

const RANKS = ['a single number', 'a list', 'a list of rows'];

function lengthsIn(value: Shaped<unknown>): number[] {
  if (!Array.isArray(value)) return [];
  return Array.isArray(value[0]) ? [value.length, value[0].length] : [value.length];
}

/** The value's lengths. A CSV cell cannot tell a number from a list of one, so both fit a list. */
function lengthsFor(
  { variable }: Stored,
  value: Shaped<unknown>,
  span: Span | undefined,
): number[] {
  const lengths = lengthsIn(value);
  const rank = variable.dimensions.length;
  if (rank === 1 && lengths.length === 0) return [1];
  if (rank === lengths.length || (rank === 2 && lengths[0] === 0)) return lengths;
  return fail(
    span,
    `'${variable.name}' is ${RANKS[rank]} in the sketch, but ${RANKS[lengths.length]} here`,
  );
}

function addCells(cells: Cells, first: number, value: Shaped<number | null>): void {
  if (typeof value === 'number') {
    cells.addresses.push(first);
    cells.values.push(value);
  }
  if (!Array.isArray(value)) return;
  const stride = Array.isArray(value[0]) ? value[0].length : 1;
  for (let index = 0; index < value.length; index++) {
    addCells(cells, first + index * stride, value[index]);
  }
}

export class Binder {
  private readonly globals: Map<string, Stored>;
  private readonly names: Names;
  private readonly sizer: Sizer;
  /** Examples of one shape share a layout. */
  private readonly layouts = new Map<string, Layout>();
  /** The first example of each shape. The others share its addresses. */
  private readonly firsts = new Map<string, BoundExample>();

  constructor(executable: Executable) {
    const { globals, macros } = executable.storage;
    this.globals = new Map([...globals.variables].filter(([, { variable }]) => !variable.hidden));
    this.names = new Names([...this.globals.keys()], [...macros.keys()]);
    this.sizer = new Sizer(executable);
  }

  bindInput(given: Example['input'], span?: Span, header?: Span): Instance {
    const macros = new Map<string, number>();
    const lengths = new Map<string, number[]>();
    const entries = this.names.match('input', given, header ?? span);
    for (const [name, value] of entries) {
      const stored = this.globals.get(name);
      if (stored) lengths.set(name, lengthsFor(stored, value, span));
      else {
        macros.set(
          name,
          Array.isArray(value) ? fail(span, `the macro '${name}' takes a single number`) : value,
        );
      }
    }
    const key = [...macros, ...lengths].join(';');
    const layout = this.layouts.get(key) ?? this.sizer.layOut({ macros, lengths }, span);
    this.layouts.set(key, layout);

    const input: Cells = { addresses: [], values: [] };
    for (const [name, value] of entries) {
      const stored = this.globals.get(name);
      if (stored) addCells(input, addressOf(layout, stored), value);
    }
    return { layout, input };
  }

  /** An example that was not read from a text is named by its number. */
  bindAll(examples: readonly Example[]): BoundExample[] {
    return examples.map((example, index) => {
      try {
        this.names.checkIgnored(example);
        return this.bindLikeEarlier(example);
      } catch (error) {
        if (!(error instanceof HncpError)) throw error;
        const { diagnostic } = error;
        if (example.span && diagnostic.span?.source === example.span.source) throw error;
        const which = {
          message: example.span ? 'in this example' : `in example ${index + 1}`,
          span: example.span,
        };
        throw new HncpError({ ...diagnostic, notes: [...(diagnostic.notes ?? []), which] });
      }
    });
  }

  /** Most examples differ from an earlier one in their values alone, so names are looked up once. */
  private bindLikeEarlier(example: Example): BoundExample {
    const input = this.flattened(example.input);
    const output = this.flattened(example.output);
    if (!input || !output) return this.bind(example);
    const shape = `${input.shape}→${output.shape}`;
    const first = this.firsts.get(shape) ?? this.bind(example);
    this.firsts.set(shape, first);
    return {
      layout: first.layout,
      input: { addresses: first.input.addresses, values: input.values },
      expected: { addresses: first.expected.addresses, values: output.values },
      example,
    };
  }

  /** The values end to end, and all else that binding them depends on. Nothing if a name needs a closer look. */
  private flattened(side: Example['output']): { shape: string; values: number[] } | undefined {
    let shape = '';
    let cells: (number | null)[] = [];
    for (const name in side) {
      const value = side[name];
      if (!this.globals.has(name)) {
        if (typeof value !== 'number' || !this.names.input.has(name)) return undefined;
        shape += `${name}=${value};`;
      } else if (Array.isArray(value) && Array.isArray(value[0])) {
        shape += `${name}[${value.length}][${value[0].length}];`;
        cells = cells.concat(value.flat());
      } else {
        shape += Array.isArray(value) ? `${name}[${value.length}];` : `${name};`;
        cells = cells.concat(value as number | number[]);
      }
    }
    if (!cells.includes(null)) return { shape, values: cells as number[] };
    return {
      shape: shape + cells.map((cell) => (cell === null ? '?' : '.')).join(''),
      values: cells.filter((cell) => cell !== null),
    };
  }

  private bind(example: Example): BoundExample {
    const { span, header } = example;
    const { layout, input } = this.bindInput(example.input, span, header);
    const expected: Cells = { addresses: [], values: [] };
    for (const [name, value] of this.names.match('output', example.output, header ?? span)) {
      if (value === null) continue;
      const stored = this.globals.get(name)!;
      const [written, actual] = [lengthsFor(stored, value, span), lengthsOf(layout, stored)];
      if (written.some((length, dimension) => length !== actual[dimension])) {
        const message = `the output '${name}' has length ${written.join(' by ')}, but the variable has ${actual.join(' by ')}`;
        fail(span, message, 'null stands for an element whose value does not matter');
      }
      addCells(expected, addressOf(layout, stored), value);
    }
    return { layout, input, expected, example };
  }

  /** The globals that the example's output mentions. */
  readOutputs({ output }: Example, layout: Layout, cells: Int32Array): Globals {
    return this.readGlobals(layout, cells, this.names.match('output', output).keys());
  }

  readGlobals(
    layout: Layout,
    cells: Int32Array,
    names: Iterable<string> = this.globals.keys(),
  ): Globals {
    const read = (first: number, [length, ...inner]: number[]): unknown => {
      if (length === undefined) return cells[first];
      if (inner.length === 0) return Array.from(cells.subarray(first, first + length));
      return Array.from({ length }, (_, row) => read(first + row * inner[0], inner));
    };
    const entries = [...names].map((name) => {
      const stored = this.globals.get(name)!;
      return [name, read(addressOf(layout, stored), lengthsOf(layout, stored))];
    });
    return Object.fromEntries(entries) as Globals;
  }
}
