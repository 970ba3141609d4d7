// The kernel's worker thread, where cells are evaluated.
import { Notebook } from './notebook.ts';
import { serveEvaluator } from './protocol/worker/serve-evaluator.ts';

serveEvaluator(new Notebook());
