// gcc as the oracle for the C part of the language. Use it inside `describeWith('gcc', …)`.
import { SKETCH_FLAGS, withBuiltIns } from '../../harness/difftest/outside/c.ts';
import { runC } from './exports.ts';

/** Builds and runs a C program, which may call the built-in functions with integers. */
export async function runWithGcc(text: string) {
  const { printed, status } = await runC(withBuiltIns(text), [...SKETCH_FLAGS, '-w']);
  return { printed: Buffer.from(printed, 'latin1').toString(), status };
}
