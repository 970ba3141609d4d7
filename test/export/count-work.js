// Reads a list of sketches with their models, and prints how many blocks of JavaScript it takes to
// export and to explain each. Unlike a time, that count does not depend on the machine.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';

const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
const { explain, exportProgram, parse } = await import('../../dist/kernel/index.js');

async function blocksOf(work) {
  await session.post('Profiler.takePreciseCoverage');
  work();
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const ranges = result.flatMap(({ functions }) => functions.flatMap((each) => each.ranges));
  return ranges.reduce((total, { count }) => total + count, 0);
}

const counts = [];
for (const { text, model } of JSON.parse(readFileSync(0, 'utf8'))) {
  const program = parse(text);
  counts.push({
    c: await blocksOf(() => exportProgram(program, { model, to: 'c' })),
    python: await blocksOf(() => exportProgram(program, { model, to: 'python' })),
    explain: await blocksOf(() => explain(program, { model })),
  });
}
console.log(JSON.stringify(counts));
