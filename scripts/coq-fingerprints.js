// Adds those of the Coq on the PATH to kernel/coq/extract/fingerprints.ts. Build before and after.
// The library's tests then hold each replacement against Coq's own evaluation.
import { writeFileSync } from 'node:fs';
import { DataTypes } from '../dist/kernel/coq/extract/data-types.js';
import { fingerprintOf } from '../dist/kernel/coq/extract/fingerprint.js';
import { FINGERPRINTS } from '../dist/kernel/coq/extract/fingerprints.js';
import { FROM_DIGITS, LIBRARY } from '../dist/kernel/coq/extract/library.js';
import { lower } from '../dist/kernel/coq/extract/lower.js';
import { readMiniMl } from '../dist/kernel/coq/extract/read-miniml.js';
import { coqToJson } from '../dist/kernel/coq/extract-json.js';

const names = [...LIBRARY.keys(), FROM_DIGITS];
const program = readMiniMl(
  await coqToJson(`Require Import Arith NArith ZArith. Require Bool List Ascii String.
${names.map((name, at) => `Definition alias${at} := @${name}.`).join('\n')}`),
);
const types = new DataTypes(program);
const globals = lower(program, types);
const lines = names.map((name, at) => {
  const { body } = globals.find((each) => each.name === `alias${at}`);
  const prints = new Set([...(FINGERPRINTS[name] ?? []), fingerprintOf(body.callee, types)]);
  return `  '${name}': ['${[...prints].join("', '")}'],`;
});
writeFileSync(
  'kernel/coq/extract/fingerprints.ts',
  `// Written by scripts/coq-fingerprints.js.

export const FINGERPRINTS: Readonly<Record<string, readonly string[]>> = {
${lines.join('\n')}
};
`,
);
