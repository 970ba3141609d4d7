// Every stage of the back end means what the sketch means. A failure names the first pass that changed it.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { asExportsSayIt } from '../../harness/difftest/ways/whole-programs.ts';
import { drawSketchSpecification } from '../../harness/testgen/draw-specification.ts';
import { drawModel } from '../../harness/testgen/sketch/draw-model.ts';
import { generateSketch } from '../../harness/testgen/sketch/generate.ts';
import { PACKAGE_FOLDER, parse, Random } from '../../kernel/index.ts';
import { PROCESSOR_NAMES } from '../../kernel/internal.ts';
import { STAGE_NAMES } from '../../kernel/targets/native/pipeline.ts';
import { expectedEnding } from '../support/exports.ts';
import { scratchFolder } from '../support/folders.ts';
import { LANGUAGE_SUITE } from '../support/language-suite.ts';
import { plant } from '../support/planted-faults.ts';
import { TYPED_CORNERS } from '../support/typed-corners.ts';

const INTERPRETER = fileURLToPath(new URL('interpret-stages.js', import.meta.url));

function caseOf(name: string, text: string, options = {}) {
  const ending = expectedEnding(text, options);
  return { name, text, options, expected: { ...ending, error: asExportsSayIt(ending.error) } };
}

function generated(seed: number) {
  const { text, inputs } = generateSketch(drawSketchSpecification(new Random(seed)), seed);
  const model = drawModel(parse(text), seed, { inputs });
  return caseOf(`seed ${seed}`, text, { input: inputs[0], model });
}

function verdictsOn(cases, more, build = join(PACKAGE_FOLDER, 'dist')) {
  const jobs = cases.map((each) => ({
    ...each,
    options: { printGlobals: true, ...each.options, ...more },
  }));
  const options = { input: JSON.stringify(jobs), encoding: 'utf8', timeout: 120_000 } as const;
  return JSON.parse(execFileSync(process.execPath, [INTERPRETER, build], options));
}

/** These take a second or more in each stage. Their assembly is run by native.test.ts. */
const SLOW = /deep-calls|endless-recursion|local-arrays-overflow/;

const SUITE = LANGUAGE_SUITE.filter(({ name }) => !SLOW.test(name)).map(({ name, text, input }) =>
  caseOf(name, text, { input }),
);

const TYPED = Object.entries(TYPED_CORNERS).map(([name, text]) => caseOf(name, text));

/** Half of them are for each processor. */
const GENERATED = Array.from({ length: 24 }, (_, seed) => generated(seed));

test.each(PROCESSOR_NAMES)('no pass changes what a program does, for %s', (to) => {
  const share = GENERATED.filter((_, at) => PROCESSOR_NAMES[at % PROCESSOR_NAMES.length] === to);
  const unchecked = share
    .filter(({ expected }) => !expected.error)
    .map((each) => ({ ...each, options: { ...each.options, unchecked: true } }));
  const cases = [...SUITE, ...TYPED, ...share, ...unchecked];
  const passed = STAGE_NAMES.filter((name) => name !== 'assembly');
  expect(verdictsOn(cases, { to })).toEqual(cases.map(({ name }) => ({ name, passed })));
});

test.each([
  ['rtl', 'front/flatten.js', 'registers++', 'registers'],
  [
    'constants',
    'optimise/strength.js',
    "unary('-', quotient(term, -divisor))",
    'quotient(term, -divisor)',
  ],
])('a fault that is planted in the pass %s is laid at its door', (pass, module, ...change) => {
  const folder = scratchFolder();
  plant({ module: `targets/native/${module}`, change }, folder);
  const subject = caseOf('planted', 'int x = 100, y = 3; { int by = -7; print(x / by - y); }');
  const [verdict] = verdictsOn([subject], { to: 'riscv64' }, join(folder, 'dist'));
  expect(verdict.changedBy).toBe(pass);
});
