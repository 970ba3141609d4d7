// Reads a list of sketches, each with its options and the ending that it should have. Interprets every stage
// of the back end in the build that it is given, and prints for each sketch the first stage that ends otherwise.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';

const load = (name) => import(pathToFileURL(join(process.argv[2], `kernel/${name}.js`)));
const [{ parse }, { nativeStages }] = [await load('index'), await load('internal')];

function endingOf(stage) {
  try {
    const { stdout, stderr, status } = stage.run();
    return { printed: stdout, status, error: stderr.replace(/^\S+:\d+: error: /, '').trimEnd() };
  } catch (error) {
    return { crash: error.message };
  }
}

function verdictOn({ name, text, options, expected }) {
  const passed = [];
  for (const stage of nativeStages(parse(text), options).stages) {
    if (!stage.run) continue;
    const ending = endingOf(stage);
    if (!isDeepStrictEqual(ending, expected)) {
      return { name, changedBy: stage.name, ending, expected };
    }
    passed.push(stage.name);
  }
  return { name, passed };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(verdictOn)));
