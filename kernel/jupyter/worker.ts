// The kernel's worker thread, where cells are evaluated.
import { fail } from '../diagnostics/diagnostics.ts';
import { tuneV8 } from '../system/v8.ts';
import { Notebook } from './notebook.ts';
import { serveEvaluator } from './protocol/worker/serve-evaluator.ts';

// This would end the thread, and with it all that the notebook holds.
process.exit = () =>
  fail(undefined, 'a cell cannot end the process', "shut the kernel down from Jupyter's menu");
// An error from deep in a library must still name the line of the cell that called it.
Error.stackTraceLimit = 100;

tuneV8();
serveEvaluator(new Notebook());
