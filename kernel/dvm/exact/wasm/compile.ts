// One run of a program, as a WebAssembly module.
import type { Instance } from '../../binding.ts';
import type { Executable } from '../../steps.ts';
import { tuning } from '../../tuning.ts';
import type { Site } from '../generate.ts';
import type { Policy } from '../policy.ts';
import { type Definition, moduleOf } from './encoding.ts';
import { define } from './functions.ts';
import { CELLS, type Import, IMPORTS, Program } from './program.ts';

/** Node has it, but its types come only with those of a browser. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (
    module: object,
    imports: object,
  ) => { exports: { start: (depth: 0, top: 0) => void } };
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

function start(
  executable: Executable,
  { layout, input }: Instance,
  policy: Policy,
  host: Host,
): void {
  const program = new Program(executable, layout, (decision) => policy.shortcutOf?.(decision));
  const definitions: Definition[] = [];
  program.callTo({ routine: 0, isDeep: false });
  // Each may ask for more.
  for (const wanted of program.wanted) definitions.push(define(program, wanted));

  const bytes = moduleOf(IMPORTS, definitions);
  const compile = (): object => new WebAssembly.Module(bytes);
  const module = tuning.optimisingWasm?.(compile) ?? compile();

  function run(checkpointsLeft: number): void {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(program.cells / CELLS_PER_PAGE) });
    const all = new Int32Array(memory.buffer);
    const observed = all.subarray(CELLS.observed, CELLS.globals);
    const cells = all.subarray(CELLS.globals, CELLS.globals + layout.globalCells);
    all[CELLS.fuel] = TURNS_BETWEEN_CHECKPOINTS;
    input.addresses.forEach((address, index) => (cells[address] = input.values[index]));

    const functions: Record<Import, (...operands: number[]) => number | void> = {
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
    run(Math.min(mostCheckpoints, 1 + Math.ceil(bytes.length / bytesPerCheckpoint)));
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
  if (typeof WebAssembly === 'undefined') return;
  try {
    start(executable, instance, policy, host);
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof WebAssembly.CompileError)) throw error;
  }
}
