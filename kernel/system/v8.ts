// V8's flags, for the programs that own their process. The library never sets them.
import { tuning } from '../dvm/tuning.ts';

/** The usual flags are set again at once, since other code is faster with them. */
function under<Result>(flags: string, usual: string, work: () => Result): Result {
  // Loading this module takes milliseconds, and most commands never get here.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  setFlagsFromString(flags);
  try {
    return work();
  } finally {
    setFlagsFromString(usual);
  }
}

const INLINED_BYTES = '--max-inlined-bytecode-size-cumulative';

export function tuneV8(): void {
  // V8 would start each function in its quick compiler, and a running loop never changes to the optimised code.
  tuning.optimisingWasm = (work) =>
    under('--no-liftoff --no-wasm-lazy-compilation', '--liftoff --wasm-lazy-compilation', work);
  // Code with much inlined into it takes long to compile, and comes too late to be of use.
  tuning.inliningLittle = (work) => under(`${INLINED_BYTES}=120`, `${INLINED_BYTES}=920`, work);
  tuning.withoutInlining = (work) => under('--no-turbo-inlining', '--turbo-inlining', work);
}
