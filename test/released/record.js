// Makes this folder's .ir files, its missing models and results.json with a build of commit d0ae91c:
//   node test/released/record.js FOLDER_OF_THAT_BUILD
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { CALLS, CASES, COQ_CALLS, file, LISTS, observeSketch } from './observe.js';

const built = (name) => resolve(process.argv[2], 'dist/kernel', name);
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const hncp = await import(pathToFileURL(built('index.js')).href);

for (const [name, { examples }] of Object.entries({ ...CASES, best: { examples: LISTS } })) {
  const words = [built('bin.cjs'), 'compile', here(`${name}.hncp`), '--emit', 'ir'];
  writeFileSync(here(`${name}.ir`), execFileSync(process.execPath, words));
  if (existsSync(here(`${name}.model`))) continue;
  const { model } = hncp.train(hncp.parse(file(`${name}.hncp`)), examples);
  writeFileSync(here(`${name}.model`), hncp.writeModel(model));
}

const results = {};
for (const name of Object.keys(CASES)) {
  for (const ending of ['hncp', 'ir']) {
    results[`${name}.${ending}`] = observeSketch(hncp, name, ending);
  }
}
for (const [name, call] of Object.entries({ ...CALLS, ...COQ_CALLS })) {
  results[name] = await call(hncp);
}
const lines = Object.entries(results).map((entry) =>
  entry.map((part) => JSON.stringify(part)).join(': '),
);
writeFileSync(here('results.json'), `{\n${lines.join(',\n')}\n}\n`);
