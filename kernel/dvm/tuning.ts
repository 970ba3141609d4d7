// Some kinds of work go faster under flags of V8's that hold for the whole process. Only a program that
// owns its process may set those, so it supplies these functions: see system/v8.ts.
import type { Source } from '../diagnostics/source.ts';

type Around = <Result>(work: () => Result) => Result;

export const tuning: {
  optimisingWasm?: Around;
  inliningLittle?: Around;
  withoutInlining?: Around;
} = {};

/** In characters. A shorter sketch is done before V8 has optimised much. */
const LONG_SKETCH = 2 ** 16;

/** For work that is spread over much code, of which no part runs for long. */
export function spreadThinly<Result>(work: () => Result): Result {
  return tuning.inliningLittle ? tuning.inliningLittle(work) : work();
}

/** For work that takes a sketch through many passes, each of them once. */
export function inPassesOver<Result>({ text }: Source, work: () => Result): Result {
  const isLong = text.length >= LONG_SKETCH;
  return isLong && tuning.withoutInlining ? tuning.withoutInlining(work) : work();
}
