// A program as a WebAssembly module: for one long run, or for many short ones on tables.
import type { Instance } from '../../binding.ts';
import type { Executable } from '../../steps.ts';
import { tuning } from '../../tuning.ts';
import type { Site } from '../generate.ts';
import type { Policy } from '../policy.ts';
import { type Definition, moduleOf } from './encoding.ts';
import { define } from './functions.ts';
import { CELLS, type Import, IMPORTS, Program } from './program.ts';
import { scoring } from './scoring.ts';

export interface Memory {
  readonly buffer: ArrayBuffer;
}

/** The first routine, or else `scoring`. */
export type Start = (first: number, second: number) => number;

/** Node has it, but its types come only with those of a browser. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => Memory;
  Instance: new (module: object, imports: object) => { exports: { start: Start } };
  CompileError: new () => Error;
};

const CELLS_PER_PAGE = 2 ** 14;
const TURNS_BETWEEN_CHECKPOINTS = 2 ** 20;

/** The last two end the run, by throwing. */
export interface Host {
  /** Is told of the turns since the last. */
  checkpoint(turns: number): void;
  /** The run is about to start again from its beginning. */
  rewind(): void;
  print(value: number): void;
  newline(): void;
  putchar(value: number): void;
  fault(site: Site, value: number, length: number): never;
  halt(result: number | undefined, cells: Int32Array): never;
}

/**
 * Unless it is tuned, V8 starts each function in its quick compiler and optimises the busy ones on
 * another thread. A call in progress never changes to the optimised code, which is three times as fast.
 * So the run starts once more, after a checkpoint for every so many bytes that V8 has to optimise.
 */
const WARMING_UP = { bytesPerCheckpoint: 512, mostCheckpoints: 6 };
const WARMED_UP = new Error('the run starts again');

const GIVING_UP = new RangeError('the run is too near a limit');

export type HostFunctions = Record<Import, (...operands: number[]) => number | void>;

function compiled(program: Program): { module: object; size: number } {
  const definitions: Definition[] = [];
  program.callTo({ routine: 0, isDeep: false });
  // Each may ask for more.
  for (const wanted of program.wanted) definitions.push(define(program, wanted));
  const entry = program.tables ? definitions.push(scoring(program)) - 1 : 0;
  const bytes = moduleOf(IMPORTS, definitions, entry);
  const compile = (): object => new WebAssembly.Module(bytes);
  return { module: tuning.optimisingWasm?.(compile) ?? compile(), size: bytes.length };
}

function newMemory(cells: number): Memory {
  return new WebAssembly.Memory({ initial: Math.ceil(cells / CELLS_PER_PAGE) });
}

/** Gives nothing if there is no WebAssembly, or the work is beyond its limits. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  if (typeof WebAssembly === 'undefined') return undefined;
  try {
    return work();
  } catch (error) {
    if (error instanceof RangeError || error instanceof WebAssembly.CompileError) return undefined;
    throw error;
  }
}

export function memoryIfPossible(cells: number): Memory | undefined {
  return ifPossible(() => newMemory(cells));
}

/** Gives the function that makes one run, if the program can be compiled. */
export function linkIfPossible(
  program: Program,
  memory: Memory,
  functions: HostFunctions,
): Start | undefined {
  return ifPossible(() => {
    const { module } = compiled(program);
    return new WebAssembly.Instance(module, { host: { ...functions, memory } }).exports.start;
  });
}

function start(
  executable: Executable,
  { layout, input }: Instance,
  policy: Policy,
  host: Host,
): void {
  const program = new Program(executable, layout, (decision) => policy.shortcutOf?.(decision));
  const { module, size } = compiled(program);

  function run(checkpointsLeft: number): void {
    const memory = newMemory(program.cells);
    const all = new Int32Array(memory.buffer);
    const observed = all.subarray(CELLS.observed, CELLS.globals);
    const cells = all.subarray(CELLS.globals, CELLS.globals + layout.globalCells);
    all[CELLS.fuel] = TURNS_BETWEEN_CHECKPOINTS;
    input.addresses.forEach((address, index) => (cells[address] = input.values[index]));

    const functions: HostFunctions = {
      refuel() {
        host.checkpoint(TURNS_BETWEEN_CHECKPOINTS);
        if (--checkpointsLeft === 0) throw WARMED_UP;
        return TURNS_BETWEEN_CHECKPOINTS;
      },
      decide: (decision) => policy(decision, observed),
      print: (value) => host.print(value),
      newline: () => host.newline(),
      putchar: (value) => host.putchar(value),
      fault: (site, value, length) => host.fault(program.sites[site], value, length),
      halt: (hasResult, result) => host.halt(hasResult ? result : undefined, cells),
      giveUp() {
        throw GIVING_UP;
      },
    };
    new WebAssembly.Instance(module, { host: { ...functions, memory } }).exports.start(0, 0);
  }

  if (tuning.optimisingWasm) return run(Infinity);
  const { bytesPerCheckpoint, mostCheckpoints } = WARMING_UP;
  try {
    run(Math.min(mostCheckpoints, 1 + Math.ceil(size / bytesPerCheckpoint)));
  } catch (error) {
    if (error !== WARMED_UP) throw error;
    host.rewind();
    run(Infinity);
  }
}

/**
 * Runs the program from its beginning, until the host ends the run. It returns only if it cannot see
 * the run through: the module is larger than V8 takes, there is no address space for its memory, or
 * calls nest so near their limit that it takes the slower engine's exact count to judge them.
 */
export function runAsWasm(
  executable: Executable,
  instance: Instance,
  policy: Policy,
  host: Host,
): void {
  ifPossible(() => start(executable, instance, policy, host));
}
