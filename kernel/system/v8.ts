// V8's flags, for the programs that own their process. The library never sets them.
import { tuning } from '../dvm/tuning.ts';

/** The features are turned on again at once, since other code is faster with them. */
function without<Result>(features: readonly string[], work: () => Result): Result {
  // Loading this module takes milliseconds, and most commands never get here.
  const { setFlagsFromString } = process.getBuiltinModule('node:v8');
  for (const feature of features) setFlagsFromString(`--no-${feature}`);
  try {
    return work();
  } finally {
    for (const feature of features) setFlagsFromString(`--${feature}`);
  }
}

export function tuneV8(): void {
  // V8 would start each function in its quick compiler, and a running loop never changes to the optimised code.
  tuning.optimisingWasm = (work) => without(['liftoff', 'wasm-lazy-compilation'], work);
  // Each pass runs once, so what V8 inlines into it takes seconds to compile and comes too late to be of use.
  tuning.withoutInlining = (work) => without(['turbo-inlining'], work);
}
