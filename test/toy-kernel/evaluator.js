// The tests' language. A cell is the body of an async function, which returns the cell's result.
// In scope are `cell`, `state` (which persists), `text`, `sleep`, `require` and `CellError`.
import { createRequire } from 'node:module';
import { CellError } from '../../dist/kernel/jupyter/protocol/evaluator.js';
import { serveEvaluator } from '../../dist/kernel/jupyter/protocol/worker/serve-evaluator.js';

const AsyncFunction = (async () => {}).constructor;

const state = {};
const text = (value) => ({ data: { 'text/plain': String(value) } });
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const require = createRequire(import.meta.url);

function run(code, cell) {
  const scope = { cell, state, text, sleep, require, CellError };
  return AsyncFunction(...Object.keys(scope), code)(...Object.values(scope));
}

const wordBefore = (code, cursor) => /\w*$/.exec(code.slice(0, cursor))[0];

serveEvaluator({
  async execute(code, cell) {
    const value = await run(code, cell);
    if (value !== undefined) cell.result(text(value));
  },
  async evaluate(expression, cell) {
    return text(await run(`return ${expression}`, cell));
  },
  complete(code, cursor) {
    const word = wordBefore(code, cursor);
    const matches = Object.keys(state).filter((name) => name.startsWith(word));
    return { matches, start: cursor - word.length, end: cursor };
  },
  inspect(code, cursor, detailed) {
    const name = wordBefore(code, cursor);
    if (!(name in state)) return undefined;
    return text(detailed ? `${name} = ${state[name]}` : state[name]);
  },
  isComplete(code) {
    return code.endsWith('{') ? { status: 'incomplete', indent: '  ' } : { status: 'complete' };
  },
});
